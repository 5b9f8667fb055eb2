"""Finds the clauses that are conditions, or are only supposed, by how they start."""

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
    """Return the head of each condition, with that of the clause that depends on it, if any."""
    if _FIRST_WORDS.isdisjoint(tree.words):
        return {}
    heads = (head for head in tree.order if tree.is_clause(head) and _is_condition(tree, head))
    return {head: _consequent(tree, head) for head in heads}


def is_supposed(tree: Dependencies, head: int) -> bool:
    """Return whether a clause has "whether", "as if" or their like, which leave only it open."""
    return "if" in tree.marks(head, "mark") or _starts(tree, head, hedges.SUPPOSING)


def is_conjunction(tree: Dependencies, verb: int) -> bool:
    """Return whether what was taken for a verb opens a condition, as in "provided that"."""
    if tree.words[verb] not in hedges.CONDITIONS or not tree.dependents(verb, "ccomp"):
        return False
    is_bare = not tree.dependents(verb, *SUBJECTS, "aux")
    return is_bare or tree.words[max(0, verb - 1)] in (",", tree.words[verb])


def _means_whether(tree: Dependencies, start: int, head: int) -> bool:
    """Whether an "if" follows right upon a verb such as "ask"."""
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
    """A condition may hang on a word of the clause, as on "long" in "as long as"."""
    head = tree.heads[condition]
    if head is None:
        later = (root for root in tree.children[None] if root > condition)
        return next(later, None)
    while not tree.is_clause(head) and (above := tree.heads[head]) is not None:
        head = above
    return head


def _starts(tree: Dependencies, head: int, openings: Sequence[tuple[str, ...]]) -> bool:
    """Whether one of these runs of words stands at the start of a clause, or right before it."""
    words, start = tree.words, tree.clause(head)[0]
    start -= words[start - 1 : start] == ["that"]
    return any(
        tuple(words[first : first + len(opening)]) == opening
        for opening in openings
        for first in range(max(0, start - len(opening) * (len(opening) > 1)), start + 1)
    )
