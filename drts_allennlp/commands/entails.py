"""``drts entails``"""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Optional

import typer

from drts_allennlp.commands.console import Tally, say, tracked
from drts_allennlp.commands.options import Limit, read_limits
from drts_allennlp.commands.signatures import argument, option
from drts_allennlp.corpora import Record, read_records
from drts_allennlp.corpora.json_lines import json_record, read_json_lines
from drts_allennlp.corpora.record import set_aside
from drts_allennlp.errors import Location
from drts_allennlp.parser import Parser, record_batches

if TYPE_CHECKING:
    from drts_allennlp.outcomes import Outcome

_SIDES = ("premise", "hypothesis")
_WRITTEN = ("label", "axioms", "warnings", "error")


def run(
    pairs: Annotated[
        Optional[str],
        argument(
            metavar="PAIRS", help="JSON Lines, JSON, CSV or TSV with `premise` and `hypothesis`."
        ),
    ] = None,
    premise: Annotated[Optional[str], option(help="A premise, in place of a file.")] = None,
    hypothesis: Annotated[Optional[str], option(help="Its hypothesis.")] = None,
    model: Annotated[str, option(help="A shipped model, or an archive.")] = "pmb-en",
    seconds: Annotated[float, option(min=0.01, help="The prover's time for a pair.")] = 2.0,
    batch_size: Annotated[int, option(min=1, help="Pairs parsed at once.")] = 64,
    limit: Limit = None,
) -> None:
    """Prove that each hypothesis follows from its premise, or contradicts it."""
    if not (pairs is None) == (premise is not None) == (hypothesis is not None):
        raise typer.BadParameter("give either PAIRS, or --premise and --hypothesis")
    limits, tally = read_limits(limit), Tally()
    is_table = Path((pairs or "").lower().removesuffix(".gz")).suffix in (".csv", ".tsv")
    given = {"premise": premise, "hypothesis": hypothesis}
    records: Iterator[Record] = iter([json_record(given, Location("--premise", 1))])
    if pairs:
        column = _SIDES[0] if is_table else None  # A table's reader wants to know its text.
        records = read_records(pairs, otherwise=read_json_lines, column=column)
        records = map(_as_given, records) if is_table else records
    parser = Parser.load(model, limits=limits if limit else None)
    batches = record_batches(records, batch_size)
    lines = (line for batch in batches for line in _judged(batch, parser, seconds))
    for line in tracked(lines, "Proving", streaming=True):
        if "error" in line:
            say(line["error"])
        tally.count("error" not in line)
        print(json.dumps(line), flush=True)
    tally.finish(pairs or "--premise", "could not be judged")


def _as_given(record: Record) -> Record:
    """Without the copy of its premise that the reader has made."""
    fields = {key: value for key, value in record.fields.items() if key != "text"}
    return replace(record, fields=fields)


def _side(pair: Record, side: str) -> Record:
    """The record of a pair's premise or hypothesis, whose key may be in any letter case."""
    keys = [key for key in pair.fields if key.strip().lower() == side]
    text = pair.fields[keys[0]] if len(keys) == 1 else None
    is_given = isinstance(text, str) and bool(text.strip())
    problem = pair.problem or (None if is_given else f"a pair needs one `{side}`, with a text")
    return replace(pair, fields={"text": text}, problem=problem)


def _judged(batch: list[Record], parser: Parser, seconds: float) -> Iterator[dict[str, Any]]:
    from drts_allennlp.entailment import entails

    texts = [_side(record, side) for record in batch for side in _SIDES]
    outcomes: list[Outcome] = list(parser.outcomes(texts, len(texts)))
    for record, one, other in zip(batch, outcomes[::2], outcomes[1::2], strict=True):
        line = {"id": record.id} | set_aside(record.fields, _WRITTEN)
        if one.parse and other.parse:
            yield line | entails(one.parse, other.parse, seconds=seconds).to_json()
        else:
            yield line | {"error": one.error or other.error}
