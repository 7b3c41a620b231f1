"""uwp, worlds, and the sector that a campaign keeps."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import structs

from eightplus.app.call import Call
from eightplus.app.command import CAMPAIGN, LOGGED, Command, Option
from eightplus.app.game import SECTOR
from eightplus.app.who import file_or_text, named_file
from eightplus.campaign.entry import PUBLIC, Event
from eightplus.core.refusal import FileFault, Illegal, Malformed
from eightplus.core.report import Block, Report, Rows, Text
from eightplus.core.wording import counted, did_you_mean, key, listing, one_line, quoted
from eightplus.traveller.upp import read_score
from eightplus.worlds.meanings import in_words
from eightplus.worlds.sector import KeptSector, Sector, World
from eightplus.worlds.sector_file import parse_sector, read_sector
from eightplus.worlds.trade_codes import DEFAULT_EDITION, EDITIONS, conditions, edition_named, name_of
from eightplus.worlds.uwp import Profile, parse_uwp

CODES = Option("codes", "EDITION", f"Whose trade codes; the default is {DEFAULT_EDITION}.", choices=EDITIONS)
STARPORT = Option("starport", "CLASSES", "Only these starports, such as A,B.")
TECH = Option("tech", "LEVELS", "Only these tech levels, such as 12, C, 10+ or 8-11.")
TRADE = Option("trade", "CODES", "Only worlds with all these trade codes, such as Ag,Ri.")

_WARNINGS_SHOWN = 20
_ZONES = {"A": "Amber", "R": "Red"}


def _kept(call: Call) -> KeptSector | None:
    return call.game.records.peek(*SECTOR, KeptSector) if call.game else None


def _profile_rows(profile: Profile, codes: str, world: World | None = None) -> Rows:
    multiplier = int(world.pbg[0]) if world and re.match("[1-9]", world.pbg) else None
    trade = ", ".join(f"{code} {name_of(code)}" for code in profile.trade_codes(codes))
    rows = [*in_words(profile, multiplier), ("Trade codes", "", f"{trade or 'None'} ({codes})")]
    if world:
        more = {"Zone": _ZONES.get(world.zone.upper(), world.zone), "Bases": world.bases, "Remarks": world.remarks}
        more |= {"Allegiance": world.allegiance, "Stars": world.stars}
        rows += [(label, "", text) for label, text in more.items() if text]
    return Rows(tuple(rows))


def _warnings(warnings: tuple[str, ...]) -> Iterator[Block]:
    yield from (Text(warning, "bad") for warning in warnings[:_WARNINGS_SHOWN])
    if (more := len(warnings) - _WARNINGS_SHOWN) > 0:
        yield Text(f"And {counted(more, 'more warning')}; --json gives each.", "bad")


def uwp(call: Call) -> Report:
    text, kept = " ".join(call.take(1)), _kept(call)
    codes = edition_named(call.option(CODES) or (kept.codes if kept else DEFAULT_EDITION))
    try:
        profile = parse_uwp(text)
    except Malformed:
        if not kept or not (found := kept.sector.find(text)):
            raise
        if len(found) > 1:
            names = listing((f"{world.name} {world.hex}" for world in found[:12]), "or")
            raise Illegal(f"{quoted(text)} could be {names}. Give the hex.") from None
        return _one_world(found[0], codes).plus(**found[0].to_dict(codes))
    blocks = (_profile_rows(profile, codes), *_warnings(profile.warnings))
    return Report(profile.uwp, blocks, profile.to_dict(codes) | {"warnings": list(profile.warnings)})


def _one_world(world: World, codes: str) -> Report:
    return Report(f"{world.name} {world.hex} {world.uwp}".strip(), (_profile_rows(world.profile, codes, world),))


def _source(call: Call) -> tuple[KeptSector, str]:
    """The file that the first word names, else the campaign's sector; and what is to be found in it."""
    kept = _kept(call)
    try:
        path = named_file(call, call.words[0]) if call.words else None
    except FileFault:
        if not kept or not kept.sector.find(" ".join(call.words)):  # `St.Mary` only looks like a file.
            raise
        path = None
    if path:
        return KeptSector(path.stem, read_sector(path), DEFAULT_EDITION), " ".join(call.words[1:])
    if not kept:
        missing = f"There is no file {quoted(call.words[0])}, and no" if call.words else "No"
        raise Illegal(f"{missing} sector is kept. Name a sector's file, or keep one: campaign sector FILE")
    return kept, " ".join(call.words)


