"""Writes the main components of RoBERTa's input embeddings as word vectors.

A target that ends in ``.npz`` gets the package's table, and any other the text format of GloVe.
"""

from itertools import islice
from pathlib import Path
from typing import Optional

import numpy as np
import torch
import typer
from transformers import AutoModel, AutoTokenizer

from drts_allennlp.hub import fetch
from drts_allennlp.text.word_vectors import STEPS

WORD_START = "Ġ"


def main(
    target: Path,
    size: int = 96,
    count: Optional[int] = None,
    transformer: str = "FacebookAI/roberta-base",
) -> None:
    """A word gets a vector if the transformer has it as one piece. Frequent words come first."""
    pieces = fetch(AutoTokenizer, transformer).get_vocab()
    words = {
        piece[1:]: number
        for piece, number in sorted(pieces.items(), key=lambda item: item[1])
        if piece[0] == WORD_START and piece[1:].isascii() and piece[1:].isalpha()
    }
    words = dict(islice(words.items(), count))
    embeddings = fetch(AutoModel, transformer).get_input_embeddings().weight.detach()
    rows = torch.nn.functional.normalize(embeddings[list(words.values())] - embeddings.mean(0))
    rows -= rows.mean(0)
    left, _, _ = torch.linalg.svd(rows, full_matrices=False)
    # In steps of a sixteenth, which compress to a third of the size and lose next to nothing.
    steps = (0.25 * left[:, :size] / left[:, :size].std() * STEPS).round()
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.suffix == ".npz":
        spelt = np.frombuffer(" ".join(words).encode(), np.uint8)
        np.savez_compressed(target, words=spelt, steps=steps.numpy().astype(np.int8))
        return
    rows = zip(words, (steps / STEPS).tolist(), strict=True)
    lines = (" ".join([word, *map(str, row)]) + "\n" for word, row in rows)
    target.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
