"""What a seat may ask for. Whose character it is, and which actions are the referee's, are settled where they arise."""

from collections.abc import Iterable

from eightplus.app.command import DICE, Access, Command
from eightplus.app.game import Game
from eightplus.campaign.seats import Seat
from eightplus.core.refusal import Forbidden


def permit(seat: Seat, game: Game, command: Command, options: Iterable[str]) -> None:
    require(seat, command.access, f"'{command.name}'")
    for name in options:
        require(seat, command.accepted[name].access, f"--{name}")
        if name == DICE.name and not may_type_dice(seat, game):
            raise Forbidden("The referee has switched typed dice off. Leave them out, and the table rolls for you.")


def may_type_dice(seat: Seat, game: Game) -> bool:
    return seat.referee or game.table_rules().typed_dice


def require(seat: Seat, access: Access, what: str) -> None:
    if access == "terminal":
        raise Forbidden(f"{what} is not taken at the table. Use it at the referee's terminal.")
    if access == "referee" and not seat.referee:
        raise Forbidden(f"{what} is the referee's. Ask them.")
