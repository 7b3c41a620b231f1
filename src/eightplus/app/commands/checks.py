"""check and odds."""

from msgspec import Struct

from eightplus.app import check_report
from eightplus.app.call import Call, Subject
from eightplus.app.command import ROLLING, RULES, SYSTEM, Command
from eightplus.app.grammar import read_phrase, split_sides
from eightplus.core.check import Check
from eightplus.core.contest import oppose
from eightplus.core.phrase import Phrase
from eightplus.core.report import Report, Text


class Side(Struct, frozen=True):
    subject: Subject
    phrase: Phrase
    check: Check


def sides_of(call: Call) -> list[Side]:
    """The one side of a check, or the two of an opposed one."""
    sides: list[Side] = []
    rest: list[str] | None = call.take(1)
    while rest is not None:
        if not rest or len(sides) == 2:
            raise call.misuse("An opposed check has one 'vs', then the other side and its phrase.")
        subject = call.subject(rest[0])
        names = call.system.skill_names(subject.sheet)
        text, rest = split_sides(rest[1:], names)
        phrase = read_phrase(text, type(call.system), names)
        sides.append(Side(subject, phrase, call.system.prepare(subject.sheet, phrase)))
    return sides


def with_unread(report: Report, sides: list[Side]) -> Report:
    unread = [text for side in sides for text in side.subject.unread]
    return report.plus(Text(f"Not read: {'; '.join(unread)}", "faint"), unread=unread) if unread else report


def check(call: Call) -> Report:
    sides = sides_of(call)
    contest = oppose(sides[0].check, sides[1].check) if len(sides) == 2 else None
    results = [side.check.resolve(call.dice.roll(side.check.throw.dice, "this check")) for side in sides]
    reports = [check_report.result_report(s.subject.name, s.check, r) for s, r in zip(sides, results, strict=True)]
    if contest is None:
        return with_unread(reports[0], sides)
    names = check_report.side_names(sides[0].subject.name, sides[1].subject.name)
    result = contest.resolve(results[0].dice + results[1].dice)
    return with_unread(check_report.contest_report(names, (reports[0], reports[1]), result, contest.odds()), sides)


def odds(call: Call) -> Report:
    first, *others = sides = sides_of(call)
    if not others:
        return with_unread(check_report.odds_report(first.subject.name, first.check), sides)
    names = check_report.side_names(first.subject.name, others[0].subject.name)
    return with_unread(check_report.contest_odds_report(names, oppose(first.check, others[0].check).odds()), sides)


COMMANDS = (
    Command(
        name="check",
        usage="WHO PHRASE",
        summary="Roll a check, and show its working and its chance.",
        examples=(
            'check "Terry 7A6864 Carousing-1" carousing soc difficult boon',
            'check "Jo 777777 Pilot-4" pilot staggering --system stevens --dice 1,1,2,2,2',
            'check "Jo 777777 Brawling-1" brawling vs "Guard 877777 Brawling-1" brawling npc',
        ),
        options=(SYSTEM, RULES, *ROLLING),
        run=check,
    ),
    Command(
        name="odds",
        usage="WHO PHRASE",
        summary="Show the exact chance of each outcome, without rolling.",
        examples=('odds "Terry 7A6864 Carousing-1" carousing difficult boon', "odds 777777 dex vs 7A7777 dex"),
        options=(SYSTEM, RULES),
        run=odds,
    ),
)
