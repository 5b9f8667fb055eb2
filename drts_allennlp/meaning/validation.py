"""What makes a tree well-formed: section 2 of Liu, Cohen and Lapata (2019)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from drts_allennlp.errors import DrtsError
from drts_allennlp.meaning.tree import (
    SEGMENT,
    Atom,
    Box,
    Node,
    Sdrs,
    Variable,
    is_reserved,
    scope_size,
)

# The sort of node that is at fault, as in the paper's Table 5.
Fault = Literal["atomic", "scoped", "drs"]
FAULTS: tuple[Fault, ...] = ("atomic", "scoped", "drs")

_NUMBERS = ("none", "one", "two")


@dataclass(frozen=True, slots=True)
class Violation:
    """A rule of well-formedness that a tree breaks.

    Attributes:
        fault: The kind of node that breaks the rule: ``atomic``, ``scoped`` or ``drs``.
        message: What is wrong.
        node: The offending node, if the tree could be built.
        fatal: Whether the violation prevents conversion to clauses, and therefore scoring.
    """

    fault: Fault
    message: str
    node: Node | None = None
    fatal: bool = False


class TreeError(DrtsError):
    """Raised for a tree that is not well-formed. ``violations`` lists all of its errors."""

    def __init__(self, violations: Sequence[Violation]) -> None:
        super().__init__(violations)
        self.violations = tuple(violations)

    def __str__(self) -> str:
        return self.violations[0].message


def validate(tree: Box) -> list[Violation]:
    """Return every violation in a tree: none if it is well-formed.

    Examples:
        >>> from drts_allennlp.meaning import Drs
        >>> [violation.message for violation in validate(Drs())]
        ['a DRS needs at least one atom or scope']
    """
    violations: list[Violation] = []
    opened: set[Variable] = set()
    for box in tree.boxes():
        violations += _check_sdrs(box) if isinstance(box, Sdrs) else _check_drs(box)
        for atom in box.atoms:
            if len(atom.arguments) not in (1, 2):
                message = f"{atom.relation} needs one or two arguments, found "
                violations.append(Violation("atomic", message + _count(atom.arguments), atom, True))
        for scope in box.scopes:
            if len(scope.boxes) != scope_size(scope.kind):
                expected = "one box" if scope_size(scope.kind) == 1 else "two boxes"
                message = f"{scope.label} needs {expected}, found {_count(scope.boxes)}"
                violations.append(Violation("scoped", message, scope, True))
            if scope.label in opened:
                message = f"{scope.label} opens a second time; give each scope its own label"
                violations.append(Violation("scoped", message, scope))
            elif isinstance(scope.label, Variable):
                opened.add(scope.label)
    return violations


def _check_drs(box: Box) -> Iterator[Violation]:
    if not box.atoms and not box.scopes:
        yield Violation("drs", "a DRS needs at least one atom or scope", box)
    for scope in box.scopes:
        if scope.kind == SEGMENT:
            yield Violation("drs", f"segment {scope.label} belongs in an SDRS, not a DRS", scope)
    for atom in box.atoms:
        if is_reserved(atom.relation):
            yield Violation("scoped", f"{atom.relation} cannot take arguments", atom, True)
        elif _names_segment(atom):
            message = f"{atom.relation} names a segment, which only a relation in an SDRS may do"
            yield Violation("atomic", message, atom)


def _check_sdrs(box: Box) -> Iterator[Violation]:
    segments = [scope.label for scope in box.scopes if scope.kind == SEGMENT]
    if len(segments) < 2:
        yield Violation(
            "drs", f"an SDRS needs at least two segments, found {_count(segments)}", box
        )
    if not box.atoms:
        yield Violation("drs", "an SDRS needs at least one relation", box)
    for scope in box.scopes:
        if scope.kind != SEGMENT:
            yield Violation("drs", f"{scope.label} belongs in a DRS, not an SDRS", scope)
    labels = set(segments)
    for atom in box.atoms:
        if len(atom.arguments) == 1 or not labels.issuperset(atom.arguments):
            yield Violation("atomic", f"{atom.relation} must join two segments of its SDRS", atom)


def _names_segment(atom: Atom) -> bool:
    return any(isinstance(term, Variable) and term.sort == SEGMENT for term in atom.arguments)


def _count(items: Sequence[object]) -> str:
    return _NUMBERS[len(items)] if len(items) < len(_NUMBERS) else str(len(items))
