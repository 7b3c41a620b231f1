"""What happens to a character between checks. A system declares its actions; commands and controls come from them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, Literal, Protocol, TypeVar

from msgspec import Struct, structs

from eightplus.core.dice import DiceSource
from eightplus.core.report import Block

S = TypeVar("S", bound=Struct)

Occasion = Literal["session start", "session end", "downtime", "adventure end"]


class Member(Struct, Generic[S], frozen=True, kw_only=True, omit_defaults=True):
    """A character in a campaign: a thin envelope round the system's own sheet."""

    key: str
    """Never changes, and sorts in the order of adding."""
    name: str
    sheet: S
    player: str = ""
    npc: bool = False
    earns_points: bool = False
    """Said of an NPC; a player character always does."""
    unread: tuple[str, ...] = ()
    secret_ticks: dict[str, str] = {}
    """Each tick that came from a `blind` or `private` check, and which of the two."""
    removed: bool = False

    @property
    def role(self) -> str:
        return "player character" if not self.npc else "NPC who gains points" if self.earns_points else "NPC"

    @property
    def blind_ticks(self) -> list[str]:
        return [tick for tick, secrecy in self.secret_ticks.items() if secrecy == "blind"]

    def with_sheet(self, **changes: Any) -> "Member[S]":
        return structs.replace(self, sheet=structs.replace(self.sheet, **changes))


class Clock(Struct, frozen=True):
    session: int = 0
    """The game session that is open, or that was last."""
    open: bool = False


class Field(Struct, frozen=True, eq=False):
    """One argument of an action."""

    name: str
    kind: Literal["text", "skill", "choice", "number", "modifier", "amount", "character"]
    """A modifier has a sign. An amount is a number, or dice to roll for one."""
    optional: bool = False
    choices: tuple[str, ...] = ()
    """The words that it takes; for a number, besides numbers."""
    keywords: tuple[str, ...] = ()
    """Spellings of a word that must come before the value."""
    highest: int = 9999
    suggest: Callable[[Any], Iterable[str]] | None = None
    """Likely values, from the sheet."""


class Turn(Protocol[S]):
    """All that an action may know of the campaign."""

    @property
    def member(self) -> Member[S]: ...

    @property
    def given(self) -> Mapping[str, Any]:
        """By field; one that was left out is absent. A character is a `Member`."""

    @property
    def dice(self) -> DiceSource: ...

    def clock(self) -> Clock: ...

    def first_time(self, what: str) -> bool:
        """Whether this character's player has never done `what`. Asking records that they now have."""


class Done(Struct, frozen=True):
    """What an action came to, and each character as it leaves them."""

    verdict: str
    members: tuple[Member[Any], ...]
    blocks: tuple[Block, ...] = ()
    tells_of_tick: str = ""
    """A skill whose tick the verdict mentions, and which may be a secret."""


class Action(Struct, frozen=True, eq=False, kw_only=True):
    command: str
    variant: str = ""
    """The word after WHO, where a command has several forms."""
    fields: tuple[Field, ...] = ()
    summary: str
    example: str
    players: bool = False
    """Whether a player may do it, for their own character."""
    run: Callable[[Any, Turn[Any]], Done]
    """Takes the system first."""


class Change(Struct, frozen=True):
    """One line of a settlement."""

    name: str
    old: str
    roll: str
    new: str


Settled = tuple[S, list[Change]]
