"""Writes coreference chains into SBN as the PMB does: only pronouns get an ``ANA`` edge."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeGuard

from drts_allennlp.coreference.mentions import Mention
from drts_allennlp.coreference.referring import DEICTIC, Agreement, pronoun
from drts_allennlp.corpora import Sentences
from drts_allennlp.english import word_classes
from drts_allennlp.meaning import Variable
from drts_allennlp.meaning.dialects import NAME, PEOPLE
from drts_allennlp.meaning.sbn import Concept, Sbn
from drts_allennlp.meaning.sbn.anaphora import with_anaphora, without_anaphora
from drts_allennlp.meaning.sbn.tree_view import ANAPHORA, tree_and_referents
from drts_allennlp.text import wordnet

_GENDERS = {Agreement.MALE: "male.n.02", Agreement.FEMALE: "female.n.02"}
_THING, _PERSON = "entity.n.01", "person.n.01"
_CONCEPTS = {_THING, *PEOPLE}  # those of pronouns


def unlinked(sbn: Sbn, sentences: Sentences) -> Sbn:
    """Return an SBN without the ``ANA`` (antecedent) edges of its third-person pronouns.

    The SBN's concepts must be aligned to the tokens of ``sentences``.
    """
    positions = [
        position
        for position, concept in sbn.concepts().items()
        if any(role.name == ANAPHORA for role in concept.roles) and _is_pronoun(concept, sentences)
    ]
    return without_anaphora(sbn, positions) if positions else sbn


def linked(
    sbn: Sbn,
    chains: Sequence[Sequence[Mention]],
    links: Mapping[Variable, Variable],
) -> Sbn:
    """Return the SBN with an ``ANA`` edge from each third-person pronoun to its antecedent.

    The antecedent is the latest noun of the pronoun's chain. A name's synset, such as
    ``male.n.02``, is only the decoder's guess, so it is corrected to the chain's gender, or to
    ``entity.n.01`` by an "it". A "they" that refers to things is not a ``person.n.01``.

    Args:
        sbn: An SBN whose pronouns have no antecedent edges, as `unlinked` returns it.
        chains: The coreference chains, found in the DRS tree that the SBN converts to.
        links: Maps each merged referent to the referent that replaces it.
    """
    if all(mention.agreement & DEICTIC for chain in chains for mention in chain):
        return sbn
    _, referents = tree_and_referents(sbn)
    positions = {
        variable: position for position, variable in sorted(referents.items(), reverse=True)
    }
    nodes, edges = list(sbn.nodes), []
    groups = [
        (chain, mentions) for chain in chains for mentions in _by_final_referent(chain, links)
    ]
    for chain, mentions in groups:
        placed = [(m, positions[m.referent]) for m in mentions if m.referent]
        nouns = [position for mention, position in placed if not mention.is_pronoun]
        antecedent = next(iter(nouns or [position for _, position in placed]), 0)
        is_it = any(m.is_pronoun and m.agreement & Agreement.NEUTER for m in chain)
        guessed = {
            position: concept
            for mention, position in placed
            if not mention.is_pronoun and _is_guessed(concept := nodes[position])
        }
        for position, concept in guessed.items():
            synset = _gender(chain, guessed.values()) or concept.synset
            is_thing = is_it and synset in PEOPLE
            nodes[position] = replace(concept, synset=_THING if is_thing else synset)
        for mention, position in placed:
            if not mention.is_pronoun:
                antecedent = position
            elif mention.is_third_person_pronoun and position != antecedent:
                edges.append((position, antecedent))
    for position, antecedent in edges:
        they = nodes[position]
        if isinstance(they, Concept) and they.synset == _PERSON and _is_thing(nodes[antecedent]):
            nodes[position] = replace(they, synset=_THING)
    corrected = sbn if tuple(nodes) == sbn.nodes else Sbn(tuple(nodes))
    return with_anaphora(corrected, edges) if edges else corrected


def _by_final_referent(
    chain: Sequence[Mention], links: Mapping[Variable, Variable]
) -> list[list[Mention]]:
    """Group a chain's mentions by the referent that ``links`` merges them into."""
    groups: dict[Variable, list[Mention]] = {
        links[m.referent]: [] for m in chain if m.referent and m.referent in links
    }
    for mention in chain:
        if mention.referent and (final := links.get(mention.referent, mention.referent)) in groups:
            groups[final].append(mention)
    return list(groups.values())


def _gender(chain: Iterable[Mention], guessed: Iterable[Concept]) -> str | None:
    """Return the synset ``male.n.02`` or ``female.n.02`` for a chain, or `None` if unknown.

    A "he" or "she" in the chain decides. Otherwise the concept with the longest name among
    ``guessed``, the decoder's concepts for the chain's nouns, decides if it is male or female.
    """
    genders = (_GENDERS.get(mention.agreement) for mention in chain if mention.is_pronoun)
    fullest = max(guessed, key=lambda concept: len(_name(concept).split())).synset
    return next(filter(None, genders), fullest if fullest in _GENDERS.values() else None)


def _is_thing(node: object) -> bool:
    """Whether a concept's class in WordNet rules out a person and a group of people."""
    kind = wordnet.class_of(node.synset) if isinstance(node, Concept) else None
    return kind not in (None, word_classes.GENERAL, word_classes.PERSON, word_classes.GROUP)


def _name(concept: Concept) -> str:
    return next((str(role.argument) for role in concept.roles if role.name == NAME), "")


def _is_guessed(node: object) -> TypeGuard[Concept]:
    return isinstance(node, Concept) and (bool(_name(node)) or node.synset in _GENDERS.values())


def _is_pronoun(concept: Concept, sentences: Sentences) -> bool:
    tokens = sentences[concept.sentence or 0]
    kinds = filter(None, (pronoun(tokens[token]) for token in concept.tokens))
    return concept.synset in _CONCEPTS and any(not agreement & DEICTIC for _, agreement in kinds)
