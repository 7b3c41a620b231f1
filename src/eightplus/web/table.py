"""The campaign behind the table.

It is used from the event loop alone. A command takes about a millisecond, so threads would only add locks.
"""

import asyncio
import secrets
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from eightplus.app.game import Game
from eightplus.campaign import seats
from eightplus.campaign.seats import HOST, Seat
from eightplus.campaign.store import PATIENCE, Busy, Store
from eightplus.core.refusal import Illegal

T = TypeVar("T")


class Table:
    def __init__(self, path: Path | None) -> None:
        """`path` need not be there yet. With none, a new campaign goes in the user's own folder."""
        self.path = path
        self.invitation = seats.new_token()
        """Takes the referee's seat, once."""
        self._store: Store | None = None
        self._founder = ""
        """The referee's token, until there is a campaign to keep its hash."""
        if path and path.exists():
            self.open(path)

    @property
    def has_campaign(self) -> bool:
        return self._store is not None

    def open(self, path: Path) -> None:
        store = Store(path, patience=0.02)
        with store.transaction(write=bool(self._founder)) as journal:
            Game(journal).system  # noqa: B018 - refuses now what could not be served
            if self._founder:
                seats.admit(journal.db, self._founder, HOST)
        self.path, self._store, self._founder = path, store, ""

    def close(self) -> None:
        if self._store:
            self._store.close()

    async def run(self, job: Callable[[Game], T], write: bool = False) -> T:
        """In one transaction. While another program is writing, this waits and the rest of the table goes on."""
        if self._store is None:
            raise Illegal("There is no campaign yet. Make one on the table's first page.")
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                with self._store.transaction(write) as journal:
                    return job(Game(journal))
            except Busy:
                if time.monotonic() > deadline:
                    raise
            await asyncio.sleep(0.05)

    async def seat_of(self, token: str) -> Seat | None:
        if self._store is None:
            return HOST if _same(token, self._founder) else None
        return await self.run(lambda game: seats.seat_of(game.journal.db, seats.digest(token)))

    async def join(self, token: str) -> str | None:
        """The token for the browser to keep, if this one is good."""
        if not _same(token, self.invitation):
            return token if await self.seat_of(token) else None
        self.invitation, kept = "", seats.new_token()
        if self._store is None:
            self._founder = kept
        else:
            await self.run(lambda game: seats.admit(game.journal.db, kept, HOST), write=True)
        return kept


def _same(token: str, expected: str) -> bool:
    return bool(expected) and secrets.compare_digest(seats.digest(token), seats.digest(expected))
