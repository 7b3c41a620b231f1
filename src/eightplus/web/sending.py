"""What the pages' forms send."""

from typing import Any

import segno
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, PlainTextResponse
from markupsafe import Markup

from eightplus.app.call import Call
from eightplus.app.checking import sides_of
from eightplus.app.commands import all_commands
from eightplus.app.commands.calls import EVERYONE
from eightplus.app.game import Game
from eightplus.app.line import split_line
from eightplus.app.permissions import may_type_dice
from eightplus.app.who import member as member_named
from eightplus.campaign.seats import Seat
from eightplus.core.contest import oppose
from eightplus.core.files import decode
from eightplus.core.refusal import Illegal
from eightplus.core.wording import chance_in_words, key
from eightplus.web.cards import latest_check, rerolls, tried
from eightplus.web.commands import Order, Word
from eightplus.web.presenting import drawn, with_facts
from eightplus.web.visit import Visit, Visiting

router = APIRouter(include_in_schema=False)


class FormOrder(Order):
    who: Word | None = None
    """Whom a phrase is for, if the text is a phrase and not a whole command."""
    as_of: Word | None = None
    """The latest check that the form knew of."""


@router.post("/do")
async def do(order: FormOrder, visit: Visiting) -> HTMLResponse:
    """As `/api/commands`, but the answer is drawn."""
    if order.who is not None:
        order.text = await visit.table.run(lambda game: _as_command(game, visit.seat, order.text, order.who or ""))
    if order.as_of is not None and order.as_of != await visit.table.run(latest_check):
        raise Illegal("Another check has been made since this opened. Close it, and open it again.")
    html, facts = await visit.commands.carry_out(visit.seat, order, with_facts)
    if "token" in facts:
        return _link(visit, facts["name"], facts["token"])
    return HTMLResponse(html + await visit.table.run(lambda game: _rerolls(game, visit.seat, facts)))


def _as_command(game: Game, seat: Seat, text: str, who: str) -> str:
    first = "".join(split_line(text)[:1])
    if first.lower() in {command.name.split()[0] for command in all_commands()}:
        return text
    if key(first) in EVERYONE:
        return f"call {text}"
    if key(text) == "help":
        return "rules words"
    # A phrase that suits the character in view is theirs, though it start with a word of someone else's name.
    member = game.find(who, seat)
    if member and seat.controls(member) and tried(game.system, member.sheet, text):
        return f"check {key(who)} {text}"
    names = [name for name, character in game.names().items() if game.knows(seat, character)]
    is_named = any(key(first) in map(key, (name, *name.split())) for name in names)
    return f"check {text}" if is_named or not who else f"check {key(who)} {text}"


def _rerolls(game: Game, seat: Seat, facts: dict[str, Any]) -> str:
    members = [m for m in game.members_seen_by(seat) if m.name == facts.get("name")] if "task" in facts else []
    offer = rerolls(game, seat, members[0]) if members else None
    return drawn("rerolls.html", rerolls=offer, may_type=may_type_dice(seat, game)) if offer else ""


def _link(visit: Visit, name: str, token: str) -> HTMLResponse:
    link = f"{visit.address.for_players}/join#{token}"
    code = Markup(segno.make(link, error="m").svg_inline(omitsize=True, dark="#000", light="#fff"))
    return HTMLResponse(drawn("forms/link.html", name=name, link=link, code=code, is_open=visit.address.is_open))


@router.post("/chance")
async def chance(order: Order, visit: Visiting) -> PlainTextResponse:
    """Of the check that a form would roll."""

    def in_words(game: Game) -> str:
        call = Call(*Order(text="check", words=order.words).request(), game, visit.seat)
        member_named(call, call.take(1)[0])  # A stat block may take long to read, and this does not wait its turn.
        first, *others = sides_of(call, call.words)
        if others:
            return f"{chance_in_words(oppose(first.check, others[0].check).odds().first)} to win"
        dice = first.check.throw.dice
        how = f"on {dice}" if dice.count else "with no roll"
        return f"{chance_in_words(first.check.odds().success)} to succeed, {how}"

    return PlainTextResponse(await visit.table.run(in_words))


@router.post("/text")
async def text(request: Request, visit: Visiting) -> PlainTextResponse:
    """An uploaded file as text, for the referee to look over. Nothing is saved."""
    visit.as_referee()
    return PlainTextResponse(decode(await request.body(), "That"))
