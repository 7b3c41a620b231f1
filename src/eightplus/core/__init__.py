"""Dice, checks, odds and the shape of a system. Nothing here knows a particular game."""
