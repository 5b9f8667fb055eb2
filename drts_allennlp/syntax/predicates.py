"""The form, the voice, the subject and the object of a clause, by the sentence's syntax."""

from functools import lru_cache

from drts_allennlp.corpora.syntax import DOER, UNDERGOER
from drts_allennlp.english import verbs
from drts_allennlp.english.pronouns import RELATIVES
from drts_allennlp.meaning.dialects import PAST, PRESENT
from drts_allennlp.syntax.dependencies import SUBJECTS, Dependencies
from drts_allennlp.text.senses import lemmas_by_pos

BASE, ING, S, ED = "base", "ing", "s", "ed"
ONGOING = "ongoing"  # the past progressive: "was sinking" does not give "sank"
_OF_AN_OBJECT = ("from", "for", "of", "into")  # as in "kept him from leaving"
_OF_A_PLACE = frozenset("in on to into from".split())  # "Sang on the record" has no object.
_CACHED_WORDS = 20_000


def form(tree: Dependencies, token: int) -> str:
    """Return a verb's inflection, `BASE`, `ING`, `S` or `ED`, or ``""`` if the token is no verb.

    `ED` covers every past tense and past participle, including irregular forms.
    """
    return _form(tree.words[token]) if tree.tags[token] == "VERB" else ""


@lru_cache(_CACHED_WORDS)
def _form(word: str) -> str:
    if word in lemmas_by_pos(word).get("v", () if word.endswith(("ed", "ing")) else (word,)):
        return BASE
    return ING if word.endswith("ing") else S if word[-1] == "s" else ED


def leader(tree: Dependencies, head: int) -> int:
    """Return the head of the clause whose auxiliaries a conjunct shares, or else ``head`` itself.

    For "lease" in "will sell or lease", the result is "sell".
    """
    first = tree.heads[head]
    if tree.relations[head] != "conj" or first is None or tree.dependents(head, *SUBJECTS):
        return head
    has_auxiliary = not verbs.FINITE.isdisjoint(tree.marks(head, "aux", "cop"))
    is_alike = form(tree, head) in (form(tree, first), BASE) or tree.is_disjunct(head)
    return first if is_alike and not has_auxiliary and tree.is_clause(first) else head


def auxiliaries(tree: Dependencies, head: int) -> list[str]:
    """Return a clause's auxiliaries and copula in order, including any shared by coordination."""
    heads = dict.fromkeys((leader(tree, head), head))
    return [tree.words[n] for clause in heads for n in _own_auxiliaries(tree, clause)]


def _own_auxiliaries(tree: Dependencies, head: int) -> list[int]:
    """Return a clause's auxiliaries and copula, except those that belong to an outer subject.

    In "The trouble is that it broke", "is" is not an auxiliary of "broke".
    """
    candidates, subjects = tree.dependents(head, "aux", "cop"), tree.dependents(head, *SUBJECTS)
    if len(subjects) > 1 and tree.is_outer(subjects[0]):
        return [auxiliary for auxiliary in candidates if auxiliary > subjects[-1]]
    return candidates


def is_finite(tree: Dependencies, head: int) -> bool:
    """Return whether a clause has a tense or a modal."""
    if aux_words := auxiliaries(tree, head):
        return aux_words[0] not in ("be", "being", "been", "having", "getting", "to") and not (
            aux_words[0] == "have" and "to" in tree.marks(head, "mark")
        )
    has_subject = bool(tree.dependents(leader(tree, head), *SUBJECTS))
    return has_subject and form(tree, head) != ING and "to" not in tree.marks(head, "mark")


def is_past(tree: Dependencies, head: int) -> bool:
    """Return whether a clause is in the simple past, or its first auxiliary is past tense."""
    if aux_words := auxiliaries(tree, head):
        return aux_words[0] in verbs.PAST_AUXILIARIES
    return form(tree, head) == ED and tree.words[head] not in verbs.PRESENT_AUXILIARIES


def is_passive(tree: Dependencies, head: int) -> bool:
    """Return whether a verb is passive, with an auxiliary or as a bare participle."""
    if tree.tags[head] != "VERB":
        return False
    relations = {tree.syntax.relations[child] for child in tree.children[head]}
    if not relations.isdisjoint(("aux:pass", "nsubj:pass", "obl:agent")):
        return True
    if form(tree, head) != ED or not relations.isdisjoint(("nsubj", "obj", "aux")):
        return False
    first = leader(tree, head)
    return is_passive(tree, first) if first != head else tree.relations[head] != "conj"


