"""Parses on Ray Data, which restarts a worker that dies and gives its batches to another."""

import logging
import os
import pickle
import site
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from drts_allennlp.archive_paths import model_path
from drts_allennlp.corpora import Record
from drts_allennlp.errors import DrtsError
from drts_allennlp.outcomes import Outcome
from drts_allennlp.parser import is_cpu
from drts_allennlp.scaling.job import Job, Results

LOCAL = "local"
_TRIES = 3  # the number of attempts at a batch whose worker dies


class Worker:
    """Runs a job on a Ray worker. The model ``archive`` arrives through Ray's object store."""

    def __init__(self, job: Job, archive: Any) -> None:
        import ray

        self._folder = TemporaryDirectory()
        path = Path(self._folder.name, "model.tar.gz")
        path.write_bytes(ray.get(archive))
        self._job = replace(job, model=path)

    def __call__(self, block: dict[str, Any]) -> dict[str, Any]:
        """Parse the batch of records in one Ray Data block, and return a block with the results.

        The input block has one row: the batch's ``number`` and the pickled ``batch``. The output
        block has the same ``number``, and the pickled results as ``lines``. If the archive cannot
        be loaded, the error message replaces the results, because Ray would bury the message in a
        traceback.
        """
        try:
            results: Any = self._job(pickle.loads(block["batch"][0]))
        except DrtsError as error:
            results = str(error)
        return {"number": block["number"], "lines": [pickle.dumps(results)]}


def on_ray(
    job: Job, batches: Iterable[list[Record]], address: str, workers: int | None = None
) -> Results:
    """Run a job on the Ray cluster at ``address``, and yield each record's result in order.

    The input is first copied to Ray's object store, which spills to disk. ``workers`` defaults to
    one worker per CPU, or one per GPU if the job uses GPUs.
    """
    if not find_spec("ray"):
        raise DrtsError(
            "--ray needs the extra `ray`: install this package with [ray] after its path"
        )
    if (archive := model_path(job.model)).is_dir():
        raise DrtsError(f"{job.model}: --ray needs an archive, such as `drts pack` makes of a run")
    with _connected(address) as ray:
        import pyarrow

        tables = (
            {"number": [n], "batch": [pickle.dumps(batch)]} for n, batch in enumerate(batches)
        )
        blocks = [ray.put(pyarrow.table(table)) for table in tables]
        if not blocks:
            return
        context = ray.data.DataContext.get_current()
        context.execution_options.preserve_order = True
        context.enable_progress_bars = context.print_on_execution_start = False
        context.max_errored_blocks = -1
        gpus = int(not is_cpu(job.device))
        available = int(ray.cluster_resources().get("GPU" if gpus else "CPU", 0))
        if (workers or 1) > available:
            raise DrtsError(f"the cluster has only {available} {'GPU' if gpus else 'CPU'}(s)")
        # One batch at a time, so that a worker's death counts only against the batch that it had.
        pool = ray.data.ActorPoolStrategy(
            size=min(workers or available, len(blocks)), max_tasks_in_flight_per_actor=1
        )
        parsed = ray.data.from_arrow_refs(blocks).map_batches(
            Worker,
            batch_size=None,
            compute=pool,
            fn_constructor_args=(job, ray.put(archive.read_bytes())),
            num_cpus=1,
            num_gpus=gpus,
            max_task_retries=_TRIES - 1,
        )
        done = 0
        for block in parsed.iter_batches(batch_size=1, batch_format="pyarrow"):
            number, results = block["number"][0].as_py(), pickle.loads(block["lines"][0].as_py())
            if isinstance(results, str):
                raise DrtsError(results)
            yield from _error_results(job, map(ray.get, blocks[done:number]))
            yield from results
            done = number + 1
        yield from _error_results(job, map(ray.get, blocks[done:]))


def _error_results(job: Job, blocks: Iterable[Any]) -> Iterator[Any]:
    """Yield an error result for each record of the batches that Ray failed to parse."""
    cause = "not parsed: its batch killed a worker at each try; a smaller --batch-size may help"
    for block in blocks:
        for record in pickle.loads(block["batch"][0].as_py()):
            yield job.present(Outcome(record.id, error=str(record.location.error(cause))))


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    """Connect to Ray at ``address``, yield the ``ray`` module, and shut Ray down on exit.

    A local Ray instance that is started here stays on the loopback interface and contacts no cloud
    metadata service. By default, Ray queries those services unless the home directory has a
    ``ray_bootstrap_config.yaml``, and replaces 127.0.0.1 by the machine's network address unless
    cluster mode is turned off.
    """
    with ExitStack() as stack:
        settings = {"RAY_USAGE_STATS_ENABLED": "0"}
        options: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
        if address == LOCAL:
            from huggingface_hub.constants import HF_HOME

            home = stack.enter_context(TemporaryDirectory())
            Path(home, "ray_bootstrap_config.yaml").write_text("{}")
            settings |= {"HOME": home, "HF_HOME": HF_HOME, "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
            settings["PYTHONUSERBASE"] = site.getuserbase()
            options |= {"_node_ip_address": "127.0.0.1", "include_dashboard": False}
        stack.enter_context(patch.dict(os.environ, settings))
        stack.enter_context(redirect_stdout(sys.stderr))  # Ray prints there when a worker dies.
        import ray
        import ray.data

        logging.getLogger("ray.data").setLevel(logging.ERROR)
        stack.callback(ray.shutdown)
        try:
            ray.init(address, **options)
        except (ConnectionError, ValueError) as error:
            raise DrtsError(f"cannot reach Ray at {address}: {error}") from None
        yield ray
