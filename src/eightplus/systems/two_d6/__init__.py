"""Traveller's 2d6 check, as Mongoose-style games play it."""

from eightplus.systems.two_d6.system import TwoD6

SYSTEM = TwoD6
