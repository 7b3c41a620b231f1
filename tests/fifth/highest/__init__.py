"""A fifth system, to show that one needs no edit outside its folder: a d8 for each level, and the highest counts."""

from types import MappingProxyType

from eightplus.core.check import Check, Reading, Step
from eightplus.core.dice import Dice
from eightplus.core.phrase import difficulty_word, flag
from eightplus.core.play import Action, Done, Field
from eightplus.core.report import Rows
from eightplus.core.settings import Setting, named, number, table
from eightplus.core.tables import Tables
from eightplus.core.throw import Throw
from eightplus.traveller.sheet import Traveller
from eightplus.traveller.skill_list import SkillList
from eightplus.traveller.system import TravellerSystem

NEEDS = {"calm": 5, "stormy": 7}


def highest(figures, face):
    return (max((*figures, face)),)


class Highest(Throw, frozen=True):
    outcomes = MappingProxyType({"miss": False, "hit": True})

    needs: int

    def judge(self, figures):
        return "hit" if figures[0] >= self.needs else "miss"


class HighestCheck(Check, frozen=True, kw_only=True):
    def read(self, faces):
        working = (*self.steps, Step("Highest die", str(max(faces))))
        return Reading(total=max(faces), target=self.throw.needs, working=working)


def study(system, turn):
    sheet = turn.member.sheet
    skill = system.skill_names(sheet).find(turn.given["skill"])
    skills = sheet.skills | {skill: sheet.skills.get(skill, 0) + 1}
    return Done(f"{skill} gains a die", (turn.member.with_sheet(skills=skills),))


STUDY = Action(
    command="study",
    fields=(Field("skill", "skill"),),
    summary="Gain a die in a skill.",
    example="study jo pilot",
    players=True,
    run=study,
)


class HighestDie(TravellerSystem):
    id = "highest"
    title = "The highest die"
    difficulties = tuple(NEEDS)
    default_difficulty = "calm"
    words = (difficulty_word(NEEDS), flag("daring", "one die more"))
    settings = {"needs": Setting("The face that hits.", table(named(NEEDS), number(1, 8)))}
    sheet_type = Traveller
    actions = (*TravellerSystem.actions, STUDY)

    def __init__(self, house):
        self.tables = Tables({"ours": {"needs": NEEDS}, "house": house.get(self.id, {})})
        self.skill_list = SkillList(house)

    def prepare(self, sheet, phrase):
        task = self.task(sheet, phrase)
        count = 1 + (task.level.value or 0) + phrase.has("daring")
        difficulty = phrase.value("difficulty") or self.default_difficulty
        throw = Highest(Dice(count, 8), highest, self.tables.values["needs"][difficulty])
        steps = (Step("Dice", str(count)),)
        return HighestCheck(system=self.id, throw=throw, task=task.name, difficulty=difficulty.title(), steps=steps)

    def show(self, sheet):
        rows = tuple((skill, str(level + 1)) for skill, level in sheet.skills.items())
        return self.sheet_report(sheet, Rows(rows, ("Skill", "Dice")))


SYSTEM = HighestDie
