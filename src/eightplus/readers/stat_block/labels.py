"""Labels and headings: which topic each section belongs to."""

import re
from collections.abc import Iterable, Iterator

import msgspec
from msgspec import structs

from eightplus.core.refusal import Malformed
from eightplus.core.wording import key, quoted
from eightplus.readers.stat_block.sections import GAP, Section, Topic
from eightplus.readers.stat_block.vocabulary import INLINE_LABELS, LABELS, is_listed

_QUOTED = r'(?im)(?:^|(?<=;))[ \t]{0,40}(name|species):[ \t]{0,40}("(?:[^"\\\n]|\\.)*+")[ \t\r]*+(?=;|$)'
_LONGEST_LABEL = 40
_LISTS = (Topic.SKILLS, Topic.ATTRIBUTES, Topic.ASPECTS, Topic.WOUNDS, Topic.GAINS, Topic.ASIDE)
# Unlike `Age 30`, `Race Driving-1` could be a skill, so most labels need their colon.
_BARE_LABELS = ("upp", "homeworld", "skills")


def take_quoted(text: str) -> tuple[str, list[tuple[Topic, str]]]:
    """Lift out `Name: "..."` before anything in the quotes can be read as something else."""
    found: list[tuple[Topic, str]] = []

    def lift(match: re.Match[str]) -> str:
        try:
            found.append((LABELS[key(match[1])], msgspec.json.decode(match[2], type=str)))
        except (msgspec.DecodeError, UnicodeError, KeyError):
            raise Malformed(f"{quoted(match[0])} cannot be read. Quote it as in JSON, or drop the quotes.") from None
        return ""

    return re.sub(_QUOTED, lift, text) if '"' in text else text, found


def with_topics(sections: Iterable[Section]) -> Iterator[Section]:
    """A heading governs until the next label or blank line. A label governs its own text and what runs on from it."""
    heading, opened, after_aside = Topic.NONE, False, False
    previous = Section("")
    for whole in sections:
        if not whole.text:
            if opened and heading is not Topic.SKILLS:
                heading = Topic.NONE
            continue
        for section in map(_labelled, _cut_at_labels(whole)):
            if section.label:
                is_list = section.topic in _LISTS
                if not (heading is Topic.ASIDE and section.topic is Topic.DETAIL):
                    heading = section.topic if not section.text or section.topic is Topic.SKILLS else Topic.NONE
                opened, after_aside = False, section.topic is Topic.ASIDE or (after_aside and not is_list)
            else:
                topic = previous.topic if _runs_on(previous, section) else heading
                section = structs.replace(section, topic=topic, inherited=True, after_aside=after_aside)
                opened = True
                if heading not in _LISTS:
                    heading = Topic.NONE
            previous = section
            yield section


def _runs_on(previous: Section, section: Section) -> bool:
    indented = bool(previous.label) and section.indent > previous.indent and ":" not in section.text
    wrapped = previous.text.endswith(",") or indented
    return previous.topic in _LISTS and section.line == previous.line + 1 and wrapped


def _cut_at_labels(section: Section) -> Iterator[Section]:
    text, start = section.text, 0
    for word in re.finditer(r"(?<![^\s,(])([A-Za-z]{3,15})\b( ?:)?", text):
        name = word[1].lower()
        if word.start() and (name in INLINE_LABELS if word[2] else name in ("upp", "homeworld")):
            before = text[start : word.start()]
            if not _topic_named(before + word[1]) or (name == "skills" and not before.replace(" ", "").isalpha()):
                yield section.saying(before.strip(" \t,("))
                start = word.start()
    yield section.saying(text[start:])


def _topic_named(label: str) -> Topic | None:
    words = label.lower().partition("(")[0].split()
    if len(label) > _LONGEST_LABEL or not words:
        return None
    if len(words) == 2 and words[1] in ("skills", "assets") and not is_listed(label):
        return Topic.SKILLS
    return LABELS.get(key("".join(words)))


def _labelled(section: Section) -> Section:
    text = section.text
    for mark in (":", GAP, "=", " - ", " "):
        label, found, rest = text.partition(mark)
        if (mark == " " and key(label) not in _BARE_LABELS) or not (topic := _topic_named(label)):
            continue
        if not found and any(mark in text for mark in ":\t="):
            continue
        if is_listed(label) and re.fullmatch(r"[A-Za-z ]{0,20}[-:]?\s?[0-9]{1,2}(?: ?/ ?[0-9]+)?,?", rest.strip()):
            break  # `History: 2` is the skill.
        return structs.replace(section, label=label + found.strip(), topic=topic, text=rest.strip())
    return section
