"""A tree in NLTK's syntax for a DRS, and for first-order logic."""

import re
from typing import NamedTuple

from drts_allennlp.export.translation import ACCESS, Content, Predicate, translated
from drts_allennlp.meaning import Box, Constant, Term, Variable
from drts_allennlp.meaning.sbn.reading import SYNSET

# NLTK's variables and keywords.
_TAKEN = re.compile(
    r"[A-Za-z][0-9]*|all|and|exists?|forall|iff|implies|iota|not|or|some|drs|pro|possible_world",
    re.IGNORECASE,
)


def to_nltk(tree: Box) -> str:
    """Return a well-formed tree as ``nltk.sem.drt.DrtExpression.fromstring`` reads it.

    Segments are merged, and discourse relations are left out. Under ``POS``, ``NEC`` or a
    proposition, a predicate gets a world as its first argument, so that nothing follows about the
    actual one; a copula's proposition is asserted. ``DUP`` becomes an implication.
    """
    return translated(tree, _Boxes())


def to_fol(tree: Box) -> str:
    """Return what `to_nltk` does as first-order logic, which ``nltk.sem.Expression`` reads.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> to_fol(read_tree("DRS( NOT( DRS( rain( E1 ) ) ) )"))
        '-exists e1.rain(e1)'
    """
    return translated(tree, _Formulas()).text


class _Boxes:
    def atom(self, predicate: Predicate) -> str:
        return _atom(predicate)

    def box(self, content: Content) -> str:
        return f"([{','.join(map(_term, content.universe))}],[{', '.join(content.conditions)}])"

    def negation(self, content: Content) -> str:
        return f"-{self.box(content)}"

    def implication(self, first: Content, second: Content) -> str:
        return f"({self.box(first)} -> {self.box(second)})"

    def disjunction(self, first: Content, second: Content) -> str:
        return f"({self.box(first)} | {self.box(second)})"


class _Formula(NamedTuple):
    """A formula, and its outermost operator. A chain of one operator is written as one."""

    text: str
    operator: str = ""


class _Formulas:
    def atom(self, predicate: Predicate) -> _Formula:
        return _Formula(_atom(predicate))

    def box(self, content: Content) -> _Formula:
        referents = sorted(content.universe)
        return self._bound("exists", referents, self._joined("&", content.conditions))

    def negation(self, content: Content) -> _Formula:
        return _Formula(f"-{self.box(content).text}")

    def implication(self, first: Content, second: Content) -> _Formula:
        sides = self._joined("&", first.conditions).text, self.box(second).text
        return self._bound("all", first.universe, _Formula("({} -> {})".format(*sides)))

    def disjunction(self, first: Content, second: Content) -> _Formula:
        return self._joined("|", [self.box(first), self.box(second)])

    def _joined(self, operator: str, parts: list[_Formula]) -> _Formula:
        texts = (part.text[1:-1] if part.operator == operator else part.text for part in parts)
        return _Formula(f"({f' {operator} '.join(texts)})", operator) if parts[1:] else parts[0]

    def _bound(self, quantifier: str, variables: list[Variable], body: _Formula) -> _Formula:
        rest = (
            body.text.removeprefix(quantifier) if body.operator == quantifier else f".{body.text}"
        )
        return (
            _Formula(f"{quantifier} {' '.join(map(_term, variables))}{rest}", quantifier)
            if variables
            else body
        )


def _atom(predicate: Predicate) -> str:
    name, world, arguments = predicate
    terms = list(map(_term, arguments))
    if name is None:
        return f"({terms[0]} = {terms[1]})"
    symbol = name if name == ACCESS else _name(name)
    return f"{symbol}({','.join([_term(world), *terms] if world else terms)})"


def _term(term: Term) -> str:
    if isinstance(term, Constant):
        return _name(term.value.replace("_NUMBER-", "_NUMBER_"))
    return str(term).lower()


def _name(symbol: str) -> str:
    """A character that NLTK would read as syntax becomes its code: ``u.s`` is ``u_2e_s``.

    A synset's own dots need no code: ``bow.v.03`` is ``bow_v_03``.
    """
    if synset := SYNSET.fullmatch(symbol):
        symbol = "_".join(synset.groups())
    name = re.sub(r"\W", lambda match: f"_{ord(match[0]):x}_", symbol)
    return f"{name}__" if _TAKEN.fullmatch(name) else name
