"""Finding where each stat block of a list begins. A block may be one line or many, with blank lines of its own."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from eightplus.core.character import MOST_CHARACTERS
from eightplus.core.refusal import Malformed
from eightplus.core.wording import LONGEST_NAME, one_line, plain
from eightplus.readers.listed import too_many
from eightplus.readers.stat_block import LARGEST_STAT_BLOCK
from eightplus.readers.stat_block.labels import with_topics
from eightplus.readers.stat_block.layout import with_rows_labelled
from eightplus.readers.stat_block.particulars import with_facts_apart
from eightplus.readers.stat_block.percentile import has_percentages
from eightplus.readers.stat_block.profile import Rank, best_candidates
from eightplus.readers.stat_block.quoting import masked
from eightplus.readers.stat_block.scores import scores_in
from eightplus.readers.stat_block.sections import Section, Topic, says_something, sections_of
from eightplus.readers.stat_block.skills import read_entries
from eightplus.readers.stat_block.vocabulary import is_listed, is_something_else
from eightplus.traveller.upp import characteristic_named


class _Line(NamedTuple):
    number: int
    profile: str
    """How it gives characteristics, if it does: `upp`, `scores`, `attributes` or `percent`."""
    named: bool
    """It opens with what may be a name."""
    labelled: bool
    """It has `Name:`."""


def split_blocks(text: str, name: str) -> tuple[list[str], list[tuple[int, str]]]:
    """The lines of a title, and each block with the number of its first line."""
    lines = text.splitlines()
    starts: list[int] = []
    profiles: list[_Line] = []
    since: list[_Line] = []
    kinds: set[str] = set()
    size = 0
    for line in _lines(lines, name):
        if (size := size + len(lines[line.number])) > LARGEST_STAT_BLOCK:
            raise _no_blocks(name)
        if not line.profile:
            since.append(line)
            continue
        if (start := _start(line, since, kinds, lines)) is not None or not starts:
            starts.append(start or 0)
            profiles.append(line)
            kinds, size = set(), 0
        if len(starts) > MOST_CHARACTERS:
            raise too_many(name)
        kinds.add(line.profile)
        since = []
    if starts[1:] and profiles[0].named and starts[1] == profiles[1].number:
        starts[0] = profiles[0].number  # The second has no line above its own, so what the first has is a title.
    title = [one_line(line) for line in lines[: starts[0] if starts else 0] if says_something(line)]
    return title, [(start + 1, "\n".join(lines[start:end])) for start, end in pairwise([*starts, len(lines)])]


def _start(line: _Line, since: list[_Line], kinds: set[str], lines: list[str]) -> int | None:
    """Where the block with this profile begins; None if the line is more of the block above."""
    if labelled := [each.number for each in (*since, line) if each.labelled]:
        return labelled[-1]
    if line.profile == "percent" and kinds & {"upp", "scores"} and not line.named:
        return None
    # Back over what stands directly above, to the top of the paragraph.
    above = {each.number: each for each in since}
    top = line.number
    while top - 1 in above:
        top -= 1
    apart = not top or not says_something(lines[top - 1])
    if apart and top < line.number and above[top].named:
        return top
    if line.named:
        return line.number
    last = since[-1] if since else None
    if last and last.named and (apart or line.profile != "percent"):
        return last.number
    if apart and (names := [each.number for each in since if each.named]) and line.profile in kinds - {"percent"}:
        return names[-1]
    return (top if apart else line.number) if line.profile in kinds - {"percent", "attributes"} else None


def _lines(lines: list[str], name: str) -> Iterator[_Line]:
    def tidied() -> Iterator[str]:
        for line in lines:
            if len(line) > LARGEST_STAT_BLOCK:
                raise _no_blocks(name)
            yield masked(plain(line)) if says_something(line) else ""

    sections = with_topics(with_rows_labelled(sections_of(tidied())))
    for number, group in groupby(sections, key=lambda section: section.line):
        on_line = list(group)
        profile, opening = _profile(on_line)
        labelled = any(section.topic is Topic.NAME for section in on_line)
        first = on_line[0]
        named = not first.label and _is_name(with_facts_apart(Section(opening))[0].text)
        yield _Line(number, profile, named, labelled)


def _profile(sections: list[Section]) -> tuple[str, str]:
    """The line's kind of profile, and the text that comes before it in the first section."""
    first = sections[0].text
    for at, section in enumerate(sections):
        if len(scores := scores_in(section)) > 2 or section.topic is not Topic.ASIDE:
            for score in scores:
                if characteristic_named(score["name"]) == "STR":
                    return "scores", first if at else first[: score.start()]
    for found in best_candidates(sections)[:1]:
        if found.rank >= Rank.LETTERS or (found.rank > Rank.WORD and _opens_a_block(sections, found.span[1])):
            return "upp", first if found.section else first[: found.span[0]]
    if any(section.topic is Topic.ATTRIBUTES and section.label for section in sections):
        return "attributes", first
    return "percent" if any(map(has_percentages, sections)) else "", first


def _opens_a_block(sections: list[Section], end: int) -> bool:
    """A doubtful UPP with skills after it is another character, if only one to be refused."""
    rest = [sections[0].saying(sections[0].text[end:]), *sections[1:]]
    return any(entry.sure for section in rest for entry in read_entries(section))


def _is_name(text: str) -> bool:
    name = text.strip(" \t,:-(")
    if not 0 < len(name) <= LONGEST_NAME or re.search(r"[:%+]|[a-z]{3}\.$", name):
        return False
    if characteristic_named(name.split()[0]):
        return False
    skills = [entry for entry in read_entries(Section(name)) if entry.skill]
    if len(skills) > 1 or any(entry.sure and (is_listed(entry.skill) or "-" in entry.written) for entry in skills):
        return False
    return any(map(str.isalpha, name)) and not (is_listed(name) or is_something_else(name))


def _no_blocks(name: str) -> Malformed:
    return Malformed(
        f"{name} runs for over {LARGEST_STAT_BLOCK // 1024} KB with no new character. "
        "Give stat blocks, a roster with a header row, or a Foundry actor."
    )
