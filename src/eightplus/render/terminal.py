"""A report for a terminal. The caller strips the colours where they are not wanted, so nothing rests on them."""

from collections.abc import Iterator

from eightplus.core.report import Bars, Block, Heading, Report, Roll, Rows, Text, Verbatim, Verdict
from eightplus.core.wording import printable
from eightplus.render.columns import bar_cells, inline, padded

_STYLES = {"plain": "", "good": "32", "bad": "31", "faint": "2", "struck": "2;9", "bold": "1"}
# Black on red, through yellow, to green.
_SHADES = [f"38;5;16;48;5;{colour}" for colour in (167, 173, 179, 185, 149, 113, 77)]


def render(report: Report) -> str:
    lines = [_styled(inline(report.title), "bold")] if report.title else []
    before: Block | None = None
    for block in report.blocks:
        if before and not isinstance(before, Heading) and (_stands_apart(before) or _stands_apart(block)):
            lines.append("")
        lines += _lines(block)
        before = block
    return "\n".join(lines)


def _stands_apart(block: Block) -> bool:
    return isinstance(block, Heading) or (isinstance(block, Rows) and bool(block.header))


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Text():
            yield "  " + _styled(inline(block.text), block.tone)
        case Heading():
            yield _styled(inline(block.text), "bold")
        case Verdict():
            yield "  " + _styled(inline(block.text), block.tone, "bold")
        case Roll():
            faces = enumerate(block.labels())
            yield "  " + " ".join(
                _styled(f"({face} dropped)", "faint") if at in block.dropped else _styled(f"[{face}]", "bold")
                for at, face in faces
            )
        case Rows():
            yield from _table(block)
        case Bars():
            for bar, (label, drawn, caption) in zip(block.bars, bar_cells(block), strict=True):
                yield f"  {label}  {_styled(drawn, bar.tone)}  {caption.rstrip()}"
        case Verbatim():
            yield printable(block.text)


def _table(block: Rows) -> Iterator[str]:
    rows = padded(block.rows, block.header)
    if block.header:
        yield "  " + _styled("  ".join(rows.pop(0)).rstrip(), "faint")
    for row, shades in zip(rows, block.shades or [()] * len(rows), strict=True):
        for at, shade in enumerate(shades):
            if shade is not None:
                row[at] = f"\x1b[{_SHADES[round(shade * (len(_SHADES) - 1))]}m{row[at]}\x1b[0m"
        yield "  " + "  ".join(row).rstrip()


def _styled(text: str, *styles: str) -> str:
    codes = ";".join(filter(None, map(_STYLES.get, styles)))
    return f"\x1b[{codes}m{text}\x1b[0m" if codes else text
