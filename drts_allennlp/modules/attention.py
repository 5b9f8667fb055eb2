"""The decoder's attention over the encoder's states (section 3.2.1 of the paper)."""

from collections.abc import Sequence

import torch
from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError
from torch import Tensor

from drts_allennlp.modules.encoding.encoder import Memory


def match(queries: Tensor, memory: Memory) -> Tensor:
    """Return the dot product of each query with each memory state, as (batch, steps, length).

    Padding gets the score -inf.
    """
    scores = queries @ memory.states.transpose(1, 2)
    return scores.masked_fill(~memory.mask[:, None], -torch.inf)


class DecoderAttention(torch.nn.Module, Registrable):
    """Attention from a stage of the paper's decoder to the words, and optionally the sentences.

    The word states and the sentence states are separate memories. A subclass is given
    ``hidden_dim``, ``encoding_dim`` and the number of ``memories``, and implements `queries`.
    """

    default_implementation = "multi"

    def queries(self, states: Tensor) -> Sequence[Tensor]:
        """Return one query tensor (batch, steps, encoding_dim) for each memory.

        ``states`` are the decoder's states (batch, steps, hidden_dim).
        """
        raise NotImplementedError

    def forward(self, states: Tensor, memories: Sequence[Memory]) -> list[Tensor]:
        """Return the context vectors (batch, steps, encoding_dim) from attending to each memory."""
        pairs = zip(self.queries(states), memories, strict=True)
        return [match(query, memory).softmax(-1) @ memory.states for query, memory in pairs]


@DecoderAttention.register("multi")
class MultiAttention(DecoderAttention):
    """Attention whose query is a separate linear projection of the state for each memory."""

    def __init__(self, hidden_dim: int, encoding_dim: int, memories: int) -> None:
        super().__init__()
        self.projection = torch.nn.Linear(hidden_dim, memories * encoding_dim, bias=False)
        self._encoding_dim = encoding_dim

    def queries(self, states: Tensor) -> Sequence[Tensor]:
        """Return a projection of the states for each memory."""
        return self.projection(states).split(self._encoding_dim, -1)


@DecoderAttention.register("dot")
class DotAttention(DecoderAttention):
    """Dot-product attention, which uses the decoder's state as the query without a projection."""

    def __init__(self, hidden_dim: int, encoding_dim: int, memories: int) -> None:
        super().__init__()
        if hidden_dim != encoding_dim:
            sizes = f"a stage's hidden_dim ({hidden_dim}) and the encoder's output ({encoding_dim})"
            raise ConfigurationError(f"dot attention needs {sizes} to be equal")
        self._memories = memories

    def queries(self, states: Tensor) -> Sequence[Tensor]:
        """Return the states themselves, once for each memory."""
        return [states] * self._memories
