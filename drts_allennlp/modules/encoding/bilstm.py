"""A bidirectional LSTM that needs no packed sequences."""

import torch
from allennlp.modules import Seq2SeqEncoder
from torch import Tensor

from drts_allennlp.modules.dropout import Dropout
from drts_allennlp.modules.tensors import pick


@Seq2SeqEncoder.register("drts_bilstm")
class BiLstm(Seq2SeqEncoder):
    """A faster CPU equivalent of AllenNLP's bidirectional ``lstm``.

    AllenNLP's LSTM packs its sequences, and torch has no fused kernel for packed sequences. This
    LSTM reverses each row within its own length, so padding comes last in both directions.

    Args:
        input_size: The size of an input.
        hidden_size: The size of a state, in each direction.
        num_layers: The number of layers.
        dropout: The dropout rate between layers.
        residual: Adds each layer's input to its output. ``input_size`` is then twice
            ``hidden_size``.
    """

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        dropout: float = 0.0,
        residual: bool = False,
    ) -> None:
        super().__init__()
        self._sizes = (input_size, 2 * hidden_size)
        inputs = [input_size, *[2 * hidden_size] * (num_layers - 1)]
        self.forwards, self.backwards = (
            torch.nn.ModuleList(
                torch.nn.LSTM(size, hidden_size, batch_first=True) for size in inputs
            )
            for _ in range(2)
        )
        self._dropout = Dropout(dropout)
        self._residual = residual

    def get_input_dim(self) -> int:
        """Return the size of an input."""
        return self._sizes[0]

    def get_output_dim(self) -> int:
        """Return the size of a state in both directions together."""
        return self._sizes[1]

    def is_bidirectional(self) -> bool:
        """Return true: the first half of a state is read forwards, and the second backwards."""
        return True

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        """Return the states (batch, length, dim) of the inputs, with zeros in the padding."""
        positions = torch.arange(mask.size(1), device=mask.device)
        mirror = torch.where(mask, mask.sum(1, keepdim=True) - 1 - positions, positions)
        states = inputs  # (batch, length, dim)
        for layer, (ahead, back) in enumerate(zip(self.forwards, self.backwards, strict=True)):
            seen = self._dropout(states) if layer else states
            outputs = torch.cat([ahead(seen)[0], pick(back(pick(seen, mirror))[0], mirror)], -1)
            states = states + outputs if self._residual else outputs
        return states * mask[..., None]
