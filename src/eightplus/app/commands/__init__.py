"""The commands. Each module here lists its own in `COMMANDS`."""

from collections.abc import Iterator
from importlib import import_module

from eightplus.app.command import Command

# A module is imported only if those before it lack the command, so the most used come first.
_MODULES = ("checks", "sheets", "rules")


def all_commands() -> Iterator[Command]:
    for module in _MODULES:
        yield from import_module(f"{__name__}.{module}").COMMANDS
