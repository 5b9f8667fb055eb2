"""How the trees of a document's parts become one."""

from drts_allennlp.modules.joining.joiner import Joiner, Linker, NameLinker
from drts_allennlp.modules.joining.learnt_links import LearntLinker

__all__ = ["Joiner", "LearntLinker", "Linker", "NameLinker"]
