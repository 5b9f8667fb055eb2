"""The Smatch of PMB models, from raw text. The test sets are for a final archive only."""

from statistics import fmean

import typer

from benchmarks.measuring import print_table
from drts_allennlp import Parser, smatch
from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.scoring import Counts
from drts_allennlp.scoring.significance import Resampling

SPLIT = "$DRTS_DATA/pmb-5.1.0/split/en"
DEV = {"Dev": f"{SPLIT}/dev/standard.sbn", "Long dev": "$DRTS_DATA/pmb-extra/en-long-dev.sbn"}
TEST = {"Test": f"{SPLIT}/test/standard.sbn", "Long test": f"{SPLIT}/test/long.sbn"}


def cells(parser: Parser, corpus: str) -> list[str]:
    """Return the mean Smatch and its interval twice: by `drts`, and as the PMB's script scores."""
    records = list(read_records(corpus))
    parses = parser.pipe(record.fields["text"] for record in records)
    pairs = [(p.sbn, r.written_sbn(GOLD_FIRST)) for p, r in zip(parses, records, strict=True)]
    return [cell([smatch(*pair, pmb_script=quirk) for pair in pairs]) for quirk in (False, True)]


def cell(counts: list[Counts]) -> str:
    low, high = Resampling().interval(counts, mean=True)
    unproved = sum(not item.optimal for item in counts)
    mean = f"{100 * fmean(item.f1 for item in counts):.2f} ({100 * low:.1f} to {100 * high:.1f})"
    return mean + (f", {unproved} unproved" if unproved else "")


def main(model: list[str] = ["pmb-en", "pmb-en-roberta"], test: bool = False) -> None:
    corpora = DEV | TEST if test else DEV

    def rows():
        for name in model:
            parser = Parser.load(name)
            both = zip(*(cells(parser, corpus) for corpus in corpora.values()), strict=True)
            for conventions, row in zip(("`drts`", "`pmb-script`"), both, strict=True):
                yield [f"`{name}`", conventions, *row]

    print_table(["Model", "Conventions", *corpora], rows())


if __name__ == "__main__":
    typer.run(main)
