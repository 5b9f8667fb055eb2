"""Dropout that is quick on a CPU."""

import torch
from torch import Tensor


class Dropout(torch.nn.Module):
    """Dropout that draws one random byte for each value instead of eight, for speed on a CPU.

    ``rate`` is rounded to a multiple of 1/256.
    """

    def __init__(self, rate: float) -> None:
        super().__init__()
        self._dropped = min(255, round(256 * rate))

    def forward(self, inputs: Tensor) -> Tensor:
        """In training, zero random values and scale up the rest. Otherwise return the inputs."""
        if not self.training or not self._dropped:
            return inputs
        size = inputs.numel()
        random_bits = inputs.new_empty(size // 8 + 1, dtype=torch.long).random_(-(2**63), None)
        kept = random_bits.view(torch.uint8)[:size].view(inputs.shape) >= self._dropped
        return inputs * kept.to(inputs.dtype).mul_(256 / (256 - self._dropped))
