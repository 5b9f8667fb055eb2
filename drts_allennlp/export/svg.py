"""Draws boxes as an SVG image."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from rich.cells import cell_len

from drts_allennlp.export.layout import Piece, lay_out, spell
from drts_allennlp.meaning import Box, Variable

# Pixels. A monospaced character is 0.6 times as wide as the font's size.
_FONT, _CELL, _LINE, _BASELINE, _MARGIN = 15, 9, 20, 15, 6
_INK, _VARIABLE = "#1f2328", "#0550ae"


class _Block(NamedTuple):
    width: int
    height: int
    markup: str

    def at(self, x: int, y: int) -> str:
        return f'<g transform="translate({x} {y})">{self.markup}</g>'


def to_svg(*rows: Box | str) -> str:
    """Return an SVG image of trees and lines of text, stacked from top to bottom."""
    medium = _Picture()
    whole = _stack([lay_out(r, medium) if isinstance(r, Box) else medium.line([r]) for r in rows])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{whole.width}" height="{whole.height}" '
        f'viewBox="0 0 {whole.width} {whole.height}" font-family="monospace" font-size="{_FONT}" '
        f'fill="{_INK}" xml:space="preserve">'
        f'<rect width="100%" height="100%" fill="white"/>{whole.markup}</svg>'
    )


class _Picture:
    def line(self, pieces: Sequence[Piece]) -> _Block:
        text = "".join(
            f'<tspan fill="{_VARIABLE}">{spell(piece)}</tspan>'
            if isinstance(piece, Variable)
            else escape(spell(piece))
            for piece in pieces
        )
        width = _CELL * cell_len("".join(map(spell, pieces)))
        return _Block(width, _LINE, f'<text y="{_BASELINE}">{text}</text>')

    def beside(self, blocks: Sequence[_Block], sign: int) -> _Block:
        x, markup = 0, []
        for place, block in enumerate(blocks):
            markup.append(block.at(x, _MARGIN if place == sign else _MARGIN // 2))
            x += block.width
        return _Block(x, max(block.height for block in blocks) + _MARGIN, "".join(markup))

    def frame(self, above: Sequence[_Block], below: Sequence[_Block]) -> _Block:
        top, bottom = _stack(above), _stack(below)
        width, height = max(top.width, bottom.width), top.height + bottom.height
        outline = f"M0 0H{width}V{height}H0ZM0 {top.height}H{width}"
        border = f'<path d="{outline}" fill="none" stroke="{_INK}"/>'
        return _Block(width, height, border + top.markup + bottom.at(0, top.height))


def _stack(blocks: Sequence[_Block]) -> _Block:
    y, markup = _MARGIN // 2, []
    for block in blocks:
        markup.append(block.at(_MARGIN, y))
        y += block.height
    width = max((block.width for block in blocks), default=0)
    return _Block(width + 2 * _MARGIN, y + _MARGIN // 2, "".join(markup))
