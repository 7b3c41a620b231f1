"""A report as the terminal shows it, without the colours."""

import re

from eightplus.core.report import Report
from eightplus.render import terminal


def render(report: Report) -> str:
    return re.sub("\x1b\\[[0-9;]*m", "", terminal.render(report))
