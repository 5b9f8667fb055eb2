"""The Python front door."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from allennlp.common.util import lazy_groups_of

from drts_allennlp.corpora import Document, Record, Sentences
from drts_allennlp.limits import Limits
from drts_allennlp.meaning import Box, Clause, TreeError, to_clauses
from drts_allennlp.predictors import DrtsPredictor
from drts_allennlp.pretrained import DEFAULT_MODEL, model_path
from drts_allennlp.pretrained.archives import open_archive


@dataclass(frozen=True, slots=True)
class Parse:
    tree: Box
    sentences: Sentences
    lemmas: Sentences

    @property
    def clauses(self) -> tuple[Clause, ...]:
        return to_clauses(self.tree)


class Parser:
    """Parses raw text, or a `Document` that has its tokens. Bad input raises a `DrtsError`."""

    def __init__(self, predictor: DrtsPredictor) -> None:
        self.predictor = predictor

    @classmethod
    def load(
        cls,
        model: str | Path = DEFAULT_MODEL,
        *,
        overrides: Mapping[str, Any] | None = None,
        limits: Limits | None = None,
    ) -> "Parser":
        """``model`` is a shipped model's name, an archive, or a run's folder.

        ``overrides`` change its config, as in ``{"model.search": {"type": "beam"}}``.
        """
        archive = open_archive(model_path(model), overrides)
        reader = archive.validation_dataset_reader
        reader.limits = limits or reader.limits
        return cls(DrtsPredictor(archive.model, reader))

    def __call__(self, text: str | Document) -> Parse:
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str | Document], batch_size: int = 32) -> Iterator[Parse]:
        """A parse for each text, in order. It reads no further ahead than one batch."""
        for batch in lazy_groups_of([texts] if isinstance(texts, str) else texts, batch_size):
            documents = [Document(text=item) if isinstance(item, str) else item for item in batch]
            for found in self.predictor.predict_documents(documents):
                if isinstance(found.tree, TreeError):
                    raise found.tree
                yield Parse(found.tree, found.document.sentences, found.document.lemmas or ())

    def lines(self, records: Iterable[Record], batch_size: int = 32) -> Iterator[dict[str, Any]]:
        """The output line of each record, as ``drts parse`` writes it. A bad one does not raise."""
        for batch in lazy_groups_of(records, batch_size):
            yield from self.predictor.predict_records(batch)
