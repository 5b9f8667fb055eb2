"""How a decoder reads the encoder's states (section 3.2.1 of the paper)."""

from collections.abc import Sequence

import torch
from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError
from torch import Tensor

from drts_allennlp.modules.encoding.encoder import Memory


def match(queries: Tensor, memory: Memory) -> Tensor:
    """Return (batch, steps, length): each query's product with each state, and -inf for padding."""
    scores = queries @ memory.states.transpose(1, 2)
    return scores.masked_fill(~memory.mask[:, None], -torch.inf)


class DecoderAttention(torch.nn.Module, Registrable):
    """Lets a stage of the paper's decoder read the words, and perhaps the sentences.

    A subclass is given ``hidden_dim``, ``encoding_dim`` and the number of ``memories``, and
    implements `queries`.
    """

    default_implementation = "multi"

    def queries(self, states: Tensor) -> Sequence[Tensor]:
        """From (batch, steps, hidden_dim), return a query (batch, steps, encoding_dim) a memory."""
        raise NotImplementedError

    def forward(self, states: Tensor, memories: Sequence[Memory]) -> list[Tensor]:
        """Return what each step reads from each memory: (batch, steps, encoding_dim) a memory."""
        pairs = zip(self.queries(states), memories, strict=True)
        return [match(query, memory).softmax(-1) @ memory.states for query, memory in pairs]


@DecoderAttention.register("multi")
class MultiAttention(DecoderAttention):
    """Each memory is read through a linear function of its own."""

    def __init__(self, hidden_dim: int, encoding_dim: int, memories: int) -> None:
        super().__init__()
        self.projection = torch.nn.Linear(hidden_dim, memories * encoding_dim, bias=False)
        self._encoding_dim = encoding_dim

    def queries(self, states: Tensor) -> Sequence[Tensor]:
        """Return a projection of the states for each memory."""
        return self.projection(states).split(self._encoding_dim, -1)


@DecoderAttention.register("dot")
class DotAttention(DecoderAttention):
    """The decoder's state is itself the query."""

    def __init__(self, hidden_dim: int, encoding_dim: int, memories: int) -> None:
        super().__init__()
        if hidden_dim != encoding_dim:
            sizes = f"a stage's hidden_dim ({hidden_dim}) and the encoder's output ({encoding_dim})"
            raise ConfigurationError(f"dot attention needs {sizes} to be equal")
        self._memories = memories

    def queries(self, states: Tensor) -> Sequence[Tensor]:
        """Return the states themselves, once for each memory."""
        return [states] * self._memories
