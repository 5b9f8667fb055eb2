"""Writes chains into SBN as the PMB does: a pronoun has an ``ANA``, and a noun has none."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from drts_allennlp.corpora import Sentences
from drts_allennlp.meaning import Variable
from drts_allennlp.meaning.sbn import Concept, Sbn
from drts_allennlp.meaning.sbn.anaphora import with_anaphora, without_anaphora
from drts_allennlp.meaning.sbn.tree_view import ANAPHORA
from drts_allennlp.text.mentions import Mention
from drts_allennlp.text.referring import DEICTIC, Agreement, pronoun

_GENDERS = {Agreement.MALE: "male.n.02", Agreement.FEMALE: "female.n.02"}
_CONCEPTS = {"entity.n.01", "person.n.01", *_GENDERS.values()}  # those of pronouns


def unlinked(sbn: Sbn, sentences: Sentences) -> Sbn:
    """Return an anchored SBN in which no pronoun of the third person has an antecedent."""
    positions = [
        position
        for position, concept in sbn.concepts().items()
        if any(role.name == ANAPHORA for role in concept.roles) and _is_pronoun(concept, sentences)
    ]
    return without_anaphora(sbn, positions) if positions else sbn


def linked(
    sbn: Sbn,
    referents: Mapping[int, Variable],
    chains: Iterable[Sequence[Mention]],
    links: Mapping[Variable, Variable],
) -> Sbn:
    """Return the SBN with an edge from each pronoun to the latest noun of its chain.

    The concept of a name is only the decoder's guess, so "he" or "she" corrects it.

    Args:
        sbn: An `unlinked` SBN.
        referents: The variable of each of its concepts in the tree view.
        chains: The chains of that tree.
        links: The referents that they make one.
    """
    positions = {
        variable: position for position, variable in sorted(referents.items(), reverse=True)
    }
    nodes, edges = list(sbn.nodes), []
    for chain in chains:
        shared = {links.get(m.referent) for m in chain if m.referent} - {None}
        own = [
            (m, positions[m.referent])
            for m in chain
            if m.referent and (m.referent in links or m.referent in shared)
        ]
        nouns = [position for mention, position in own if not mention.is_pronoun]
        antecedent = next(iter(nouns or [position for _, position in own]), 0)
        genders = {_GENDERS.get(mention.agreement) for mention in chain if mention.is_pronoun} - {
            None
        }
        for mention, position in own:
            if not mention.is_pronoun:
                antecedent, concept = position, nodes[position]
                if genders and isinstance(concept, Concept) and _is_guessed(concept):
                    nodes[position] = replace(concept, synset=str(min(genders, key=str)))
            elif mention.is_third_person_pronoun and position != antecedent:
                edges.append((position, antecedent))
    return with_anaphora(Sbn(tuple(nodes)), edges) if edges else sbn


def _is_guessed(concept: Concept) -> bool:
    return any(role.name == "Name" for role in concept.roles) or concept.synset in _GENDERS.values()


def _is_pronoun(concept: Concept, sentences: Sentences) -> bool:
    tokens = sentences[concept.sentence or 0]
    kinds = filter(None, (pronoun(tokens[token]) for token in concept.tokens))
    return concept.synset in _CONCEPTS and any(not agreement & DEICTIC for _, agreement in kinds)
