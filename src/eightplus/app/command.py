"""What a command declares. The command line, its help and its completion are drawn from this."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

from eightplus.core.report import Report

if TYPE_CHECKING:
    from eightplus.app.call import Call


class Option(Struct, frozen=True):
    name: str
    value: str
    """What help calls the value; nothing for a flag."""
    help: str


SYSTEM = Option("system", "ID", "The rules to play by.")
RULES = Option("rules", "FILE", "A house-rules file.")
SEED = Option("seed", "N", "Roll the same dice each time.")
DICE = Option("dice", "FACES", "Faces rolled at the table, such as 3,5,6.")
FORCE = Option("force", "", "Replace a file that is already there.")

ROLLING = (DICE, SEED)
SHARED = (SYSTEM, RULES, *ROLLING)
"""Every command accepts these, so that a script can always pass them. Help shows only those that it lists."""


class Command(Struct, frozen=True, kw_only=True):
    name: str
    usage: str = ""
    summary: str
    examples: tuple[str, ...]
    options: tuple[Option, ...] = ()
    run: Callable[["Call"], Report]
