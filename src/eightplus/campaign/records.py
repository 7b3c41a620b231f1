"""The present state of a campaign. Every read and write is noted, because undo depends on both."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeVar

import msgspec

if TYPE_CHECKING:
    import sqlite3

T = TypeVar("T")

Address = tuple[str, str]
"""A record's kind and key."""

Stored = tuple[str, str]
"""A record's label and its body as JSON. A label groups the records of one kind, such as one character's checks."""


class Damaged(Exception):
    """A record that another refers to is missing."""


class Records:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.read: set[Address] = set()
        self.replaced: dict[Address, Stored | None] = {}
        """What each record was before this command wrote it."""

    def stored(self, kind: str, key: str) -> Stored | None:
        sql = "SELECT label, body FROM records WHERE kind = ? AND key = ?"
        row: Stored | None = self._db.execute(sql, (kind, key)).fetchone()
        return row

    def peek(self, kind: str, key: str, shape: type[T]) -> T | None:
        """As `get`, for what only words the answer, and on which the entry does not depend."""
        row = self.stored(kind, key)
        return None if row is None else msgspec.json.decode(row[1], type=shape)

    def get(self, kind: str, key: str, shape: type[T]) -> T | None:
        self.read.add((kind, key))
        return self.peek(kind, key, shape)

    def need(self, kind: str, key: str, shape: type[T]) -> T:
        if (record := self.get(kind, key, shape)) is None:
            raise Damaged
        return record

    def peek_all(self, kind: str, shape: type[T]) -> dict[str, T]:
        rows = self._db.execute("SELECT key, body FROM records WHERE kind = ? ORDER BY key", (kind,))
        decode = msgspec.json.Decoder(shape).decode
        return {key: decode(body) for key, body in rows}

    def labels(self, kind: str) -> dict[str, str]:
        return dict(self._db.execute("SELECT key, label FROM records WHERE kind = ? ORDER BY label", (kind,)))

    def last_key(self, kind: str, label: str | None = None) -> str | None:
        if label is None:
            row = self._db.execute("SELECT max(key) FROM records WHERE kind = ?", (kind,))
        else:
            row = self._db.execute("SELECT max(key) FROM records WHERE kind = ? AND label = ?", (kind, label))
        key: str | None = row.fetchone()[0]
        return key

    def latest(self, kind: str, label: str, shape: type[T]) -> Iterator[T]:
        """A label's records, from the last. As with `peek`, the entry does not depend on them."""
        rows = self._db.execute(
            "SELECT body FROM records WHERE kind = ? AND label = ? ORDER BY key DESC", (kind, label)
        )
        return (msgspec.json.decode(body, type=shape) for (body,) in rows)

    def put(self, kind: str, key: str, record: object, label: str = "") -> None:
        """None removes the record. Writing what is there already counts only as a read."""
        old, new = self.stored(kind, key), None if record is None else (label, msgspec.json.encode(record).decode())
        self.read.add((kind, key))
        if new != old:
            self.replaced.setdefault((kind, key), old)
            self.restore(kind, key, new)

    def restore(self, kind: str, key: str, stored: Stored | None) -> None:
        if stored is None:
            self._db.execute("DELETE FROM records WHERE kind = ? AND key = ?", (kind, key))
        else:
            self._db.execute("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", (kind, key, *stored))
