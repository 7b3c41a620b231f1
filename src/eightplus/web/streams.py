"""Entries as they are made, each as its listener may see it. The journal is the only queue, so nothing can be lost."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

from eightplus.app.game import Game
from eightplus.campaign import seats
from eightplus.campaign.entry import Entry
from eightplus.campaign.seats import Seat
from eightplus.campaign.visibility import View, view
from eightplus.core.refusal import Refusal
from eightplus.web.presenting import as_json
from eightplus.web.table import Table

MOST_STREAMS = 256
MOST_STREAMS_A_SEAT = 64

_PAGE = 100
_POLL_SECONDS = 0.2
"""How soon a command typed at the terminal is noticed."""
_PAUSE_SECONDS = 0.012
"""Between sendings, so that a flood of entries goes out in batches."""
_QUIET_SECONDS = 15
_MOST_UNSENT = 200


def page(seat: Seat, after: int, game: Game) -> tuple[list[View], int]:
    """The next few entries that a seat may see, and the last id that was looked at."""
    entries = list(game.journal.entries(after + 1, after + _PAGE))
    return list(filter(None, (view(entry, seat, game) for entry in entries))), entries[-1].id if entries else after


def _event(seen: View) -> bytes:
    return b"id: %d\ndata: %b\n\n" % (seen.id, as_json(seen))


class Listener:
    def __init__(self, seat: Seat, token: str, after: int) -> None:
        self.seat, self.digest, self.after = seat, seats.digest(token), after
        self.is_live = False
        """It has caught up, and is now sent what is new."""
        self.unsent: asyncio.Queue[bytes | None] = asyncio.Queue()

    def end(self) -> None:
        self.is_live = False
        self.unsent.put_nowait(None)


class Streams:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.listeners: set[Listener] = set()
        self._news = asyncio.Event()

    def has_room(self, seat: Seat) -> bool:
        own = sum(listener.seat == seat for listener in self.listeners)
        return len(self.listeners) < MOST_STREAMS and own < MOST_STREAMS_A_SEAT

    def announce(self) -> None:
        self._news.set()

    def end_all(self) -> None:
        for listener in self.listeners:
            listener.end()

    async def events(self, listener: Listener) -> AsyncIterator[bytes]:
        yield b"retry: 1000\n\n"
        while not listener.is_live and listener.unsent.empty():
            yield await self._table.run(partial(self._catch_up, listener))
            await asyncio.sleep(0)
        while (events := await listener.unsent.get()) is not None:
            yield events

    def _catch_up(self, listener: Listener, game: Game) -> bytes:
        last = game.journal.last_id()
        views, listener.after = page(listener.seat, min(listener.after, last), game)
        listener.is_live = listener.after == last
        if not seats.seat_of(game.journal.db, listener.digest):
            listener.end()
        return b"".join(map(_event, views))

    async def publish(self) -> None:
        """Runs for as long as the server does."""
        loop = asyncio.get_running_loop()
        last_beat = loop.time()
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), _POLL_SECONDS)
            self._news.clear()
            if beat := loop.time() - last_beat > _QUIET_SECONDS:
                last_beat = loop.time()
            try:
                if self.listeners:
                    await self._table.run(partial(self._send, beat))
            except Refusal:
                self.end_all()
            await asyncio.sleep(_PAUSE_SECONDS)

    def _send(self, beat: bool, game: Game) -> None:
        live = [listener for listener in self.listeners if listener.is_live]
        after = min((listener.after for listener in live), default=game.journal.last_id())
        entries = list(game.journal.entries(after + 1, after + _PAGE))
        if len(entries) == _PAGE:
            self.announce()
        encoded: dict[tuple[int, int, bool], bytes] = {}

        def event(entry: Entry, seat: Seat) -> bytes:
            if (seen := view(entry, seat, game)) is None:
                return b""
            alike = seen.id, id(seen.report), bool(seen.text)
            return encoded.get(alike) or encoded.setdefault(alike, _event(seen))

        for listener in live:
            # One that has fallen far behind comes back with its last id, and catches up from the journal.
            if not seats.seat_of(game.journal.db, listener.digest) or listener.unsent.qsize() > _MOST_UNSENT:
                listener.end()
                continue
            events = b"".join([event(entry, listener.seat) for entry in entries if entry.id > listener.after])
            listener.after = max(listener.after, after + len(entries))
            if events or beat:
                listener.unsent.put_nowait(events or b": still here\n\n")
