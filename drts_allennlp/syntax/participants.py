"""The noun phrases that each verb of a sentence has as its arguments."""

from collections import defaultdict
from itertools import product
from typing import TYPE_CHECKING

from drts_allennlp.corpora.syntax import DOER, UNDERGOER, Arc
from drts_allennlp.corpora.treebank_clauses import NOMINAL_TAGS
from drts_allennlp.english.implications import IMPLICATIONS, ING
from drts_allennlp.english.pronouns import RELATIVES
from drts_allennlp.english.verbs import BEFORE_AN_INFINITIVE
from drts_allennlp.text.senses import lemmas_by_pos

if TYPE_CHECKING:
    from drts_allennlp.syntax.dependencies import Dependencies

CORE = ("nsubj", "obj", "iobj")
UNDERSTOOD = "SUBJECT"  # the label of an understood subject whose number in PropBank is not known
_CLOSED_CLAUSES = ("ccomp", "advcl", "parataxis")


def participants_of(tree: "Dependencies") -> dict[int, list[Arc]]:
    """Map each verb that introduces an event to the PropBank arcs to its noun-phrase arguments.

    The arcs are the syntax network's, without those that conflict with the dependency tree.
    Missing, shared and understood subjects and objects are added.
    """
    arcs = defaultdict(list)
    for arc in tree.syntax.arguments:
        if _is_noun_for(tree, arc.predicate, noun := arc.argument):
            is_part = tree.relations[noun] in ("flat", "compound")  # of a name
            noun = tree.owners[noun] if is_part else tree.antecedent(noun)
            arcs[arc.predicate].append(arc._replace(argument=noun))
    participants = {
        verb: _completed(tree, verb, arcs[verb])
        for verb in tree.clauses
        if tree.tags[verb] == "VERB" and not _is_auxiliary(tree, verb)
    }
    for verb, verb_arcs in participants.items():
        first = tree.heads[verb]
        if tree.relations[verb] == "conj" and first is not None and first in participants:
            verb_arcs += _shared(tree, verb, verb_arcs, participants[first])
    for verb in filter(participants.__contains__, tree.order):
        participants[verb] += _controlled(tree, verb, participants)
    return participants


def _controlled(tree: "Dependencies", verb: int, participants: dict[int, list[Arc]]) -> list[Arc]:
    """Return an arc to the understood subject of a verb, if the network found no subject.

    In "asked Tom to leave" and "kept Tom from leaving", the controller is the object of the higher
    verb. In "tried to leave" it is the subject of the higher verb, and in "the man standing there"
    it is the modified noun.
    """
    above, relation, (first, last) = tree.heads[verb], tree.relations[verb], tree.extents[verb]
    has_subject = any(
        not first <= a.argument <= last or a.label == DOER for a in participants[verb]
    )
    if above is None or has_subject or tree.dependents(verb, "nsubj", "csubj", "expl"):
        return []
    if relation == "acl":
        nouns = [above] * (not tree.dependents(verb, "mark") and tree.tags[above] in NOMINAL_TAGS)
    elif relation == "xcomp":
        objects = tree.dependents(above, "obj", "iobj")
        understood = (
            a.argument for a in participants.get(above, ()) if a.label in (DOER, UNDERSTOOD)
        )
        nouns = [*objects, *map(tree.antecedent, tree.dependents(above, "nsubj")), *understood]
    else:
        nouns = tree.dependents(above, "obj") if _is_a_governed_gerund(tree, verb, above) else []
    is_new_argument = nouns and all(arc.argument != nouns[0] for arc in participants[verb])
    return (
        [Arc(verb, nouns[0], UNDERSTOOD)]
        if is_new_argument and tree.tags[nouns[0]] in NOMINAL_TAGS
        else []
    )


def _is_a_governed_gerund(tree: "Dependencies", verb: int, above: int) -> bool:
    lemmas = lemmas_by_pos(tree.words[above]).get("v", ())
    pairs = product(lemmas, tree.marks(verb, "mark"))
    return any((f"{lemma}+{mark}", ING) in IMPLICATIONS for lemma, mark in pairs)


def _is_noun_for(tree: "Dependencies", verb: int, noun: int) -> bool:
    """Whether ``noun`` heads a noun phrase that the tree allows as an argument of ``verb``.

    A complement or adverbial clause with its own subject takes no argument from outside: in "Ann
    said that Tom left", "Ann" is not an argument of "left". The noun that a relative clause
    modifies is always allowed, even if it follows "be".
    """
    if noun == tree.noun_of_clause(verb):
        return tree.tags[noun] in NOMINAL_TAGS or tree.is_nominal(noun)
    first, last = tree.extents[verb]
    is_closed = tree.relations[verb] in _CLOSED_CLAUSES and tree.dependents(verb, "nsubj")
    is_reachable = first <= noun <= last or not is_closed or tree.words[noun] in RELATIVES
    return is_reachable and tree.is_nominal(noun)


def _shared(
    tree: "Dependencies", verb: int, verb_arcs: list[Arc], first_verb_arcs: list[Arc]
) -> list[Arc]:
    """Return the arcs that a coordinated verb without dependents inherits from the first verb.

    It inherits the subject and any argument after both verbs: in "Ann bought and sold cars", "sold"
    gets "Ann" and "cars".
    """
    if any(tree.relations[child] not in ("cc", "punct") for child in tree.children[verb]):
        return []
    return [
        arc._replace(predicate=verb)
        for arc in first_verb_arcs
        if arc.argument > verb or tree.relations[arc.argument] == "nsubj"
        if all(arc.label != other.label and arc.argument != other.argument for other in verb_arcs)
    ]


def _completed(tree: "Dependencies", verb: int, arcs: list[Arc]) -> list[Arc]:
    """Return a verb's PropBank arcs, plus arcs to any subject or object that the network missed.

    An active subject gets ``ARG0``, and a passive subject or an object gets ``ARG1``. No arc is
    added if the verb already has an argument with that label.
    """
    by_argument = {arc.argument: arc for arc in arcs}
    labels = {arc.label for arc in tree.syntax.arguments if arc.predicate == verb}
    for child in tree.dependents(verb, *CORE):
        if not tree.is_nominal(child) or tree.is_outer(child):
            continue
        label = DOER if tree.syntax.relations[child] == "nsubj" else UNDERGOER
        noun = tree.antecedent(child)
        if label not in labels and all(tree.leaders[other] != noun for other in by_argument):
            by_argument[noun] = Arc(verb, noun, label)
            labels.add(label)
    return [arc for arc in by_argument.values() if arc.argument != verb]


def _is_auxiliary(tree: "Dependencies", verb: int) -> bool:
    pair = tree.words[verb : verb + 2]
    if pair in (["let", "'s"], ["let", "us"]) or pair[0] == "lets":
        return bool(tree.dependents(verb, "xcomp", "ccomp")) and not tree.dependents(
            verb, "nsubj", "csubj", "expl"
        )
    is_followed = tree.words[verb + 1 : verb + 2] in (["to"], ["na"], ["ta"])
    return (
        is_followed
        and tree.words[verb] in BEFORE_AN_INFINITIVE
        and bool(tree.dependents(verb, "xcomp"))
    )
