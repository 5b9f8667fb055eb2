"""The base of the readers whose indexers may fetch a pretrained encoder's tokenizer."""

from typing import Any

from allennlp.common import Params
from allennlp.data import DatasetReader

from drts_allennlp.hub import pinning


class PinnedReader(DatasetReader):
    """A reader that fetches any encoder's tokenizer at its pinned revision."""

    @classmethod
    def from_params(cls, params: Params, *arguments: Any, **extras: Any) -> "PinnedReader":
        """Build a reader as AllenNLP does, with the pinned revision of any encoder's tokenizer."""
        with pinning(params, ("tokenizer_kwargs",)):
            return super().from_params(params, *arguments, **extras)
