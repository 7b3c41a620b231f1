"""The jobs, through eightplus's public functions."""

from _side import PLAIN_CHECKS, REROLLED, SIDES, STEVENS_CHECKS, STEVENS_OUTCOMES, THROWS, main

import eightplus as ep


def plain():
    checks = [ep.prepare("777777", f"dex {dm:+} {target}+ {roll}") for dm, target, roll in PLAIN_CHECKS]
    yield
    yield [check.odds().success for check in checks]


def opposed():
    checks = [ep.prepare("777777", f"dex {dm:+} {roll}") for dm, roll in SIDES]
    yield
    odds = [ep.oppose(first, second).odds() for first in checks for second in checks]
    yield [(each.first, each.second, each.referee) for each in odds]


def stevens():
    characters = {
        (level, score): ep.parse_character(f"7{score:X}7777 Pilot-{level}") for _, level, score in STEVENS_CHECKS
    }
    yield
    checks = [
        ep.prepare(characters[level, score], f"pilot {dice}d", "stevens") for dice, level, score in STEVENS_CHECKS
    ]
    outcomes = [check.odds().outcomes for check in checks]
    yield [[chances.get(name, "0") for name in STEVENS_OUTCOMES] for chances in outcomes]


def rerolls():
    check = ep.prepare("7{score:X}7777 Pilot-{level}".format(**REROLLED), f"pilot {REROLLED['dice']}d", "stevens")
    yield
    yield ep.best_play(check, REROLLED["rerolls"])


def forecast():
    terry = ep.parse_character("Terry 7A6864 Carousing-1")
    ep.prepare(terry, "carousing", "hughes")
    yield
    yield dict(ep.forecast(terry, "carousing", 50, "hughes").chances)


def throws():
    ep.parse_dice("1d6")
    yield
    totals = {ep.parse_dice("2d6+2").roll().total for _ in range(THROWS)}
    yield sorted(totals)


def thousand():
    ep.parse_dice("1d6")
    yield
    odds = ep.parse_dice("1000d6").odds()
    yield [odds.between(1000, 3400), odds.mean]


main(globals())
