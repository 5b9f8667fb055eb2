"""The base of the readers whose indexers may fetch a pretrained encoder's tokenizer."""

from typing import Any

from allennlp.common import Params
from allennlp.data import DatasetReader

from drts_allennlp.hub import pinning


class PinnedReader(DatasetReader):
    """A reader that loads any Hugging Face tokenizer at the revision fixed by this package."""

    @classmethod
    def from_params(cls, params: Params, *arguments: Any, **extras: Any) -> "PinnedReader":
        """Build a reader as AllenNLP does, but fix the revision of any Hugging Face tokenizer."""
        with pinning(params, ("tokenizer_kwargs",)):
            return super().from_params(params, *arguments, **extras)
