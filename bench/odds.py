"""The odds lab against icepool, d20 and dicetables. Each run is a fresh process, and the answers must be equal."""

import json
import statistics
import subprocess
import sys
from pathlib import Path

from _measure import machine, report

SIDES = Path(__file__).with_name("sides")
D20_PYTHON = str(Path(__file__).parent.parent / ".venv-d20/bin/python")
ROUNDS = 7
AGAINST_ICEPOOL = {
    "plain": "2d6, 585 checks",
    "opposed": "opposed 2d6, 729 pairs",
    "stevens": "stevens, 882 checks, with prepare",
    "rerolls": "6 rerolls on 7 dice",
    "forecast": "50 improvement rolls",
}


def race(job: str, peer: str, python: str = sys.executable) -> tuple[float, float]:
    """Our median time and the peer's."""
    commands = [(sys.executable, SIDES / "ours.py", job), (python, SIDES / f"with_{peer}.py", job)]
    rounds = [[json.loads(subprocess.check_output(command)) for command in commands] for _ in range(ROUNDS)]
    if any(ours["answer"] != theirs["answer"] for ours, theirs in rounds):
        sys.exit(f"{job}: our answer is not {peer}'s")
    ours, theirs = (statistics.median(run["seconds"] for run in side) for side in zip(*rounds, strict=True))
    return ours, theirs


def verdict(label: str, ours: float, theirs: float, goal: int) -> bool:
    figure = f"{theirs / ours:.1f}x as fast ({ours * 1000:.1f} ms against {theirs * 1000:.1f} ms)"
    return report(label, figure, f"at least {goal}x", theirs >= goal * ours)


def main() -> bool:
    print(f"  {machine()}; medians of {ROUNDS} runs")
    times = {label: race(job, "icepool") for job, label in AGAINST_ICEPOOL.items()}
    met = [verdict(f"icepool: {label}", *pair, goal=1) for label, pair in times.items()]
    met.append(verdict("icepool: all five", *map(sum, zip(*times.values(), strict=True)), goal=4))
    met.append(verdict("d20: rolling 2d6+2", *race("throws", "d20", D20_PYTHON), goal=2))
    met.append(verdict("dicetables: 1000d6", *race("thousand", "dicetables"), goal=1))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
