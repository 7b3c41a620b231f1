"""odds."""

from eightplus.app import check_report
from eightplus.app.call import Call
from eightplus.app.checking import sides_of, with_unread
from eightplus.app.command import CAMPAIGN, RULES, SYSTEM, Command
from eightplus.core.contest import oppose
from eightplus.core.report import Report


def odds(call: Call) -> Report:
    first, *others = sides = sides_of(call, call.take(1))
    if not others:
        return with_unread(check_report.odds_report(first.subject.name, first.check), sides)
    names = check_report.side_names(first.subject.name, others[0].subject.name)
    return with_unread(check_report.contest_odds_report(names, oppose(first.check, others[0].check).odds()), sides)


COMMANDS = (
    Command(
        name="odds",
        usage="WHO PHRASE",
        summary="Show the exact chance of each outcome, without rolling.",
        examples=('odds "Terry 7A6864 Carousing-1" carousing difficult boon', "odds 777777 dex vs 7A7777 dex"),
        options=(SYSTEM, RULES, CAMPAIGN),
        access="players",
        run=odds,
    ),
)
