"""The reader ``drts_trees``."""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, Optional

from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Instance, TokenIndexer
from allennlp.data.token_indexers import SingleIdTokenIndexer

from drts_allennlp.corpora import GOLD_FIRST, Document, Record, located, read_records
from drts_allennlp.corpora.sentence_files import read_sentence_file
from drts_allennlp.dataset_readers.data_paths import fingerprint, paths_and_barred
from drts_allennlp.dataset_readers.document_field import DocumentField
from drts_allennlp.dataset_readers.pinned import PinnedReader
from drts_allennlp.dataset_readers.slot_field import SlotField
from drts_allennlp.errors import DrtsError, Location
from drts_allennlp.limits import Limits
from drts_allennlp.meaning import align_by_lemma
from drts_allennlp.meaning.grounding import anchor
from drts_allennlp.meaning.grounding.corrections import correct_negation
from drts_allennlp.text import split

logger = logging.getLogger(__name__)

_WHOLE = (0, 1)
_FIELDS = {"stages": DocumentField, "slots": SlotField}


@DatasetReader.register("drts_trees")
class DrtsTreesReader(PinnedReader):
    """Reads the sentence files and document files of Liu, Cohen and Lapata, and JSON Lines.

    A data path is a path, a list of paths, or ``{paths: ..., without: ...}``, which leaves out
    every document that shares a sentence with the corpora under ``without``.

    Args:
        token_indexers: By default, ids of the tokens in ``tokens`` and of their lemmas in
            ``lemmas``.
        strict: Whether a bad item stops the run. Otherwise the item is logged, skipped and counted.
        limits: Any of the fields of `Limits`.
        order: The order of a box's conditions in the training target: as in the ``corpus``, or as
            in the ``text``.
        dialect: A name that every token gets as its ``tag_``, for a model that learns several
            dialects.
        sharded: Whether each distributed worker reads only its share of the data. AllenNLP ends
            validation when the first worker finishes, so a validation reader should give all the
            data to every worker.
        target: The form of the training target: ``stages``, or ``slots`` for the slot decoder.
        corrected: Whether `correct_negation` fixes the trees in which the GMB gets a negation
            wrong. Use this only for training data, never for data that is scored.
    """

    def __init__(
        self,
        token_indexers: Optional[dict[str, TokenIndexer]] = None,
        strict: bool = True,
        limits: Optional[dict[str, int]] = None,
        order: str = "corpus",
        dialect: Optional[str] = None,
        sharded: bool = True,
        target: str = "stages",
        corrected: bool = False,
        **kwargs: Any,
    ) -> None:
        manual = {"manual_distributed_sharding": True, "manual_multiprocess_sharding": True}
        super().__init__(**kwargs | manual)
        self._sharded = sharded
        if order not in ("corpus", "text"):
            raise ConfigurationError(f"`order` is corpus or text, not {order!r}")
        if target not in _FIELDS:
            raise ConfigurationError(f"`target` is stages or slots, not {target!r}")
        self._field_type, self._corrected = _FIELDS[target], corrected
        self._text_order = order == "text"
        self.dialect = dialect
        self._indexers = token_indexers or {
            "tokens": SingleIdTokenIndexer("tokens"),
            "lemmas": SingleIdTokenIndexer("lemmas", feature_name="lemma_"),
        }
        self._strict = strict
        self.limits = Limits.from_names(limits or {})

    def text_to_instance(self, document: Document | str) -> Instance:
        """Return the instance of a document or of raw text, which is split into sentences."""
        if isinstance(document, str):
            self.limits.check("characters", len(document))
            document = Document(text=document)
        return Instance({"document": self._field(split(document, self.limits))})

    def record_to_instances(self, record: Record) -> list[Instance]:
        """Return the training instances of one corpus item, with its gold meaning as the target.

        The reader's option ``corrected`` is not applied, so the gold tree is used as given.
        """
        return list(map(self.text_to_instance, self._units(self._document(record))))

    def _field(self, document: Document) -> DocumentField:
        return self._field_type(document, self._indexers, self._text_order, self.dialect)

    def _read(self, file_path: Any) -> Iterable[Instance]:
        paths, without = paths_and_barred(file_path)
        held_out = self._documents(without, _WHOLE, self._text)
        barred = {fingerprint(tokens) for document in held_out for tokens in document.sentences}
        left_out = uncorrected = 0
        for document in self._documents(paths, self._shard(), self._document):
            if barred and not barred.isdisjoint(map(fingerprint, document.sentences)):
                left_out += 1
                continue
            for unit in self._units(document):
                if example := _corrected(unit) if self._corrected else unit:
                    yield self.text_to_instance(example)
                else:
                    uncorrected += 1
        if uncorrected:
            logger.warning("Left out %d item(s) with a negative word and no negation", uncorrected)
        if barred:
            logger.info("Left out %d item(s) that share a sentence with `without`", left_out)

    def _shard(self) -> tuple[int, int]:
        number, count = _WHOLE
        if self._sharded and (process := self.get_distributed_info()):
            number, count = process.global_rank, process.world_size
        if loader := self.get_worker_info():
            number, count = number + count * loader.id, count * loader.num_workers
        return number, count

    def _records(self, path: str, **options: Any) -> Iterator[Record]:
        return read_records(path, otherwise=read_sentence_file, limits=self.limits, **options)

    def _units(self, document: Document) -> Iterable[Document]:
        return [document]

    def _documents(
        self, paths: list[str], shard: tuple[int, int], read_item: Callable[[Record], Document]
    ) -> Iterator[Document]:
        for path in paths:
            read = skipped = 0
            for record in self._records(path, shard=shard):
                try:
                    document = read_item(record)
                except DrtsError as error:
                    if self._strict:
                        raise
                    logger.warning("Skipped %s", error)
                    skipped += 1
                else:
                    read += 1
                    yield document
            if skipped:
                logger.warning("Read %d item(s) of %s, and skipped %d", read, path, skipped)
            if not read and shard == _WHOLE:
                raise Location(path).error("holds nothing that can be read")

    def _text(self, record: Record) -> Document:
        """Return a record's document, split into sentences, without reading its gold meaning.

        The corpora under ``without`` are read in this way, so that their sentences are kept out of
        training even if their gold meaning is ill-formed.
        """
        return split(record.document(limits=self.limits), self.limits)

    def _document(self, record: Record) -> Document:
        document = split(record.document(GOLD_FIRST, self.limits), self.limits)
        boxes = document.tree.boxes() if document.tree else ()
        last = max((box.sentence or 0 for box in boxes), default=0)
        if last >= len(document.sentences):
            with located(record.tree_location):
                count = len(document.sentences)
                raise DrtsError(f"a box is aligned to sentence {last} (from 0) of only {count}")
        return document


def _corrected(document: Document) -> Document | None:
    if document.tree is None:
        return document
    words = document.words
    tree = align_by_lemma(document.tree, document.lemmas or document.sentences)
    corrected = correct_negation(anchored := anchor(tree, words), words)
    if corrected is None:
        return None
    return document if corrected == anchored else replace(document, tree=corrected)
