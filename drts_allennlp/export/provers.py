"""Writes first-order logic for provers, in SMT-LIB and in TPTP.

Every predicate has a world as its first argument. ``actual`` is the world that the text is about.
"""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction

from drts_allennlp.analysis.drs import NormalisedDrs
from drts_allennlp.export.logic import COMPARISONS, formula_of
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
from drts_allennlp.logic.literal import literal_atoms
from drts_allennlp.meaning import Box, Constant, Variable
from drts_allennlp.meaning.clauses import NUMBER_PLACEHOLDERS
from drts_allennlp.meaning.dialects import HEARER, NOW, SPEAKER, UNKNOWN

ACTUAL = "actual"
_NOT_NAMES = (SPEAKER, HEARER, NOW, "here", UNKNOWN, "+", "-")
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")


def to_smtlib(tree: Box | NormalisedDrs) -> str:
    """Return an SMT-LIB script that checks whether a tree or a parse's ``meaning`` is consistent.

    The script ends with ``(reset)``.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> print(to_smtlib(read_tree("DRS( rain( E1 ) )")).splitlines()[-3])
        (assert (exists ((e1 U)) (p_rain_1 actual e1)))
    """
    printer = _SmtLib(())
    for atom in literal_atoms(tree) if isinstance(tree, Box) else ():  # They order the symbols.
        printed(atom, printer.text)
    assertion = f"(assert {printed(formula_of(tree), printer.text)})"
    commands = "(set-logic ALL)", *printer.declarations(), assertion, "(check-sat)", "(reset)"
    return "\n".join(commands)


def to_tptp(tree: Box | NormalisedDrs, name: str = "text") -> str:
    """Return a tree or a parse's ``meaning`` as one axiom of TPTP's FOF, with this ``name``.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> print(to_tptp(read_tree("DRS( NOT( DRS( rain( E1 ) ) ) )")))
        fof(a_text, axiom, ~ (? [E1] : p_rain_1(actual,E1))).
    """
    return f"fof({_symbol('a', name)}, axiom, {printed(formula_of(tree), _tptp)})."


def smtlib_commands(formulas: Iterable[Formula], constants: Iterable[Variable] = ()) -> list[str]:
    """Return the SMT-LIB commands that declare the formulas' symbols and assert each formula.

    ``constants`` are the formulas' free variables, which are declared as constants.
    """
    printer = _SmtLib(constants)
    assertions = [f"(assert {printed(formula, printer.text)})" for formula in formulas]
    return [*printer.declarations(), *assertions]


def _symbol(kind: str, name: str) -> str:
    """Return a name that is valid in both SMT-LIB and TPTP, prefixed with ``kind``.

    Every character but an ASCII letter or digit becomes its hexadecimal code.
    """
    return f"{kind}_" + re.sub(r"[^A-Za-z0-9]", lambda match: f"_{ord(match[0]):x}_", name)


