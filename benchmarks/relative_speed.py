"""Texts a second, up to their output lines: each model in turn, in one run."""

import json
import resource
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import typer

from benchmarks.measuring import print_table, timed
from drts_allennlp import Parser
from drts_allennlp.corpora import read_records

TEXTS = "$DRTS_DATA/pmb-5.1.0/split/en/train/gold.sbn"


def measure(model: str, corpus: str) -> tuple[float, float]:
    """Texts a CPU second and peak GB. Each text is new to the parser."""
    import torch

    torch.set_num_threads(1)
    parser, texts = Parser.load(model), [record.document() for record in read_records(corpus)]
    parser("The first text loads the tables, such as those of lemmas.")
    _, seconds = timed(lambda: [json.dumps(parse.to_json()) for parse in parser.pipe(texts)])
    return len(texts) / seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def main(
    model: list[str] = ["gmb-document", "pmb-en"], corpus: str = TEXTS, rounds: int = 2
) -> None:
    """Time the models in turn, each in a new process, and report each model's fastest round."""
    best = dict.fromkeys(model, (0.0, 0.0))
    for name in model * rounds:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            best[name] = max(best[name], pool.submit(measure, name, corpus).result())
    rows = (
        [f"`{name}`", f"{rate:.0f}", f"{rate / best[model[0]][0]:.1f}", f"{gigabytes:.2f}"]
        for name, (rate, gigabytes) in best.items()
    )
    print_table(["Model", "Texts a CPU s", "Ratio", "GB"], rows)


if __name__ == "__main__":
    typer.run(main)
