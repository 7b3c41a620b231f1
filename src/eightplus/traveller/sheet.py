"""A Traveller's sheet. A system that keeps more subclasses it."""

from msgspec import Struct

from eightplus.traveller.upp import write_upp

PHYSICAL = ("STR", "DEX", "END")


class Traveller(Struct, frozen=True, kw_only=True, omit_defaults=True):
    scores: dict[str, int]
    """Unwounded, in UPP order."""
    skills: dict[str, int] = {}
    species: str = ""
    wounds: dict[str, int] = {}

    @property
    def upp(self) -> str:
        return write_upp(self.scores.values())

    def current(self, characteristic: str) -> int:
        return max(0, self.scores[characteristic] - self.wounds.get(characteristic, 0))

    @property
    def status(self) -> str:
        spent = [name for name in PHYSICAL if not self.current(name)]
        if len(spent) == len(PHYSICAL):
            return "dead"
        return "unconscious" if "END" in spent and len(spent) > 1 else "active"

    def label(self, characteristic: str) -> str:
        """The score that a check uses, for the working."""
        wounded = f", wounded from {self.scores[characteristic]}" if self.wounds.get(characteristic) else ""
        return f"{characteristic} {self.current(characteristic)}{wounded}"
