"""What a command declares. The command line, its help, its completion and the table's guards are drawn from this."""

from collections.abc import Callable, Container
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from eightplus.campaign.entry import Event
from eightplus.core.report import Report

if TYPE_CHECKING:
    from eightplus.app.call import Call

Access = Literal["players", "referee", "terminal"]
"""Who may use a thing. Whatever names a file is for the terminal only."""


class Option(Struct, frozen=True):
    name: str
    value: str
    """What help calls the value; nothing for a flag."""
    help: str
    access: Access = "players"
    choices: tuple[str, ...] = ()
    only_asks: bool = False
    """With it, a command that would write is a question, and may be a heavy one."""


SYSTEM = Option("system", "ID", "The rules to play by.")
RULES = Option("rules", "FILE", "A house-rules file.", "terminal")
CAMPAIGN = Option("campaign", "FILE", "A campaign file, in place of the current one.", "terminal")
SEED = Option("seed", "N", "Roll the same dice each time.", "referee")
DICE = Option("dice", "FACES", "Faces rolled at the table, such as 3,5,6.")
ASK = Option("ask", "", "Ask for each roll of real dice as it is needed.", "terminal")
NOTE = Option("note", "TEXT", "A note to keep with the entry.")
FORMAT = Option("format", "FORMAT", "How to set the answer.", "terminal")
FORCE = Option("force", "", "Replace a file that is already there.", "terminal")

ROLLING = (DICE, ASK, SEED)
LOGGED = (NOTE, CAMPAIGN)
SHARED = (SYSTEM, RULES, *ROLLING, *LOGGED, FORMAT)
"""Every command accepts these, so that a script can always pass them. Help shows only those that it lists."""


class Command(Struct, frozen=True, kw_only=True):
    name: str
    usage: str = ""
    summary: str
    forms: tuple[str, ...] = ()
    """Where one line of usage is not enough."""
    examples: tuple[str, ...]
    options: tuple[Option, ...] = ()
    campaign: Literal["ignores", "reads", "writes"] = "reads"
    access: Access = "referee"
    heavy: bool = False
    """It may take seconds, so the table answers it apart from the rest."""
    run: Callable[["Call"], Report | Event]

    def only_asks(self, given: Container[str]) -> bool:
        return any(option.only_asks and option.name in given for option in self.options)

    def writes(self, given: Container[str]) -> bool:
        return self.campaign == "writes" and not self.only_asks(given)

    @property
    def accepted(self) -> dict[str, Option]:
        return {option.name: option for option in (*self.options, *SHARED)}
