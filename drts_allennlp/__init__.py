"""Parses English into Discourse Representation Tree Structures.

`Parser` and `score` are imported when first used, so that importing this package is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from drts_allennlp.corpora import Document
from drts_allennlp.errors import DrtsError
from drts_allennlp.limits import Limits
from drts_allennlp.meaning import TreeError, read_tree, to_clauses, validate, write_tree

if TYPE_CHECKING:
    from drts_allennlp.parser import Parser
    from drts_allennlp.parses import Parse
    from drts_allennlp.scoring import score

__all__ = [
    "Document",
    "DrtsError",
    "Limits",
    "Parse",
    "Parser",
    "TreeError",
    "read_tree",
    "score",
    "to_clauses",
    "validate",
    "write_tree",
]
_LAZY = {"Parse": "parses", "Parser": "parser", "score": "scoring"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
