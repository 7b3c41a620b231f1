"""The referee's corrections to a sheet, which cost no points."""

from typing import TYPE_CHECKING

from eightplus.core.character import HIGHEST_PERCENT
from eightplus.core.play import Action, Done, Field, Turn
from eightplus.core.refusal import Illegal
from eightplus.core.wording import key, tidy_name
from eightplus.systems.umbra.points import attributes_of
from eightplus.systems.umbra.sheet import Sheet

if TYPE_CHECKING:
    from eightplus.systems.umbra.system import Umbra


def _set(values: dict[str, int], name: str, value: int | str) -> tuple[str, dict[str, int]]:
    if isinstance(value, int):
        return f"{name} is now {value}, from {values.get(name, 'nothing')}", values | {name: value}
    if name not in values:
        raise Illegal(f"There is no {name} to take away. See: sheet")
    return f"{name} is taken away", {other: kept for other, kept in values.items() if other != name}


def _score(system: object, turn: Turn[Sheet]) -> Done:
    attributes, typed = turn.member.sheet.attributes, tidy_name(turn.given["attribute"], "The attribute")
    name = next((name for name in attributes if key(name) == key(typed)), typed[:1].upper() + typed[1:])
    verdict, attributes = _set(attributes, name, turn.given["score"])
    return Done(verdict, (turn.member.with_sheet(attributes=attributes),))


def _skill(system: "Umbra", turn: Turn[Sheet]) -> Done:
    sheet = turn.member.sheet
    name = system.skill_names(sheet).find_or_coin(turn.given["skill"])
    verdict, skills = _set(sheet.skills, name, turn.given["percent"])
    ticks = tuple(tick for tick in sheet.ticks if tick != name or name in skills)
    return Done(verdict, (turn.member.with_sheet(skills=skills, ticks=ticks),))


def _aspect(system: object, turn: Turn[Sheet]) -> Done:
    aspect, aspects = tidy_name(turn.given["text"], "The Aspect"), turn.member.sheet.aspects
    others = tuple(other for other in aspects if key(other) != key(aspect))
    if "drop" not in turn.given:
        return Done(f"Aspect: {aspect}", (turn.member.with_sheet(aspects=(*others, aspect)),))
    if others == aspects:
        raise Illegal(f"There is no Aspect {aspect} to drop. See: sheet")
    return Done(f"No longer: {aspect}", (turn.member.with_sheet(aspects=others),))


ACTIONS = (
    Action(
        command="edit",
        variant="score",
        fields=(
            Field("attribute", "text", suggest=attributes_of),
            Field("score", "number", choices=("none",), highest=HIGHEST_PERCENT),
        ),
        summary="Set an attribute.",
        example="edit ada score body 13",
        run=_score,
    ),
    Action(
        command="edit",
        variant="skill",
        fields=(Field("skill", "skill"), Field("percent", "number", choices=("none",), highest=HIGHEST_PERCENT)),
        summary="Set a skill's percentage, or take it away.",
        example="edit ada skill stealth 50",
        run=_skill,
    ),
    Action(
        command="edit",
        variant="aspect",
        fields=(Field("text", "text"), Field("drop", "choice", optional=True, choices=("drop",))),
        summary="Add an Aspect, or drop one.",
        example='edit ada aspect "Street urchin" drop',
        run=_aspect,
    ),
)
