"""Finds the negations, modals and universal quantifiers of each clause in a dependency tree."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from drts_allennlp.english import verbs
from drts_allennlp.english.determiners import UNIVERSAL_WORD
from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.syntax.negations import negations

NOT, POS, NEC, ALL = "NOT", "POS", "NEC", "ALL"


class Operator(NamedTuple):
    """A word that opens a scope in a clause.

    Attributes:
        start: The first token in the operator's scope.
        word: The position of the operator's word.
        kind: `NOT`, `POS`, `NEC` or `ALL`.
        phrase: For a universal quantifier, the head of the quantified noun phrase.
    """

    start: int
    word: int
    kind: str
    phrase: int | None = None


def operators_of(tree: Dependencies, modals: Mapping[int, str]) -> dict[int, list[Operator]]:
    """Return a sentence's negations, modals and universal quantifiers, grouped by clause.

    Each key is the head of a clause or phrase, and its operators are listed outermost first.
    ``modals`` marks extra token positions as modals of possibility (`POS`) or necessity (`NEC`).
    """
    by_head: dict[int, list[Operator]] = defaultdict(list)
    for word, head in negations(tree):
        if tree.is_clause(head) or tree.heads[head] is None or not tree.is_definite(head):
            by_head[head].append(Operator(scope_start(tree, word, head), word, NOT))
    for word, form in enumerate(tree.words):
        if tree.tags[word] == "PROPN":  # "Mrs May"
            continue
        if kind := modals.get(word) or (form in verbs.MODAL_WORDS and _modal(tree, word)):
            head = _clause_of(tree, word)
            if all(operator.kind != kind for operator in by_head[head]):
                by_head[head].append(Operator(scope_start(tree, word, head), word, kind))
        elif form[0] in "ea" and (phrase := _universal(tree, word)) is not None:
            head, (first, last) = _clause_of(tree, phrase), tree.extents[phrase]
            is_listed = len(tree.members(tree.leaders[phrase])) > 1
            if head != phrase and tree.is_clause(head) and not is_listed:
                start = last + 1 if first < head else scope_start(tree, head, head)
                by_head[head].append(Operator(start, word, ALL, phrase))
    return {
        head: sorted(ops, key=partial(_nesting_order, tree, head, ops))
        for head, ops in by_head.items()
    }


def scope_start(tree: Dependencies, word: int, head: int) -> int:
    """Return the first token in the scope of the negation or modal at ``word``.

    ``head`` is the head of the clause or phrase that it applies to. The scope includes the
    operator's own phrase, and the verb with its auxiliaries: it starts at "did" in "Ann did not
    go", and at "No" in "No dog barked".
    """
    if not tree.is_clause(head):
        return tree.extents[head][0]
    top = word
    while top != head and tree.heads[top] not in (head, None):
        top = tree.heads[top]  # type: ignore[assignment]
    helpers = tree.dependents(head, "aux", "cop")
    start = min(word if top == head else tree.extents[top][0], head, *helpers[-1:])
    while start - 1 in helpers or (start > 1 and start - 2 in helpers and start == head):
        start -= 1
    return start


def _nesting_order(
    tree: Dependencies, head: int, operators: Sequence[Operator], operator: Operator
) -> float:
    """Return the sort key that orders a clause's operators from outermost to innermost.

    Operators nest in word order, except that "not" takes scope over a preceding "can" or "could".
    """
    if tree.words[operator.word] not in verbs.DENIED_BY_NOT or operator.kind == NOT:
        return operator.word
    later = (o.word + 1 / 2 for o in operators if o.kind == NOT and operator.word < o.word < head)
    return min(later, default=operator.word)


def _modal(tree: Dependencies, word: int) -> str | None:
    form, relation = tree.words[word], tree.relations[word]
    if relation in ("aux", "advmod") and tree.tags[word] in ("AUX", "ADV"):
        return POS if form in verbs.POSSIBILITY else NEC if form in verbs.OBLIGATIONS else None
    is_obliged = tree.is_clause(word) and tree.tags[word] == "VERB"
    return NEC if is_obliged and word not in tree.participants and form in verbs.HAVE_TO else None


def _universal(tree: Dependencies, word: int) -> int | None:
    """Return the head of the phrase that a word such as "every" or "all" quantifies, or `None`."""
    form, head = tree.words[word], tree.heads[word]
    if head is None or not UNIVERSAL_WORD.fullmatch(form) or form == "everyday":
        return None
    if tree.words[word + 1 : word + 3] == ["of", "a"]:  # "all of a sudden"
        return None
    if tree.relations[word] == "det":
        return head if form != "all" or tree.relations[head] != "obl" else None  # "all day"
    is_other = tree.words[word + 1 : word + 2] == ["other"]
    return word if tree.relations[word] in ("nsubj", "obj", "iobj") and not is_other else None


def _clause_of(tree: Dependencies, token: int) -> int:
    while not tree.is_clause(token) and (head := tree.heads[token]) is not None:
        token = head
    return token
