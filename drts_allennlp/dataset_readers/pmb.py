"""The reader ``pmb``."""

from collections.abc import Iterator
from typing import Any

from allennlp.data import DatasetReader

from drts_allennlp.corpora import GOLD_FIRST, Document, Record, read_records
from drts_allennlp.corpora.sbn_files import read_sbn_lines
from drts_allennlp.dataset_readers.document_field import DocumentField
from drts_allennlp.dataset_readers.drts_trees import DrtsTreesReader
from drts_allennlp.dataset_readers.sbn_field import SbnField
from drts_allennlp.text import split


@DatasetReader.register("pmb")
class PmbReader(DrtsTreesReader):
    """Reads texts with their SBN, from any SBN file layout or from JSON Lines.

    It takes the same data paths and options as ``drts_trees``.

    Args:
        strict: Whether a bad item stops the run. Otherwise the item is logged, skipped and counted.
            The PMB's own files have a few bad items.
    """

    def __init__(self, strict: bool = False, **kwargs: Any) -> None:
        super().__init__(strict=strict, **kwargs)

    def _records(self, path: str, **options: Any) -> Iterator[Record]:
        return read_records(path, otherwise=read_sbn_lines, limits=self.limits, **options)

    def _field(self, document: Document) -> DocumentField:
        return SbnField(document, self._indexers, dialect=self.dialect)

    def _document(self, record: Record) -> Document:
        document = split(record.document(GOLD_FIRST, self.limits), self.limits)
        if document.tree and not document.sbn:
            raise record.tree_location.error("is a tree, and the reader `pmb` needs SBN")
        return document
