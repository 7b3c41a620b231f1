"""What a seat may see of an entry. Every way out passes through `view`, which builds from permitted fields only."""

from typing import Any, Protocol

from msgspec import Struct, structs

from eightplus.campaign.entry import Entry, Showing
from eightplus.campaign.seats import Seat
from eightplus.core.report import Report


class Acquaintance(Protocol):
    def owns(self, seat: Seat, character: str) -> bool: ...

    def has_been_met(self, guise: str) -> bool: ...


class View(Struct, frozen=True, kw_only=True):
    id: int
    at: str
    by: str
    command: str
    undone: bool
    undoes: int | None
    secrecy: str
    origin: str
    report: Report
    text: str = ""
    note: str = ""
    faces: tuple[int, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        fields = structs.asdict(self)
        del fields["report"]
        return self.report.data | fields | {"faces": list(self.faces), "summary": self.report.summary}

    @property
    def marks(self) -> list[str]:
        """What a log says of the entry, beside its result."""
        marks = [
            "undone" * self.undone,
            self.secrecy,
            self.origin and f"{self.origin} dice",
            self.by and f"by {self.by}",
        ]
        return list(filter(None, marks))


def view(entry: Entry, seat: Seat, known: Acquaintance) -> View | None:
    showing = Showing("everyone") if seat.referee else next((s for s in entry.showings if _fits(s, seat, known)), None)
    if showing is None:
        return None
    seen = View(
        id=entry.id,
        at=entry.at,
        by=entry.by,
        command=entry.command,
        undone=entry.undone_by is not None,
        undoes=entry.undoes,
        secrecy=entry.secrecy,
        origin=entry.origin if showing.with_origin else "",
        report=showing.report or entry.report,
    )
    # The command's own words may hold what a part view leaves out: a stat block, a difficulty, the dice.
    if showing.report:
        return structs.replace(seen, note=entry.note) if showing.with_note else seen
    return structs.replace(seen, text=entry.text, note=entry.note, faces=entry.faces)


def _fits(showing: Showing, seat: Seat, known: Acquaintance) -> bool:
    match showing.to:
        case "everyone":
            return True
        case "seat":
            return seat.is_player(showing.whom)
        case "owner":
            return known.owns(seat, showing.whom)
        case "anyone who has met":
            return known.has_been_met(showing.whom)
        case "nobody yet":
            return False