def subject_and_object(tree: Dependencies, head: int) -> tuple[int | None, int | None]:
    """Return the heads of a clause's subject and object, as they would be in the active voice.

    A relative pronoun is replaced by its noun. A noun after "be" or "become" counts as the object.
    """
    surface = surface_subject(tree, head)
    if tree.tags[head] != "VERB":
        is_noun = tree.tags[head] in ("NOUN", "PROPN", "PRON", "NUM", "SYM")
        return surface, head if is_noun and not tree.dependents(head, "case") else None
    arcs = {arc.argument: arc.label for arc in tree.participants.get(head, ())}
    objects = [
        tree.antecedent(n) for n in tree.dependents(head, "obj") or tree.dependents(head, "iobj")
    ]
    if is_passive(tree, head):
        doers = [n for n in tree.children[head] if tree.syntax.relations[n] == "obl:agent"]
        doers += (n for n, label in arcs.items() if label == DOER and n != surface)
        if surface is not None and recipient(tree, head) != surface:
            objects.insert(0, surface)
        surface = doers[0] if doers else None
    objects += (
        noun
        for noun, label in arcs.items()
        if label == UNDERGOER
        and not (tree.heads[noun] == head and tree.marks(noun, "case") & _OF_A_PLACE)
    )
    objects += filter(tree.is_nominal, tree.dependents(head, "xcomp"))
    return surface, next((n for n in objects if n != surface), None)


def recipient(tree: Dependencies, head: int) -> int | None:
    """Return the indirect object of a verb with two objects, or `None`.

    In a passive clause such as "Ann was given a book", this is the subject, "Ann".
    """
    if not tree.dependents(head, "obj"):
        return None
    indirect = tree.dependents(head, "iobj")
    return (
        indirect[0] if indirect else surface_subject(tree, head) if is_passive(tree, head) else None
    )


def surface_subject(tree: Dependencies, head: int) -> int | None:
    """Return the head of a clause's grammatical subject, or `None`. A passive is not undone.

    The subject may be shared or understood: it is "Ann" for "left" in "Ann ate and left", and for
    "leave" in "Ann tried to leave".
    """
    while True:
        if subjects := tree.dependents(head, "nsubj") or tree.dependents(head, "csubj"):
            is_argument = any(a.argument == subjects[-1] for a in tree.participants.get(head, ()))
            if is_argument or not tree.is_outer(subjects[-1]):
                return tree.antecedent(subjects[-1])
            understood = _understood(tree, head)  # In "her plan is to sell", she is the seller.
            return tree.possessor(subjects[-1]) if understood is None else understood
        above, relation = tree.heads[head], tree.relations[head]
        if above is None:
            return None
        if relation != "conj" and (understood := _understood(tree, head)) is not None:
            return understood
        if relation == "acl":
            return tree.possessor(above) if tree.dependents(head, "mark") else above
        if relation not in ("conj", "xcomp", "advcl") or not tree.is_clause(above):
            return None
        is_of_object = relation == "xcomp" or not tree.marks(head, "mark").isdisjoint(_OF_AN_OBJECT)
        if is_of_object and (objects := tree.dependents(above, "obj", "iobj")):
            return objects[0]
        head = above


def _understood(tree: Dependencies, head: int) -> int | None:
    """Return the implicit subject of a clause, such as "Tom" for "leave" in "asked Tom to leave".

    This is a PropBank argument of the verb that lies outside its clause, or else `None`.
    """
    first, last = tree.extents[head]
    arcs = [arc for arc in tree.participants.get(head, ()) if not first <= arc.argument <= last]
    subject_label = UNDERGOER if is_passive(tree, head) else DOER
    if tree.relations[head] == "acl" and tree.dependents(head, "mark"):  # "a book to read"
        arcs = [arc for arc in arcs if arc.label == subject_label]
    arcs.sort(key=lambda arc: arc.label != subject_label)
    return next((a.argument for a in arcs if tree.words[a.argument] not in RELATIVES), None)


def tense_and_aspect(tree: Dependencies, head: int) -> str:
    """Return a clause's tense: ``past``, ``present`` or `ONGOING` (the past progressive).

    A non-finite clause takes the tense of the nearest finite clause above it.
    """
    while not (tree.is_clause(head) and is_finite(tree, head)):
        if (above := tree.heads[head]) is None:
            break
        head = above
    aux_words = auxiliaries(tree, head) or [tree.words[head]]
    is_perfect = aux_words != [tree.words[head]] and not {"has", "have", "'ve"}.isdisjoint(
        aux_words
    )
    if not (
        is_past(tree, head) or is_perfect or aux_words[0] in (*verbs.PAST_AUXILIARIES, "could")
    ):
        return PRESENT
    return ONGOING if form(tree, head) == ING or "being" in aux_words else PAST
