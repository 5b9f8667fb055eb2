"""A tree in NLTK's syntax for a DRS, and for first-order logic."""

import re
from collections import defaultdict
from typing import Any, NamedTuple, Protocol, TypeVar

from drts_allennlp.meaning import Atom, Box, Clause, Constant, Scope, Term, Variable
from drts_allennlp.meaning.binding import universes
from drts_allennlp.meaning.clauses import BOX, clause_sources
from drts_allennlp.meaning.sbn.reading import SYNSET

_EQUALITY = ("Equ", "EQ", "eq", "EQU")
_ACCESS = "possible_world"
# NLTK's variables and keywords.
_TAKEN = re.compile(
    r"[A-Za-z][0-9]*|all|and|exists?|forall|iff|implies|iota|not|or|some|drs|pro|possible_world",
    re.IGNORECASE,
)
Condition = TypeVar("Condition", covariant=True)


class _Content(NamedTuple):
    """A box's referents, and its conditions in some notation."""

    universe: list[str]
    conditions: list[Any]


class _Notation(Protocol[Condition]):
    def atom(self, text: str) -> Condition: ...

    def box(self, content: _Content) -> Condition: ...

    def negation(self, content: _Content) -> Condition: ...

    def implication(self, first: _Content, second: _Content) -> Condition: ...

    def disjunction(self, first: _Content, second: _Content) -> Condition: ...


def to_nltk(tree: Box) -> str:
    """Return a well-formed tree as ``nltk.sem.drt.DrtExpression.fromstring`` reads it.

    Segments are merged, and discourse relations are left out. Under ``POS``, ``NEC`` or a
    proposition, a predicate gets a world as its first argument, so that nothing follows about the
    actual one. ``DUP`` becomes an implication.
    """
    return _translated(tree, _Boxes())


def to_fol(tree: Box) -> str:
    """Return what `to_nltk` does as first-order logic, which ``nltk.sem.Expression`` reads.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> to_fol(read_tree("DRS( NOT( DRS( rain( E1 ) ) ) )"))
        '-exists e1.rain(e1)'
    """
    return _translated(tree, _Formulas()).text


class _Boxes:
    def atom(self, text: str) -> str:
        return text

    def box(self, content: _Content) -> str:
        return f"([{','.join(content.universe)}],[{', '.join(content.conditions)}])"

    def negation(self, content: _Content) -> str:
        return f"-{self.box(content)}"

    def implication(self, first: _Content, second: _Content) -> str:
        return f"({self.box(first)} -> {self.box(second)})"

    def disjunction(self, first: _Content, second: _Content) -> str:
        return f"({self.box(first)} | {self.box(second)})"


class _Formula(NamedTuple):
    """A formula, and its outermost operator. A chain of one operator is written as one."""

    text: str
    operator: str = ""


class _Formulas:
    def atom(self, text: str) -> _Formula:
        return _Formula(text)

    def box(self, content: _Content) -> _Formula:
        referents = sorted(content.universe, key=lambda name: (name[0], int(name[1:])))
        return self._bound("exists", referents, self._joined("&", content.conditions))

    def negation(self, content: _Content) -> _Formula:
        return _Formula(f"-{self.box(content).text}")

    def implication(self, first: _Content, second: _Content) -> _Formula:
        sides = self._joined("&", first.conditions).text, self.box(second).text
        return self._bound("all", first.universe, _Formula("({} -> {})".format(*sides)))

    def disjunction(self, first: _Content, second: _Content) -> _Formula:
        return self._joined("|", [self.box(first), self.box(second)])

    def _joined(self, operator: str, parts: list[_Formula]) -> _Formula:
        texts = (part.text[1:-1] if part.operator == operator else part.text for part in parts)
        return _Formula(f"({f' {operator} '.join(texts)})", operator) if parts[1:] else parts[0]

    def _bound(self, quantifier: str, variables: list[str], body: _Formula) -> _Formula:
        rest = (
            body.text.removeprefix(quantifier) if body.operator == quantifier else f".{body.text}"
        )
        return (
            _Formula(f"{quantifier} {' '.join(variables)}{rest}", quantifier) if variables else body
        )


def _translated(tree: Box, notation: _Notation[Condition]) -> Condition:
    """From the innermost boxes out, so that no depth is too great."""
    boxes, referents = list(tree.boxes()), universes(tree)
    held = defaultdict(list)
    worlds: dict[Term, list[str]] = {Variable(BOX, 0): []}  # one, or none for the actual world
    for clause, source in clause_sources(tree).items():
        held[clause.box.number].append((clause, source))
        if isinstance(source, Scope):
            for box in clause.arguments[-len(source.boxes) :]:
                worlds[box] = _inner_world(clause, source) or worlds[clause.box]

    written: dict[Term, _Content] = {}
    for number in reversed(range(len(boxes))):
        name = Variable(BOX, number)
        universe, conditions = written[name] = _Content(list(map(_term, referents[number])), [])
        for clause, source in held[number]:
            if isinstance(source, Atom):
                atom = notation.atom(_atom(clause, worlds[name]))
                conditions += [atom] * (boxes[number].kind == "DRS")
                continue
            inner = [written.pop(box) for box in clause.arguments[-len(source.boxes) :]]
            if source.kind == "K":
                universe += inner[0].universe
                conditions += inner[0].conditions
            else:
                conditions.append(_scope(clause, source, inner, worlds[name], notation))
    return notation.box(written[Variable(BOX, 0)])


def _inner_world(clause: Clause, scope: Scope) -> list[str]:
    if scope.kind == "P":
        return [_term(clause.arguments[0])]
    return [f"w{_term(clause.arguments[0])[1:]}"] if scope.kind in ("POS", "NEC") else []


def _scope(
    clause: Clause,
    scope: Scope,
    inner: list[_Content],
    world: list[str],
    notation: _Notation[Condition],
) -> Condition:
    if scope.kind in ("POS", "NEC"):
        other = _inner_world(clause, scope)
        access = notation.atom(f"{_ACCESS}({','.join(world + other)})")
        if scope.kind == "POS":
            return notation.box(_Content(other + inner[0].universe, [access, *inner[0].conditions]))
        return notation.implication(_Content(other, [access]), inner[0])
    if len(inner) == 2:
        return (notation.disjunction if scope.kind == "OR" else notation.implication)(*inner)
    return notation.negation(inner[0]) if scope.kind == "NOT" else notation.box(inner[0])


def _atom(clause: Clause, world: list[str]) -> str:
    terms = list(map(_term, clause.arguments))
    if clause.relation in _EQUALITY and len(terms) == 2:
        return f"({terms[0]} = {terms[1]})"
    return f"{_name(clause.relation)}({','.join(world + terms)})"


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
