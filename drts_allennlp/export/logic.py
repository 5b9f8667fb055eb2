"""A tree in NLTK's syntax for a DRS, and for first-order logic."""

import re
from collections.abc import Callable
from fractions import Fraction

from drts_allennlp.analysis.drs import NormalisedDrs
from drts_allennlp.logic.formulas import (
    And,
    Compare,
    Equal,
    Exists,
    Formula,
    Holds,
    Individual,
    Measure,
    Not,
    Or,
    Rule,
    World,
    printed,
)
from drts_allennlp.logic.literal import ACCESS, Content, literal_formula, translated
from drts_allennlp.logic.translation import document_formula
from drts_allennlp.meaning import Box, Constant, Variable
from drts_allennlp.meaning.sbn.reading import SYNSET

COMPARISONS = {"<": "less", "<=": "at_most", ">": "greater", ">=": "at_least"}
# NLTK's variables and keywords.
_RESERVED = re.compile(
    r"[A-Za-z][0-9]*|all|and|exists?|forall|iff|implies|iota|not|or|some|drs|pro|possible_world",
    re.IGNORECASE,
)


def to_nltk(tree: Box) -> str:
    """Return a well-formed tree as a string for ``nltk.sem.drt.DrtExpression.fromstring``.

    The segments of an SDRS are merged into one box, and discourse relations are left out. A duplex
    condition (``DUP``) becomes an implication.

    Inside a modal box (``POS``, ``NEC``) or an embedded proposition, each predicate gets a possible
    world as its first argument, so "It may rain" does not entail that it rains. The exception is
    the proposition that a copula introduces, which holds in the enclosing world.
    """
    return translated(tree, _Boxes())


def to_fol(tree: Box | NormalisedDrs) -> str:
    """Return a first-order formula in the syntax that ``nltk.sem.Expression`` reads.

    A `Box` is translated condition by condition, as in `to_nltk`. For a normalised DRS
    (`Parse.meaning`), the result is the formula that the entailment prover uses.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> to_fol(read_tree("DRS( NOT( DRS( rain( E1 ) ) ) )"))
        '-exists e1.rain(e1)'
    """
    return printed(formula_of(tree), _text)


def formula_of(tree: Box | NormalisedDrs) -> Formula:
    """Translate a tree or a normalised DRS (`Parse.meaning`) to a first-order `Formula`.

    A tree is translated condition by condition, without being normalised first.
    """
    return literal_formula(tree) if isinstance(tree, Box) else document_formula(tree)


class _Boxes:
    def atom(self, formula: Holds | Equal) -> str:
        return printed(formula, _text)

    def box(self, content: Content) -> str:
        return f"([{','.join(map(_term, content.universe))}],[{', '.join(content.conditions)}])"

    def negation(self, content: Content) -> str:
        return f"-{self.box(content)}"

    def implication(self, first: Content, second: Content) -> str:
        return f"({self.box(first)} -> {self.box(second)})"

    def disjunction(self, first: Content, second: Content) -> str:
        return f"({self.box(first)} | {self.box(second)})"


def _text(formula: Formula, text: Callable[[Formula], str]) -> str:
    """Return a formula in NLTK's syntax. ``text`` returns the string of any subformula.

    Nested uses of the same connective or of the existential quantifier are flattened.
    """
    match formula:
        case Holds(name, world, arguments):
            terms = ",".join(
                map(_term, (world, *arguments) if world or not arguments else arguments)
            )
            return f"{name if name == ACCESS else _name(name)}({terms})"
        case Equal(left, right) | Compare("=", left, right):
            return f"({_term(left)} = {_term(right)})"
        case Compare(sign, left, right):
            return f"{COMPARISONS[sign]}({_term(left)},{_term(right)})"
        case Not(inner):
            return f"-{text(inner)}"
        case And(parts) | Or(parts):
            texts = (text(p)[1:-1] if type(p) is type(formula) else text(p) for p in parts)
            joined = (" & " if isinstance(formula, And) else " | ").join(texts)
            return f"({joined or 'actual = actual'})"
        case Exists(variables, inner):
            body = text(inner)
            rest = body.removeprefix("exists") if isinstance(inner, Exists) else f".{body}"
            return f"exists {' '.join(map(_term, sorted(variables)))}{rest}"
        case Rule(variables, antecedent, consequent):
            body = f"({text(antecedent)} -> {text(consequent)})"
            return f"all {' '.join(map(_term, variables))}.{body}" if variables else body
    raise TypeError(formula)


def _term(term: World | Measure | Fraction) -> str:
    match term:
        case Variable():
            return str(term).lower()
        case Constant(value):
            return _name(value.replace("_NUMBER-", "_NUMBER_"))
        case Individual(name):
            return _name(name)
        case Measure(name, arguments):
            return f"{_name(name)}({','.join(map(_term, arguments))})"
    return "actual" if term is None else _name(str(term))


def _name(symbol: str) -> str:
    """Return a symbol as a name that NLTK accepts.

    A character that NLTK would read as syntax becomes its hexadecimal code: ``u.s`` is ``u_2e_s``.
    The dots of a synset become underscores: ``bow.v.03`` is ``bow_v_03``.
    """
    if synset := SYNSET.fullmatch(symbol):
        symbol = "_".join(synset.groups())
    name = re.sub(r"\W", lambda match: f"_{ord(match[0]):x}_", symbol)
    return f"{name}__" if _RESERVED.fullmatch(name) else name
