"""One use of a command: its words, its options, its dice and its rules."""

import os
import random
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import Struct

from eightplus.app.command import DICE, RULES, SEED, SYSTEM, Command, Option
from eightplus.app.rulebook import Rulebook, rulebook
from eightplus.core.character import Character
from eightplus.core.dice import DiceSource, RolledDice, TypedDice
from eightplus.core.files import read_text
from eightplus.core.refusal import Ambiguous, FileFault, Malformed
from eightplus.core.report import Report
from eightplus.core.system import System
from eightplus.core.wording import quoted, whole_number
from eightplus.readers.stat_block import parse_character
from eightplus.systems import DEFAULT


class Subject(Struct, frozen=True):
    """Whom a command is about."""

    name: str
    sheet: Any
    unread: tuple[str, ...] = ()


class Call:
    def __init__(self, command: Command, words: Sequence[str], options: Mapping[str, str]) -> None:
        self.command = command
        self.words = list(words)
        self._options = options

    def run(self) -> Report:
        report = self.command.run(self)
        self.dice.finish()
        return report

    def option(self, option: Option) -> str | None:
        return self._options.get(option.name)

    def has(self, option: Option) -> bool:
        return option.name in self._options

    def take(self, least: int, most: int | None = None) -> list[str]:
        """The words, if there are as many as the command needs."""
        if len(self.words) < least:
            raise self.misuse("Something is missing.")
        if most is not None and len(self.words) > most:
            raise self.misuse(f"{quoted(self.words[most])} is one word too many; a name with spaces needs quotes.")
        return self.words

    def misuse(self, cause: str) -> Malformed:
        usage = f"{self.command.name} {self.command.usage}".strip()
        return Malformed(f"{cause} Use: {usage}. For example: eightplus {self.command.examples[0]}")

    @cached_property
    def dice(self) -> DiceSource:
        typed, seed = self.option(DICE), self.option(SEED)
        if typed is not None and seed is not None:
            raise Ambiguous("--dice and --seed both say what the dice show. Keep one.")
        if typed is not None:
            return TypedDice(typed)
        return RolledDice(None if seed is None else random.Random(whole_number(seed, "--seed", -(10**17), 10**17)))

    @cached_property
    def rulebook(self) -> Rulebook:
        return rulebook(self.option(RULES))

    @cached_property
    def system(self) -> System[Any]:
        return self.rulebook.system(self.option(SYSTEM) or DEFAULT)

    def character(self, who: str) -> Character:
        """From a stat block, or a file that holds one."""
        if os.path.isfile(who):  # noqa: PTH113 - unlike Path.is_file, it takes text too long to be a name
            return parse_character(read_text(Path(who)))
        if len(who.split()) == 1 and Path(who).suffix[1:].isalpha():
            raise FileFault(f"There is no file {quoted(who)}. Check its name and its folder.")
        return parse_character(who)

    def subject(self, who: str) -> Subject:
        character = self.character(who)
        unread = (*character.unread, *self.system.unused(character))
        return Subject(character.name, self.system.make_sheet(character), unread)
