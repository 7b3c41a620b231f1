"""Who is at the table. Seats are not journalled, and a token is stored only as its hash."""

import sqlite3

from msgspec import Struct

from eightplus.core.wording import key


class Seat(Struct, frozen=True):
    name: str
    referee: bool

    def is_player(self, player: str) -> bool:
        return bool(player) and key(player) == key(self.name)


TERMINAL = Seat("", referee=True)
"""Whoever has the campaign's file."""

ONLOOKER = Seat("", referee=False)
"""Sees only what every player does."""


def answered(db: sqlite3.Connection, seat: Seat, request_id: str) -> int | None:
    """The entry that this request has made already."""
    row = db.execute("SELECT entry FROM requests WHERE seat = ? AND id = ?", (key(seat.name), request_id)).fetchone()
    return None if row is None else int(row[0])


def remember(db: sqlite3.Connection, seat: Seat, request_id: str, entry: int) -> None:
    db.execute("INSERT INTO requests VALUES (?, ?, ?)", (key(seat.name), request_id, entry))
