"""Parsing on a GPU in each precision, against one thread of the CPU in the same run."""

from collections.abc import Iterator, Sequence
from statistics import fmean

import torch
import typer

from benchmarks.measuring import clocked, print_table
from drts_allennlp import Parse, Parser, score, smatch
from drts_allennlp.corpora.treebank import read_treebank
from drts_allennlp.parser import PRECISIONS

SENTENCES = "$DRTS_DATA/gum.zip[dev]"


def parsed(parser: Parser, texts: Sequence[str]) -> tuple[list[Parse], float]:
    """Parse the texts twice, and return the parses and wall-clock seconds of the second pass."""
    list(parser.pipe(texts))
    return clocked(lambda: list(parser.pipe(texts)))


def agreement(parse: Parse, reference: Parse) -> float:
    if parse.tree == reference.tree:
        return 1.0
    if parse.sbn and reference.sbn:
        return smatch(parse.sbn, reference.sbn).f1
    return score(parse.tree, reference.tree).exact.f1


def rows(model: str, texts: Sequence[str]) -> Iterator[list[str]]:
    references, cpu_seconds = parsed(Parser.load(model), texts)
    for precision in PRECISIONS:
        parses, seconds = parsed(Parser.load(model, device="cuda", precision=precision), texts)
        pairs = list(zip(parses, references, strict=True))
        yield [
            f"`{model}`",
            precision,
            f"{len(texts) / seconds:.0f}",
            f"{cpu_seconds / seconds:.1f}",
            f"{fmean(parse.tree == reference.tree for parse, reference in pairs):.1%}",
            f"{100 * fmean(agreement(*pair) for pair in pairs):.2f}",
        ]


def main(model: list[str] = ["gmb-document", "pmb-en", "pmb-en-roberta"]) -> None:
    torch.set_num_threads(1)
    texts = [sentence.text for sentence in read_treebank(SENTENCES)]
    print(f"{len(texts)} sentences; {torch.cuda.get_device_name()}; torch {torch.__version__}")
    head = [
        "Model",
        "Precision",
        "Sentences a second",
        "Over the CPU",
        "Same tree",
        "F1 to the CPU's",
    ]
    print_table(head, (row for name in model for row in rows(name, texts)))


if __name__ == "__main__":
    typer.run(main)
