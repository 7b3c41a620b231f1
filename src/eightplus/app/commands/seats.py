"""seat and typed-dice: who is at the table, and how they roll."""

from eightplus.app.call import Call
from eightplus.app.command import CAMPAIGN, LOGGED, Command, Option
from eightplus.app.game import TABLE_RULES, TableRules
from eightplus.campaign import seats
from eightplus.campaign.entry import PUBLIC, Event
from eightplus.campaign.seats import Seat
from eightplus.core.refusal import Illegal, Malformed
from eightplus.core.report import Report, Rows, Text, Verbatim
from eightplus.core.wording import key, listing, quoted, tidy_name

REFEREE = Option("referee", "", "A seat that may see and do everything.")
REVOKE = Option("revoke", "", "End the seat, and every link to it.")


def seat(call: Call) -> Report:
    if not call.words and not call.has(REVOKE) and not call.has(REFEREE):
        return _listed(call)
    db, name = call.campaign.journal.db, tidy_name(" ".join(call.take(1)), "The seat's name")
    held = {key(each.name): each for each in seats.all_seats(db)}
    if not key(name):
        raise Malformed(f"{quoted(name)} will not do for a seat. Give a name with a letter or a digit.")
    if call.has(REVOKE):
        if key(name) not in held:
            raise Illegal(f"There is no seat {quoted(name)}. The seats are: {listing(s.name for s in held.values())}.")
        seats.revoke(db, held[key(name)])
        return Report(f"{held[key(name)].name}'s seat is revoked", data={"name": name, "revoked": True})
    wanted = Seat(name, call.has(REFEREE))
    chosen = {key(seats.HOST.name): seats.HOST, **held}.get(key(name), wanted)
    if chosen.referee != wanted.referee:
        whose = "a referee's" if chosen.referee else "a player's"
        raise Illegal(f"{chosen.name} is {whose} seat. Choose another name, or revoke that seat first.")
    seats.admit(db, token := seats.new_token(), chosen)
    plays = f"Plays {listing(names)}." if (names := _characters(call, chosen)) else "Plays nobody yet."
    blocks = (
        Text("A referee." if chosen.referee else plays),
        Text("Add this to the table's address to make the link. It is shown only now.", "faint"),
        Verbatim(f"/join#{token}"),
    )
    return Report(f"A seat for {chosen.name}", blocks, {"name": chosen.name, "referee": chosen.referee, "token": token})


def _characters(call: Call, seat: Seat) -> list[str]:
    return [member.name for member in call.campaign.party() if seat.plays(member)]


def _listed(call: Call) -> Report:
    held = seats.all_seats(call.campaign.journal.db)
    rows = tuple((each.name, "referee" if each.referee else listing(_characters(call, each))) for each in held)
    block = Rows(rows, ("Seat", "Plays")) if rows else Text("None yet. Try: eightplus seat Sam")
    return Report("Seats", (block,), {"seats": [{"name": each.name, "referee": each.referee} for each in held]})


def typed_dice(call: Call) -> Event:
    if (switch := call.take(1, 1)[0].lower()) not in ("on", "off"):
        raise call.misuse("Say on or off.")
    call.campaign.records.put(*TABLE_RULES, TableRules(typed_dice=switch == "on"))
    return Event(Report(f"Typed dice are {switch} for the players", data={"typed_dice": switch == "on"}), PUBLIC)


COMMANDS = (
    Command(
        name="seat",
        usage="[NAME]",
        summary="Give a player a seat at the table, revoke one, or list them.",
        examples=("seat Sam", "seat Kim --referee", "seat Sam --revoke"),
        options=(REFEREE, REVOKE, CAMPAIGN),
        campaign="writes",
        run=seat,
    ),
    Command(
        name="typed-dice",
        usage="on|off",
        summary="Say whether players at the table may enter real dice.",
        examples=("typed-dice off",),
        options=LOGGED,
        campaign="writes",
        run=typed_dice,
    ),
)
