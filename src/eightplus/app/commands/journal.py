"""log and undo."""

from collections.abc import Iterator
from itertools import islice

from eightplus.app.call import Call
from eightplus.app.command import CAMPAIGN, FORMAT, LOGGED, Command, Option
from eightplus.app.execute import entry_report
from eightplus.app.game import CHARACTER, CLOCK, Game
from eightplus.app.who import nobody
from eightplus.campaign.entry import Event, Showing, read_id
from eightplus.campaign.journal import LAST_ID
from eightplus.campaign.seats import ONLOOKER
from eightplus.campaign.visibility import View, view
from eightplus.core.refusal import Illegal
from eightplus.core.report import Block, Heading, Report, Rows, Text
from eightplus.core.wording import whole_number

SESSION = Option("session", "N", "Only that game session; 'last' for the latest.")
LAST = Option("last", "N", "Only the latest N entries.")
FULL = Option("full", "", "Show each entry's working.")
SECRETS = Option("secrets", "", "In a recap for a forum, keep what the players have not seen.", "terminal")

_POSTED = ("markdown", "bbcode")


def log(call: Call) -> Report:
    game, title = call.campaign, call.campaign.setup.name
    first, last, about = 1, LAST_ID, None
    if (wanted := call.option(SESSION)) is not None:
        number, first, last = _session(game, wanted)
        title += f", game session {number}"
    if name := " ".join(call.words):
        if (member := game.find(name, call.seat)) is None:
            raise nobody(call, name)
        about, title = (CHARACTER, member.key), f"{title}: {member.name}"
    seat = ONLOOKER if call.option(FORMAT) in _POSTED and not call.has(SECRETS) else call.seat
    latest = call.number(LAST, 1, 10**9)
    entries = game.journal.entries(first, last, about, backwards=latest is not None)
    views = list(islice(filter(None, (view(entry, seat, game) for entry in entries)), latest))
    views.sort(key=lambda seen: seen.id)
    blocks = [block for seen in views for block in (_in_full(seen) if call.has(FULL) else _in_brief(seen))]
    return Report(title, tuple(blocks) or (Text("No entries.", "faint"),), {"entries": [v.to_dict() for v in views]})


def _session(game: Game, wanted: str) -> tuple[int, int, int]:
    """A game session's number, and its first and last entries. The clock's writers are a start and an end in turn."""
    marks = game.journal.writers(CLOCK)
    if not (held := (len(marks) + 1) // 2):
        raise Illegal("There has been no game session yet. Start one with: session start")
    number = held if wanted.lower() == "last" else whole_number(wanted, "--session", 1, held)
    first, last, *_ = *marks[2 * number - 2 :], LAST_ID
    return number, first, last


def _in_brief(seen: View) -> Iterator[Block]:
    marks = f" ({', '.join(seen.marks)})" if seen.marks else ""
    note = f" - {seen.note}" if seen.note else ""
    yield Text(f"#{seen.id} {seen.report.summary}{marks}{note}", "struck" if seen.undone else "plain")
    if seen.report.data.get("changes") and not seen.undone:
        yield from (block for block in seen.report.blocks if isinstance(block, Rows))


def _in_full(seen: View) -> Iterator[Block]:
    report = entry_report(seen)
    yield Heading(report.title)
    yield from report.blocks


def undo(call: Call) -> Event:
    ids = [read_id(word) for word in call.take(0, 1)]
    target = call.campaign.journal.undo(ids[0] if ids else None)

    def undone(report: Report) -> Report:
        return Report(f"Undid #{target.id}", (Text(report.summary, "struck"),))

    showings = tuple(Showing(s.to, s.whom, undone(s.report or target.report)) for s in target.showings)
    return Event(undone(target.report), showings, undoes=target.id)


COMMANDS = (
    Command(
        name="log",
        usage="[WHO]",
        summary="Show the journal, or write a recap of a game session.",
        examples=("log --last 10", "log terry --full", "log --session last --format markdown"),
        options=(SESSION, LAST, FULL, SECRETS, CAMPAIGN),
        access="players",
        heavy=True,
        run=log,
    ),
    Command(
        name="undo",
        usage="[ID]",
        summary="Take back the latest entry, or any that nothing later depends on.",
        examples=("undo", "undo 12"),
        options=LOGGED,
        campaign="writes",
        run=undo,
    ),
)
