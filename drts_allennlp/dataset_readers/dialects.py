"""The reader ``drts_dialects``."""

from collections.abc import Iterable, Mapping
from typing import Any

from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Instance
from allennlp.data.dataset_readers import InterleavingDatasetReader


@DatasetReader.register("drts_dialects")
class DialectsReader(InterleavingDatasetReader):
    """AllenNLP's ``interleaving`` reader, which also takes the data path of a single corpus.

    Args:
        readers: A reader for each corpus, keyed by the corpus's name in the data path.
        default: The name of the reader to use for a data path that has no corpus names.
    """

    def __init__(self, readers: dict[str, DatasetReader], default: str, **kwargs: Any) -> None:
        manual = {"manual_distributed_sharding": True, "manual_multiprocess_sharding": True}
        super().__init__(readers, **kwargs | manual)
        if default not in readers:
            raise ConfigurationError(f"`default` is one of {', '.join(readers)}; not {default!r}")
        self._default = default

    def _read(self, file_path: Any) -> Iterable[Instance]:
        if isinstance(file_path, Mapping) and "paths" not in file_path:
            return super()._read(file_path)
        return self._readers[self._default].read(file_path)

    def apply_token_indexers(self, instance: Instance) -> None:
        """Do nothing: a document's field has its indexers from the start."""
