"""Improvement, the growth of characteristics, and training."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from eightplus.core.dice import Dice, DiceSource
from eightplus.core.experience import Improvement, with_tick
from eightplus.core.play import Action, Change, Done, Field, Settled, Turn
from eightplus.core.refusal import Illegal
from eightplus.core.report import Block, Rows, Text
from eightplus.core.wording import counted
from eightplus.systems.hughes.check import PERCENTILE
from eightplus.systems.hughes.percent import Sheet, unwounded_percent
from eightplus.systems.hughes.rules import Rules
from eightplus.traveller.upp import HIGHEST_SCORE

if TYPE_CHECKING:
    from eightplus.systems.hughes.system import Hughes

IMPROVEMENT = Improvement(PERCENTILE, lambda face, percent: face >= percent, Dice(1, 10), lambda d10: d10[0] // 2)

_TRIES_SHOWN = 20


def improve(rules: Rules, sheet: Sheet, dice: DiceSource, who: str) -> Settled[Sheet]:
    """Roll for each tick: skills by name, then characteristics in UPP order."""
    skills = sorted(set(sheet.ticks) - sheet.scores.keys(), key=str.casefold)
    changes = []
    for name in (*skills, *(name for name in sheet.scores if name in sheet.ticks)):
        old = unwounded_percent(rules, sheet, name)
        gained, roll = IMPROVEMENT.roll(old, dice, f"{who}'s {name}")
        before, sheet = sheet, _gain(rules, sheet, name, gained)
        grown = f", {name} {sheet.scores[name]}" if sheet.scores != before.scores else ""
        changes.append(Change(name, f"{old}%", roll, f"{unwounded_percent(rules, sheet, name)}%{grown}"))
    return replace(sheet, ticks=()), changes


def _gain(rules: Rules, sheet: Sheet, name: str, gained: int) -> Sheet:
    points, scores = sheet.gains.get(name, 0) + gained, dict(sheet.scores)
    while name in scores and points >= rules.characteristic_step and scores[name] < HIGHEST_SCORE:
        scores[name], points = scores[name] + 1, points - rules.characteristic_step
    # An unskilled skill keeps its line only if it has gained something.
    gains = {line: total for line, total in (sheet.gains | {name: points}).items() if total}
    return replace(sheet, scores=scores, gains=gains)


def _train(system: "Hughes", turn: Turn[Sheet]) -> Done:
    member, sheet = turn.member, turn.member.sheet
    skill, percent = system.improvable(sheet, turn.given["skill"])
    if skill in sheet.scores:
        raise Illegal(f"Only a skill can be trained. {skill} grows through its own checks.")
    banked, needed = sheet.hours.get(skill, 0) + turn.given["hours"], max(1, percent)
    target = unwounded_percent(system.rules, sheet, "INT") + turn.given.get("modifier", 0)
    ticked = skill in sheet.ticks
    tries: list[tuple[str, ...]] = []
    while banked >= needed and not ticked:
        (roll,) = turn.dice.roll(PERCENTILE, f"training {member.name}'s {skill}, against INT {target}%")
        banked, ticked = banked - needed, roll <= target
        tries.append((f"Try {len(tries) + 1}, against INT {target}%", str(roll), "success" if ticked else "failure"))
    if not tries and not turn.given["hours"]:
        raise Illegal(f"That trains nothing. Give at least 1 hour; a try at {skill} takes {needed}.")
    hours = {line: left for line, left in (sheet.hours | {skill: banked}).items() if left}
    after = member.with_sheet(hours=hours)
    blocks: list[Block] = [Rows(tuple(tries[-_TRIES_SHOWN:]))] if tries else []
    blocks.append(Text(f"Each try takes {counted(needed, 'hour')}, and none is made while there is a tick.", "faint"))
    verdict = f"{skill} is {'ticked' if ticked else 'not ticked'}, with {counted(banked, 'hour')} banked"
    return Done(verdict, (with_tick(system, after, skill) if ticked and tries else after,), tuple(blocks), skill)


TRAIN = Action(
    command="train",
    fields=(Field("skill", "skill"), Field("hours", "number"), Field("modifier", "modifier", optional=True)),
    summary="Bank hours of training, and roll for a tick when there are enough.",
    example="train terry carousing 40 +10",
    players=True,
    run=_train,
)
