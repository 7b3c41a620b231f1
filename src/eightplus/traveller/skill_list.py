"""The skill list, with what house rules add to it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from eightplus.core import settings
from eightplus.core.refusal import Malformed
from eightplus.core.skill_names import Lexicon, split_skill
from eightplus.core.tables import Table, Tables, load_tables
from eightplus.core.wording import key, near
from eightplus.traveller.upp import CHARACTERISTICS

JACK_OF_ALL_TRADES = "Jack of all Trades"


def _listed() -> Table:
    return load_tables(__file__, "skills.toml")


def _by_key(rows: Table) -> dict[str, str]:
    return {key(spelling): name for name, row in rows.items() for spelling in (name, *row.get("aliases", ()))}


@cache
def standard_lexicon() -> Lexicon:
    specialities = {skill: _by_key(rows) for skill, rows in _listed()["specialities"].items()}
    return Lexicon(_by_key(_listed()["skills"]), specialities)


def column(name: str) -> Iterator[tuple[str, Any, str]]:
    """Each skill, its value in one column of the list, and that value's origin."""
    for skill, row in _listed()["skills"].items():
        yield skill, row[name], "source" if name in row.get("source", ()) else "ours"


class SkillList:
    def __init__(self, house: Table, added: Iterable[str] = ()) -> None:
        """`added` are skills that a system's own house rules bring in."""
        self._house: Table = house.get("skills", {})
        standard = standard_lexicon()
        names = {key(name): name for name in (*added, *self._house)}
        self.lexicon = Lexicon(names | dict(standard.names), standard.specialities)

    def usual_characteristic(self, skill: str) -> str:
        """Nothing for a skill outside the list."""
        parent, speciality = split_skill(skill)
        rows: list[Mapping[str, str]] = [
            self._house.get(parent, {}),
            _listed()["specialities"].get(parent, {}).get(speciality, {}),
            _listed()["skills"].get(parent, {}),
        ]
        return next((row["characteristic"] for row in rows if "characteristic" in row), "")

    def tables(self) -> Tables:
        usual = {skill: {"characteristic": value} for skill, value, _ in column("characteristic")}
        return Tables({"ours": usual, "house": self._house})


def specialities_apart(parent: str) -> bool:
    """Whether one speciality gives nothing in the others, as with Profession."""
    return bool(_listed()["skills"].get(parent, {}).get("specialities_apart"))


def new_skill(name: str, place: str) -> str:
    """A key of the house rules that names a skill, listed or not."""
    if "(" in name:
        raise Malformed(f"{place} names a speciality. House rules go by the whole skill: leave out the brackets.")
    return standard_lexicon().spell(settings.any_name(name, place))


def skill_key(name: str, place: str) -> str:
    """As `new_skill`, but a name that is nearly a listed one is taken for a slip."""
    skill, listed = new_skill(name, place), standard_lexicon().names
    if key(skill) not in listed and (meant := near(skill, listed.values(), likeness=0.9)):
        raise Malformed(f"{place} is not in the skill list. Did you mean {meant[0]}?")
    return skill


SKILLS_SECTION = settings.Setting(
    "A skill's usual characteristic. Naming a new skill adds it to the list.",
    settings.table(new_skill, settings.fields({"characteristic": settings.one_of(*CHARACTERISTICS)})),
    'Carousing = { characteristic = "END" }',
)
