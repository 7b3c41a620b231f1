"""The numbered entries of a campaign, and undo."""

import sqlite3
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush

import msgspec

from eightplus.campaign.entry import Entry
from eightplus.campaign.records import Address, Records, Stored
from eightplus.core.refusal import Illegal
from eightplus.core.wording import listing

LAST_ID = 2**63 - 1

_LIVE = "undone_by IS NULL AND undoes IS NULL"
_BLOCKERS_NAMED = 8
_decode = msgspec.json.Decoder(Entry).decode


class Journal:
    """A campaign, for the length of one transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.records = Records(db)

    def last_id(self) -> int:
        return int(self.db.execute("SELECT coalesce(max(id), 0) FROM entries").fetchone()[0])

    def append(self, entry: Entry) -> None:
        """With all that the command read and wrote."""
        self.insert(entry, self.records.read, self.records.replaced)

    def insert(self, entry: Entry, read: Iterable[Address], replaced: dict[Address, Stored | None]) -> None:
        body = msgspec.json.encode(msgspec.structs.replace(entry, undone_by=None)).decode()
        self.db.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", (entry.id, entry.undoes, entry.undone_by, body))
        touches = [
            (*address, address in replaced, *(replaced.get(address) or (None, None))) for address in {*read, *replaced}
        ]
        self.db.executemany("INSERT INTO touches VALUES (?, ?, ?, ?, ?, ?)", [(entry.id, *touch) for touch in touches])

    def entry(self, id: int) -> Entry | None:
        return next(self.entries(id, id), None)

    def entries(
        self, first: int = 1, last: int = LAST_ID, about: Address | None = None, backwards: bool = False
    ) -> Iterator[Entry]:
        """`about` keeps those that touched a record, and those that undid one of them."""
        touched = "(SELECT entry FROM touches WHERE kind = ?3 AND key = ?4)"
        rows = self.db.execute(
            f"SELECT body, undone_by FROM entries WHERE id BETWEEN ?1 AND ?2 "
            f"{f'AND (id IN {touched} OR undoes IN {touched})' if about else ''} ORDER BY id {'DESC' * backwards}",
            (first, last, *(about or ())),
        )
        for body, undone_by in rows:
            yield msgspec.structs.replace(_decode(body or b""), undone_by=undone_by)

    def touches(self, id: int) -> tuple[list[Address], dict[Address, Stored | None]]:
        """What an entry only read, and what it replaced."""
        rows = self.db.execute("SELECT kind, key, wrote, label, before FROM touches WHERE entry = ?", (id,)).fetchall()
        replaced = {(kind, key): old and (label, old) for kind, key, wrote, label, old in rows if wrote}
        return [(kind, key) for kind, key, wrote, *_ in rows if not wrote], replaced

    def writers(self, address: Address) -> list[int]:
        """The live entries that wrote a record."""
        sql = f"SELECT id FROM touches JOIN entries ON id = entry WHERE kind = ? AND key = ? AND wrote AND {_LIVE}"
        return sorted(id for (id,) in self.db.execute(sql, address))

    def undo(self, id: int | None) -> Entry:
        """Take back an entry, by default the latest live one. The caller appends the entry that says so."""
        target = self._undoable(id)
        _, replaced = self.touches(target.id)
        if blockers := self._dependants(target.id):
            latest = sorted(blockers, reverse=True)[:_BLOCKERS_NAMED]
            named = [f"#{entry.id} ({entry.report.title})" for entry in map(self.entry, latest) if entry]
            more = [f"{len(blockers) - len(latest):,} more"] if len(blockers) > len(latest) else []
            raise Illegal(f"Later entries depend on #{target.id}. Undo these first, in turn: {listing(named + more)}.")
        for address, stored in replaced.items():
            self.records.restore(*address, stored)
        self.db.execute("UPDATE entries SET undone_by = ? WHERE id = ?", (self.last_id() + 1, target.id))
        return target

    def _dependants(self, id: int) -> set[int]:
        """The live entries that touched what this one wrote, and those that touched what they wrote, and so on."""
        sql = f"SELECT id FROM touches JOIN entries ON id = entry WHERE kind = ? AND key = ? AND entry > ? AND {_LIVE}"
        found: set[int] = set()
        followed: set[Address] = set()
        waiting = [id]
        # From the earliest, so that each record need be followed only once.
        while waiting:
            earlier = heappop(waiting)
            for address in self.touches(earlier)[1].keys() - followed:
                followed.add(address)
                for later in {row[0] for row in self.db.execute(sql, (*address, earlier))} - found:
                    found.add(later)
                    heappush(waiting, later)
        return found

    def _undoable(self, id: int | None) -> Entry:
        if id is None:
            latest = self.db.execute(f"SELECT id FROM entries WHERE {_LIVE} ORDER BY id DESC LIMIT 1").fetchone()
            if latest is None:
                raise Illegal("There is nothing to undo. See: log")
            id = int(latest[0])
        if (target := self.entry(id)) is None:
            raise Illegal(f"There is no entry #{id}. See: log")
        if target.undone_by:
            raise Illegal(f"#{id} was undone already, by #{target.undone_by}. See: log")
        if target.undoes:
            raise Illegal(f"#{id} is itself an undo. To have #{target.undoes} back, give its command again.")
        return target
