"""How many numbers, amounts, dates and times of the Recognizers-Text cases a parse has right."""

from collections import Counter
from collections.abc import Iterator
from math import isclose
from typing import Any

import typer

from benchmarks.measuring import print_table
from drts_allennlp import Parse, Parser
from drts_allennlp.corpora import read_records

CASES = "$DRTS_DATA/values.jsonl"
VERDICTS = ("right", "wrong", "missed")


def values(parse: Parse) -> Iterator[dict[str, Any]]:
    """The spans and the fillers that have a value."""
    fillers = (filler for row in parse.events() for filler in row["roles"].values())
    members = (member for filler in fillers for member in filler.get("members", [filler]))
    spans = (span.to_json() for span in parse.spans().values() if span)
    return (entry for entry in (*spans, *members) if "value" in entry)


def verdict(case: dict[str, Any], parse: Parse) -> str:
    """Right if a span or a filler at the case's characters has its value; wrong if only others."""
    (start, end), gold = case["characters"], case["value"]
    ours = [
        v["value"] for v in values(parse) if v["characters"][0] < end and start < v["characters"][1]
    ]
    numbers = [value for value in ours if not isinstance(value, str)]
    is_right = gold in ours if isinstance(gold, str) else any(isclose(n, gold) for n in numbers)
    return "right" if is_right else "wrong" if ours else "missed"


def row(model: str, show: bool) -> list[str]:
    cases = [dict(record.fields) for record in read_records(CASES)]
    counts: Counter[str] = Counter()
    for case, parse in zip(cases, Parser.load(model).pipe(c["text"] for c in cases), strict=True):
        counts[result := verdict(case, parse)] += 1
        if show and result != "right":
            print(
                result, case["value"], case["text"], [v["value"] for v in values(parse)], sep="\t"
            )
    return [f"`{model}`", *(f"{100 * counts[name] / len(cases):.1f}" for name in VERDICTS)]


def main(model: list[str] = ["gmb-document", "gmb-sentence", "pmb-en"], show: bool = False) -> None:
    """--show prints the cases that are not right."""
    print_table(["Model", *map(str.capitalize, VERDICTS)], (row(name, show) for name in model))


if __name__ == "__main__":
    typer.run(main)
