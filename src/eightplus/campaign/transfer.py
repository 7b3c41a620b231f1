"""A campaign as readable JSON: everything but its seats."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from eightplus.campaign import schema
from eightplus.campaign.entry import Entry
from eightplus.campaign.journal import Journal
from eightplus.campaign.records import Address, Stored
from eightplus.core.files import MEGABYTE, drafted, read_text
from eightplus.core.refusal import FileFault, Malformed

FORMAT = "eightplus campaign"
LARGEST_EXPORT = 1024 * MEGABYTE

_NULL = Raw(b"null")


class _Record(Struct, frozen=True, omit_defaults=True):
    kind: str
    key: str
    label: str = ""
    body: Raw = _NULL

    @property
    def stored(self) -> Stored | None:
        body = msgspec.json.format(self.body, indent=-1)
        return None if body == b"null" else (self.label, _tight(body))


class _Logged(Struct, frozen=True):
    entry: Entry
    read: list[Address]
    replaced: list[_Record]


class _Head(Struct, frozen=True):
    format: str
    version: Annotated[int, Meta(ge=1)]


class _Export(_Head, frozen=True):
    records: list[_Record]
    journal: list[Raw]


def export(journal: Journal, path: Path, overwrite: bool) -> None:
    """Written piece by piece, so a long campaign needs no more memory than a short one."""
    rows = journal.db.execute("SELECT kind, key, label, body FROM records ORDER BY kind, key")
    with drafted(path, overwrite) as draft, draft.open("wb") as file:
        file.write(f'{{\n"format": {json.dumps(FORMAT)},\n"version": {schema.newest_version()},\n"records": '.encode())
        file.writelines(_array(_record((kind, key), (label, body)) for kind, key, label, body in rows))
        file.write(b',\n"journal": ')
        file.writelines(_array(_logged(journal, entry) for entry in journal.entries()))
        file.write(b"\n}\n")


def _array(items: Iterable[_Record | _Logged]) -> Iterator[bytes]:
    yield b"["
    for number, item in enumerate(items):
        # Sheets are for people to read; the journal and its checks are long, so each of those keeps to a line.
        indent = 2 if isinstance(item, _Record) and item.kind in ("campaign", "character") else 0
        yield (b",\n" if number else b"\n") + msgspec.json.format(msgspec.json.encode(item), indent=indent)
    yield b"\n]"


def _record(address: Address, stored: Stored | None) -> _Record:
    return _Record(*address, stored[0], Raw(stored[1])) if stored else _Record(*address)


def _logged(journal: Journal, entry: Entry) -> _Logged:
    read, replaced = journal.touches(entry.id)
    return _Logged(entry, read, [_record(*change) for change in replaced.items()])


def _tight(body: bytes) -> str:
    """The spelling in which records are stored, whatever spelling another tool has saved."""
    return msgspec.json.encode(msgspec.json.decode(body)).decode()


class Import:
    def __init__(self, path: Path) -> None:
        self._path = path
        text = read_text(path, LARGEST_EXPORT)
        head = self._parsed(text, _Head)
        if head.format != FORMAT:
            raise self._wrong("its format is another program's")
        if head.version > schema.newest_version():
            raise FileFault(f"{path} was exported by a newer eightplus. Upgrade eightplus to import it.")
        self._export: _Export = self._parsed(text, _Export)

    def record(self, address: Address, shape: Any) -> Any:
        for record in self._export.records:
            if (record.kind, record.key) == address:
                return self._parsed(record.body, shape, record)
        raise self._wrong(f"it has no record of the {' '.join(address)}")

    def into(self, journal: Journal, shape_of: Callable[[Address], Any]) -> None:
        """`shape_of` gives the type that a record must have, or None if there is no such record."""

        def checked(record: _Record) -> Stored | None:
            if (shape := shape_of((record.kind, record.key))) is None:
                raise self._wrong(f"it has a record of the unknown kind {record.kind!r}")
            self._parsed(record.body, shape | None, record)
            return record.stored

        for record in self._export.records:
            if journal.records.stored(record.kind, record.key):
                raise self._wrong(f"it has the {record.kind} {record.key!r} twice")
            journal.records.restore(record.kind, record.key, checked(record))
        for number, raw in enumerate(self._export.journal, 1):
            logged = self._parsed(raw, _Logged)
            links = filter(None, (logged.entry.undoes, logged.entry.undone_by))
            if logged.entry.id != number or not all(0 < link <= len(self._export.journal) for link in links):
                raise self._wrong(f"its entry #{number} is missing or out of place")
            journal.insert(logged.entry, logged.read, {(old.kind, old.key): checked(old) for old in logged.replaced})

    def _parsed(self, text: str | Raw, shape: Any, record: _Record | None = None) -> Any:
        try:
            return msgspec.json.decode(text, type=shape)
        except (msgspec.DecodeError, RecursionError) as fault:
            raise self._wrong(f"in the {record.kind} {record.key!r}, {fault}" if record else str(fault)) from fault

    def _wrong(self, cause: str) -> Malformed:
        return Malformed(f"{self._path} is not a whole campaign export: {cause}. Make one with: campaign export FILE")
