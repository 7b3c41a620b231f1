"""Umbra Sumus."""

from eightplus.systems.umbra.system import Umbra

SYSTEM = Umbra
