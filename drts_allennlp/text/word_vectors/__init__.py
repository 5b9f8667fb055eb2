"""The package's table of fixed word vectors, which all the small models share.

The vectors are the main components of RoBERTa's input embeddings, for the 32,064 words that its
tokenizer does not split. Model archives do not contain the table, so the file must never change.
"""

from functools import cache
from pathlib import Path

import numpy as np

TABLE = Path(__file__).with_name("roberta-96.npz")
STEPS = 16  # The file has each number as an integer, in sixteenths.


@cache
def vectors() -> np.ndarray:
    """Return the vectors (1 + words, dim). Row 0 is all zeros, for padding and unknown words."""
    with np.load(TABLE) as file:
        return np.pad(file["steps"], ((1, 0), (0, 0))).astype(np.float32) / STEPS


@cache
def rows() -> dict[str, int]:
    """Return each word's row in `vectors`."""
    with np.load(TABLE) as file:
        return {word: row for row, word in enumerate(file["words"].tobytes().decode().split(), 1)}
