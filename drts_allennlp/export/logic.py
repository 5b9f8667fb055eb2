"""NLTK's syntax for a DRS, which NLTK turns into first-order logic."""

import re
from collections import defaultdict

from drts_allennlp.errors import DrtsError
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


def to_nltk(tree: Box) -> str:
    """Return a well-formed tree as ``nltk.sem.drt.DrtExpression.fromstring`` reads it.

    Segments are merged, and discourse relations are left out. Under ``POS``, ``NEC`` or a
    proposition, a predicate gets a world as its first argument, so that nothing follows about the
    actual one. ``DUP`` becomes an implication.
    """
    boxes, referents = list(tree.boxes()), universes(tree)
    held = defaultdict(list)
    worlds: dict[Term, list[str]] = {Variable(BOX, 0): []}  # one, or none for the actual world
    for clause, source in clause_sources(tree).items():
        held[clause.box.number].append((clause, source))
        if isinstance(source, Scope):
            for box in clause.arguments[-len(source.boxes) :]:
                worlds[box] = _inner_world(clause, source) or worlds[clause.box]

    written: dict[Term, tuple[list[str], list[str]]] = {}
    for number in reversed(range(len(boxes))):
        name = Variable(BOX, number)
        universe, conditions = list(map(_term, referents[number])), []
        for clause, source in held[number]:
            if isinstance(source, Atom):
                conditions += [_atom(clause, worlds[name])] * (boxes[number].kind == "DRS")
                continue
            inner = [written.pop(box) for box in clause.arguments[-len(source.boxes) :]]
            if source.kind == "K":
                universe += inner[0][0]
                conditions += inner[0][1]
            else:
                conditions.append(_scope(clause, source, inner, worlds[name]))
        written[name] = (universe, conditions)
    return _drs(*written[Variable(BOX, 0)])


def to_fol(tree: Box) -> str:
    """Return a well-formed tree as first-order logic, which ``nltk.sem.Expression`` reads.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> to_fol(read_tree("DRS( NOT( DRS( rain( E1 ) ) ) )"))
        '-exists e1.rain(e1)'
    """
    from nltk.sem.drt import DrtExpression

    try:
        return str(DrtExpression.fromstring(to_nltk(tree)).fol())
    except RecursionError:
        raise DrtsError(
            "the tree is too large for NLTK, which recurses on each condition"
        ) from None


def _inner_world(clause: Clause, scope: Scope) -> list[str]:
    if scope.kind == "P":
        return [_term(clause.arguments[0])]
    return [f"w{_term(clause.arguments[0])[1:]}"] if scope.kind in ("POS", "NEC") else []


def _scope(
    clause: Clause, scope: Scope, inner: list[tuple[list[str], list[str]]], world: list[str]
) -> str:
    boxes = [_drs(*box) for box in inner]
    if scope.kind in ("POS", "NEC"):
        other = _inner_world(clause, scope)
        access = f"{_ACCESS}({','.join(world + other)})"
        if scope.kind == "POS":
            return _drs(other + inner[0][0], [access, *inner[0][1]])
        return f"({_drs(other, [access])} -> {boxes[0]})"
    if len(boxes) == 2:
        return f"({boxes[0]} {'|' if scope.kind == 'OR' else '->'} {boxes[1]})"
    return f"-{boxes[0]}" if scope.kind == "NOT" else boxes[0]


def _drs(universe: list[str], conditions: list[str]) -> str:
    return f"([{','.join(universe)}],[{', '.join(conditions)}])"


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
