"""Turns a run over word vectors into the starting point of a run over RoBERTa."""

import shutil
from pathlib import Path

import torch
import typer
from allennlp.models.archival import get_weights_path

_EMBEDDER, _PROJECTION = "encoder.embedder.token_embedder_", "encoder.projection.weight"


def main(run: Path, folder: Path, transformer_dim: int = 768) -> None:
    """Write RUN's vocabulary and weights to FOLDER, without the vectors and with room for RoBERTa.

    The projection reads the embedders in the order of their names, so RoBERTa's columns are last.
    """
    weights = {k: w.float() for k, w in torch.load(get_weights_path(run)).items()}
    names = sorted(name for name in weights if name.startswith(_EMBEDDER))
    parts = weights[_PROJECTION].split([weights[name].size(1) for name in names], 1)
    columns = dict(zip(names, parts, strict=True))
    del columns[_EMBEDDER + "pretrained.weight"], weights[_EMBEDDER + "pretrained.weight"]
    room = torch.zeros(len(parts[0]), transformer_dim)
    weights[_PROJECTION] = torch.cat([*columns.values(), room], 1)
    shutil.copytree(
        run / "vocabulary", folder / "vocabulary", ignore=shutil.ignore_patterns("pretrained.txt")
    )
    torch.save(weights, folder / "best.th")


if __name__ == "__main__":
    typer.run(main)
