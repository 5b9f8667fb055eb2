"""Classifies clauses (concepts, roles, operators and so on) for the breakdown in a report."""

import re

from drts_allennlp.meaning import Clause, Constant, Variable
from drts_allennlp.meaning.clauses import (
    BOX,
    NUMBER_PLACEHOLDERS,
    PROPOSITION_RELATION,
    REFERENT_RELATION,
    SEGMENT_RELATION,
)
from drts_allennlp.meaning.tree import OPERATORS
from drts_allennlp.scoring.conventions import is_sense

KINDS = ("concepts", "roles", "operators", "discourse relations", "numbers", "referents")

_PMB_OPERATORS = "NEGATION POSSIBILITY NECESSITY CONDITION CONSEQUENCE ALTERNATION DIS PRP"
OPERATOR_NAMES = (*OPERATORS, PROPOSITION_RELATION, SEGMENT_RELATION, *_PMB_OPERATORS.split())
_NUMBER = re.compile("|".join([*NUMBER_PLACEHOLDERS, "[+-]?[0-9]"]))


def operator_of(clause: Clause) -> str:
    """Return a clause's operator, such as ``NOT``, or ``""`` if it is another kind of clause."""
    return clause.relation if kind_of(clause) == "operators" else ""


def kind_of(clause: Clause) -> str:
    """Return a clause's category for the report: one of `KINDS`, such as ``concepts``."""
    arguments = clause.arguments
    boxes = [isinstance(term, Variable) and term.sort == BOX for term in arguments]
    if clause.relation == REFERENT_RELATION:
        return "referents"
    if any(boxes) and clause.relation in OPERATOR_NAMES:
        return "operators"
    if all(boxes):
        return "discourse relations"
    if any(isinstance(term, Constant) and _NUMBER.match(term.value) for term in arguments):
        return "numbers"
    return "concepts" if len(arguments) == 1 or is_sense(arguments[0]) else "roles"
