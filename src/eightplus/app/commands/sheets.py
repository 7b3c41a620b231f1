"""sheet and upp."""

from eightplus.app.call import Call, Subject
from eightplus.app.command import RULES, SYSTEM, Command
from eightplus.core.report import Report, Rows, Text
from eightplus.traveller.upp import EHEX, LONG_NAMES, read_upp, write_upp


def sheet_report(call: Call, subject: Subject) -> Report:
    shown = call.system.show(subject.sheet)
    unread = (Text(f"Not read: {'; '.join(subject.unread)}", "faint"),) if subject.unread else ()
    data = {"name": subject.name, "system": call.system.id, **shown.data, "unread": list(subject.unread)}
    return Report(f"{subject.name} {shown.title}".strip() or "No name", shown.blocks + unread, data)


def sheet(call: Call) -> Report:
    return sheet_report(call, call.subject(*call.take(1, 1)))


def upp(call: Call) -> Report:
    scores = read_upp(" ".join(call.take(1)))
    rows = tuple((name, LONG_NAMES[name][0].capitalize(), EHEX[score], str(score)) for name, score in scores.items())
    code = write_upp(scores.values())
    return Report(
        code, (Rows(rows, ("", "Characteristic", "Digit", "Score")),), {"upp": code, "characteristics": scores}
    )


COMMANDS = (
    Command(
        name="sheet",
        usage="WHO",
        summary="Show a character's sheet, and where each number comes from.",
        examples=('sheet "Terry 7A6864 Carousing-1, Liaison-3" --system hughes',),
        options=(SYSTEM, RULES),
        run=sheet,
    ),
    Command(name="upp", usage="CODE", summary="Spell out a UPP.", examples=("upp 7599CA",), run=upp),
)
