"""Finds conditional and hypothetical clauses by their opening words."""

from collections.abc import Sequence

from drts_allennlp.english import hedges
from drts_allennlp.english.function_words import BEFORE_WHETHER
from drts_allennlp.syntax.dependencies import SUBJECTS, Dependencies
from drts_allennlp.text.senses import lemmas_by_pos

_FIRST_WORDS = {
    *hedges.CONDITIONS,
    *hedges.INVERTED_CONDITIONS,
    *(max(opening, key=len) for opening in hedges.LONG_CONDITIONS),
}


def conditions(tree: Dependencies) -> dict[int, int | None]:
    """Map the head of each conditional clause to the head of its consequent, or to `None`."""
    if _FIRST_WORDS.isdisjoint(tree.words):
        return {}
    heads = (head for head in tree.order if tree.is_clause(head) and _is_condition(tree, head))
    return {head: _consequent(tree, head) for head in heads}


def is_supposed(tree: Dependencies, head: int) -> bool:
    """Return whether a clause opens with "whether", "as if" or a similar conjunction.

    Such a conjunction leaves the truth of its own clause open, without affecting the main clause.
    """
    return "if" in tree.marks(head, "mark") or _starts(tree, head, hedges.SUPPOSING)


def is_conjunction(tree: Dependencies, verb: int) -> bool:
    """Return whether a word parsed as a verb is a conditional conjunction: "provided that"."""
    if tree.words[verb] not in hedges.CONDITIONS or not tree.dependents(verb, "ccomp"):
        return False
    is_bare = not tree.dependents(verb, *SUBJECTS, "aux")
    return is_bare or tree.words[max(0, verb - 1)] in (",", tree.words[verb])


def _means_whether(tree: Dependencies, start: int, head: int) -> bool:
    """Whether a clause's "if" means "whether", because it directly follows a verb such as "ask"."""
    verb = tree.heads[head]
    lemmas = lemmas_by_pos(tree.words[verb]).get("v", ()) if verb == start - 1 else ()
    return tree.words[start] == "if" and not BEFORE_WHETHER.isdisjoint(lemmas)


def _is_condition(tree: Dependencies, head: int) -> bool:
    start, relation = tree.clause(head)[0], tree.relations[head]
    first = tree.words[start] if tree.heads[start] == head and not tree.children[start] else ""
    if first in hedges.INVERTED_CONDITIONS and tree.relations[start] in ("aux", "cop"):
        is_part = relation != "conj" and (relation != "root" or "," in tree.words)
        return is_part and bool(tree.dependents(head, *SUBJECTS)) and "?" not in tree.words
    opening = tree.marks(head, "mark") | {first}
    if relation in ("advcl", "root", "parataxis") and not opening.isdisjoint(hedges.CONDITIONS):
        return not (_starts(tree, head, hedges.SUPPOSING) or _means_whether(tree, start, head))
    is_long = relation != "root" and _starts(tree, head, hedges.LONG_CONDITIONS)
    return is_long or is_conjunction(tree, head)


def _consequent(tree: Dependencies, condition: int) -> int | None:
    """Return the head of the clause that depends on a condition, or `None`.

    The condition may be attached to any word of that clause, such as "long" in "as long as". If the
    condition is a root of the tree, the consequent is the next root.
    """
    head = tree.heads[condition]
    if head is None:
        later = (root for root in tree.children[None] if root > condition)
        return next(later, None)
    while not tree.is_clause(head) and (above := tree.heads[head]) is not None:
        head = above
    return head


def _starts(tree: Dependencies, head: int, openings: Sequence[tuple[str, ...]]) -> bool:
    """Whether one of the word sequences in ``openings`` starts a clause or directly precedes it."""
    words, start = tree.words, tree.clause(head)[0]
    start -= words[start - 1 : start] == ["that"]
    return any(
        tuple(words[first : first + len(opening)]) == opening
        for opening in openings
        for first in range(max(0, start - len(opening) * (len(opening) > 1)), start + 1)
    )
