"""Parses English into Discourse Representation Tree Structures.

`Parser` and the scores are imported when first used, so that importing this package is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from drts_allennlp.corpora import Document
from drts_allennlp.errors import DrtsError, ItemError
from drts_allennlp.limits import Limits
from drts_allennlp.meaning import TreeError, read_tree, to_clauses, validate, write_tree
from drts_allennlp.meaning.sbn import Sbn, read_sbn

if TYPE_CHECKING:
    from drts_allennlp.entailment import entails
    from drts_allennlp.parser import Parser
    from drts_allennlp.parses import Parse
    from drts_allennlp.scoring import score, smatch

__all__ = [
    "Document",
    "DrtsError",
    "ItemError",
    "Limits",
    "Parse",
    "Parser",
    "Sbn",
    "TreeError",
    "entails",
    "read_sbn",
    "read_tree",
    "score",
    "smatch",
    "to_clauses",
    "validate",
    "write_tree",
]
_LAZY = {"Parse": "parses", "Parser": "parser", "score": "scoring", "smatch": "scoring"}
_LAZY["entails"] = "entailment"


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
