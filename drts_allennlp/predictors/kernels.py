"""Keeps the memory of a long job from growing with the shapes of its batches."""

import os
from functools import cache

import torch

_CAPACITY = "ONEDNN_PRIMITIVE_CACHE_CAPACITY"
_KERNELS = "32"


@cache
def limit_kernel_cache() -> None:
    """Make torch keep few compiled kernels, unless the user has chosen a number.

    It would keep one for each of 1,024 shapes. Ours seldom recur, and they fragment the heap. The
    only way to set the number is a variable of the environment, which is read at the first kernel.
    """
    if _CAPACITY in os.environ or not torch.backends.mkldnn.is_available():
        return
    os.environ[_CAPACITY] = _KERNELS
    try:
        torch.ones(2, 2, dtype=torch.float32, device="cpu").to_mkldnn().relu()
    finally:
        del os.environ[_CAPACITY]
