"""Wounds, healing and corrections, for any sheet with a UPP."""

from typing import TYPE_CHECKING, Any

from msgspec import structs

from eightplus.core.character import HIGHEST_LEVEL
from eightplus.core.play import Action, Done, Field, Member, Turn
from eightplus.core.refusal import Illegal
from eightplus.core.report import Rows
from eightplus.core.wording import tidy_name
from eightplus.traveller.sheet import PHYSICAL, Traveller
from eightplus.traveller.upp import CHARACTERISTICS, read_score

if TYPE_CHECKING:
    from eightplus.traveller.system import TravellerSystem


def _damage(system: object, turn: Turn[Traveller]) -> Done:
    sheet, armour = turn.member.sheet, turn.given.get("armour", 0)
    left = through = max(0, turn.given["points"] - armour)
    first = turn.given.get("first") or max(("STR", "DEX"), key=sheet.current)
    wounds = dict(sheet.wounds)
    for name in dict.fromkeys(("END", first, *PHYSICAL)):
        taken = min(left, sheet.current(name))
        wounds[name], left = wounds.get(name, 0) + taken, left - taken
    return _wounded(turn.member, wounds, f"{through} damage" + (f", after armour {armour}" if armour else ""))


def _heal(system: object, turn: Turn[Traveller]) -> Done:
    points, wounds = turn.given["points"], dict(turn.member.sheet.wounds)
    for name in [turn.given["stat"]] if "stat" in turn.given else CHARACTERISTICS:
        wounds[name] = 0 if points == "all" else max(0, wounds.get(name, 0) - points)
    healed = sum(turn.member.sheet.wounds.values()) - sum(wounds.values())
    return _wounded(turn.member, wounds, f"{healed} healed")


def _wounded(member: Member[Traveller], wounds: dict[str, int], cause: str) -> Done:
    after = member.with_sheet(wounds={name: wounds[name] for name in CHARACTERISTICS if wounds.get(name)})
    old, new = member.sheet, after.sheet
    rows = tuple(
        (name, f"{old.current(name)} to {new.current(name)}, of {new.scores[name]}")
        for name in CHARACTERISTICS
        if old.current(name) != new.current(name)
    )
    status = "" if old.status == new.status == "active" else f"; {new.status}"
    return Done(cause + status, (after,), (Rows(rows),) if rows else ())


def _edit_score(system: object, turn: Turn[Traveller]) -> Done:
    name, sheet = turn.given["stat"], turn.member.sheet
    score = read_score(turn.given["score"], name)
    wounds = {hurt: min(points, score) if hurt == name else points for hurt, points in sheet.wounds.items()}
    after = turn.member.with_sheet(scores=sheet.scores | {name: score}, wounds=wounds)
    return Done(f"{name} is now {score}, from {sheet.scores[name]}", (after,))


def _edit_skill(system: "TravellerSystem[Any]", turn: Turn[Traveller]) -> Done:
    member, level = turn.member, turn.given["level"]
    skill = system.skill_names(member.sheet).find_or_coin(turn.given["skill"])
    if level != "none":
        was = member.sheet.skills.get(skill, "unskilled")
        return Done(
            f"{skill} is now {level}, from {was}", (member.with_sheet(skills=member.sheet.skills | {skill: level}),)
        )
    if skill not in member.sheet.skills:
        raise Illegal(f"{member.name} has no {skill} to take away. See: sheet")
    return Done(f"{skill} is taken away", (structs.replace(member, sheet=system.without_skill(member.sheet, skill)),))


def _edit_species(system: object, turn: Turn[Traveller]) -> Done:
    species = tidy_name(turn.given["species"], "The species")
    return Done(f"Species: {species or 'none'}", (turn.member.with_sheet(species=species),))


ACTIONS = (
    Action(
        command="damage",
        fields=(
            Field("points", "amount"),
            Field("armour", "number", optional=True, keywords=("armour", "armor")),
            Field("first", "choice", optional=True, choices=("STR", "DEX")),
        ),
        summary="Wound a character: END first, then STR or DEX.",
        example="damage guard 13 armour 3",
        players=True,
        run=_damage,
    ),
    Action(
        command="heal",
        fields=(
            Field("points", "number", choices=("all",)),
            Field("stat", "choice", optional=True, choices=CHARACTERISTICS),
        ),
        summary="Heal one characteristic, or each.",
        example="heal guard 2 end",
        players=True,
        run=_heal,
    ),
    Action(
        command="edit",
        variant="score",
        fields=(Field("stat", "choice", choices=CHARACTERISTICS), Field("score", "text")),
        summary="Set a characteristic.",
        example="edit terry score dex 11",
        run=_edit_score,
    ),
    Action(
        command="edit",
        variant="skill",
        fields=(Field("skill", "skill"), Field("level", "number", choices=("none",), highest=HIGHEST_LEVEL)),
        summary="Set a skill's level, or take it away.",
        example="edit terry skill vacc suit 1",
        run=_edit_skill,
    ),
    Action(
        command="edit",
        variant="species",
        fields=(Field("species", "text"),),
        summary="Set the species.",
        example="edit ftahal species Aslan",
        run=_edit_species,
    ),
)
