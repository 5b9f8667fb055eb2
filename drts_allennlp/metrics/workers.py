"""Adds up a metric's counts in distributed training."""

from collections import Counter
from typing import Any

import torch
from allennlp.common.util import is_distributed


def sum_of_workers(totals: Counter[str]) -> Counter[str]:
    """Return the sum of all workers' ``totals``. Each worker must call this."""
    if not is_distributed():
        return totals
    gathered: list[Any] = [None] * torch.distributed.get_world_size()
    torch.distributed.all_gather_object(gathered, totals)
    return sum(gathered, Counter())
