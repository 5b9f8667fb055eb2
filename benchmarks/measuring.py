"""What the benchmarks share."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from drts_allennlp import Document, Parser, score
from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.scoring import Score

DEV_DOCUMENTS = "$DRTS_DATA/gmb-1.0.0.zip[dev]"
DEV_SENTENCES = "$DRTS_DATA/gmb-sentences/dev.txt"
HELD_OUT_SENTENCES = "$DRTS_DATA/gmb-sentences/extra.txt[-100:]"
DEV_TREEBANKS = ("$DRTS_DATA/ewt.zip[dev]", "$DRTS_DATA/gum.zip[dev]")

Result = TypeVar("Result")


def letters(text: str) -> str:
    """Return a text's letters and digits in lower case, to compare texts across tokenizers."""
    return "".join(filter(str.isalnum, text.lower()))


def timed(work: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    """The result, and the CPU seconds that it took."""
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def clocked(work: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    """Return the result and the wall-clock seconds, for work that involves other processes."""
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def read_documents(path: str) -> list[Document]:
    return [record.document(GOLD_FIRST) for record in read_records(path)]


def scores(parser: Parser, gold: Sequence[Document]) -> list[Score]:
    return [score(p.tree, d.tree) for p, d in zip(parser.pipe(gold, 128), gold, strict=True)]


def print_table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is computed."""
    print(f"| {' | '.join(head)} |\n|---|{'---:|' * (len(head) - 1)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
