"""Ties a tree to the words of its text.

The rest of `meaning` is the theory, and knows no words. These modules are heuristics for the GMB:
which sentence and which token a condition comes from, and what each sentence says by itself.
"""

from drts_allennlp.meaning.grounding.alignment import align_by_lemma, align_by_vote
from drts_allennlp.meaning.grounding.anchoring import anchor
from drts_allennlp.meaning.grounding.cutting import cut
from drts_allennlp.meaning.grounding.sentences import linked_sentence_trees, sentence_trees
from drts_allennlp.meaning.grounding.words import Concordance, Words

__all__ = [
    "Concordance",
    "Words",
    "align_by_lemma",
    "align_by_vote",
    "anchor",
    "cut",
    "linked_sentence_trees",
    "sentence_trees",
]
