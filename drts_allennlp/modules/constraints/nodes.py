"""Gives each content word a node of the right kind."""

from typing import NamedTuple, Protocol

from drts_allennlp.syntax.outline import Outline
from drts_allennlp.syntax.words import NOMINAL, WordKind

# Tags are wrong now and then, so a word keeps a concept of another kind if it is this likely.
_SURE = 0.97


class WordConcept(NamedTuple):
    """The part of speech (verb, adjective or neither) and probability of a word's concept."""

    is_verb: bool = False
    is_adjective: bool = False
    likelihood: float = 0.0


class NodeDraft(Protocol):
    """An editable view of the nodes that a decoder has predicted for one sentence.

    Each output notation implements this interface, through which `constrain_nodes` edits the nodes.
    """

    def concept(self, token: int, kind: WordKind) -> WordConcept | None:
        """Return the concept chosen for a content word, or `None` if the word has no node."""

    def remove(self, token: int) -> None:
        """Remove the concept of a word."""

    def add(self, token: int, kind: WordKind) -> None:
        """Give a word its likeliest concept of this kind."""

    def repeat(self, verb: int, token: int) -> None:
        """Copy the concept of ``verb`` to the ``token`` that stands for it in a gapped clause.

        In "Ann ordered tea and Bob coffee", the second clause gets the concept of "ordered".
        """


def constrain_nodes(draft: NodeDraft, outline: Outline) -> None:
    """Give each content word a concept, which is verbal for a verb and non-verbal for a noun."""
    for token, kind in outline.words.items():
        if token in outline.tree.gaps:
            draft.repeat(outline.tree.gaps[token], token)
            continue
        concept = draft.concept(token, kind)
        if concept and _is_of_another_kind(concept, outline, token):
            draft.remove(token)
            concept = None
        if not concept:
            draft.add(token, kind)


def _is_of_another_kind(concept: WordConcept, outline: Outline, token: int) -> bool:
    is_sure = concept.likelihood > _SURE
    if outline.words[token] is WordKind.EVENT:
        is_participle = concept.is_adjective and outline.may_be_adjective(token)
        return not (concept.is_verb or is_participle or (is_sure and not outline.predicates[token]))
    if outline.words[token] in NOMINAL and concept.is_verb:
        return outline.tree.leaders[token] in outline.tree.arguments or not (
            is_sure or outline.may_be_verb(token)
        )
    return False
