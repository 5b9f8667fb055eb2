"""Draws boxes as text that fits a given width and stays aligned with wide characters."""

import shutil
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len, chop_cells

from drts_allennlp.export.layout import SIGNS, atom_pieces, printable, spell
from drts_allennlp.meaning import Box, Scope, Variable
from drts_allennlp.meaning.binding import universes

Block = list[str]

_FRAME = 4  # the columns that a box's two sides take
_NARROWEST = 16  # In fewer columns, a box is written as a bracketed tree.


def draw(tree: Box, width: int | None = None) -> str:
    """Return the boxes of a tree as lines of at most ``width`` columns: by default, the terminal's.

    Long lines are wrapped, and two boxes that do not fit side by side stand one above the other.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> print(draw(read_tree("DRS( rain( E1 ) )")))
        ┌──────────┐
        │ e1       │
        ├──────────┤
        │ rain(e1) │
        └──────────┘
    """
    return "\n".join(_box(tree, iter(universes(tree)), width or terminal_width()))


def terminal_width() -> int:
    """Return the columns of the terminal, or those of ``$COLUMNS``, or else 80."""
    return shutil.get_terminal_size().columns


def wrap(text: str, width: int) -> Block:
    """Wrap text into lines of at most ``width`` columns, breaking at spaces where possible."""
    if cell_len(text) <= width:
        return [text]
    lines, used = [], width
    for word in (part for run in text.split(" ") for part in chop_cells(run, max(2, width))):
        size = cell_len(word)
        if used + 1 + size > width:
            lines.append(word)
            used = size
        else:
            lines[-1] += f" {word}"
            used += 1 + size
    return lines


def _box(box: Box, referents: Iterator[Sequence[Variable]], width: int) -> Block:
    """Return the lines of a box's drawing.

    ``referents`` yields the referents of each box, in the order in which the boxes open.
    """
    if width < _NARROWEST:
        for _ in box.boxes():
            next(referents)
        return wrap(printable(str(box)), width)
    inner = width - _FRAME
    universe = wrap(" ".join(map(spell, next(referents))), inner)
    atoms = [
        line for atom in box.atoms for line in wrap("".join(map(spell, atom_pieces(atom))), inner)
    ]
    scopes = [line for scope in box.scopes for line in _scope(scope, referents, inner)]
    return _frame(scopes, atoms) if box.kind == "SDRS" else _frame(universe, atoms + scopes)


def _scope(scope: Scope, referents: Iterator[Sequence[Variable]], width: int) -> Block:
    label = scope.label
    sign = f"{spell(label)}:" if isinstance(label, Variable) else SIGNS[label]
    box_width = width - cell_len(sign) - 1
    if len(scope.boxes) < 2 and box_width < _NARROWEST:
        return [
            *wrap(sign, width),
            *(line for box in scope.boxes for line in _box(box, referents, width)),
        ]
    boxes = [_box(box, referents, box_width) for box in scope.boxes]
    if len(boxes) < 2:
        return _beside([["", f"{sign} "], *boxes])
    blocks = [boxes[0], ["", f" {sign} "], *boxes[1:]]
    if sum(map(_width, blocks)) <= width:
        return _beside(blocks)
    return boxes[0] + [line for box in boxes[1:] for line in _beside([["", f"{sign} "], box])]


def _beside(blocks: Sequence[Block]) -> Block:
    height = max(map(len, blocks))
    columns = (_filled(block + [""] * (height - len(block)), _width(block)) for block in blocks)
    return ["".join(cells) for cells in zip(*columns, strict=True)]


def _frame(above: Block, below: Block) -> Block:
    width = _width(above + below)
    top, bottom = ([f"│ {row} │" for row in _filled(rows, width)] for rows in (above, below))
    rule = "─" * (width + 2)
    return [f"┌{rule}┐", *top, f"├{rule}┤", *bottom, f"└{rule}┘"]


def _width(rows: Block) -> int:
    return max(map(cell_len, rows), default=0)


def _filled(rows: Iterable[str], width: int) -> Block:
    return [row + " " * (width - cell_len(row)) for row in rows]
