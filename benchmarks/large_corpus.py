"""Prepares training on copies of GMB 1.0.0 that hold about as many tokens as GMB 2.2.0."""

import json
import os
import re
import resource
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import _jsonnet
import typer
from allennlp.commands.train import TrainModel
from allennlp.common import Params, plugins

from benchmarks.measuring import print_table, timed
from drts_allennlp.corpora import read_records

CONFIG = Path(__file__).parents[1] / "training_config/lib/gmb-2.2.0.libsonnet"


def copy_release(target: Path, copies: int) -> None:
    with (
        ZipFile(Path(os.environ["DRTS_DATA"], "gmb-1.0.0.zip")) as source,
        ZipFile(target, "w") as made,
    ):
        for name in source.namelist():
            if match := re.search(r"(p[2-9][0-9]/d[0-9]+)/(en\.drs\.xml|en\.tags)$", name):
                content = source.read(name)
                for copy in range(copies):
                    made.writestr(f"data/{match[1]}-{copy}/{match[2]}", content)


def main(copies: int = 21, batches: int = 20) -> None:
    plugins.import_plugins()
    with TemporaryDirectory() as folder:
        release, cache = Path(folder, "gmb.zip"), Path(folder, "cache")
        copy_release(release, copies)
        program = f"""(import {json.dumps(str(CONFIG))}) + {{
          release:: {json.dumps(str(release))}, validation_data_path:: null, epochs:: 1,
          dataset_reader+: {{ cache_directory: {json.dumps(str(cache))} }},
          data_loader+: {{ batches_per_epoch: {batches} }} }}"""
        params = Params(json.loads(_jsonnet.evaluate_snippet("large", program)))

        def read() -> int:
            return sum(1 for _ in read_records(release, parts="train", cache=cache))

        (documents, converting), (_, loading) = timed(read), timed(read)
        run, preparing = timed(
            lambda: TrainModel.from_params(params, serialization_dir=folder, local_rank=0)
        )
        run.run()
    tokens = sum(
        i["document"].document.token_count for i in run.trainer.data_loader.iter_instances()
    )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    seconds = (f"{duration:.0f}" for duration in (converting, loading, preparing))
    head = [
        "Documents",
        "Tokens",
        "Converting, s",
        "From the cache, s",
        "To the first batch, s",
        "GB",
    ]
    print_table(head, [[f"{documents:,}", f"{tokens:,}", *seconds, f"{peak:.1f}"]])


if __name__ == "__main__":
    typer.run(main)
