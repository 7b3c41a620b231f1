"""Choosing the skill pool."""

from typing import TYPE_CHECKING

from eightplus.core.play import Action, Done, Field, Turn
from eightplus.core.refusal import Illegal
from eightplus.core.wording import listing
from eightplus.systems.stevens.pool import Sheet, highest_skills

if TYPE_CHECKING:
    from eightplus.systems.stevens.system import Stevens


def _choose(system: "Stevens", turn: Turn[Sheet]) -> Done:
    member, sheet = turn.member, turn.member.sheet
    if not system.pool(sheet).skill:
        raise Illegal(
            f"{member.name} has no skill pool. It takes a skill of level 1 or more, and the skill_pools rule."
        )
    skill = system.level(sheet, system.skill_names(sheet).find(turn.given["skill"])).skill
    if skill not in (tied := highest_skills(sheet)):
        raise Illegal(f"The pool belongs to the highest skill, so choose {listing(tied, 'or')}.")
    if sheet.pool_spent:
        raise Illegal(f"{member.name} has spent from the pool. Choose again once the game session ends.")
    return Done(f"The skill pool is {skill}", (member.with_sheet(pool_choice=skill),))


CHOOSE_POOL = Action(
    command="pool",
    fields=(Field("skill", "text", suggest=highest_skills),),
    summary="Choose which of the highest skills has the pool.",
    example="pool doc medicine",
    players=True,
    run=_choose,
)
