"""A document as a field of an instance."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import Any, TypedDict

from allennlp.data import Field, TextFieldTensors, TokenIndexer, Vocabulary

from drts_allennlp.corpora import Document
from drts_allennlp.dataset_readers.namespaces import decoder_labels, lemma_table, lemmatizer_of
from drts_allennlp.dataset_readers.word_ids import IndexedSentence, WordIds, token_of
from drts_allennlp.grammar import Stages, decompose
from drts_allennlp.meaning import align_by_lemma
from drts_allennlp.meaning.grounding.anchoring import anchor
from drts_allennlp.text import Lemmatizer, table_entries
from drts_allennlp.text.spelling import plain_sentences

_Tensors = tuple[Document, Stages | None, list[IndexedSentence]]


class DocumentBatch(TypedDict):
    """A model's input for one batch: the documents, their training targets and their token ids."""

    documents: list[Document]  # with lemmas, and with every box of a tree aligned
    targets: list[Stages | None]  # each tree as the decoder's training target
    tokens: TextFieldTensors  # a row for each sentence of each document, in turn


class DocumentField(Field):
    """A document with its tokens as tensors, and its tree as the decoder's target.

    Missing lemmas are filled in by `index`, because the lemma table is in the vocabulary.

    Args:
        document: A document that has been split into sentences.
        indexers: AllenNLP's token indexers.
        text_order: Whether each box's conditions are put in the order of their tokens in the
            target.
        dialect: A name that every token gets as its ``tag_``.
    """

    __slots__ = [
        "_dialect",
        "_ids",
        "_indexers",
        "_prepared",
        "_sentences",
        "_target",
        "_text_order",
        "document",
    ]

    def __init__(
        self,
        document: Document,
        indexers: dict[str, TokenIndexer],
        text_order: bool = False,
        dialect: str | None = None,
    ) -> None:
        self.document = document
        self._indexers = indexers
        self._text_order = text_order
        self._dialect = dialect
        self._ids: WordIds | None = None
        self._sentences: list[IndexedSentence] = []
        self._target: Any = None
        self._prepared = Document()  # what `_target` was made from

    def __len__(self) -> int:
        """Return the length for sorting batches: encoder steps, plus decoder steps if known."""
        target = self._target or Stages()
        steps = len(target.skeleton) + sum(1 + len(terms) for terms in target.arguments)
        return self.document.token_count + steps

    def __str__(self) -> str:
        return self.human_readable_repr()

    def human_readable_repr(self) -> str:
        """Return the tokens, with spaces between them."""
        return " ".join(token for sentence in self.document.sentences for token in sentence)

    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        """Count the tokens, the entries of the lemma table, and the decoder's labels."""
        for entry in table_entries(self.document):
            counter[lemma_table(self._dialect)][entry] += 1
        self._prepare(Lemmatizer())
        plain = self._plain()
        for word in zip(chain(*plain.sentences), chain(*plain.lemmas or ()), strict=True):
            token = token_of(*word, self._dialect)
            for indexer in self._indexers.values():
                indexer.count_vocab_items(token, counter)
        for namespace, label in self._decoder_labels() if self._target else ():
            counter[namespace][label] += 1

    def index(self, vocab: Vocabulary) -> None:
        """Give the document its lemmas, and its tokens their ids."""
        self._prepare(lemmatizer_of(vocab, self._dialect))
        self.document = self._prepared
        self._ids = WordIds.of(self._indexers, vocab, self._dialect)
        words = plain_sentences(self.document.sentences)
        self._sentences = list(map(self._ids.index, words, self.document.lemmas or ()))

    def get_padding_lengths(self) -> dict[str, int]:
        """Return no lengths: `batch_tensors` pads the sentences."""
        return {}

    def as_tensor(self, padding_lengths: dict[str, int]) -> _Tensors:
        """Return the document, its target, and the ids of each sentence."""
        return self.document, self._target, self._sentences

    def batch_tensors(self, tensor_list: list[_Tensors]) -> DocumentBatch:
        """Return the results of `as_tensor` as one batch, with a row for each sentence."""
        documents, targets, rows = map(list, zip(*tensor_list, strict=True))
        assert self._ids, "a field is indexed before it is batched"
        tokens = self._ids.tensors([row for of_document in rows for row in of_document])
        return {"documents": documents, "targets": targets, "tokens": tokens}

    def empty_field(self) -> Any:
        """Raise a `NotImplementedError`: a document is never padding."""
        raise NotImplementedError("a document is never padding")

    def _prepare(self, lemmatizer: Lemmatizer) -> None:
        """Lemmatize the document and build its target, unless it was built with these lemmas."""
        document = lemmatizer(self.document)
        if document == self._prepared:
            return
        self._prepared = self._align(document)
        self._target = self._make_target(self._plain()) if document.tree else None

    def _plain(self) -> Document:
        """The lemmatized document with its tokens' spelling normalized, as a model sees them."""
        return replace(self._prepared, sentences=plain_sentences(self._prepared.sentences))

    def _align(self, document: Document) -> Document:
        tree = document.tree and align_by_lemma(document.tree, document.lemmas or ())
        return replace(document, tree=tree)

    def _decoder_labels(self) -> Iterable[tuple[str, str]]:
        return decoder_labels(self._plain(), self._target)

    def _make_target(self, document: Document) -> Any:
        tree = document.tree
        return decompose(anchor(tree, document.words, self._text_order)) if tree else None
