"""The reader ``gmb``."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Optional, Union

from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader

from drts_allennlp.corpora import Document, Record
from drts_allennlp.dataset_readers.drts_trees import DrtsTreesReader

logger = logging.getLogger(__name__)

_UNITS = ("document", "sentence", "linked_sentence")


@DatasetReader.register("gmb")
class GmbReader(DrtsTreesReader):
    """Reads a release of the GMB or the PMB, as a folder or a zip file.

    It also reads every format that ``drts_trees`` reads.

    Args:
        parts: ``train`` (parts 20-99), ``dev`` (10-19), ``test`` (00-09), ``all``, or a list of
            parts, as in ``[7, "20-29"]``. A selection on the path, as in ``gmb.zip[test]``,
            overrides this option.
        unit: What one instance holds: a ``document``; a ``sentence``, with its part of the
            document's tree; or a ``linked_sentence``, which also restates and links the referents
            of earlier sentences.
        strict: Whether a bad document stops the run. Otherwise it is logged, skipped and counted.
        cache_directory: A folder in which to cache the converted documents. They are stored as
            pickles, so use only a folder that you trust.
    """

    def __init__(
        self,
        parts: Union[str, list[Any]] = "all",  # noqa: UP007
        unit: str = "document",
        strict: bool = False,
        cache_directory: Optional[str] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(strict=strict, **kwargs)
        if unit not in _UNITS:
            raise ConfigurationError(f"`unit` is one of {', '.join(_UNITS)}; not {unit!r}")
        self._parts = parts if isinstance(parts, str) else ",".join(map(str, parts))
        self._unit = unit
        self._cache = Path(cache_directory) if cache_directory else None

    def _records(self, path: str, **options: Any) -> Iterator[Record]:
        return super()._records(path, parts=self._parts, cache=self._cache, **options)

    def _units(self, document: Document) -> Iterable[Document]:
        if self._unit == "document":
            yield document
            return
        cut = document.by_sentence if self._unit == "sentence" else document.linked_sentences
        for number, sentence in enumerate(cut(), 1):
            if sentence.tree or not document.tree:
                yield sentence
            else:
                logger.warning("Skipped sentence %d of %s: no condition", number, document.origin)
