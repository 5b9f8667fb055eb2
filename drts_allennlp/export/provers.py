"""A tree as first-order logic for provers, in SMT-LIB and in TPTP.

Every predicate has a world as its first argument. ``actual`` is the one that the text is about.
"""

import re
from collections.abc import Sequence
from fractions import Fraction

from drts_allennlp.export.translation import Content, Predicate, translated
from drts_allennlp.meaning import Box, Constant, Term
from drts_allennlp.meaning.clauses import NUMBER_PLACEHOLDERS
from drts_allennlp.meaning.dialects import HEARER, NOW, SPEAKER, UNKNOWN

ACTUAL = "actual"
_NO_NAMES = (SPEAKER, HEARER, NOW, "here", UNKNOWN, "+", "-")
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")


def to_smtlib(tree: Box) -> str:
    """Return a script that asks whether a well-formed tree is consistent, and then starts afresh.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> print(to_smtlib(read_tree("DRS( rain( E1 ) )")).splitlines()[-3])
        (assert (exists ((e1 U)) (p_rain_1 actual e1)))
    """
    notation = SmtLib()
    formula = translated(tree, notation)
    return "\n".join(
        [
            "(set-logic ALL)",
            *notation.declarations(),
            f"(assert {formula})",
            "(check-sat)",
            "(reset)",
        ]
    )


def to_tptp(tree: Box, name: str = "text") -> str:
    """Return a well-formed tree as one axiom of TPTP's FOF, with this ``name``.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> print(to_tptp(read_tree("DRS( NOT( DRS( rain( E1 ) ) ) )")))
        fof(a_text, axiom, ~ (? [E1] : p_rain_1(actual,E1))).
    """
    return f"fof({symbol('a', name)}, axiom, {translated(tree, _Tptp())})."


def symbol(kind: str, name: str) -> str:
    """Return a name that both languages take. All but ASCII's letters and digits become codes."""
    return f"{kind}_" + re.sub(r"[^A-Za-z0-9]", lambda match: f"_{ord(match[0]):x}_", name)


def predicate_symbol(name: str, arity: int) -> str:
    """Return the symbol of a relation with so many arguments beside its world."""
    return f"{symbol('p', name)}_{arity}"


class SmtLib:
    """Writes formulas of one sort ``U``, and keeps the symbols that they need.

    A number is ``(number 25.0)``, and no two numbers or names are the same thing.
    """

    def __init__(self) -> None:
        self._arities: dict[str, int] = {}
        self._constants: dict[str, bool] = {}

    def declarations(self) -> list[str]:
        """Return the commands that declare all that has been written so far."""
        constants = [name for name in self._constants if name[0] != "("]
        distinct = [name for name, is_distinct in self._constants.items() if is_distinct]
        return [
            "(declare-sort U 0)",
            "(declare-fun number (Real) U)",
            *(f"(declare-const {name} U)" for name in (ACTUAL, *constants)),
            *(
                f"(declare-fun {p} ({' '.join('U' * (1 + n))}) Bool)"
                for p, n in self._arities.items()
            ),
            *([f"(assert (distinct {' '.join(distinct)}))"] if len(distinct) > 1 else []),
        ]

    def atom(self, predicate: Predicate) -> str:
        """Return an atom or an equation."""
        name, world, arguments = predicate
        terms = " ".join(map(self._term, arguments))
        if name is None:
            return f"(= {terms})"
        self._arities[symbol := predicate_symbol(name, len(arguments))] = len(arguments)
        return f"({symbol} {self._term(world) if world else ACTUAL} {terms})"

    def box(self, content: Content) -> str:
        """Return that there are referents which meet all conditions."""
        return self._bound("exists", content.universe, self._all(content.conditions))

    def negation(self, content: Content) -> str:
        """Return that there are none."""
        return f"(not {self.box(content)})"

    def implication(self, first: Content, second: Content) -> str:
        """Return that whatever meets the first box meets the second."""
        body = f"(=> {self._all(first.conditions)} {self.box(second)})"
        return self._bound("forall", first.universe, body)

    def disjunction(self, first: Content, second: Content) -> str:
        """Return that one of two boxes is met."""
        return f"(or {self.box(first)} {self.box(second)})"

    def _all(self, conditions: Sequence[str]) -> str:
        return (
            f"(and {' '.join(conditions)})"
            if len(conditions) > 1
            else "".join(conditions) or "true"
        )

    def _bound(self, quantifier: str, universe: Sequence[Term], body: str) -> str:
        variables = " ".join(f"({self._term(variable)} U)" for variable in universe)
        return f"({quantifier} ({variables}) {body})" if universe else body

    def _term(self, term: Term) -> str:
        if not isinstance(term, Constant):
            return str(term).lower()
        name = symbol("c", term.value)
        if _NUMBER.fullmatch(term.value):
            value = Fraction(term.value)
            size = f"{abs(value.numerator)}.0"
            size = size if value.denominator == 1 else f"(/ {size} {value.denominator}.0)"
            name = f"(number {size})" if value >= 0 else f"(number (- {size}))"
        self._constants[name] = _is_distinct(term)
        return name


class _Tptp:
    """A number or a name is a distinct object, which is no other one."""

    def atom(self, predicate: Predicate) -> str:
        name, world, arguments = predicate
        terms = list(map(self._term, arguments))
        if name is None:
            return "({} = {})".format(*terms)
        return f"{predicate_symbol(name, len(terms))}({','.join([str(world or ACTUAL), *terms])})"

    def box(self, content: Content) -> str:
        return self._bound("?", content.universe, self._all(content.conditions))

    def negation(self, content: Content) -> str:
        return f"~ {self.box(content)}"

    def implication(self, first: Content, second: Content) -> str:
        body = f"({self._all(first.conditions)} => {self.box(second)})"
        return self._bound("!", first.universe, body)

    def disjunction(self, first: Content, second: Content) -> str:
        return f"({self.box(first)} | {self.box(second)})"

    def _all(self, conditions: Sequence[str]) -> str:
        return f"({' & '.join(conditions)})" if len(conditions) > 1 else conditions[0]

    def _bound(self, quantifier: str, universe: Sequence[Term], body: str) -> str:
        return f"({quantifier} [{','.join(map(str, universe))}] : {body})" if universe else body

    def _term(self, term: Term) -> str:
        if not isinstance(term, Constant):
            return str(term)
        if _NUMBER.fullmatch(term.value):
            return f'"{Fraction(term.value)}"'
        name = symbol("c", term.value)
        return f'"{name}"' if _is_distinct(term) else name


def _is_distinct(constant: Constant) -> bool:
    """Whether it is a name or a number. The speaker may be anyone, and a placeholder any number."""
    return constant.value not in _NO_NAMES and not constant.value.startswith(NUMBER_PLACEHOLDERS)
