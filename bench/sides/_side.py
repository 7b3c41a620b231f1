"""One side of a comparison: `python SIDE.py JOB` does the job once, and prints its answer and its time as JSON.

A job is a generator. It sets itself up, yields to start the clock, and yields its answer.
"""

import json
import sys
import time
from itertools import product

ROLLS = ("", "boon", "bane")
PLAIN_CHECKS = list(product(range(-6, 7), range(2, 17), ROLLS))
"""DM, target and kind of roll."""
SIDES = list(product(range(-3, 6), ROLLS))
STEVENS_CHECKS = list(product(range(2, 9), range(9), range(2, 16)))
"""Dice, level and characteristic."""
STEVENS_OUTCOMES = ("spectacular failure", "failure", "success", "spectacular success")
REROLLED = {"dice": 7, "level": 6, "score": 12, "rerolls": 6}
THROWS = 50_000


def main(jobs: dict) -> None:
    job = jobs[sys.argv[1]]()
    next(job)
    start = time.perf_counter()
    answer = next(job)
    seconds = time.perf_counter() - start
    print(json.dumps({"seconds": seconds, "answer": answer}, default=str))
