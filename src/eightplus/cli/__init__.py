"""The command line."""

from eightplus.cli.program import main

__all__ = ["main"]
