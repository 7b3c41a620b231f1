"""add, party and remove."""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import Any

from msgspec import structs

from eightplus.app import who
from eightplus.app.call import Call
from eightplus.app.command import CAMPAIGN, LOGGED, Command, Option
from eightplus.app.commands.sheets import sheet_report
from eightplus.app.game import MOST_CHARACTERS, Game
from eightplus.campaign.entry import PUBLIC, Event, Showing
from eightplus.core.character import Character
from eightplus.core.play import Member
from eightplus.core.refusal import TooLarge
from eightplus.core.report import Block, Report, Rows, Text
from eightplus.core.wording import counted, listing, tidy_name

NPC = Option("npc", "", "Not a player character.")
EARNS_POINTS = Option("earns-points", "", "An NPC who gains Character Points.")
PLAYER = Option("player", "NAME", "Who plays the character.")
NAME = Option("name", "NAME", "In place of the stat block's own name.")
COUNT = Option("count", "N", "Add this many, numbered.")

MOST_COPIES = 100
_NAMES_IN_A_TITLE = 6


def add(call: Call) -> Event:
    game = call.campaign
    text = " ".join(call.take(1))
    members = list(_members(call, [who.written(call, text, new=True)]))
    if len(game.names()) + len(members) > MOST_CHARACTERS:
        raise TooLarge(f"A campaign holds at most {MOST_CHARACTERS:,} characters. Remove some first.")
    for member in members:
        game.save(member)
    report = _added(call, members)
    return Event(report, tuple(_showings(members)))


def _members(call: Call, characters: Sequence[Character]) -> Iterator[Member[Any]]:
    game, copies = call.campaign, call.number(COUNT, 1, MOST_COPIES)
    places = count()
    for character in characters:
        subject = who.converted(character, game.system)
        name = tidy_name(call.option(NAME) or subject.name, "The name")
        for numbered in _numbered(game, name, copies) if copies and name else [name]:
            yield Member(
                key=game.new_key(next(places)),
                name=numbered,
                sheet=subject.sheet,
                player=tidy_name(call.option(PLAYER) or "", "The player's name"),
                npc=call.has(NPC) or call.has(EARNS_POINTS),
                earns_points=call.has(EARNS_POINTS),
                unread=subject.unread,
            )


def _numbered(game: Game, name: str, copies: int) -> list[str]:
    return list(islice((free for number in count(1) if not game.is_taken(free := f"{name} {number}")), copies))


def _added(call: Call, members: Sequence[Member[Any]]) -> Report:
    sheets = [sheet_report(call.system, who.Subject(m.name, m.sheet, m.unread, m)) for m in members]
    names = [member.name for member in members]
    data = {"added": names, "characters": [sheet.data for sheet in sheets]}
    if len(members) == 1:
        return Report(f"Added {sheets[0].title}", sheets[0].blocks, sheets[0].data | data)
    unread = (Text(f"Not read of {m.name}: {'; '.join(m.unread)}", "faint") for m in members if m.unread)
    title = listing(names) if len(names) <= _NAMES_IN_A_TITLE else counted(len(names), "character")
    return Report(f"Added {title}", (_roll_call(call, members), *unread), data)


def _showings(members: Sequence[Member[Any]]) -> Iterator[Showing]:
    if len(members) == 1:
        yield Showing("owner", members[0].key)
    if names := [member.name for member in members if not member.npc]:
        yield Showing("everyone", report=Report(f"Added {listing(names)}", data={"added": names}))
    for npc in (member for member in members if member.npc):
        yield Showing("anyone who has met", npc.key, Report(f"Added {npc.name}", data={"added": [npc.name]}))


def _roll_call(call: Call, members: Sequence[Member[Any]]) -> Block:
    rows = []
    for member in members:
        shown = call.campaign.system.show(member.sheet)
        rows.append((member.name, shown.title, member.role, member.player, shown.data.get("status", "")))
    return Rows(tuple(rows), ("Name", "Profile", "Role", "Player", "Status"))


def party(call: Call) -> Report:
    call.take(0, 0)
    game = call.campaign
    members = [who.as_seen(call, m) for m in game.party() if call.seat.referee or game.owns(call.seat, m.key)]
    sheets = [sheet_report(game.system, who.Subject(m.name, m.sheet, m.unread, m)).data for m in members]
    block = _roll_call(call, members) if members else Text('Nobody yet. Try: eightplus add "Terry 7A6864 Carousing-1"')
    return Report(f"{game.setup.name} ({game.system.id})", (block,), {"characters": sheets})


def remove(call: Call) -> Event:
    member = who.member(call, *call.take(1, 1))
    call.campaign.save(structs.replace(member, removed=True))
    report = Report(f"Removed {member.name}", data={"name": member.name})
    return Event(report, (Showing("anyone who has met", member.key),) if member.npc else PUBLIC)


COMMANDS = (
    Command(
        name="add",
        usage="WHO",
        summary="Add characters to the campaign.",
        examples=('add "Terry 7A6864 Carousing-1" --player Sam', 'add "Guard 777777 Brawling-1" --npc --count 4'),
        options=(PLAYER, NPC, EARNS_POINTS, NAME, COUNT, *LOGGED),
        campaign="writes",
        run=add,
    ),
    Command(
        name="party",
        summary="List the campaign's characters.",
        examples=("party",),
        options=(CAMPAIGN,),
        access="players",
        run=party,
    ),
    Command(
        name="remove",
        usage="WHO",
        summary="Take a character out of the campaign. Their entries stay.",
        examples=('remove "Guard 3"',),
        options=LOGGED,
        campaign="writes",
        run=remove,
    ),
)
