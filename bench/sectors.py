"""`worlds` on a full sector against one of a single world, and the reader on ten times the worlds."""

import random
import sys
import tempfile
from functools import partial
from pathlib import Path

from _measure import EIGHTPLUS, machine, median_seconds, process, report

import eightplus as ep

FULL, ROUNDS = 32 * 40, 21
HEADERS = {
    "t5-tab": "Hex\tName\tUWP\tRemarks\tPBG\tStars\n",
    "t5-column": "Hex  Name       UWP       Remarks PBG Stars\n---- ---------- --------- ------- --- -----\n",
    "sec": "",
}
ROWS = {
    "t5-tab": "{hex}\t{name}\t{uwp}\tAg Ni\t403\tG2 V\n",
    "t5-column": "{hex} {name:10} {uwp} Ag Ni   403 G2 V\n",
    "sec": "{name:14}{hex} {uwp}  S Ag Ni        A  403 Im G2 V\n",
}


def invent(folder: str, format: str, worlds: int) -> str:
    dice, path = random.Random(worlds), Path(folder, f"{format}-{worlds}.txt")
    with path.open("w") as file:
        file.write(HEADERS[format])
        for number in range(worlds):
            uwp = "{}{}{}{}{}{}{}-{}".format(dice.choice("ABCDEX"), *dice.choices("0123456789A", k=7))
            hex = f"{number // 40 % 32 + 1:02}{number % 40 + 1:02}"
            file.write(ROWS[format].format(hex=hex, name=f"World{number}", uwp=uwp))
    return str(path)


def main() -> bool:
    print(f"  {machine()}; medians of {ROUNDS} runs")
    met = []
    with tempfile.TemporaryDirectory() as scratch:
        for format in ROWS:
            one, tenth, full = (invent(scratch, format, worlds) for worlds in (1, FULL // 10, FULL))
            bare, whole = median_seconds([process(EIGHTPLUS, "worlds", file) for file in (one, full)], ROUNDS)
            added = (whole - bare) * 1000
            met.append(report(f"{format}: {FULL:,} worlds add", f"{added:.0f} ms", "under 100 ms", added < 100))
            few, many = median_seconds([partial(ep.run, "worlds", file) for file in (tenth, full)], ROUNDS)
            met.append(report(f"{format}: ten times the worlds", f"{many / few:.1f}x", "at most 12x", many <= 12 * few))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
