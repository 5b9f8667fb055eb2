"""The reader ``drts_treebank``."""

import logging
from collections.abc import Iterator
from itertools import chain
from typing import Any

from allennlp.data import DatasetReader, Instance, TokenIndexer
from allennlp.data.fields import MetadataField

from drts_allennlp.corpora import Document, located
from drts_allennlp.corpora.treebank import TreebankSentence, read_treebank
from drts_allennlp.dataset_readers.data_paths import fingerprint, paths_and_barred
from drts_allennlp.dataset_readers.document_field import DocumentField
from drts_allennlp.dataset_readers.namespaces import DEPENDENCIES, MODIFIERS, TAGS
from drts_allennlp.dataset_readers.pinned import PinnedReader
from drts_allennlp.errors import Location
from drts_allennlp.limits import DEFAULT_LIMITS
from drts_allennlp.text import split
from drts_allennlp.text.spans import token_offsets
from drts_allennlp.text.syntax import gold_syntax

logger = logging.getLogger(__name__)


class _SyntaxField(MetadataField):
    """A `GoldSyntax`, whose tags, relations and adverbial labels go into the vocabulary."""

    __slots__: list[str] = []

    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        syntax = self.metadata.syntax
        for tag, relation in zip(syntax.tags, syntax.relations, strict=True):
            counter[TAGS][tag] += 1
            counter[DEPENDENCIES][relation] += 1
        for arc in syntax.adverbials or ():
            counter[MODIFIERS][arc.label] += 1


@DatasetReader.register("drts_treebank")
class TreebankReader(PinnedReader):
    """Reads CoNLL-U, retokenizes it as the parsers do, and maps the gold labels to the new tokens.

    A data path is a path, a list of paths, or ``{paths: ..., without: ...}``, which leaves out
    every sentence that occurs in the treebanks under ``without``.

    Args:
        token_indexers: AllenNLP's token indexers.
    """

    def __init__(self, token_indexers: dict[str, TokenIndexer], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.token_indexers = token_indexers

    def text_to_instance(self, document: Document) -> Instance:
        """Return the instance of a document, which is split into sentences if it has none."""
        return Instance({"document": DocumentField(split(document), self.token_indexers)})

    def _read(self, file_path: Any) -> Iterator[Instance]:
        paths, without = paths_and_barred(file_path)
        barred = {_fingerprint(sentence) for path in without for sentence in _sentences(path)}
        left_out = 0
        for sentence in chain.from_iterable(map(_sentences, paths)):
            if _fingerprint(sentence) in barred:
                left_out += 1
            else:
                yield self._labelled(sentence)
        if barred:
            logger.info("Left out %d sentence(s) that are in `without`", left_out)

    def _labelled(self, sentence: TreebankSentence) -> Instance:
        pieces = split(Document(text=sentence.text, origin=sentence.origin)).sentences
        tokens = tuple(chain.from_iterable(pieces))
        with located(sentence.origin):
            DEFAULT_LIMITS.check_sentences([tokens])
        document = Document((tokens,), text=sentence.text, origin=sentence.origin)
        offsets = token_offsets(document)
        assert offsets  # `split` gives pieces of the text.
        instance = self.text_to_instance(document)
        instance.add_field("gold", _SyntaxField(gold_syntax(sentence, offsets[0])))
        return instance


def _sentences(path: str) -> list[TreebankSentence]:
    if not (sentences := list(read_treebank(path))):
        raise Location(path).error("holds no sentence")
    return sentences


def _fingerprint(sentence: TreebankSentence) -> str:
    return fingerprint(word.form for word in sentence.words)
