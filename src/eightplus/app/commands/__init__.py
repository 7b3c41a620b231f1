"""The commands. Each module here lists its own in `COMMANDS`."""

from collections.abc import Iterator
from importlib import import_module

from eightplus.app.command import Command

# A module is imported only if those before it lack the command, so the most used come first.
_MODULES = (
    *("checks", "sheets", "odds", "roll"),
    *("characters", "actions", "add", "sessions", "journal", "campaigns"),
    *("calls", "reveal", "seats"),
    *("worlds", "compare", "table", "forecast", "rules"),
)

GROUPS = {
    "session": "Start or end a game session.",
    "adventure": "End an adventure.",
    "campaign": "Start, choose, export or import a campaign, or set its rules or sector.",
}
"""What help says of the first word of a command that has two."""


def all_commands() -> Iterator[Command]:
    for module in _MODULES:
        yield from import_module(f"{__name__}.{module}").COMMANDS
