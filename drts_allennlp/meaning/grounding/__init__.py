"""Aligns a tree with the sentences and tokens of its text.

The rest of `meaning` implements the theory and never looks at the text. These modules are
heuristics for the GMB. They find the sentence and the token that each condition comes from, and
derive a separate tree for each sentence.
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
