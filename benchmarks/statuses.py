"""Whether the rows of short texts have the right status, and what making rows costs.

Each line of CASES has a `text` and its `events`. Every row at an event's `verb` must have one of
its `status`es, which `|` separates, its `negated` and `mood`, the words of its `subject`, `object`
and `reported_by` with few others, and its `values` among the fillers.
"""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import typer

from benchmarks.measuring import DEV_TREEBANKS, print_table, timed
from drts_allennlp import Parser
from drts_allennlp.archive_paths import shipped_names
from drts_allennlp.corpora.treebank import read_treebank

CASES = Path(__file__).with_suffix(".jsonl")
MOST_OTHER_WORDS = 3
EXACT = ("negated", "mood", "obligation", "event_date", "event_time")


def read_cases(path: Path) -> list[dict]:
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def faults(event: dict, rows: Sequence[dict]) -> Iterator[str]:
    own = [row for row in rows if event["verb"] in (row["words"] or "").lower().split()]
    if not own:
        yield f"no row for {event['verb']}"
    for row in own:
        wrong = [key for key in EXACT if event.get(key, row[key]) != row[key]]
        wrong += ["status"] * (row["status"] not in event.get("status", row["status"]).split("|"))
        for key in event.keys() & {"subject", "object", "reported_by", "when", "where", "why"}:
            words, wanted = words_of(row[key] or ""), words_of(" ".join(event[key] or ()))
            is_right = wanted <= words and bool(words) == bool(wanted)
            wrong += [key] * (not is_right or len(words) > len(wanted) + MOST_OTHER_WORDS)
        yield from (f"{event['verb']} has the {key} {row[key]}" for key in wrong)
        values = [m.get("value") for f in row["roles"].values() for m in f.get("members", [f])]
        if not set(event.get("values", ())) <= set(values):
            yield f"{event['verb']} has the values {values}"


def wrong_cases(parser: Parser, cases: Sequence[dict]) -> list[str]:
    wrong = []
    for case, parse in zip(cases, parser.pipe(case["text"] for case in cases), strict=True):
        rows = parse.events()
        if found := [fault for event in case["events"] for fault in faults(event, rows)]:
            wrong.append(f"{case['text']} ({'; '.join(found)})")
    return wrong


def share_of_rows(parser: Parser) -> float:
    """Return the time to build event rows for GUM's dev sentences, divided by the parsing time."""
    texts = [sentence.text for sentence in read_treebank(DEV_TREEBANKS[1])]
    parses, parsing = timed(lambda: list(parser.pipe(texts)))
    return timed(lambda: [parse.events() for parse in parses])[1] / parsing


def main(cases: list[Path] = [CASES], model: list[str] = shipped_names()) -> None:
    def row(name: str) -> list[str]:
        parser, cells = Parser.load(name), []
        for lines in map(read_cases, cases):
            wrong = wrong_cases(parser, lines)
            typer.echo("".join(f"{name}: {case}\n" for case in wrong), err=True, nl=False)
            cells.append(f"{len(lines) - len(wrong)} of {len(lines)}")
        return [f"`{name}`", *cells, f"{share_of_rows(parser):.2f}"]

    print_table(["Model", *(path.name for path in cases), "Rows over parsing"], map(row, model))


if __name__ == "__main__":
    typer.run(main)
