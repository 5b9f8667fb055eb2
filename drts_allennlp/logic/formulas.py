"""First-order logic with real numbers. Every predicate holds in a world."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from drts_allennlp.meaning import Constant, Variable


@dataclass(frozen=True, slots=True)
class Individual:
    """A thing or a world with a name. Unlike a tree's `Constant`, two of them may be one."""

    name: str


Term = Variable | Constant | Individual
World = Term | None  # `None` is the world that the text is about.


@dataclass(frozen=True, slots=True)
class Measure:
    """The real number that a function gives some terms, such as a size or a date."""

    name: str
    arguments: tuple[World, ...]


@dataclass(frozen=True, slots=True)
class Holds:
    """A predicate holds of some terms in a world."""

    name: str
    world: World
    arguments: tuple[World, ...]


@dataclass(frozen=True, slots=True)
class Equal:
    """Two terms are one."""

    one: World
    other: World


@dataclass(frozen=True, slots=True)
class Compare:
    """Two numbers stand in the relation of a ``sign``: ``=``, ``<``, ``<=``, ``>`` or ``>=``."""

    sign: str
    one: Measure | Fraction
    other: Measure | Fraction


@dataclass(frozen=True, slots=True)
class Not:
    """A formula is false."""

    formula: "Formula"


@dataclass(frozen=True, slots=True)
class And:
    """All of some formulas are true."""

    formulas: tuple["Formula", ...]


@dataclass(frozen=True, slots=True)
class Or:
    """One of some formulas is true."""

    formulas: tuple["Formula", ...]


@dataclass(frozen=True, slots=True)
class Exists:
    """Some things meet a formula."""

    variables: tuple[Variable, ...]
    formula: "Formula"


@dataclass(frozen=True, slots=True)
class Rule:
    """All things that meet the ``given`` formula meet the ``following`` one."""

    variables: tuple[Variable, ...]
    given: "Formula"
    following: "Formula"


Formula = Holds | Equal | Compare | Not | And | Or | Exists | Rule
TRUE = And(())


def all_of(formulas: Iterable[Formula]) -> Formula:
    """Return a conjunction, or its only part."""
    parts = tuple(formula for formula in formulas if formula != TRUE)
    return parts[0] if len(parts) == 1 else And(parts)


def exists(variables: Iterable[Variable], formula: Formula) -> Formula:
    """Return an existential formula, or the formula itself if there are no variables."""
    own = tuple(variables)
    return Exists(own, formula) if own else formula


def rule(variables: Iterable[Variable], given: Iterable[Formula], *following: Formula) -> Rule:
    """Return that whatever meets all ``given`` formulas meets all ``following`` ones."""
    return Rule(tuple(variables), all_of(given), all_of(following))


def subformulas(formula: Formula) -> Iterator[Formula]:
    """Yield a formula and all within it."""
    waiting = [formula]
    while waiting:
        yield (own := waiting.pop())
        match own:
            case Not(inner) | Exists(_, inner):
                waiting.append(inner)
            case And(parts) | Or(parts):
                waiting += reversed(parts)
            case Rule(_, given, following):
                waiting += (following, given)


def printed(formula: Formula, write: Callable[[Formula, Callable[[Formula], str]], str]) -> str:
    """Return a formula's text. ``write`` gives that of one formula from those of its parts.

    It works from the inside out, so at any depth.
    """
    texts: dict[int, str] = {}
    for own in reversed(list(subformulas(formula))):
        texts[id(own)] = write(own, lambda part: texts[id(part)])
    return texts[id(formula)]
