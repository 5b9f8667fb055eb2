"""Boxes as DRT draws them, in text: referents above, conditions below."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from drts_allennlp.meaning import Atom, Box, Scope, Term, Variable
from drts_allennlp.meaning.tree import SEGMENT

SIGNS = {"NOT": "¬", "POS": "◇", "NEC": "□", "IMP": "⇒", "OR": "∨", "DUP": "?"}

Block = list[str]


def printable(text: str) -> str:
    """Text that cannot steer a terminal: control characters are shown as escapes."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def draw(tree: Box) -> str:
    boxes = list(tree.boxes())
    referents = _referents(boxes)
    drawn: list[Block] = []
    for number in reversed(range(len(boxes))):
        box = boxes[number]
        atoms = [_atom(atom) for atom in box.atoms]
        scopes = [r for s in box.scopes for r in _scope(s, [drawn.pop() for _ in s.boxes])]
        if box.kind == "SDRS":
            drawn.append(_frame(scopes, atoms))
        else:
            drawn.append(_frame([" ".join(map(_term, referents[number]))], atoms + scopes))
    return "\n".join(drawn[0])


def _referents(boxes: Sequence[Box]) -> dict[int, list[Variable]]:
    """A tree does not say where a referent is introduced: it stands where it is first used."""
    homes: dict[Variable, int] = {}
    for number, box in enumerate(boxes):
        for variable in _variables(box):
            homes.setdefault(variable, number)
    referents = defaultdict(list)
    for variable, number in homes.items():
        referents[number].append(variable)
    return referents


def _variables(box: Box) -> Iterator[Variable]:
    terms = [*(t for atom in box.atoms for t in atom.arguments), *(s.label for s in box.scopes)]
    return (term for term in terms if isinstance(term, Variable) and term.sort != SEGMENT)


def _term(term: Term) -> str:
    return str(term).lower() if isinstance(term, Variable) else printable(term.value)


def _atom(atom: Atom) -> str:
    return f"{printable(atom.relation)}({', '.join(map(_term, atom.arguments))})"


def _scope(scope: Scope, boxes: list[Block]) -> Block:
    sign = f"{_term(scope.label)}:" if isinstance(scope.label, Variable) else SIGNS[scope.label]
    if len(boxes) == 1:
        return _beside([["", f"{sign} "], boxes[0]])
    return _beside([boxes[0], ["", f" {sign} "], boxes[1]])


def _width(rows: Block) -> int:
    return max(map(cell_len, rows), default=0)


def _fill(row: str, width: int) -> str:
    return row + " " * (width - cell_len(row))


def _beside(blocks: list[Block]) -> Block:
    height, columns = max(map(len, blocks)), []
    for block in blocks:
        width = _width(block)
        columns.append([_fill(row, width) for row in block + [""] * (height - len(block))])
    return ["".join(cells) for cells in zip(*columns, strict=True)]


def _frame(above: Block, below: Block) -> Block:
    width = _width(above + below)
    top, bottom = ([f"│ {_fill(row, width)} │" for row in rows] for rows in (above, below))
    rule = "─" * (width + 2)
    return [f"┌{rule}┐", *top, f"├{rule}┤", *bottom, f"└{rule}┘"]
