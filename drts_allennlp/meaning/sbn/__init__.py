"""The Simplified Box Notation (SBN; Bos 2023), in which the Parallel Meaning Bank is written."""

from drts_allennlp.meaning.sbn.joining import join_sbn
from drts_allennlp.meaning.sbn.reading import SbnError, looks_like_sbn, read_sbn
from drts_allennlp.meaning.sbn.sequence import (
    BoxIndex,
    Concept,
    ConceptIndex,
    Connector,
    Role,
    Sbn,
)
from drts_allennlp.meaning.sbn.tree_view import to_tree
from drts_allennlp.meaning.sbn.triples import to_triples

__all__ = [
    "BoxIndex",
    "Concept",
    "ConceptIndex",
    "Connector",
    "Role",
    "Sbn",
    "SbnError",
    "join_sbn",
    "looks_like_sbn",
    "read_sbn",
    "to_tree",
    "to_triples",
]
