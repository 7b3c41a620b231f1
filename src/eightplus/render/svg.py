"""A report's charts and tables as one SVG picture."""

from html import escape

from eightplus.core.report import Bars, Heading, Report, Rows, Text, Verdict
from eightplus.render.columns import inline, width

_MARGIN, _LINE, _LETTER, _BAR = 20, 26, 8, 320
_INK, _FAINT = "#1c2330", "#566070"
_TONES = {"good": "#2b7a5b", "bad": "#b4483c"}


class _Picture:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.y = _MARGIN
        self.right = 0.0

    def text(self, x: float, text: str, fill: str = _INK, bold: bool = False, centred: bool = False) -> None:
        style = ' font-weight="bold"' * bold + ' text-anchor="middle"' * centred
        if shown := inline(text).replace("\ufffe", "").replace("\uffff", ""):
            self.parts.append(f'<text x="{x:.0f}" y="{self.y + 18}" fill="{fill}"{style}>{escape(shown)}</text>')
        self.right = max(self.right, x + width(shown) * (_LETTER + bold) / (1 + centred))

    def box(self, x: float, across: float, fill: str) -> None:
        self.parts.append(
            f'<rect x="{x:.0f}" y="{self.y + 1}" width="{across:.1f}" height="{_LINE - 2}" fill="{fill}"/>'
        )
        self.right = max(self.right, x + across)

    def bars(self, block: Bars) -> None:
        start = _MARGIN + (max(width(bar.label) for bar in block.bars) + 1) * _LETTER
        longest = max(bar.share for bar in block.bars) or 1
        for bar in block.bars:
            self.text(_MARGIN, bar.label)
            self.box(start, _BAR * bar.share / longest, _TONES.get(bar.tone, "#3868a8"))
            self.text(start + _BAR * bar.share / longest + _LETTER, bar.caption, _FAINT)
            self.y += _LINE

    def table(self, block: Rows) -> None:
        rows = [block.header, *block.rows] if block.header else list(block.rows)
        shades = [*[()] * bool(block.header), *(block.shades or [()] * len(block.rows))]
        widths = [(max(map(width, column)) + 2) * _LETTER for column in zip(*rows, strict=True)]
        for row, row_shades in zip(rows, shades, strict=True):
            x = _MARGIN
            for at, (cell, across) in enumerate(zip(row, widths, strict=True)):
                if (shade := row_shades[at] if row_shades else None) is not None:
                    # One hue from pale to deep, so that it reads without colour vision too.
                    self.box(
                        x, across - 2, "#{:02x}{:02x}{:02x}".format(*(round(246 - shade * by) for by in (150, 80, 20)))
                    )
                centred = shade is not None or (row is block.header and any(s[at] is not None for s in block.shades))
                indent = across / 2 if centred else _LETTER * bool(at)
                self.text(x + indent, cell, _FAINT if row is block.header else _INK, centred=centred)
                x += across
            self.y += _LINE


def render(report: Report) -> str:
    picture = _Picture()
    for block in (Heading(report.title), *report.blocks):
        if isinstance(block, Bars):
            picture.bars(block)
        elif isinstance(block, Rows):
            picture.table(block)
        elif isinstance(block, Heading | Verdict | Text):
            picture.text(_MARGIN, block.text, _FAINT if isinstance(block, Text) else _INK, not isinstance(block, Text))
            picture.y += _LINE
        picture.y += 6
    across, down = round(picture.right + _MARGIN), picture.y + _MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" viewBox="0 0 {across} {down}" '
            'role="img" font-family="sans-serif" font-size="14">',
            f"<title>{escape(inline(report.title))}</title>",
            f'<rect width="{across}" height="{down}" fill="#fff"/>',
            *picture.parts,
            "</svg>",
        ]
    )
