"""Documents, and a reader for each file format."""

from drts_allennlp.corpora.document import Document, Sentences
from drts_allennlp.corpora.record import GOLD_FIRST, TREE_FIRST, TREE_ONLY, Record, located
from drts_allennlp.corpora.sources import read_records

__all__ = [
    "GOLD_FIRST",
    "TREE_FIRST",
    "TREE_ONLY",
    "Document",
    "Record",
    "Sentences",
    "located",
    "read_records",
]
