"""Who is at the table. Seats are not journalled, and a token is stored only as its hash."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from eightplus.core.wording import key

if TYPE_CHECKING:
    import sqlite3


class Played(Protocol):
    @property
    def player(self) -> str: ...

    @property
    def npc(self) -> bool: ...


class Seat(Struct, frozen=True):
    name: str
    referee: bool

    def is_player(self, player: str) -> bool:
        return bool(player) and key(player) == key(self.name)

    def plays(self, character: Played) -> bool:
        return not character.npc and self.is_player(character.player)

    def controls(self, character: Played) -> bool:
        return self.referee or self.plays(character)


TERMINAL = Seat("", referee=True)
"""Whoever has the campaign's file."""

ONLOOKER = Seat("", referee=False)
"""Sees only what every player does."""

HOST = Seat("Referee", referee=True)
"""Whoever follows the link that `serve` prints."""


def new_token() -> str:
    import secrets

    return secrets.token_urlsafe(24)


def digest(token: str) -> str:
    """A token is 192 random bits, so it needs no salt and no slow hash."""
    import hashlib

    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def admit(db: sqlite3.Connection, token: str, seat: Seat) -> None:
    """A seat may have several tokens, such as one for a phone and one for a laptop."""
    db.execute("INSERT INTO seats VALUES (?, ?, ?)", (digest(token), seat.name, seat.referee))


def revoke(db: sqlite3.Connection, seat: Seat) -> None:
    db.execute("DELETE FROM seats WHERE name = ?", (seat.name,))


def seat_of(db: sqlite3.Connection, token_digest: str) -> Seat | None:
    row = db.execute("SELECT name, referee FROM seats WHERE token_hash = ?", (token_digest,)).fetchone()
    return None if row is None else Seat(row[0], bool(row[1]))


def all_seats(db: sqlite3.Connection) -> list[Seat]:
    rows = db.execute("SELECT DISTINCT name, referee FROM seats ORDER BY referee DESC, name")
    return [Seat(name, bool(referee)) for name, referee in rows]


def answered(db: sqlite3.Connection, seat: Seat, request_id: str) -> int | None:
    """The entry that this request has made already."""
    row = db.execute("SELECT entry FROM requests WHERE seat = ? AND id = ?", (key(seat.name), request_id)).fetchone()
    return None if row is None else int(row[0])


def remember(db: sqlite3.Connection, seat: Seat, request_id: str, entry: int) -> None:
    db.execute("INSERT INTO requests VALUES (?, ?, ?)", (key(seat.name), request_id, entry))
