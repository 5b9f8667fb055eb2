"""Limits torch's kernel cache, so that memory does not grow with each new batch shape."""

import os
from functools import cache

import torch

_CAPACITY = "ONEDNN_PRIMITIVE_CACHE_CAPACITY"
_KERNELS = "32"


@cache
def limit_kernel_cache() -> None:
    """Shrink torch's cache of compiled kernels, unless the user has set its capacity.

    By default, torch caches kernels for 1,024 tensor shapes. The parser's shapes seldom recur, and
    the cached kernels fragment the heap. The capacity can be set only through an environment
    variable, which is read when the first kernel runs.
    """
    if _CAPACITY in os.environ or not torch.backends.mkldnn.is_available():
        return
    os.environ[_CAPACITY] = _KERNELS
    try:
        torch.ones(2, 2, dtype=torch.float32, device="cpu").to_mkldnn().relu()
    finally:
        del os.environ[_CAPACITY]
