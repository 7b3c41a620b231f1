"""A report as text. Whatever a user wrote stays text in each format."""

from collections.abc import Callable
from importlib import import_module

from eightplus.core.report import Report

FORMATS = ("terminal", "markdown", "bbcode")


def render(report: Report, format: str) -> str:
    lay_out: Callable[[Report], str] = import_module(f"{__name__}.{format}").render
    return lay_out(report)
