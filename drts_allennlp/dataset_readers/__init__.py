"""Dataset readers and fields that turn documents into AllenNLP instances."""

from drts_allennlp.dataset_readers.dialects import DialectsReader
from drts_allennlp.dataset_readers.document_field import DocumentBatch, DocumentField
from drts_allennlp.dataset_readers.drts_trees import DrtsTreesReader
from drts_allennlp.dataset_readers.gmb import GmbReader
from drts_allennlp.dataset_readers.pmb import PmbReader
from drts_allennlp.dataset_readers.treebank import TreebankReader
from drts_allennlp.dataset_readers.word_features import WordFeatureIndexer

__all__ = [
    "DialectsReader",
    "DocumentBatch",
    "DocumentField",
    "DrtsTreesReader",
    "GmbReader",
    "PmbReader",
    "TreebankReader",
    "WordFeatureIndexer",
]
