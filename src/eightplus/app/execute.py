"""Carrying out a command, for every front end alike, in one transaction."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec import Struct, structs

from eightplus.app import shelf
from eightplus.app.call import Call
from eightplus.app.command import CAMPAIGN, DICE, NOTE, Command
from eightplus.app.game import SETUP, Game
from eightplus.campaign.entry import Entry, Event, Showing
from eightplus.campaign.seats import TERMINAL, Seat
from eightplus.campaign.visibility import View, view
from eightplus.core.dice import DiceSource
from eightplus.core.refusal import FileFault, Illegal, TooLarge
from eightplus.core.report import Report, Text
from eightplus.core.wording import one_line
from eightplus.render import render

LONGEST_NOTE = 2000
_LONGEST_TEXT_KEPT = 500


class Answer(Struct, frozen=True):
    """What a command came to."""

    _report: Report
    id: int | None = None
    """The entry that it made, if it made one."""

    def to_dict(self) -> dict[str, Any]:
        return dict(self._report.data)

    def text(self, format: str = "plain") -> str:
        return render(self._report, format)

    def __str__(self) -> str:
        return self.text()


def entry_report(seen: View) -> Report:
    marks = [mark for mark in seen.marks if mark != "rolled dice"]
    notes = [
        Text(text, "faint") for text in (seen.note and f"Note: {seen.note}", marks and f"({', '.join(marks)})") if text
    ]
    return Report(f"#{seen.id} {seen.report.title}", (*seen.report.blocks, *notes), seen.to_dict())


def execute(
    command: Command, words: Sequence[str], options: Mapping[str, str], asked: DiceSource | None = None
) -> Answer:
    """As the referee, on the campaign that is named or else the current one."""
    with campaign_for(command, options) as game:
        outcome = carry_out(Call(command, words, options, game, TERMINAL, asked))
    return Answer(entry_report(outcome), outcome.id) if isinstance(outcome, View) else Answer(outcome)


@contextmanager
def campaign_for(command: Command, options: Mapping[str, str]) -> Iterator[Game | None]:
    path = None if command.campaign == "ignores" else shelf.named_file(options.get(CAMPAIGN.name))
    if command.campaign != "ignores" and not path and (path := shelf.current()) and not path.exists():
        raise FileFault(f"The current campaign, {path}, is gone. Choose another, or none: eightplus campaign use none")
    if path is None:
        yield None
    else:
        from eightplus.campaign.store import opened

        with opened(path, write=command.writes(options)) as journal:
            yield Game(journal)


def carry_out(call: Call) -> Report | View:
    if len(note := one_line(call.option(NOTE) or "")) > LONGEST_NOTE:
        raise TooLarge(f"A note takes at most {LONGEST_NOTE:,} characters. Shorten it.")
    nowhere = Illegal("This makes no journal entry, so there is nowhere to keep a note. Leave out --note.")
    # A command that writes a file cannot be rolled back, so these two are refused before it runs.
    if note and not call.writes:
        raise nowhere
    if DICE not in call.command.options:
        call.dice.finish()
    outcome = call.command.run(call)
    call.dice.finish()
    if isinstance(outcome, Event):
        return _log(call, outcome, note)
    if note:
        raise nowhere
    return outcome


def _log(call: Call, event: Event, note: str) -> View:
    game = call.campaign
    game.records.read.add(SETUP)
    words = (f'"{word}"' if " " in word else word for word in map(one_line, call.words))
    entry = Entry(
        id=game.journal.last_id() + 1,
        at=time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        by=call.seat.name,
        command=call.command.name,
        text=" ".join([call.command.name, *words])[:_LONGEST_TEXT_KEPT],
        note=note,
        faces=tuple(call.dice.used),
        # That a secret check needed no roll would tell its difficulty.
        origin=event.origin or (call.dice.origin if call.dice.used or event.secrecy else ""),
        secrecy=event.secrecy,
        report=event.report,
        showings=event.showings,
        undoes=event.undoes,
    )
    game.journal.append(entry)
    return seen_by_its_maker(entry, call.seat, game)


def seen_by_its_maker(entry: Entry, seat: Seat, game: Game) -> View:
    """Whoever made an entry may always know that it was made."""
    receipt = structs.replace(entry, showings=(Showing("everyone", report=Report("Sent to the referee")),))
    seen = view(entry, seat, game) or view(receipt, seat, game)
    assert seen
    return seen
