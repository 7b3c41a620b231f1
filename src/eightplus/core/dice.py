"""Dice, and where their faces come from."""

import random
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from msgspec import Struct

from eightplus.core.refusal import Illegal, Malformed
from eightplus.core.wording import counted, quoted

Faces = tuple[int, ...]

FAIR = random.SystemRandom()


class Dice(Struct, frozen=True):
    """Some dice of one kind. A percentile roll is one die of 100 sides."""

    count: int
    sides: int = 6
    lowest: int = 1

    @property
    def faces(self) -> range:
        return range(self.lowest, self.lowest + self.sides)

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    def roll(self, generator: random.Random) -> Faces:
        # One draw for the whole hand, since each draw from the operating system is a slow call.
        hand, faces = generator.randrange(self.sides**self.count), []
        for _ in range(self.count):
            hand, face = divmod(hand, self.sides)
            faces.append(face + self.lowest)
        return tuple(faces)

    def accept(self, faces: Sequence[int]) -> Faces:
        """The faces, if these dice could have shown them."""
        if len(faces) != self.count:
            remedy = f"Give {counted(self.count, 'face')}" if self.count else "Give none"
            raise Illegal(f"This roll takes {counted(self.count, 'die', 'dice')}, not {len(faces)}. {remedy}.")
        for face in faces:
            if type(face) is not int or face not in self.faces:
                raise Illegal(
                    f"A d{self.sides} cannot show {face!r}. Give a face from {self.lowest} to {self.faces[-1]}."
                )
        return tuple(faces)

    def read(self, typed: str) -> int:
        """One face as it is typed. Percentile dice have 00 for whichever end their scale lacks a numeral for."""
        if not re.fullmatch(r"[0-9]{1,7}", typed):
            raise Malformed(f"{quoted(typed)} is not the face of a die. Give numbers, such as 3,5,6.")
        return 100 if typed == "00" and self.faces[-1] == 100 else int(typed)


class DiceSource(ABC):
    """Hands a command the faces it needs, and remembers them."""

    origin: str

    def __init__(self) -> None:
        self.used: list[int] = []

    def roll(self, dice: Dice, purpose: str) -> Faces:
        faces = self._draw(dice, purpose)
        self.used += faces
        return faces

    @abstractmethod
    def _draw(self, dice: Dice, purpose: str) -> Faces: ...

    def finish(self) -> None:  # noqa: B027
        """Refuse if faces were given that nothing needed."""


class RolledDice(DiceSource):
    def __init__(self, generator: random.Random | None = None) -> None:
        super().__init__()
        self.origin = "rolled" if generator is None else "seeded"
        self._generator = generator or FAIR

    def _draw(self, dice: Dice, purpose: str) -> Faces:
        return dice.roll(self._generator)


class TypedDice(DiceSource):
    """Every face that a command needs, in order, as in `--dice 3,5,6`."""

    origin = "typed"

    def __init__(self, text: str) -> None:
        super().__init__()
        self._typed = text.replace(",", " ").replace(";", " ").split()

    def _draw(self, dice: Dice, purpose: str) -> Faces:
        typed = self._typed[len(self.used) : len(self.used) + dice.count]
        if missing := dice.count - len(typed):
            raise Illegal(f"Too few dice: {purpose} takes {dice}. Give {counted(missing, 'more face')} for it.")
        return dice.accept([dice.read(face) for face in typed])

    def finish(self) -> None:
        if len(self._typed) > len(self.used):
            raise Illegal(
                f"Too many dice: this takes {counted(len(self.used), 'face')}, and got {len(self._typed)}. "
                f"Leave out the last {len(self._typed) - len(self.used)}."
            )
