"""The Smatch of PMB models, from raw text. The test sets are for a final archive only."""

from statistics import fmean

import typer

from benchmarks.measuring import print_table
from drts_allennlp import Parser, smatch
from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.scoring.significance import Resampling

SPLIT = "$DRTS_DATA/pmb-5.1.0/split/en"
DEV = {"Dev": f"{SPLIT}/dev/standard.sbn", "Long dev": "$DRTS_DATA/pmb-extra/en-long-dev.sbn"}
TEST = {"Test": f"{SPLIT}/test/standard.sbn", "Long test": f"{SPLIT}/test/long.sbn"}


def cell(parser: Parser, corpus: str) -> str:
    """The mean F1 with its interval, and the items whose mapping is not proved the best."""
    records = list(read_records(corpus))
    parses = parser.pipe(record.fields["text"] for record in records)
    counts = [
        smatch(p.sbn, r.written_sbn(GOLD_FIRST)) for p, r in zip(parses, records, strict=True)
    ]
    low, high = Resampling().interval(counts, mean=True)
    unproved = sum(not item.optimal for item in counts)
    mean = f"{100 * fmean(item.f1 for item in counts):.2f} ({100 * low:.1f} to {100 * high:.1f})"
    return mean + (f", {unproved} unproved" if unproved else "")


def main(model: list[str] = ["pmb-en", "pmb-en-roberta"], test: bool = False) -> None:
    corpora = DEV | TEST if test else DEV

    def row(name: str) -> list[str]:
        parser = Parser.load(name)
        return [f"`{name}`", *(cell(parser, corpus) for corpus in corpora.values())]

    print_table(["Model", *corpora], map(row, model))


if __name__ == "__main__":
    typer.run(main)
