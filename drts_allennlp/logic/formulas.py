"""Formulas of first-order logic with real numbers, in which each predicate has a possible world."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from drts_allennlp.meaning import Constant, Variable


@dataclass(frozen=True, slots=True)
class Individual:
    """A named entity or world. Unlike a tree's `Constant`, two individuals may be equal."""

    name: str


Term = Variable | Constant | Individual
World = Term | None  # `None` is the world that the text is about.


@dataclass(frozen=True, slots=True)
class Measure:
    """A real-valued function applied to terms, such as an entity's size or an event's date."""

    name: str
    arguments: tuple[World, ...]


@dataclass(frozen=True, slots=True)
class Holds:
    """An atomic formula: a predicate holds of its arguments in a world."""

    name: str
    world: World
    arguments: tuple[World, ...]


@dataclass(frozen=True, slots=True)
class Equal:
    """An equation between two terms."""

    one: World
    other: World


@dataclass(frozen=True, slots=True)
class Compare:
    """A comparison of two numbers by a ``sign``: ``=``, ``<``, ``<=``, ``>`` or ``>=``."""

    sign: str
    one: Measure | Fraction
    other: Measure | Fraction


@dataclass(frozen=True, slots=True)
class Not:
    """The negation of a formula."""

    formula: "Formula"


@dataclass(frozen=True, slots=True)
class And:
    """A conjunction of formulas."""

    formulas: tuple["Formula", ...]


@dataclass(frozen=True, slots=True)
class Or:
    """A disjunction of formulas."""

    formulas: tuple["Formula", ...]


@dataclass(frozen=True, slots=True)
class Exists:
    """An existentially quantified formula."""

    variables: tuple[Variable, ...]
    formula: "Formula"


@dataclass(frozen=True, slots=True)
class Rule:
    """A universally quantified implication: for all variables, ``given`` implies ``following``."""

    variables: tuple[Variable, ...]
    given: "Formula"
    following: "Formula"


Formula = Holds | Equal | Compare | Not | And | Or | Exists | Rule
TRUE = And(())


def all_of(formulas: Iterable[Formula]) -> Formula:
    """Return the conjunction of some formulas, or the formula itself if there is only one."""
    parts = tuple(formula for formula in formulas if formula != TRUE)
    return parts[0] if len(parts) == 1 else And(parts)


def exists(variables: Iterable[Variable], formula: Formula) -> Formula:
    """Return an existential formula, or the formula itself if there are no variables."""
    bound = tuple(variables)
    return Exists(bound, formula) if bound else formula


def rule(variables: Iterable[Variable], given: Iterable[Formula], *following: Formula) -> Rule:
    """Return the rule that, for all ``variables``, the ``given`` formulas imply ``following``."""
    return Rule(tuple(variables), all_of(given), all_of(following))


def subformulas(formula: Formula) -> Iterator[Formula]:
    """Yield a formula and all its subformulas, in pre-order."""
    stack = [formula]
    while stack:
        yield (current := stack.pop())
        match current:
            case Not(inner) | Exists(_, inner):
                stack.append(inner)
            case And(parts) | Or(parts):
                stack += reversed(parts)
            case Rule(_, given, following):
                stack += (following, given)


def printed(formula: Formula, write: Callable[[Formula, Callable[[Formula], str]], str]) -> str:
    """Return the text of a formula, in the syntax that ``write`` produces.

    ``write`` takes a formula and a function that gives the text of each of its parts. The text is
    built bottom-up without recursion, so the formula may be of any depth.
    """
    texts: dict[int, str] = {}
    for subformula in reversed(list(subformulas(formula))):
        texts[id(subformula)] = write(subformula, lambda part: texts[id(part)])
    return texts[id(formula)]
