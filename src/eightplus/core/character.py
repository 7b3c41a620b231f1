"""A character as people write one, before any system makes a sheet of it."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

HIGHEST_LEVEL = 99
HIGHEST_PERCENT = 999
MOST_CHARACTERS = 5000


class Character(Struct, frozen=True, kw_only=True):
    """A Traveller has a `upp` and `skills`; a percentile character has `attributes`, `percents` and `aspects`."""

    name: str = ""
    upp: str | None = None
    skills: Mapping[str, int] = {}
    species: str = ""
    wounds: Mapping[str, int] = {}
    gains: Mapping[str, int] = {}
    """Percentage points gained in play, on top of what the levels give."""
    attributes: Mapping[str, int] = {}
    percents: Mapping[str, int] = {}
    aspects: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        extras = {
            "species": self.species,
            "wounds": dict(self.wounds),
            "gains": dict(self.gains),
            "attributes": dict(self.attributes),
            "percent": dict(self.percents),
            "aspects": list(self.aspects),
        }
        given = {name: value for name, value in extras.items() if value}
        return {"name": self.name, "upp": self.upp, "skills": dict(self.skills), **given, "unread": list(self.unread)}
