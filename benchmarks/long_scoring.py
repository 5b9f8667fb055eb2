"""Scores documents and their parses, joined into one long document on each side."""

import resource

import typer

from benchmarks.measuring import print_table, timed
from drts_allennlp import score
from drts_allennlp.corpora import GOLD_FIRST, TREE_ONLY, read_records
from drts_allennlp.meaning import join


def main(parses: str, sentences: int = 100) -> None:
    """PARSES is the output of `drts parse` for a corpus with gold trees."""
    records, length = [], 0
    for record in read_records(parses):
        if length < sentences:
            records.append(record)
            length += len(record.fields["sentences"])
    sides = (join([record.tree(keys) for record in records]) for keys in (TREE_ONLY, GOLD_FIRST))
    result, seconds = timed(score, *sides)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    bounds = (f"{c.matched} to {c.upper_bound} of {c.gold}" for c in (result.exact, result.partial))
    head = ["Sentences", "Exact matches", "Partial matches", "CPU s", "Peak MB"]
    print_table(head, [[length, *bounds, f"{seconds:.1f}", peak]])


if __name__ == "__main__":
    typer.run(main)
