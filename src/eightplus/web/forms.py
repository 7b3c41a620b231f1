"""The forms that open over a page."""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from eightplus.app.execute import entry_report
from eightplus.app.game import Game
from eightplus.app.permissions import may_type_dice
from eightplus.campaign.entry import HIGHEST_ID
from eightplus.campaign.seats import ONLOOKER, Seat
from eightplus.campaign.visibility import View, view
from eightplus.core.refusal import Illegal, Malformed, Refusal
from eightplus.core.wording import pick
from eightplus.render import render
from eightplus.web.cards import actions_for, latest_check, own_member, tried
from eightplus.web.controls import controls
from eightplus.web.presenting import as_html
from eightplus.web.visit import Visiting

router = APIRouter(include_in_schema=False)

EntryId = Annotated[int, Query(ge=1, le=HIGHEST_ID)]


def _phrase_values(game: Game, seat: Seat, sheets: list[Any], amending: bool = False) -> dict[str, Any]:
    system = game.system
    sample = tried(system, sheets[0], "unskilled") if sheets else None
    names = [system.skill_names(sheet) for sheet in sheets]
    skills = {skill for each in names for skill in each.held} | set(names[0].all() if names else ())
    return {
        "controls": sorted(
            controls(system, seat, amending), key=lambda control: ("one", "any", "number").index(control.kind)
        ),
        "skills": sorted(skills, key=str.casefold),
        "opponents": list(game.names()) if seat.referee and sample and sample.standing() else [],
        "may_type": may_type_dice(seat, game),
    }


@router.get("/forms/check")
async def check_form(visit: Visiting, who: str, task: str = "") -> HTMLResponse:
    def values(game: Game) -> dict[str, Any]:
        member = own_member(game, visit.seat, who)
        return {"name": member.name, "task": task, **_phrase_values(game, visit.seat, [member.sheet])}

    return await visit.page("forms/check.html", values)


@router.get("/forms/call")
async def call_form(visit: Visiting) -> HTMLResponse:
    visit.as_referee()

    def values(game: Game) -> dict[str, Any]:
        members = [member for member in game.party() if not member.npc]
        return {"names": [m.name for m in members], **_phrase_values(game, visit.seat, [m.sheet for m in members])}

    return await visit.page("forms/call.html", values)


@router.get("/forms/amend")
async def amend_form(visit: Visiting) -> HTMLResponse:
    visit.as_referee()

    def values(game: Game) -> dict[str, Any]:
        keys = game.check_keys()
        if not keys or not (entry := game.last_judgement(keys[0])):
            raise Illegal("There is no check to amend yet. Make one first.")
        controls = _phrase_values(game, visit.seat, [], amending=True)
        return {"latest": entry.report.summary, "as_of": latest_check(game), **controls}

    return await visit.page("forms/amend.html", values)


@router.get("/forms/action")
async def action_form(visit: Visiting, who: str, action: str) -> HTMLResponse:
    def values(game: Game) -> dict[str, Any]:
        member, actions = own_member(game, visit.seat, who), actions_for(game.system, visit.seat)
        chosen = actions[pick(action, actions, "action")]
        likely = {
            "skill": game.system.skill_names(member.sheet).all(),
            "character": [m.name for m in game.members_seen_by(visit.seat)],
        }
        fields = [
            (field, [*field.choices, *(field.suggest(member.sheet) if field.suggest else likely.get(field.kind, ()))])
            for field in chosen.fields
        ]
        return {"name": member.name, "action": chosen, "fields": fields, "may_type": may_type_dice(visit.seat, game)}

    return await visit.page("forms/action.html", values)


@router.get("/forms/settle")
async def settle_form(visit: Visiting, occasion: str) -> HTMLResponse:
    visit.as_referee()
    chosen = pick(occasion, ("session end", "downtime", "adventure end"), "occasion")

    def values(game: Game) -> dict[str, Any]:
        ticks = [
            (member.name, tick, tick in member.blind_ticks and game.is_watched(member))
            for member in game.party()
            for tick in game.system.ticks(member.sheet)
        ]
        rolls = bool(game.system.improvement) and chosen in game.system.occasions
        return {
            "occasion": chosen,
            "ticks": ticks,
            "has_ticks": bool(game.system.improvement),
            "rolls": rolls,
            "as_of": latest_check(game),
        }

    return await visit.page("forms/settle.html", values)


def _seen(game: Game, seat: Seat, id: int) -> View:
    if (entry := game.journal.entry(id)) and (seen := view(entry, seat, game)):
        return seen
    raise Malformed(f"This seat has no entry #{id}. Choose one from the log.")


@router.get("/forms/entry")
async def whole_entry(visit: Visiting, id: EntryId) -> HTMLResponse:
    return HTMLResponse(as_html(await visit.table.run(lambda game: _seen(game, visit.seat, id))))


@router.get("/forms/copy")
async def copy_form(visit: Visiting, id: EntryId) -> HTMLResponse:
    def values(game: Game) -> dict[str, Any]:
        seen, public = _seen(game, visit.seat, id), False
        with suppress(Refusal):  # It is to be posted, so it leaves out an NPC's numbers.
            seen, public = _seen(game, ONLOOKER, id), True
        texts = {name: render(entry_report(seen), name.lower()) for name in ("Markdown", "BBCode")}
        return {"texts": texts, "public": public}

    return await visit.page("forms/copy.html", values)
