"""Changes to what every character has, whatever the system: a name, a player and a role."""

from typing import Any

from msgspec.structs import replace

from eightplus.core.play import Action, Done, Field, Turn
from eightplus.core.wording import tidy_name

ROLES = {"pc": (False, False), "npc": (True, False), "earns-points": (True, True)}


def _name(system: object, turn: Turn[Any]) -> Done:
    name = tidy_name(turn.given["name"], "The name")
    return Done(f"Now called {name}", (replace(turn.member, name=name),))


def _player(system: object, turn: Turn[Any]) -> Done:
    player = "" if turn.given["name"] == "none" else tidy_name(turn.given["name"], "The player's name")
    return Done(f"Played by {player or 'nobody'}", (replace(turn.member, player=player),))


def _role(system: object, turn: Turn[Any]) -> Done:
    npc, earns_points = ROLES[turn.given["role"]]
    member = replace(turn.member, npc=npc, earns_points=earns_points)
    return Done(f"Now: {member.role}", (member,))


EDITS = (
    Action(
        command="edit",
        variant="name",
        fields=(Field("name", "text"),),
        summary="Rename a character.",
        example='edit terry name "Terry Vance"',
        run=_name,
    ),
    Action(
        command="edit",
        variant="player",
        fields=(Field("name", "text", choices=("none",)),),
        summary="Say who plays a character.",
        example="edit terry player Sam",
        run=_player,
    ),
    Action(
        command="edit",
        variant="role",
        fields=(Field("role", "choice", choices=tuple(ROLES)),),
        summary="Make a player character, an NPC, or an NPC who gains Character Points.",
        example="edit beadle role earns-points",
        run=_role,
    ),
)