class _SmtLib:
    """Writes formulas in SMT-LIB over a single sort ``U``, and collects the symbols to declare.

    A number in a tree is written as ``(number 25.0)``. All of a tree's numbers and names are
    asserted to be distinct.
    """

    def __init__(self, variables: Iterable[Variable]) -> None:
        self._functions: dict[str, str] = {}  # each function's argument and result sorts
        self._constants = {str(variable).lower(): False for variable in variables}

    def declarations(self) -> list[str]:
        constants = [name for name in self._constants if name[0] != "("]
        distinct = [name for name, is_distinct in self._constants.items() if is_distinct]
        return [
            "(declare-sort U 0)",
            "(declare-fun number (Real) U)",
            *(f"(declare-const {name} U)" for name in (ACTUAL, *constants)),
            *(f"(declare-fun {name} {sorts})" for name, sorts in self._functions.items()),
            *([f"(assert (distinct {' '.join(distinct)}))"] if len(distinct) > 1 else []),
        ]

    def text(self, formula: Formula, text: Callable[[Formula], str]) -> str:
        match formula:
            case Holds(name, world, arguments):
                return self._applied(
                    f"{_symbol('p', name)}_{len(arguments)}", (world, *arguments), "Bool"
                )
            case Equal(left, right):
                return f"(= {self._term(left)} {self._term(right)})"
            case Compare(sign, first, second):
                return f"({sign} {self._term(first)} {self._term(second)})"
            case Not(inner):
                return f"(not {text(inner)})"
            case And(parts) | Or(parts):
                connective = "and" if isinstance(formula, And) else "or"
                return f"({connective} {' '.join(map(text, parts))})" if parts else "true"
            case Exists(variables, inner):
                return self._bound("exists", variables, text(inner))
            case Rule(variables, antecedent, consequent):
                body = f"(=> {text(antecedent)} {text(consequent)})"
                return self._bound("forall", variables, body)

    def _applied(self, name: str, arguments: tuple[World, ...], sort: str) -> str:
        terms = " ".join(map(self._term, arguments))
        self._functions[name] = f"({' '.join('U' * len(arguments))}) {sort}"
        return f"({name} {terms})"

    def _bound(self, quantifier: str, variables: tuple[Variable, ...], body: str) -> str:
        sorts = " ".join(f"({self._term(variable)} U)" for variable in variables)
        return f"({quantifier} ({sorts}) {body})" if variables else body

    def _term(self, term: World | Measure | Fraction) -> str:
        match term:
            case Measure(name, arguments):
                return self._applied(f"{_symbol('f', name)}_{len(arguments)}", arguments, "Real")
            case Fraction():
                size = f"{abs(term.numerator)}.0"
                size = size if term.denominator == 1 else f"(/ {size} {term.denominator}.0)"
                return size if term >= 0 else f"(- {size})"
            case Individual(name):
                self._constants[text := _symbol("i", name)] = False
                return text
            case Constant(value):
                is_number = _NUMBER.fullmatch(value)
                text = (
                    f"(number {self._term(Fraction(value))})" if is_number else _symbol("c", value)
                )
                self._constants[text] = _is_distinct(term)
                return text
        return str(term or ACTUAL).lower()


def _tptp(formula: Formula, text: Callable[[Formula], str]) -> str:
    """Return a formula in TPTP's FOF syntax. ``text`` returns the string of any subformula.

    FOF has no arithmetic, so a comparison is a predicate such as ``less``.
    """
    match formula:
        case Holds(name, world, arguments):
            terms = ",".join(map(_tptp_term, (world, *arguments)))
            return f"{_symbol('p', name)}_{len(arguments)}({terms})"
        case Equal(left, right) | Compare("=", left, right):
            return f"({_tptp_term(left)} = {_tptp_term(right)})"
        case Compare(sign, left, right):
            return f"{COMPARISONS[sign]}({_tptp_term(left)},{_tptp_term(right)})"
        case Not(inner):
            return f"~ {text(inner)}"
        case And(parts) | Or(parts):
            joined = (" & " if isinstance(formula, And) else " | ").join(map(text, parts))
            return f"({joined})" if parts else "$true"
        case Exists(variables, inner):
            return f"(? [{','.join(map(str, variables))}] : {text(inner)})"
        case Rule(variables, antecedent, consequent):
            body = f"({text(antecedent)} => {text(consequent)})"
            return f"(! [{','.join(map(str, variables))}] : {body})" if variables else body
    raise TypeError(formula)


def _tptp_term(term: World | Measure | Fraction) -> str:
    """Return a term in TPTP's syntax.

    A number, or a name in a tree, is quoted as a "distinct object", which equals no other such
    object.
    """
    match term:
        case Measure(name, arguments):
            return f"{_symbol('f', name)}_{len(arguments)}({','.join(map(_tptp_term, arguments))})"
        case Fraction():
            return f'"{term}"'
        case Individual(name):
            return _symbol("i", name)
        case Constant(value) if _NUMBER.fullmatch(value):
            return f'"{Fraction(value)}"'
        case Constant(value):
            return f'"{_symbol("c", value)}"' if _is_distinct(term) else _symbol("c", value)
    return str(term or ACTUAL)


def _is_distinct(constant: Constant) -> bool:
    """Return whether a constant may be assumed to differ from all other names and numbers.

    That holds for a name or a number. It does not hold for a constant like ``speaker``, who may be
    anyone, or for a placeholder like ``CARD_NUMBER``, which may be any number.
    """
    return constant.value not in _NOT_NAMES and not constant.value.startswith(NUMBER_PLACEHOLDERS)
