"""Joins the trees of a document's parts into one tree, and links their referents."""

from drts_allennlp.modules.joining.coreference import Coreference
from drts_allennlp.modules.joining.discourse import DiscourseRelations
from drts_allennlp.modules.joining.joiner import Joiner, Linker, NameLinker
from drts_allennlp.modules.joining.learnt_links import LearntLinker
from drts_allennlp.modules.joining.ranker import Ranker

__all__ = [
    "Coreference",
    "DiscourseRelations",
    "Joiner",
    "LearntLinker",
    "Linker",
    "NameLinker",
    "Ranker",
]
