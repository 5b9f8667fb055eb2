"""Parses in several processes of this machine."""

import os
import signal
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Any

from drts_allennlp.corpora import Record
from drts_allennlp.errors import DrtsError
from drts_allennlp.scaling.job import Job, Results

_AHEAD = 3  # pending batches per worker


def in_processes(job: Job, batches: Iterable[list[Record]], workers: int) -> Results:
    """Run a job in ``workers`` processes, and yield each record's result in order.

    The input is read only a few batches ahead of the results.
    """
    if workers == 1:
        for batch in batches:
            yield from job(batch)
        return
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _prepare_worker)
    waiting: deque[Future[list[Any]]] = deque()
    try:
        for batch in batches:
            waiting.append(pool.submit(job, batch))
            while waiting and (waiting[0].done() or len(waiting) >= _AHEAD * workers):
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
    except BrokenProcessPool:
        raise DrtsError(
            "a worker was killed, perhaps for lack of memory; continue with --resume"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare_worker() -> None:
    """Limit a worker process to one thread, and make it exit silently on Ctrl-C.

    The worker also exits when its parent process dies.
    """
    os.environ["OMP_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
