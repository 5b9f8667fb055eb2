"""Finds the source of a clause: the person who says or believes it."""

from drts_allennlp.english import word_classes
from drts_allennlp.english.function_words import SOURCE
from drts_allennlp.english.hedges import HEARSAY, NO_SOURCES
from drts_allennlp.english.implications import SAYING
from drts_allennlp.english.pronouns import RELATIVES
from drts_allennlp.syntax import predicates
from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.text import wordnet
from drts_allennlp.text.senses import lemmas_by_pos


def is_saying(tree: Dependencies, token: int) -> bool:
    """Return whether a token is a verb of saying or believing."""
    lemmas = lemmas_by_pos(tree.words[token]).get("v", ()) if tree.tags[token] == "VERB" else ()
    return not SAYING.isdisjoint(lemmas)


def may_be_saying(tree: Dependencies, token: int) -> bool:
    """Return whether a token is a verb of thought or speech in a common WordNet sense."""
    lemmas = lemmas_by_pos(tree.words[token]).get("v", ())
    return any(
        wordnet.first_classes(lemma, "v", 2) & word_classes.VERBS_OF_THOUGHT_OR_SPEECH
        for lemma in lemmas
    )


def speaker(tree: Dependencies, verb: int) -> int | None:
    """Return the head of the phrase that names the speaker or believer of ``verb``, if any."""
    subject, direct_object = predicates.subject_and_object(tree, verb)
    if subject is None and (direct_object or 0) > verb and not predicates.is_passive(tree, verb):
        subject = direct_object  # as in '"It rains," said Ann'
    return None if subject is None or tree.is_clause(subject) else subject


def named_source(tree: Dependencies, head: int) -> int | None:
    """Return the head of the phrase after a clause's "according to", if it has one."""
    for child in tree.dependents(head, "obl", "nmod") if SOURCE in tree.words else ():
        if SOURCE in tree.marks(child, "case") and tree.words[child] not in NO_SOURCES:
            return child
    return None


def inserted_saying(tree: Dependencies, head: int) -> int | None:
    """Return the reporting verb of a parenthetical within or after a clause, or `None`.

    For the clause at "leaks" in "The dam leaks, she said", the result is the position of "said".
    """
    verbs = tree.dependents(head, "parataxis")
    if tree.heads[head] is None:
        verbs += (root for root in tree.children[None] if root != head)
    for noun in tree.dependents(head, "nsubj") if "," in tree.words else ():
        verbs += (
            verb for verb in tree.dependents(noun, "acl", "appos") if _is_inserted(tree, verb)
        )
    return next((verb for verb in verbs if _lacks_its_clause(tree, verb)), None)


def _is_inserted(tree: Dependencies, verb: int) -> bool:
    """Whether a verb heads a parenthetical that was misparsed as a relative clause.

    An example is "believe" in "The dam, engineers believe, leaks".
    """
    start, end = tree.clause(verb)
    is_set_off = tree.words[start - 1] == "," and tree.words[end : end + 1] == [","]
    has_subject = bool(tree.dependents(verb, "nsubj"))
    return is_set_off and has_subject and RELATIVES.isdisjoint(tree.words[start:end])


def _lacks_its_clause(tree: Dependencies, verb: int) -> bool:
    if not is_saying(tree, verb) or tree.dependents(verb, "ccomp", "xcomp"):
        return False
    is_telling = "tell" in lemmas_by_pos(tree.words[verb])["v"]
    return is_telling or all(noun == speaker(tree, verb) for noun in tree.dependents(verb, "obj"))


def own_source(tree: Dependencies, head: int) -> tuple[bool, int | None]:
    """Return whether a clause is attributed to a source, and the head of the source or `None`.

    The attribution is an "according to" phrase or a parenthetical such as "she said".
    """
    if (source := named_source(tree, head)) is not None:
        return True, source
    verb = inserted_saying(tree, head)
    return (False, None) if verb is None else (True, speaker(tree, verb))


def is_hearsay(tree: Dependencies, head: int) -> bool:
    """Return whether a clause follows a phrase such as "rumour has it"."""
    verb = tree.heads[head]
    if verb is None or verb > head or tree.words[verb] not in ("has", "have", "had"):
        return False
    return tree.words[verb + 1] == "it" and bool(HEARSAY & tree.marks(verb, "nsubj"))
