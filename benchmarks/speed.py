"""Training and parsing on one thread, beside the rate of matrix multiplication in the same run."""

import json
import resource
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr
from functools import partial
from io import StringIO
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import _jsonnet
import torch
import typer
from torch.utils.flop_counter import FlopCounterMode

from benchmarks.measuring import DEV_DOCUMENTS, print_table, read_documents, timed
from drts_allennlp import Parser
from drts_allennlp.parser import cpu_precisions

CONFIGS = Path(__file__).parents[1] / "training_config"
COUNTED = 24  # the items whose operations are counted


class Work(NamedTuple):
    sentences: int
    operations: float
    seconds: float


def matrix_rate() -> float:
    """Float32 operations a CPU second."""
    square = torch.rand(1024, 1024)
    return 2 * 1024**3 / min(timed(torch.mm, square, square)[1] for _ in range(12))


def operations(items: Sequence[Any], size: Callable[[Any], int], work: Callable[..., Any]) -> float:
    """Estimate the floating-point operations in matrix products of ``work`` over all ``items``.

    A sample is run one item at a time, so that padding is not counted, and scaled up by ``size``.
    """
    step = max(1, len(items) // COUNTED)
    sample = sorted(items, key=size)[step // 2 :: step]
    # The counter cannot see into a fused LSTM.
    with torch.backends.mkldnn.flags(enabled=False), FlopCounterMode(display=False) as counter:
        for item in sample:
            work(item)
    return counter.get_total_flops() * sum(map(size, items)) / sum(map(size, sample))


def training(config: str, batch_size: int | None, batches: int | None) -> Work:
    """Time an epoch of AllenNLP's trainer, or about ``batches`` batches spread over all lengths."""
    from allennlp.commands.train import TrainModel
    from allennlp.common import Params, plugins
    from allennlp.common.util import prepare_environment

    plugins.import_plugins()
    changes = f"batch_size:: {batch_size}," if batch_size else ""
    changes += "validation_data_path:: null, trainer+: { num_epochs: 1, checkpointer: null }"
    program = f"(import {json.dumps(str(CONFIGS / config))}) + {{ {changes} }}"
    params = Params(json.loads(_jsonnet.evaluate_snippet(config, program)))
    prepare_environment(params)
    with TemporaryDirectory() as folder, redirect_stderr(StringIO()):
        trainer = TrainModel.from_params(params, serialization_dir=folder, local_rank=0).trainer
        loader = trainer.data_loader
        instances = list(loader.iter_instances())
        groups = list(loader.batch_sampler.get_batch_indices(instances))
        if batches:
            groups.sort(key=lambda group: len(instances[group[0]]["document"]))
            step = len(groups) // batches
            groups = groups[step // 2 :: step]
        loader.batch_sampler.get_batch_indices = lambda _: groups
        trainer._serialization_dir = None
        _, seconds = timed(trainer.train)
    chosen = [instances[number] for group in groups for number in group]
    count = operations(
        chosen,
        lambda instance: len(instance["document"]),
        lambda instance: trainer.model(**loader.collate_fn([instance]))["loss"].backward(),
    )
    return Work(sum(len(i["document"].document.sentences) for i in chosen), count, seconds)


def parsing(model: str, corpus: str, batch_size: int | None, precision: str = "float32") -> Work:
    """Time the parsing of a corpus, from gold tokens to JSON output."""
    parser, documents = Parser.load(model, precision=precision), read_documents(corpus)
    parser(documents[0])
    options = {"batch_size": batch_size} if batch_size else {}
    _, seconds = timed(lambda: [parse.to_json() for parse in parser.pipe(documents, **options)])
    count = operations(documents, lambda document: document.token_count, Parser(parser.predictor))
    return Work(sum(len(document.sentences) for document in documents), count, seconds)


ROWS = {
    "Training `sentence`, a whole epoch": partial(training, "sentence.jsonnet", None, None),
    "Training `sentence`, batch size 1": partial(training, "sentence.jsonnet", 1, 40),
    "Training `deepcopy`": partial(training, "deepcopy.jsonnet", None, 16),
    "Training `deepcopy`, batch size 1": partial(training, "deepcopy.jsonnet", 1, 16),
    "Training the anchored decoder": partial(training, "anchored-document.jsonnet", None, 80),
    "Training the anchored decoder, batch size 1": partial(
        training, "anchored-document.jsonnet", 1, 100
    ),
    "Parsing `gmb-document-roberta`": partial(parsing, "gmb-document-roberta", DEV_DOCUMENTS, None),
}
if "bfloat16" in cpu_precisions():
    title = "Parsing `gmb-document-roberta`"
    ROWS[f"{title}, bfloat16"] = partial(ROWS[title], "bfloat16")


def measure(title: str) -> list[object]:
    torch.set_num_threads(1)
    before, work = matrix_rate(), ROWS[title]()
    rate = max(before, matrix_rate())
    return [
        title,
        f"{work.sentences / work.seconds:.1f}",
        f"{rate / 1e9:.0f}",
        f"{work.operations / work.sentences / 1e9:.2f}",
        f"{work.operations / work.seconds / rate:.0%}",
        f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.2f}",
    ]


def in_own_process(title: str) -> list[object]:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(measure, title).result()


def main(only: str = "") -> None:
    """--only selects the rows whose titles hold this text."""
    head = ["Work", "Sentences a CPU s", "GFLOPS of the core", "GFLOP a sentence", "Share", "GB"]
    print_table(head, (in_own_process(title) for title in ROWS if only in title))


if __name__ == "__main__":
    typer.run(main)
