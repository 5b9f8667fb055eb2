"""Builds a tree from the top down, as a reader or a decoder meets its nodes."""

from dataclasses import dataclass, field

from drts_allennlp.meaning.tree import Atom, Box, Drs, Node, Scope, Sdrs, Variable
from drts_allennlp.meaning.validation import Fault, TreeError, Violation

BOX_TYPES: dict[str, type[Box]] = {"DRS": Drs, "SDRS": Sdrs}


@dataclass(slots=True)
class _OpenBox:
    kind: str
    sentence: int | None
    atoms: list[Atom] = field(default_factory=list)
    scopes: list[Scope] = field(default_factory=list)


@dataclass(slots=True)
class _OpenScope:
    label: str | Variable
    boxes: list[Box] = field(default_factory=list)


def _fatal_error(fault: Fault, message: str) -> TreeError:
    return TreeError([Violation(fault, message, fatal=True)])


class TreeBuilder:
    """Builds a tree node by node, in the order of the bracketed form.

    Each method raises a `TreeError` if the node is not allowed at the current position. `validate`
    checks the other rules on the finished tree.
    """

    def __init__(self) -> None:
        self._open: list[_OpenBox | _OpenScope] = []
        self._root: Box | None = None

    def open_box(self, kind: str, sentence: int | None = None) -> None:
        """Open a box. ``kind`` is ``DRS`` or ``SDRS``; ``sentence`` is its sentence's index."""
        self._expect_more()
        if self._open and isinstance(self._open[-1], _OpenBox):
            message = f"a box cannot stand directly in a box: {kind} needs a scope"
            raise _fatal_error("drs", f"{message} around it, such as NOT( ... ) or P1( ... )")
        self._open.append(_OpenBox(kind, sentence))

    def open_scope(self, label: str | Variable) -> None:
        """Open a scope with an operator or a label, in the innermost box."""
        self._box_for(label)
        self._open.append(_OpenScope(label))

    def add_atom(self, atom: Atom) -> None:
        """Add an atom to the innermost box."""
        self._box_for(atom.relation).atoms.append(atom)

    def close(self) -> Node:
        """Close the innermost box or scope, and return it."""
        if not self._open:
            raise _fatal_error("drs", "this bracket closes nothing")
        node = self._open.pop()
        parent = self._open[-1] if self._open else None
        if isinstance(node, _OpenScope):
            assert isinstance(parent, _OpenBox)
            parent.scopes.append(Scope(node.label, tuple(node.boxes)))
            return parent.scopes[-1]
        box = BOX_TYPES[node.kind](tuple(node.atoms), tuple(node.scopes), node.sentence)
        if isinstance(parent, _OpenScope):
            parent.boxes.append(box)
        else:
            self._root = box
        return box

    def finish(self) -> Box:
        """Return the tree, once every node is closed."""
        if self._open:
            raise _fatal_error(
                "drs", f"the tree is cut off: {len(self._open)} bracket(s) never close"
            )
        if self._root is None:
            raise _fatal_error("drs", "the tree is empty")
        return self._root

    def _expect_more(self) -> None:
        if self._root is not None:
            raise _fatal_error("drs", "text follows the end of the tree")

    def _box_for(self, name: object) -> _OpenBox:
        self._expect_more()
        if not self._open:
            raise _fatal_error("drs", f"a tree starts with 'DRS( ' or 'SDRS( ', not with {name}")
        top = self._open[-1]
        if isinstance(top, _OpenScope):
            raise _fatal_error("scoped", f"{top.label} holds only boxes, found {name}")
        return top
