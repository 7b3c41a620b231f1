"""What the start of a game session, downtime and the end of an adventure do to a character."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from eightplus.core.dice import Dice, DiceSource
from eightplus.core.experience import Improvement
from eightplus.core.play import Change, Member, Occasion, Settled
from eightplus.systems.umbra.check import PERCENTILE
from eightplus.systems.umbra.sheet import Sheet

if TYPE_CHECKING:
    from eightplus.systems.umbra.system import Umbra

SKILL_STEP = 5
IMPROVEMENT = Improvement(PERCENTILE, lambda face, percent: face > percent, Dice(0), lambda _: SKILL_STEP)


def settle(system: "Umbra", occasion: Occasion, member: Member[Sheet], dice: DiceSource) -> Settled[Sheet]:
    sheet = member.sheet
    if sheet.status == "dead":
        return sheet, []
    if occasion == "session start":
        return _gain(sheet, int(member.earns_points or not member.npc))
    skills, changes = dict(sheet.skills), []
    for name in sorted(sheet.ticks, key=str.casefold):
        old = system.skill(sheet, name)[1] or 0
        gained, roll = IMPROVEMENT.roll(old, dice, f"{member.name}'s {name}")
        if gained:
            skills[name] = old + gained
        changes.append(Change(name, f"{old}%", roll, f"{old + gained}%"))
    sheet = replace(sheet, skills=skills, ticks=())
    if occasion == "adventure end":
        sheet, returned = _gain(replace(sheet, recoverable=0), sheet.recoverable)
        changes += returned
    return sheet, changes


def _gain(sheet: Sheet, points: int) -> Settled[Sheet]:
    change = Change("Character Points", str(sheet.points), "", str(sheet.points + points))
    return replace(sheet, points=sheet.points + points), [change] if points else []
