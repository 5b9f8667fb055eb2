"""Tensor operations on batches: padding, grouping by size, and selecting rows and states."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from math import log
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor

Batched = TypeVar("Batched")

IMPOSSIBLE = -1e4  # the score of a masked option; finite, so that gradients stay finite
_NEGLIGIBLE = -40.0  # the floor on a log-probability before it is exponentiated
_GPU_FACTOR = 8  # A GPU takes about as long over a large group as over a small one.
EMBEDDING_STD = 0.3  # of an embedding's initial weights; torch's default of 1 saturates an LSTM


def pad(rows: Sequence[Sequence[int]], device: torch.device, filler: int = 0) -> Tensor:
    """Pad rows of integers into a tensor (rows, longest row) that has at least one column."""
    table = np.full((len(rows), max(1, *map(len, rows))), filler, dtype=np.int64)
    for number, row in enumerate(rows):
        table[number, : len(row)] = row
    return torch.from_numpy(table).to(device)


def group_by_size(sizes: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Yield groups of row indices, shortest rows first, whose padded size is within ``budget``.

    A row that exceeds the budget by itself forms its own group.
    """
    group: list[int] = []
    for row in sorted(range(len(sizes)), key=sizes.__getitem__):
        if group and (len(group) + 1) * sizes[row] > budget:
            yield group
            group = []
        group.append(row)
    if group:
        yield group


def budget_on(device: torch.device, budget: int) -> int:
    """Scale a limit on the padded batch size to a device: as given on a CPU, 8 times on a GPU."""
    return budget if device.type == "cpu" else _GPU_FACTOR * budget


def log_total(scores: Tensor, dim: int = -1) -> Tensor:
    """Return the ``logsumexp`` of the scores along a dimension.

    Torch's own ``logsumexp`` is slow on a CPU wherever an exponential underflows.
    """
    return scores.amax(dim) - scores.log_softmax(dim).amax(dim)


def likelihoods_of(log_likelihoods: Tensor) -> Tensor:
    """Convert log-probabilities to probabilities, clamping them first because underflow is slow."""
    return log_likelihoods.clamp(min=_NEGLIGIBLE).exp()


def divide(numbers: Tensor, divisor: int) -> tuple[Tensor, Tensor]:
    """Return the quotients and remainders of floor division. Torch 1.12 warns about ``//``."""
    return numbers.div(divisor, rounding_mode="floor"), numbers % divisor


def pick(states: Tensor, positions: Tensor) -> Tensor:
    """Return the states (batch, picks, dim) at ``positions`` (batch, picks) of each row."""
    return Lookup.of(states)[positions]


class Lookup:
    """A table of states (batch, length, dim) that is indexed by position.

    Dropping rows of the batch does not copy any states.
    """

    def __init__(self, flat: Tensor, starts: Tensor) -> None:
        self._flat, self._starts = flat, starts

    @classmethod
    def of(cls, states: Tensor) -> "Lookup":
        """Build a lookup table from states (batch, length, dim)."""
        batch, length, _ = states.shape
        return cls(
            states.flatten(0, 1), torch.arange(batch, device=states.device)[:, None] * length
        )

    def __getitem__(self, positions: Tensor) -> Tensor:
        """Return the states (batch, picks, dim) at ``positions`` (batch, picks)."""
        picked = self._flat.index_select(0, (positions + self._starts).flatten())
        return picked.view(*positions.shape, self._flat.size(1))

    def rows(self, rows: Sequence[int]) -> "Lookup":
        """Return a lookup table that has only the given rows of the batch."""
        return Lookup(self._flat, keep_rows(self._starts, rows))


def keep_rows(batched: Batched, rows: Sequence[int]) -> Batched:
    """Select rows of a tensor or a list, or of every such value in a dataclass, tuple or dict."""
    value: Any = batched
    if isinstance(value, Tensor):
        value = value.index_select(0, torch.tensor(rows, device=value.device))
    elif isinstance(value, Lookup):
        value = value.rows(rows)
    elif isinstance(value, list):
        value = [value[row] for row in rows]
    elif isinstance(value, tuple):
        value = tuple(keep_rows(item, rows) for item in value)
    elif isinstance(value, dict):
        value = {key: keep_rows(item, rows) for key, item in value.items()}
    elif is_dataclass(value) and not isinstance(value, type):
        changes = {f.name: keep_rows(getattr(value, f.name), rows) for f in fields(value)}
        value = replace(value, **changes)
    return value


def mixture(logs: Sequence[Tensor]) -> Tensor:
    """Return the log of the mean of some probabilities, given their logs."""
    return logs[0] if len(logs) == 1 else torch.stack(list(logs)).logsumexp(0) - log(len(logs))
