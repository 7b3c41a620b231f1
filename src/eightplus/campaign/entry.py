"""An entry of the journal. It stores results and never replays rules, so a corrected rule rewrites no old game."""

from typing import Literal

from msgspec import Struct, structs

from eightplus.core.report import Report
from eightplus.core.wording import whole_number

HIGHEST_ID = 10**15
"""That anyone may ask for."""


def read_id(word: str, what: str = "The entry") -> int:
    return whole_number(word.removeprefix("#"), what, 1, HIGHEST_ID)


class Showing(Struct, frozen=True, omit_defaults=True):
    """What some players may see of an entry. The referee sees everything; a player, the first showing that fits."""

    to: Literal["everyone", "seat", "owner", "anyone who has met", "nobody yet"]
    """The last is what everyone will see if the referee reveals the entry."""
    whom: str = ""
    """A seat's name, the key of a character who is owned, or the guise in which an NPC has been met."""
    report: Report | None = None
    """None is the whole entry."""
    with_note: bool = False
    with_origin: bool = True
    """Whether to say that dice were rolled, seeded or typed."""


PUBLIC = (Showing("everyone"),)


class Event(Struct, frozen=True):
    """What a command returns when it is to be logged. Unless it says so, no player sees it."""

    report: Report
    showings: tuple[Showing, ...] = ()
    secrecy: str = ""
    undoes: int | None = None
    origin: str = ""
    """Of an earlier entry's dice, which this one shows again."""

    def retitled(self, template: str) -> "Event":
        """With each title, whoever it is for, put in place of `{}`."""

        def titled(report: Report) -> Report:
            return structs.replace(report, title=template.replace("{}", report.title, 1))

        showings = tuple(structs.replace(s, report=s.report and titled(s.report)) for s in self.showings)
        return structs.replace(self, report=titled(self.report), showings=showings)


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: int
    at: str
    by: str = ""
    """The seat; nothing at the referee's terminal."""
    command: str
    text: str
    note: str = ""
    faces: tuple[int, ...] = ()
    origin: str = ""
    """Whether the faces were rolled, seeded or typed."""
    secrecy: str = ""
    report: Report
    showings: tuple[Showing, ...] = ()
    undoes: int | None = None
    undone_by: int | None = None
