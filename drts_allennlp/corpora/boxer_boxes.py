"""Converts a box in Boxer's XML to a tree."""

import re
from collections import Counter
from collections.abc import Callable
from xml.etree.ElementTree import Element

from drts_allennlp.errors import DrtsError
from drts_allennlp.limits import Limits
from drts_allennlp.meaning import Atom, Box, Constant, Drs, Scope, Sdrs, Term, Variable, to_symbol
from drts_allennlp.meaning.dialects import GMB_DATE, GMB_EQUAL, GMB_NUMBER
from drts_allennlp.meaning.tree import PROPOSITION, REFERENT_SORTS, SEGMENT

# The sentence that a condition comes from, if that is known, and its tokens there.
Anchor = tuple[int | None, tuple[int, ...]]

_OPERATORS = {
    "not": "NOT",
    "pos": "POS",
    "nec": "NEC",
    "imp": "IMP",
    "or": "OR",
    "whq": "DUP",
    "duplex": "DUP",
}
_NUMBERS = {"card": (GMB_NUMBER, "CARD_NUMBER"), "timex": (GMB_DATE, "TIME_NUMBER")}
_NOT_BOXES = ("indexlist", "tokens", "taggedtokens")
_VARIABLE = re.compile(r"([a-z])[0-9]+")


def convert_box(root: Element, anchor: Callable[[Element], Anchor], limits: Limits) -> Box:
    """Convert a ``<drs>`` or ``<sdrs>`` element to a tree, or raise a `DrtsError`.

    ``anchor`` maps a condition's XML element to the sentence and tokens that the condition comes
    from.
    """
    return _Converter(root, anchor, limits).box(root, 1)


class _Converter:
    def __init__(self, root: Element, anchor: Callable[[Element], Anchor], limits: Limits) -> None:
        self._anchor = anchor
        self._limits = limits
        self._names: dict[tuple[str, str], Variable] = {}
        self._counts: Counter[str] = Counter()
        self._propositions = {prop.get("argument") for prop in root.iter("prop")}

    def box(self, element: Element, depth: int) -> Box:
        self._limits.check("depth", depth + 1)
        if element.tag == "sdrs":
            return self._sdrs(element, depth)
        if element.tag != "drs":
            raise DrtsError(f"found <{element.tag}> where a <drs> or <sdrs> belongs")
        atoms, scopes = [], []
        conditions = [*element.iterfind("con/*"), *element.iterfind("conds/cond/*")]
        for condition in conditions:
            if condition.tag == "prop":
                label = self._variable(PROPOSITION, _attribute(condition, "argument"))
                scopes.append(Scope(label, self._boxes(condition, depth)))
            elif condition.tag in _OPERATORS:
                scopes.append(Scope(_OPERATORS[condition.tag], self._boxes(condition, depth)))
            elif condition.tag not in _NOT_BOXES:
                atoms.append(Atom(*self._condition(condition), *self._anchor(condition)))
        return Drs(tuple(atoms), tuple(scopes))

    def _sdrs(self, element: Element, depth: int) -> Box:
        scopes = []
        for child in element.iterfind("constituents/*"):
            for segment in child.iterfind("constituent") if child.tag == "sub" else [child]:
                label = self._variable(SEGMENT, _attribute(segment, "label"))
                scopes.append(Scope(label, self._boxes(segment, depth)))
        relations = []
        for drel in element.iterfind("relations/drel"):
            pair = (self._variable(SEGMENT, _attribute(drel, key)) for key in ("arg1", "arg2"))
            name = to_symbol(_attribute(drel, "sym").upper())
            relations.append(Atom(name, tuple(pair), *self._anchor(drel)))
        return Sdrs(tuple(relations), tuple(scopes))

    def _boxes(self, scope: Element, depth: int) -> tuple[Box, ...]:
        return tuple(self.box(child, depth + 2) for child in scope if child.tag not in _NOT_BOXES)

    def _condition(self, element: Element) -> tuple[str, tuple[Term, ...]]:
        def terms(*keys: str) -> tuple[Term, ...]:
            return tuple(self._term(_attribute(element, key)) for key in keys)

        if element.tag in ("pred", "named"):
            return to_symbol(_attribute(element, "symbol")), terms("arg")
        if element.tag in ("rel", "comp"):
            symbol = _attribute(element, "symbol")
            return to_symbol(symbol[:1].upper() + symbol[1:]), terms("arg1", "arg2")
        if element.tag == "eq":
            return GMB_EQUAL, terms("arg1", "arg2")
        if element.tag in _NUMBERS:
            relation, placeholder = _NUMBERS[element.tag]
            return relation, (*terms("arg"), Constant(placeholder))
        raise DrtsError(f"<{element.tag}> is not a condition that a tree can hold")

    def _term(self, name: str) -> Term:
        if name in self._propositions:
            return self._variable(PROPOSITION, name)
        match = _VARIABLE.fullmatch(name)
        if match and match[1].upper() in (*REFERENT_SORTS, PROPOSITION):
            return self._variable(match[1].upper(), name)
        return Constant(to_symbol(name))

    def _variable(self, sort: str, name: str) -> Variable:
        if (sort, name) not in self._names:
            self._counts[sort] += 1
            self._names[sort, name] = Variable(sort, self._counts[sort])
        return self._names[sort, name]


def _attribute(element: Element, name: str) -> str:
    if name not in element.attrib:
        raise DrtsError(f"<{element.tag}> lacks its attribute `{name}`")
    return element.attrib[name]
