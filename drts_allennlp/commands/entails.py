"""``drts entails``"""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Literal, Optional

import typer

from drts_allennlp.commands.console import Tally, say, tracked
from drts_allennlp.commands.options import INPUT_FORMAT_HELP, Encoding, Limit, read_limits
from drts_allennlp.commands.signatures import argument, option
from drts_allennlp.corpora import Record, read_records
from drts_allennlp.corpora.columns import named
from drts_allennlp.corpora.json_lines import json_record, read_json_lines
from drts_allennlp.corpora.lines import UTF_8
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
            metavar="PAIRS",
            help="JSON Lines, JSON, CSV, TSV or Excel, with `premise` and `hypothesis`.",
        ),
    ] = None,
    premise: Annotated[Optional[str], option(help="A premise, in place of a file.")] = None,
    hypothesis: Annotated[Optional[str], option(help="Its hypothesis.")] = None,
    model: Annotated[str, option(help="A shipped model, or an archive.")] = "pmb-en",
    seconds: Annotated[float, option(min=0.01, help="The prover's time for a pair.")] = 2.0,
    batch_size: Annotated[int, option(min=1, help="Pairs parsed at once.")] = 64,
    limit: Limit = None,
    input_format: Annotated[
        Optional[Literal["jsonl", "json", "csv", "tsv", "xlsx"]],
        option(case_sensitive=False, help=INPUT_FORMAT_HELP),
    ] = None,
    encoding: Encoding = UTF_8,
) -> None:
    """Prove that each hypothesis follows from its premise, or contradicts it."""
    if not (pairs is None) == (premise is not None) == (hypothesis is not None):
        raise typer.BadParameter("give either PAIRS, or --premise and --hypothesis")
    limits, tally = read_limits(limit), Tally()
    given = {"premise": premise, "hypothesis": hypothesis}
    records: Iterator[Record] = iter([json_record(given, Location("--premise", 1))])
    if pairs:
        records = read_records(
            pairs,
            otherwise=read_json_lines,
            limits=limits,
            header=_SIDES[0],
            input_format=input_format,
            encoding=encoding,
        )
    parser = Parser.load(model, limits=limits if limit else None)
    batches = record_batches(records, batch_size)
    lines = (line for batch in batches for line in _judged(batch, parser, seconds))
    for line in tracked(lines, "Proving", streaming=True):
        if "error" in line:
            say(line["error"])
        tally.count("error" not in line)
        print(json.dumps(line), flush=True)
    tally.finish(pairs or "--premise", "could not be judged")


def _side(pair: Record, side: str) -> Record:
    """The record of a pair's premise or hypothesis, whose key may be in any letter case."""
    keys = named(pair.fields, side)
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
