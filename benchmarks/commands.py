"""Times whole commands: start-up, throughput with several workers, and memory as input grows."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import timeit
from typing import NamedTuple

import typer

from benchmarks.measuring import DEV_SENTENCES, print_table, read_documents
from drts_allennlp.parser import BATCH_SIZE

TREES = "fixtures/sentences.trees"
STARTS = [
    ["--help"],
    ["convert", TREES, "--to", "clauses"],
    ["show", TREES],
    ["validate", TREES],
    ["score", TREES, TREES],
    ["parse", "--text", "Hi"],
]


class Run(NamedTuple):
    seconds: float
    arrivals: list[float]  # of each line of output
    gigabytes: float  # the peak of its largest process


def run(*arguments: object) -> Run:
    command = [sys.executable, "-m", "drts_allennlp", *map(str, arguments)]
    start, one_thread = time.perf_counter(), os.environ | {"OMP_NUM_THREADS": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=one_thread, **pipes) as process:
        arrivals = [time.perf_counter() - start for _ in process.stdout]
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return Run(time.perf_counter() - start, arrivals, usage.ru_maxrss / 1e6)


def line(number: int, tokens: Sequence[str]) -> str:
    """Return a JSON input line, with ``number`` appended to the sentence's longest word.

    This imitates a real corpus, which keeps bringing unseen words.
    """
    longest = max(tokens, key=len)
    return json.dumps({"text": " ".join(tokens).replace(longest, f"{longest}{number}")})


def parses(sentences: int, ray: bool) -> Iterator[list[object]]:
    texts = [document.sentences[0] for document in read_documents(DEV_SENTENCES)]
    runs = [(sentences, 1, []), (10 * sentences, 1, []), (10 * sentences, 2, [])]
    with TemporaryDirectory() as folder:
        for size, jobs, options in runs + [(10 * sentences, 2, ["--ray", "local"])] * ray:
            path = Path(folder, "input.jsonl")
            lines = map(line, range(size), cycle(texts))
            path.write_text("\n".join(lines), encoding="utf-8")
            measured = run("parse", path, "--model", "gmb-sentence", "--jobs", jobs, *options)
            warm = jobs * BATCH_SIZE  # Each worker's first batch includes its start-up.
            rate = (size - warm) / (measured.arrivals[-1] - measured.arrivals[warm - 1])
            title = " ".join(["--jobs", str(jobs), *options])
            yield [
                f"`{title}`",
                size,
                f"{rate:.0f}",
                f"{measured.seconds:.0f}",
                f"{measured.gigabytes:.2f}",
            ]


def start_ratio(rounds: int = 3) -> float:
    """Return the best start-up time of `drts parse`, divided by that of importing torch."""
    torch = partial(subprocess.run, [sys.executable, "-c", "import torch"], check=True)
    pairs = [(run(*STARTS[-1]).seconds, timeit(torch, number=1)) for _ in range(rounds)]
    ours, theirs = map(min, zip(*pairs, strict=True))
    return ours / theirs


def main(sentences: int = 1000, ray: bool = False) -> None:
    """With --sentences 0, only the starts are timed."""
    starts = ([f"`drts {a[0]}`", f"{min(run(*a).seconds for _ in range(2)):.2f}"] for a in STARTS)
    print_table(["Command", "Seconds"], starts)
    print(f"\n`drts parse` takes {start_ratio():.2f} times as long as `import torch`.\n")
    if not sentences:
        return
    head = ["`drts parse`", "Sentences", "A second, once started", "Seconds", "GB a process"]
    print_table(head, parses(sentences, ray))


if __name__ == "__main__":
    typer.run(main)
