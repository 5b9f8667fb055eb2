"""``drts entails``"""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Optional

import typer

from drts_allennlp.commands.console import Tally, say, tracked
from drts_allennlp.commands.options import Limit, read_limits
from drts_allennlp.commands.signatures import argument, option
from drts_allennlp.corpora import Record, read_records
from drts_allennlp.corpora.json_lines import json_record, read_json_lines
from drts_allennlp.corpora.record import set_aside
from drts_allennlp.corpora.tables import with_text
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
    given = {"premise": premise, "hypothesis": hypothesis}
    records: Iterator[Record] = iter([json_record(given, Location("--premise", 1))])
    if pairs:
        records = map(_as_given, read_records(pairs, otherwise=read_json_lines, column=_SIDES[0]))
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


def _judged(batch: list[Record], parser: Parser, seconds: float) -> Iterator[dict[str, Any]]:
    from drts_allennlp.entailment import entails

    sides = [with_text(record, side) for record in batch for side in _SIDES]
    texts = [replace(side, fields={"text": side.fields.get("text")}) for side in sides]
    outcomes: list[Outcome] = list(parser.outcomes(texts, len(texts)))
    for record, one, other in zip(batch, outcomes[::2], outcomes[1::2], strict=True):
        line = {"id": record.id} | set_aside(record.fields, _WRITTEN)
        if one.parse and other.parse:
            yield line | entails(one.parse, other.parse, seconds=seconds).to_json()
        else:
            yield line | {"error": one.error or other.error}
