"""Writes the word vectors of `pmb-en`: the main components of RoBERTa's own input embeddings."""

from itertools import islice
from pathlib import Path
from typing import Optional

import torch
import typer
from transformers import AutoModel, AutoTokenizer

from drts_allennlp.hub import fetch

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
    vectors = (0.25 * left[:, :size] / left[:, :size].std() * 16).round() / 16
    lines = (
        " ".join([word, *map(str, row)]) for word, row in zip(words, vectors.tolist(), strict=True)
    )
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
