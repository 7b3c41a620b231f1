"""A command from a seat: permitted, done once, and announced."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field

from eightplus.app.call import Call
from eightplus.app.execute import carry_out, seen_by_its_maker
from eightplus.app.game import Game
from eightplus.app.line import Request, read_request, split_line, unknown_option
from eightplus.app.permissions import permit
from eightplus.campaign import seats
from eightplus.campaign.seats import Seat
from eightplus.campaign.visibility import View
from eightplus.core.report import Report
from eightplus.web.guard import LARGEST_BODY
from eightplus.web.questions import Questions
from eightplus.web.streams import Streams
from eightplus.web.table import Table

T = TypeVar("T")

Word = Annotated[str, Field(max_length=LARGEST_BODY)]


class Order(BaseModel):
    text: str = Field(
        max_length=LARGEST_BODY,
        description="A command as at the terminal, without `eightplus`. Only double quotes group words.",
        examples=["check terry carousing difficult"],
    )
    request_id: str = Field(
        default="", max_length=200, description="Any unique text. Sent again, it does nothing again."
    )
    words: list[Word] = Field(default=[], description="Further arguments, each taken whole whatever it holds.")
    options: dict[Word, Word] = Field(default={}, description="Further options, by name. A flag's value is empty.")

    def request(self) -> Request:
        command, words, options = read_request([word for word in split_line(self.text) if word != "--json"])
        for name in self.options.keys() - command.accepted.keys():
            raise unknown_option(command, name)
        return command, words + self.words, options | self.options


class Commands:
    def __init__(self, table: Table, streams: Streams) -> None:
        self._table, self._streams = table, streams
        self.questions = Questions()
        # One at a time from each seat, so that no seat's backlog stands in another's way.
        self._turns: defaultdict[tuple[Seat, bool], asyncio.Lock] = defaultdict(asyncio.Lock)

    async def carry_out(self, seat: Seat, order: Order, present: Callable[[Report | View], T]) -> T:
        command, words, options = request = order.request()
        is_heavy = command.heavy or command.only_asks(options)
        async with self._turns[seat, is_heavy]:
            if is_heavy and self._table.path:
                await self._table.run(lambda game: permit(seat, game, command, options))
                return await self.questions.ask(self._table.path, Call(command, words, options, seat=seat), present)
            outcome = await self._table.run(partial(_once, seat, request, order.request_id), command.writes(options))
            self._streams.announce()
            await asyncio.sleep(0)
        return present(outcome)


def _once(seat: Seat, request: Request, request_id: str, game: Game) -> Report | View:
    db = game.journal.db
    if request_id and (made := seats.answered(db, seat, request_id)) and (entry := game.journal.entry(made)):
        return seen_by_its_maker(entry, seat, game)
    command, words, options = request
    permit(seat, game, command, options)
    outcome = carry_out(Call(command, words, options, game, seat))
    if request_id and isinstance(outcome, View):
        seats.remember(db, seat, request_id, outcome.id)
    return outcome
