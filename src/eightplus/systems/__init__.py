"""The systems. Each folder here is one, and its `SYSTEM` is the class."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from eightplus.core.refusal import Malformed
from eightplus.core.system import System
from eightplus.core.wording import did_you_mean, key, listing, quoted

DEFAULT = "2d6"


@cache
def all_systems() -> Mapping[str, type[System[Any]]]:
    folders = (marker.parent.name for root in __path__ for marker in Path(root).glob("*/__init__.py"))
    found = (import_module(f"{__name__}.{folder}").SYSTEM for folder in folders)
    return {system.id: system for system in sorted(found, key=lambda system: system.id)}


def system_named(name: str) -> type[System[Any]]:
    systems = all_systems()
    if system := systems.get(name) or systems.get(key(name)):
        return system
    raise Malformed(f"There is no system {quoted(name)}.{did_you_mean(name, systems)} Choose {listing(systems, 'or')}.")