def _filters(call: Call, codes: str) -> Iterator[Callable[[Profile], bool]]:
    if (text := call.option(STARPORT)) is not None:
        if not re.fullmatch("[A-HXY]+", classes := key(text).upper()):
            raise Malformed(f"{quoted(text)} is not a starport's class. Give letters from A to H, X or Y, such as A,B.")
        yield lambda profile: profile.starport in set(classes)
    if (text := call.option(TECH)) is not None:
        if (
            not re.fullmatch(r"(?:\w\w?(?:\+|-\w\w?)?(?:,|$))+", text := one_line(text).replace(" ", ""))
            or text[-1] == ","
        ):
            raise Malformed(f"{quoted(text)} is not a range of tech levels. Give one such as 12, C, 10+ or 8-11.")
        spans = [span.replace("+", "-Z").split("-", 1) for span in text.split(",")]
        ends = [sorted(read_score(end, "--tech") for end in span) for span in spans]
        yield lambda profile: profile.tech is not None and any(span[0] <= profile.tech <= span[-1] for span in ends)
    if (text := call.option(TRADE)) is not None:
        wanted = {code.capitalize() for code in text.replace(",", " ").split()}
        if unknown := wanted - conditions(codes).keys():
            known = listing(conditions(codes))
            raise Malformed(f"{codes} has no trade code {quoted(min(unknown))}. It has {known}. See also --codes.")
        yield lambda profile: wanted.issubset(profile.trade_codes(codes))


def worlds(call: Call) -> Report:
    source, wanted = _source(call)
    sector, codes = source.sector, edition_named(call.option(CODES) or source.codes)
    found = sector.find(wanted) if wanted else sector.worlds
    if not found:
        hint = did_you_mean(wanted, (world.name for world in sector.worlds)) or " Leave it out, to list them all."
        raise Malformed(f"{source.name} has no world {quoted(wanted)}.{hint}")
    for keeps in _filters(call, codes):
        found = tuple(world for world in found if keeps(world.profile))
    data = Sector(sector.format, found, sector.warnings).to_dict(codes)
    if wanted and len(found) == 1 and not call.for_a_spreadsheet:
        return _one_world(found[0], codes).plus(*_warnings(sector.warnings), **data)
    columns = ("hex", "name", "uwp", "trade_codes", "bases", "zone", "pbg", "allegiance")
    rows = tuple(
        tuple([" ".join(world[column]) if column == "trade_codes" else world[column] for column in columns])
        for world in data["worlds"]
    )
    table = Rows(rows, ("Hex", "Name", "UWP", "Trade codes", "Bases", "Zone", "PBG", "Allegiance"))
    return Report(f"{source.name}: {counted(len(found), 'world')}", (table, *_warnings(sector.warnings)), data)


def keep_sector(call: Call) -> Event:
    (file,), records = call.take(1, 1), call.campaign.records
    if file.lower() == "none":
        if not records.stored(*SECTOR):
            raise Illegal("The campaign keeps no sector. Keep one with: campaign sector FILE")
        records.put(*SECTOR, None)
        return Event(Report("The campaign keeps no sector now"), PUBLIC)
    text, source = file_or_text(call, file)
    sector, name = parse_sector(text, source), Path(file).stem if source == file else "the sector"
    codes = edition_named(call.option(CODES) or DEFAULT_EDITION)
    records.put(*SECTOR, KeptSector(name, structs.replace(sector, warnings=()), codes))
    report = Report(f"Kept {name}, with {counted(len(sector.worlds), 'world')}", tuple(_warnings(sector.warnings)))
    return Event(report.plus(sector=name, worlds=len(sector.worlds), warnings=list(sector.warnings)), PUBLIC)


COMMANDS = (
    Command(
        name="uwp",
        usage="CODE|WORLD",
        summary="Say in plain words what a world's profile means.",
        examples=("uwp E565568-6", "uwp A788899-C --codes t5"),
        options=(CODES, CAMPAIGN),
        access="players",
        run=uwp,
    ),
    Command(
        name="worlds",
        usage="[FILE] [NAME|HEX]",
        summary="List or find the worlds of a sector file, or of the campaign's sector.",
        examples=("worlds marches.tab", "worlds marches.tab regina", "worlds --starport A,B --tech 12+ --format csv"),
        options=(CODES, STARPORT, TECH, TRADE, CAMPAIGN),
        access="players",
        heavy=True,
        run=worlds,
    ),
    Command(
        name="campaign sector",
        usage="FILE|none",
        summary="Keep a sector, so that a world is found by its name alone.",
        examples=("campaign sector marches.tab --codes t5",),
        options=(CODES, *LOGGED),
        campaign="writes",
        run=keep_sector,
    ),
)
