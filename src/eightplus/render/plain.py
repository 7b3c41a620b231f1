"""A report as the terminal shows it, without the colours."""

from eightplus.core.report import Report
from eightplus.core.wording import uncoloured
from eightplus.render import terminal


def render(report: Report) -> str:
    return uncoloured(terminal.render(report))
