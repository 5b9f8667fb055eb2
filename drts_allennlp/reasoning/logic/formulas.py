"""Boxes of first-order logic with arithmetic, and their form in SMT-LIB.

A symbol tells its own sort: ``c_`` starts an individual, ``p_`` a predicate and ``f_`` a function
into the real numbers. The last two end in their arity.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from drts_allennlp.export.provers import symbol

Term = str
ACTUAL: Term = "c_actual"  # the world that a text is about
_SYMBOL = re.compile(r"\b[cpf]_\w+")


class Granted(NamedTuple):
    """What comes with a statement that is assumed, and need not be proved of it."""

    condition: "Condition"


class Not(NamedTuple):
    """Nothing meets a box."""

    box: "Box"


class Implies(NamedTuple):
    """Whatever meets the first box meets the second."""

    first: "Box"
    second: "Box"


class Or(NamedTuple):
    """One of the boxes is met."""

    boxes: list["Box"]


@dataclass(eq=False)
class Box:
    """Referents with their conditions. Those of the ``outer`` boxes are accessible too."""

    outer: "Box | None" = None
    referents: list[Term] = field(default_factory=list)
    conditions: list["Condition"] = field(default_factory=list)

    def add(self, *conditions: "Condition") -> None:
        """Add conditions."""
        self.conditions += conditions

    def negated(self) -> "Box":
        """Add a negation, and return its box."""
        self.add(Not(inner := Box(self)))
        return inner

    def granted(self) -> "Box":
        """Add a box that is `Granted`, and return it."""
        self.add(Granted(inner := Box(self)))
        return inner

    def implication(self) -> tuple["Box", "Box"]:
        """Add an implication, and return its two boxes."""
        first = Box(self)
        self.add(Implies(first, second := Box(first)))
        return first, second

    def alternatives(self, count: int) -> list["Box"]:
        """Add a disjunction, and return its boxes."""
        self.add(Or(boxes := [Box(self) for _ in range(count)]))
        return boxes

    def outwards(self) -> Iterator["Box"]:
        """Yield it and the boxes that are accessible from it."""
        box: Box | None = self
        while box:
            yield box
            box = box.outer


Condition = str | Box | Granted | Not | Implies | Or


def assumed(box: Box) -> str:
    """Return a box as an assumption, in which its own referents are constants."""
    return conjunction(_written(condition, True) for condition in box.conditions)


def goal(box: Box) -> str:
    """Return a box as what is to be proved."""
    return _written(box, False)


def may_follow(box: Box, formulas: Iterable[str]) -> bool:
    """Return false if a box says outright a predicate that none of the formulas has."""
    atoms = (condition for condition in box.conditions if isinstance(condition, str))
    needed = {condition[1:].partition(" ")[0] for condition in atoms if condition.startswith("(p_")}
    return needed <= set(_SYMBOL.findall(" ".join(formulas)))


def _written(condition: Condition, is_assumed: bool) -> str:
    match condition:
        case Granted(inner):
            return _written(inner, True) if is_assumed else "true"
        case Not(box):
            return f"(not {_written(box, not is_assumed)})"
        case Or(boxes):
            return f"(or {' '.join(_written(box, is_assumed) for box in boxes)})"
        case Implies(first, second):
            given = conjunction(_written(inner, not is_assumed) for inner in first.conditions)
            return bound("forall", first.referents, f"(=> {given} {_written(second, is_assumed)})")
        case Box(_, referents, conditions):
            body = conjunction(_written(inner, is_assumed) for inner in conditions)
            return bound("exists", referents, body)
    return condition


def conjunction(formulas: Iterable[str]) -> str:
    """Return that all hold."""
    return f"(and true {' '.join(formulas)})"


def bound(quantifier: str, variables: Iterable[Term], body: str) -> str:
    """Return a formula under ``forall`` or ``exists``."""
    sorts = " ".join(f"({variable} U)" for variable in dict.fromkeys(variables))
    return f"({quantifier} ({sorts}) {body})" if sorts else body


def constant(name: str) -> Term:
    """Return the individual of this name."""
    return symbol("c", name)


def atom(name: str, *terms: Term) -> str:
    """Return that a predicate holds of some individuals."""
    return f"({symbol('p', name)}_{len(terms)} {' '.join(terms)})"


def measure(name: str, *terms: Term) -> str:
    """Return the number that a function gives some individuals."""
    return f"({symbol('f', name)}_{len(terms)} {' '.join(terms)})"


def number(value: Fraction | int) -> str:
    """Return a number, exactly."""
    size = f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
    return size if value >= 0 else f"(- {size})"


def declarations(formulas: Iterable[str]) -> str:
    """Return the commands that declare all the symbols of some formulas."""
    commands = ["(declare-sort U 0)"]
    for name in dict.fromkeys(_SYMBOL.findall(" ".join(formulas))):
        arity = 0 if name[0] == "c" else int(name.rpartition("_")[2])
        sort = {"c": "U", "p": "Bool", "f": "Real"}[name[0]]
        commands.append(f"(declare-fun {name} ({' '.join('U' * arity)}) {sort})")
    return "".join(commands)
