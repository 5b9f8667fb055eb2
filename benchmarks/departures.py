"""What happens to exact F1 on dev data if a departure from the paper is undone."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import _jsonnet
import typer

from benchmarks import as_printed  # noqa: F401
from benchmarks.measuring import DEV_DOCUMENTS, DEV_SENTENCES, print_table, read_documents, scores
from benchmarks.training_runs import gain, trained
from drts_allennlp import Parser
from drts_allennlp.scoring import Counts

# Each run of `departures.jsonnet`, the run that it is held against, and the data.
TRAINED = {
    "other-seed": ("parser", DEV_SENTENCES),
    "copy-scores": ("parser", DEV_SENTENCES),
    "vectors": ("parser", DEV_SENTENCES),
    "labels": ("parser", DEV_SENTENCES),
    "no-batches": ("parser", DEV_SENTENCES),
    "alignment-loss": ("deepcopy", DEV_DOCUMENTS),
}
# What changes only the decoding is tried on the systems of `drts experiment`.
DECODED = {
    "algorithm-3": {"model.stages.1.type": "printed_algorithm_3"},
    "algorithm-4": {"model.stages.2.type": "printed_algorithm_4"},
    "no-limit": {"model.wiring.most_relations": 0},
}
CONVERGED = {"sentence": DEV_SENTENCES, "deepcopy": DEV_DOCUMENTS}


def main(folder: Path, experiment: Path, only: list[str] = []) -> None:
    """Train the runs that FOLDER lacks, and score all. EXPERIMENT is `drts experiment`'s folder."""
    configs = json.loads(_jsonnet.evaluate_file(str(Path(__file__).with_suffix(".jsonnet"))))
    gold = cache(read_documents)

    @cache
    def counts(run: Path, data: str, change: str | None = None) -> list[Counts]:
        parser = Parser.load(run, overrides=DECODED[change] if change else None)
        return [score.exact for score in scores(parser, gold(data))]

    def comparisons(name: str) -> Iterator[tuple[str, list[Counts], list[Counts]]]:
        if name in TRAINED:
            base, data = TRAINED[name]
            ours, undone = (trained(configs[run], folder / run) for run in (base, name))
            yield base, counts(ours, data), counts(undone, data)
            return
        for system, data in CONVERGED.items():
            run = experiment / system / "run"
            yield system, counts(run, data), counts(run, data, name)

    rows = (
        [name, base, f"{100 * sum(ours, Counts()).f1:.1f}", gain(undone, ours)]
        for name in only or [*TRAINED, *DECODED]
        for base, ours, undone in comparisons(name)
    )
    print_table(["Undone", "In", "Exact F1 as it is", "Change"], rows)


if __name__ == "__main__":
    typer.run(main)
