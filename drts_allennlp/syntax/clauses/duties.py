"""Reads whether a clause states a duty, a prohibition or a permission."""

from collections.abc import Callable

from drts_allennlp.english import duties, verbs, word_classes
from drts_allennlp.english.duties import FORBIDDEN, OPTIONAL, PERMITTED, REQUIRED
from drts_allennlp.syntax import predicates
from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.text import wordnet
from drts_allennlp.text.senses import lemmas_by_pos

_AGENTS = {word_classes.GROUP, word_classes.PERSON}
_PERSONS = frozenset("i we he she they it this that there".split())


def obligation(tree: Dependencies, head: int, is_negated: Callable[[int], bool]) -> str | None:
    """Return ``required``, ``forbidden``, ``permitted``, ``optional`` or `None` for a clause.

    A modal that may be epistemic, as in "It may rain", gives `None`. ``is_negated`` takes the head
    of a clause and returns whether the DRS negates that clause.
    """
    pair = _of_modal(tree, head)
    return pair[is_negated(head)] if pair else _inherited_obligation(tree, head, is_negated)


def _of_modal(tree: Dependencies, head: int) -> tuple[str, str] | None:
    """Return what a clause's modal requires or permits: (if affirmed, if negated).

    "Must" gives ``required`` and ``forbidden``. The result is `None` if the clause has no modal, or
    if its modal is not deontic, as in "must have left".
    """
    modal, *later_auxiliaries = predicates.auxiliaries(tree, head) or [""]
    if modal not in ("must", "shall", "sha", "may", "need") or "?" in tree.words[head:]:
        return None
    noun = predicates.surface_subject(tree, head)
    subject = "it" if noun is None else tree.words[noun]
    if "have" in later_auxiliaries or predicates.form(tree, head) == predicates.ING:
        return None  # "must have left", "may be waiting"
    if modal == "need":
        return REQUIRED, OPTIONAL
    if modal == "may":
        return (PERMITTED, FORBIDDEN) if _permits(tree, head, noun) else None
    is_a_guess = modal == "must" and tree.tags[head] != "VERB" and subject in _PERSONS
    is_future = (
        modal != "must" and subject in ("i", "we") and not _lemmas(tree, head) & duties.LICENSED
    )
    return None if is_a_guess or is_future else (REQUIRED, FORBIDDEN)


def _permits(tree: Dependencies, head: int, subject: int | None) -> bool:
    """Whether "may" expresses permission rather than possibility.

    It does with a verb that is typical of licences ("may copy"), and with a voluntary action by a
    person or a group ("The tenant may leave").
    """
    lemmas = _lemmas(tree, head)
    if lemmas & duties.LICENSED:
        return True
    if subject is None or not lemmas or lemmas & duties.INVOLUNTARY:
        return False
    word = tree.words[subject]
    nouns = lemmas_by_pos(word).get("n", ()) if tree.tags[subject] == "NOUN" else ()
    is_party = any(wordnet.first_classes(noun, "n", 1) & _AGENTS for noun in nouns)
    return (word in ("you", "nobody") or is_party) and not predicates.is_passive(tree, head)


def _inherited_obligation(
    tree: Dependencies, head: int, is_negated: Callable[[int], bool]
) -> str | None:
    """Return the obligation that a clause inherits from its governing word, if any.

    Examples are the clauses after "have to", "is allowed to" and "may not try to".
    """
    head = predicates.leader(tree, head)
    above = tree.heads[head]
    if above is None or tree.relations[head] not in ("xcomp", "advcl") or "?" in tree.words[head:]:
        return None
    word, marks = tree.words[above], tree.marks(head, "mark")
    is_bare_need = word == "need" and not marks and not tree.dependents(above, "obj")
    if word in verbs.HAVE_TO - {"had"} and (above not in tree.participants or is_bare_need):
        return OPTIONAL if is_negated(head) or is_negated(above) else REQUIRED
    if word in duties.GOVERNING and marks & {"to", "from"} and not predicates.is_past(tree, above):
        return duties.GOVERNING[word][is_negated(above)]
    if tree.relations[head] == "xcomp" and _lemmas(tree, above) & duties.ATTEMPTING:
        return FORBIDDEN if obligation(tree, above, is_negated) == FORBIDDEN else None
    return None


def _lemmas(tree: Dependencies, head: int) -> set[str]:
    word = tree.words[head]
    return set(lemmas_by_pos(word).get("v", (word,)) if tree.tags[head] == "VERB" else ())
