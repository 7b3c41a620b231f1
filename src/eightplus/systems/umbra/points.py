"""Gaining and spending Character Points."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from eightplus.core.dice import Dice
from eightplus.core.play import Action, Done, Field, Member, Turn
from eightplus.core.refusal import Illegal
from eightplus.core.report import Block, Roll, Text
from eightplus.core.skill_names import split_skill
from eightplus.core.wording import counted, key, one_line, pick, tidy_name
from eightplus.systems.umbra.experience import SKILL_STEP
from eightplus.systems.umbra.sheet import Sheet

if TYPE_CHECKING:
    from eightplus.systems.umbra.system import Umbra

ASPECT_COST = 3


def _living(member: Member[Sheet]) -> Sheet:
    if member.sheet.status == "dead":
        raise Illegal(f"{member.name} is dead. Name the heir, or undo the karma.")
    return member.sheet


def _done(member: Member[Sheet], verdict: str, points: int, *blocks: Block, **changes: Any) -> Done:
    """`points` is what the character gains, so a cost is below 0."""
    if (left := _living(member).points + points) < 0:
        raise Illegal(
            f"That costs {counted(-points, 'Character Point')}, and {member.name} has {member.sheet.points}. "
            "Points come with each game session, and with awards."
        )
    balance = Text(f"Character Points: {member.sheet.points} to {left}.")
    return Done(verdict, (member.with_sheet(points=left, **changes),), (*blocks, balance))


def _once_a_gap(turn: Turn[Sheet], kind: str) -> dict[str, int]:
    """`last_used` after a spend that can be made once between two game sessions."""
    clock, last_used = turn.clock(), turn.member.sheet.last_used
    if clock.open:
        raise Illegal("That spend is made between game sessions. End this one first: session end")
    if last_used.get(kind) == clock.session:
        raise Illegal(f"{turn.member.name} has made that spend since the last game session. Wait until the next ends.")
    return last_used | {kind: clock.session}


def _contribution(system: object, turn: Turn[Sheet]) -> Done:
    session, last_used = turn.clock().session, turn.member.sheet.last_used
    if last_used.get("contribution") == session:
        raise Illegal(
            f"{turn.member.name} has had a point for a contribution. Wait until the next game session starts."
        )
    return _done(turn.member, "A point for a contribution", 1, last_used=last_used | {"contribution": session})


def _report(system: object, turn: Turn[Sheet]) -> Done:
    if not turn.first_time("report"):
        player = turn.member.player or turn.member.name
        raise Illegal(f"{player} has had the point for a report, which comes once. Award a contribution instead.")
    return _done(turn.member, "A point for a 'Whatever happened to...' report", 1)


def _fact(system: object, turn: Turn[Sheet]) -> Done:
    temporary = "permanent" not in turn.given
    note = Text("The point returns when the adventure ends." if temporary else "The benefit is permanent.", "faint")
    recoverable = turn.member.sheet.recoverable + temporary
    return _done(turn.member, f"A fact: {one_line(turn.given['text'])}", -1, note, recoverable=recoverable)


def _skill(system: "Umbra", turn: Turn[Sheet]) -> Done:
    sheet, used = turn.member.sheet, _once_a_gap(turn, "skill")
    name, old = system.improvable(sheet, turn.given["skill"])
    new = old + SKILL_STEP
    return _done(turn.member, f"{name} {old}% becomes {new}%", -1, skills=sheet.skills | {name: new}, last_used=used)


def _new_skill(system: "Umbra", turn: Turn[Sheet]) -> Done:
    sheet, used = turn.member.sheet, _once_a_gap(turn, "new-skill")
    name = system.skill_names(sheet).coin(turn.given["skill"])
    if name in sheet.skills:
        raise Illegal(f"{name} is on the sheet already. Improve it with: spend WHO skill")
    pair = [pick(turn.given[which], sheet.attributes, "attribute") for which in ("attribute", "second attribute")]
    percent = (sum(sheet.attributes[attribute] for attribute in pair) + 1) // 2
    if (now := system.skill(sheet, name)[1] or 0) >= percent and split_skill(name)[1]:
        raise Illegal(f"{name} is {now}% already, through its parent skill. Improve it with: spend WHO skill")
    fits = f", as {pick(turn.given['aspect'], sheet.aspects, 'Aspect')}" if "aspect" in turn.given else ""
    verdict = f"{name} starts at {percent}%, from {' and '.join(pair)}{fits}"
    return _done(turn.member, verdict, -1, skills=sheet.skills | {name: percent}, last_used=used)


def _attribute(system: object, turn: Turn[Sheet]) -> Done:
    sheet, used = turn.member.sheet, _once_a_gap(turn, "attribute")
    name = pick(turn.given["name"], sheet.attributes, "attribute")
    _done(turn.member, "", -1)  # Refuse before anyone is asked to roll.
    old = sheet.attributes[name]
    (roll,) = turn.dice.roll(Dice(1, 20), f"improving {name} {old}")
    verdict = f"{name} {old} becomes {old + 1}" if roll > old else f"{name} stays {old}: the d20 was not over it"
    attributes = sheet.attributes | {name: old + (roll > old)}
    return _done(turn.member, verdict, -1, Roll((roll,), 20), attributes=attributes, last_used=used)


def _aspect(system: object, turn: Turn[Sheet]) -> Done:
    sheet, used = turn.member.sheet, _once_a_gap(turn, "aspect")
    aspect, cost = tidy_name(turn.given["text"], "The Aspect"), turn.given.get("points", ASPECT_COST)
    if cost < ASPECT_COST:
        raise Illegal(f"An Aspect costs {ASPECT_COST} points or more, not {cost}.")
    if key(aspect) in map(key, sheet.aspects):
        raise Illegal(f"{turn.member.name} has the Aspect {aspect} already. Choose another.")
    return _done(turn.member, f"A new Aspect: {aspect}", -cost, aspects=(*sheet.aspects, aspect), last_used=used)


def _evade_death(system: object, turn: Turn[Sheet]) -> Done:
    cost = max(1, turn.member.sheet.points)
    return _done(turn.member, "Only mostly dead", -cost, recoverable=0, status="mostly dead")


def _karma(system: object, turn: Turn[Sheet]) -> Done:
    dead, heir = turn.member, turn.given["heir"]
    points, waiting = _living(dead).points, dead.sheet.recoverable
    if heir.key == dead.key:
        raise Illegal(f"{dead.name} cannot be their own heir. Add the player's next character first.")
    if dead.player and heir.player and key(dead.player) != key(heir.player):
        raise Illegal(f"Karma goes to {dead.player}'s next character, and {heir.name} is {heir.player}'s.")
    after = (
        dead.with_sheet(points=0, recoverable=0, ticks=(), status="dead"),
        heir.with_sheet(points=_living(heir).points + points, recoverable=heir.sheet.recoverable + waiting),
    )
    more = f", and {waiting} to return" if waiting else ""
    return Done(f"Dead; {heir.name} inherits {counted(points, 'Character Point')}{more}", after)


def _heal(system: object, turn: Turn[Sheet]) -> Done:
    if _living(turn.member).status == "active":
        raise Illegal(f"{turn.member.name} is active. In umbra, healing is only for the mostly dead.")
    return Done("Active again", (turn.member.with_sheet(status="active"),))


def attributes_of(sheet: Sheet) -> Iterable[str]:
    return sheet.attributes


def _spend(variant: str, summary: str, example: str, run: Any, *fields: Field) -> Action:
    line = f"spend ada {variant} {example}".strip()
    return Action(command="spend", variant=variant, fields=fields, summary=summary, example=line, players=True, run=run)


ACTIONS = (
    Action(
        command="award",
        variant="contribution",
        summary="Give a point for a report, a background or a picture.",
        example="award ada contribution",
        run=_contribution,
    ),
    Action(
        command="award",
        variant="report",
        summary="Give a point for a 'Whatever happened to...' report.",
        example="award ada report",
        run=_report,
    ),
    _spend(
        "fact",
        "Spend a point to declare a minor fact.",
        '"The baker is her cousin"',
        _fact,
        Field("text", "text"),
        Field("permanent", "choice", optional=True, choices=("permanent",)),
    ),
    _spend("skill", "Spend a point to add 5 to a skill.", "stealth", _skill, Field("skill", "skill")),
    _spend(
        "new-skill",
        "Spend a point to add a skill.",
        "Lockpicking body wits",
        _new_skill,
        Field("skill", "text"),
        Field("attribute", "text", suggest=attributes_of),
        Field("second attribute", "text", suggest=attributes_of),
        Field("aspect", "text", optional=True, suggest=lambda sheet: sheet.aspects),
    ),
    _spend(
        "attribute",
        "Spend a point to roll for an attribute.",
        "body",
        _attribute,
        Field("name", "text", suggest=attributes_of),
    ),
    _spend(
        "aspect",
        "Spend 3 points or more to add an Aspect.",
        '"Owes the Parish"',
        _aspect,
        Field("text", "text"),
        Field("points", "number", optional=True),
    ),
    _spend("evade-death", "Spend every point to be only mostly dead.", "", _evade_death),
    Action(
        command="karma",
        fields=(Field("heir", "character"),),
        summary="Record a death, and pass the points to the player's next character.",
        example="karma ada nell",
        run=_karma,
    ),
    Action(
        command="heal",
        fields=(Field("points", "choice", choices=("all",)),),
        summary="Make a mostly dead character active again.",
        example="heal ada all",
        run=_heal,
    ),
)
