"""Boxes in text, aligned also where characters are wide."""

from collections.abc import Sequence

from rich.cells import cell_len

from drts_allennlp.export.layout import Piece, lay_out, spell
from drts_allennlp.meaning import Box

Block = list[str]


def draw(tree: Box) -> str:
    """Return the boxes of a tree as lines of text.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> print(draw(read_tree("DRS( rain( E1 ) )")))
        ┌──────────┐
        │ e1       │
        ├──────────┤
        │ rain(e1) │
        └──────────┘
    """
    return "\n".join(lay_out(tree, _Terminal()))


class _Terminal:
    def line(self, pieces: Sequence[Piece]) -> Block:
        return ["".join(map(spell, pieces))]

    def beside(self, blocks: Sequence[Block], sign: int) -> Block:
        blocks = [["", *block] if place == sign else block for place, block in enumerate(blocks)]
        height, columns = max(map(len, blocks)), []
        for block in blocks:
            width = _width(block)
            columns.append([_fill(row, width) for row in block + [""] * (height - len(block))])
        return ["".join(cells) for cells in zip(*columns, strict=True)]

    def frame(self, above: Sequence[Block], below: Sequence[Block]) -> Block:
        halves = [[row for block in half for row in block] for half in (above, below)]
        width = max(map(_width, halves))
        top, bottom = ([f"│ {_fill(row, width)} │" for row in rows] for rows in halves)
        rule = "─" * (width + 2)
        return [f"┌{rule}┐", *top, f"├{rule}┤", *bottom, f"└{rule}┘"]


def _width(rows: Block) -> int:
    return max(map(cell_len, rows), default=0)


def _fill(row: str, width: int) -> str:
    return row + " " * (width - cell_len(row))
