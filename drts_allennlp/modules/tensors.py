"""Batches of rows: padding them, and picking among them."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor

Batched = TypeVar("Batched")

IMPOSSIBLE = -1e4  # a score; finite, so that gradients are
_NEGLIGIBLE = -40.0  # a log-likelihood
_GPU_FACTOR = 8  # A GPU takes about as long over a large group as over a small one.
EMBEDDING_STD = 0.3  # of an embedding's first weights; torch's own, 1, saturates an LSTM


def pad(rows: Sequence[Sequence[int]], device: torch.device, filler: int = 0) -> Tensor:
    """Return rows of numbers as a tensor (rows, longest row), with one column at least."""
    table = np.full((len(rows), max(1, *map(len, rows))), filler, dtype=np.int64)
    for number, row in enumerate(rows):
        table[number, : len(row)] = row
    return torch.from_numpy(table).to(device)


def group_by_size(sizes: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Yield row numbers from small to large, in groups whose padded size is within ``budget``.

    A row that is larger than that is a group of its own.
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
    """Return the budget for a device, given the one that fits a CPU's cache."""
    return budget if device.type == "cpu" else _GPU_FACTOR * budget


def log_total(scores: Tensor, dim: int = -1) -> Tensor:
    """Return what ``logsumexp`` does. That is slow on a CPU wherever an exponential underflows."""
    return scores.amax(dim) - scores.log_softmax(dim).amax(dim)


def likelihoods_of(log_likelihoods: Tensor) -> Tensor:
    """Return their exponentials, which are kept from underflowing because that is slow."""
    return log_likelihoods.clamp(min=_NEGLIGIBLE).exp()


def divide(numbers: Tensor, divisor: int) -> tuple[Tensor, Tensor]:
    """Return the quotients and the remainders. Torch 1.12 warns of ``//``."""
    return numbers.div(divisor, rounding_mode="floor"), numbers % divisor


def pick(states: Tensor, positions: Tensor) -> Tensor:
    """Return the states (batch, picks, dim) at ``positions`` (batch, picks) of each row."""
    return Lookup.of(states)[positions]


class Lookup:
    """States (batch, length, dim) that are only picked from, so dropping rows copies none."""

    def __init__(self, flat: Tensor, starts: Tensor) -> None:
        self._flat, self._starts = flat, starts

    @classmethod
    def of(cls, states: Tensor) -> "Lookup":
        """Return the lookup of states (batch, length, dim)."""
        batch, length, _ = states.shape
        return cls(
            states.flatten(0, 1), torch.arange(batch, device=states.device)[:, None] * length
        )

    def __getitem__(self, positions: Tensor) -> Tensor:
        """From (batch, picks), the states (batch, picks, dim)."""
        picked = self._flat.index_select(0, (positions + self._starts).flatten())
        return picked.view(*positions.shape, self._flat.size(1))

    def rows(self, rows: Sequence[int]) -> "Lookup":
        """Return the lookup of only these rows."""
        return Lookup(self._flat, keep_rows(self._starts, rows))


def keep_rows(batched: Batched, rows: Sequence[int]) -> Batched:
    """Return some rows of a tensor or a list, or of each one in a dataclass, tuple or dict."""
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
