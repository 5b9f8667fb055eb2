"""Trains each step of `ablation.jsonnet` until it has converged, and scores them on dev."""

import json
from collections.abc import Iterator
from pathlib import Path

import _jsonnet
import typer

from benchmarks.measuring import DEV_DOCUMENTS, print_table, read_documents, scores
from benchmarks.training_runs import f1, gain, trained
from drts_allennlp import Parser
from drts_allennlp.experiments.experiment import until_converged


def main(folder: Path, patience: int = 5, step: list[int] = []) -> None:
    """Train the steps in FOLDER, reusing finished runs. --step selects steps by index, from 0."""
    steps = json.loads(_jsonnet.evaluate_file(str(Path(__file__).with_suffix(".jsonnet"))))
    gold = read_documents(DEV_DOCUMENTS)

    def rows() -> Iterator[list[object]]:
        before = None
        for number in step or range(len(steps)):
            title, config = steps[number]
            config["trainer"] |= until_converged(patience)
            run = trained(config, folder / str(number))
            epochs = len(list(run.glob("metrics_epoch_*.json")))
            counts = [score.exact for score in scores(Parser.load(run), gold)]
            yield [title, epochs, f1(counts), gain(counts, before) if before else ""]
            before = counts

    print_table(["Step", "Epochs", "Exact F1", "Gain"], rows())


if __name__ == "__main__":
    typer.run(main)
