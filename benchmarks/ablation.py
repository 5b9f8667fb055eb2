"""Trains each step of `ablation.jsonnet`, and scores them on dev."""

import json
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from sys import stderr

import _jsonnet
import typer
from allennlp.commands.train import train_model
from allennlp.common import Params

from benchmarks.measuring import DEV_DOCUMENTS, print_table, read_documents, scores
from drts_allennlp import Parser, plugin  # noqa: F401
from drts_allennlp.scoring import Counts
from drts_allennlp.scoring.significance import Resampling


def main(folder: Path, epochs: int = 6, step: list[int] = []) -> None:
    """A step that is trained in FOLDER already is only scored. --step selects some, from 0."""
    source = json.dumps(str(Path(__file__).with_suffix(".jsonnet")))
    program = f"[[step[0], step[1] {{ epochs:: {epochs} }}] for step in import {source}]"
    steps = json.loads(_jsonnet.evaluate_snippet("ablation", program))
    gold, resampling = read_documents(DEV_DOCUMENTS), Resampling()

    def rows() -> Iterator[list[str]]:
        before = None
        for number in step or range(len(steps)):
            title, config = steps[number]
            run = folder / f"{epochs}-epochs" / str(number)
            if not (run / "model.tar.gz").exists():
                with redirect_stdout(stderr):
                    train_model(Params(config), run, file_friendly_logging=True, force=True)
            counts = [score.exact for score in scores(Parser.load(run), gold)]
            row = [title, _with_interval(sum(counts, Counts()).f1, resampling.interval(counts)), ""]
            if before:
                gain = resampling.compare(counts, before)
                row[-1] = _with_interval(gain["difference"], gain["interval"])
            yield row
            before = counts

    print_table(["Step", "Exact F1", "Gain"], rows())


def _with_interval(value: float, interval: list[float]) -> str:
    return f"{100 * value:.1f} ({100 * interval[0]:.1f} to {100 * interval[1]:.1f})"


if __name__ == "__main__":
    typer.run(main)
