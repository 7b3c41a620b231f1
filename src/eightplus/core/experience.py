"""Ticks, and the improvement rolls that they earn."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec import Struct, structs

from eightplus.core.dice import Dice, DiceSource, Faces
from eightplus.core.play import Action, Done, Field, Member, Turn
from eightplus.core.refusal import Illegal
from eightplus.core.wording import listing

if TYPE_CHECKING:
    from eightplus.core.system import System


class Improvement(Struct, frozen=True):
    """One improvement roll. Rolling it and forecasting it both go through `gains` and `gain`."""

    die: Dice
    gains: Callable[[int, int], bool]
    """Takes the face and the percentage."""
    gain_dice: Dice
    """Rolled only after a roll that gains."""
    gain: Callable[[Faces], int]

    def roll(self, percent: int, dice: DiceSource, what: str) -> tuple[int, str]:
        """The points gained, and the roll in words."""
        (face,) = dice.roll(self.die, f"improving {what} {percent}%")
        if not self.gains(face, percent):
            return 0, f"{face:02}"
        further = dice.roll(self.gain_dice, f"the gain in {what}")
        return self.gain(further), ", then ".join([f"{face:02}", *map(str, further)])


def with_tick(system: "System[Any]", member: Member[Any], name: str, secrecy: str = "") -> Member[Any]:
    """A tick is as secret as the least secret success that earned it."""
    ticks, secrets = system.ticks(member.sheet), dict(member.secret_ticks)
    if not secrecy:
        secrets.pop(name, None)
    elif name not in ticks or secrets.get(name) == "blind":
        secrets[name] = secrecy
    sheet = system.with_ticks(member.sheet, tuple(sorted({*ticks, name})))
    return structs.replace(member, sheet=sheet, secret_ticks=secrets)


def without_ticks(system: "System[Any]", member: Member[Any], *names: str) -> Member[Any]:
    if not names:
        return member
    sheet = system.with_ticks(member.sheet, tuple(tick for tick in system.ticks(member.sheet) if tick not in names))
    secrets = {tick: secrecy for tick, secrecy in member.secret_ticks.items() if tick not in names}
    return structs.replace(member, sheet=sheet, secret_ticks=secrets)


def _tick(system: "System[Any]", turn: Turn[Any]) -> Done:
    member = turn.member
    name, _ = system.improvable(member.sheet, turn.given["skill"])
    if name in system.ticks(member.sheet) and name not in member.secret_ticks:
        raise Illegal(f"{member.name} has a tick on {name} already, and one is the most. It clears with its roll.")
    return Done(f"{name} is ticked", (with_tick(system, member, name),))


def _untick(system: "System[Any]", turn: Turn[Any]) -> Done:
    member = turn.member
    name, _ = system.improvable(member.sheet, turn.given["skill"])
    if name not in (ticks := system.ticks(member.sheet)):
        raise Illegal(f"{member.name} has no tick on {name}. The ticks are: {listing(ticks)}.")
    return Done(f"{name} loses its tick", (without_ticks(system, member, name),), tells_of_tick=name)


_SKILL = (Field("skill", "skill"),)
TICKING = (
    Action(command="tick", fields=_SKILL, summary="Tick a skill.", example="tick terry carousing", run=_tick),
    Action(command="untick", fields=_SKILL, summary="Take a tick away.", example="untick terry carousing", run=_untick),
)
