"""Matt Stevens's task system for T4."""

from eightplus.systems.stevens.system import Stevens

SYSTEM = Stevens
