"""``drts parse``"""

import json
import sys
from collections.abc import Iterable
from enum import Enum
from typing import Annotated, Any, Optional

import typer

from drts_allennlp.commands.console import Tally, say, tracked
from drts_allennlp.commands.options import Limit, read_limits
from drts_allennlp.commands.show import picture
from drts_allennlp.corpora import Record, read_records
from drts_allennlp.corpora.clause_files import FAILURE, write_clauses
from drts_allennlp.corpora.json_lines import json_record
from drts_allennlp.corpora.plain_text import read_plain_text
from drts_allennlp.errors import Location
from drts_allennlp.export import printable
from drts_allennlp.pretrained import DEFAULT_MODEL, model_path


class Format(str, Enum):
    JSONL = "jsonl"
    BOXES = "boxes"
    TREES = "trees"
    CLAUSES = "clauses"


def run(
    file: Annotated[
        Optional[str],
        typer.Argument(
            metavar="FILE",
            help="JSON Lines, plain text with a blank line between documents, or any corpus; "
            "- is standard input.",
        ),
    ] = None,
    text: Annotated[Optional[str], typer.Option(help="Parse this text, not a file.")] = None,
    model: Annotated[str, typer.Option(help="A shipped model, or an archive.")] = DEFAULT_MODEL,
    form: Annotated[
        Optional[Format],
        typer.Option("--format", case_sensitive=False, help="Boxes on a terminal, else jsonl."),
    ] = None,
    batch_size: Annotated[int, typer.Option(min=1, help="Documents parsed at once.")] = 64,
    beam: Annotated[Optional[int], typer.Option(min=1, help="Search with a beam.")] = None,
    limit: Limit = None,
) -> None:
    """Parse text. A document that cannot be parsed gives an error in its place."""
    if (file is None) == (text is None):
        raise typer.BadParameter("give either FILE or --text")
    limits, path = read_limits(limit), model_path(model)
    records: Iterable[Record] = [json_record({"text": text}, Location("--text", 1))]
    if file is not None:
        records = read_records(file, otherwise=read_plain_text, limits=limits)
    form = form or (Format.BOXES if sys.stdout.isatty() else Format.JSONL)

    from drts_allennlp.parser import Parser

    overrides = {"model.search": {"type": "beam", "size": beam}} if beam else None
    parser = Parser.load(path, overrides=overrides, limits=limits if limit else None)
    tally = Tally()
    for line in tracked(parser.lines(records, batch_size), "Parsing", streaming=True):
        if "error" in line:
            say(line["error"])
            tally.bad += 1
        else:
            tally.good += 1
        print(_written(line, form), flush=True)
    tally.finish(file or "--text", "could not be parsed")


def _written(line: dict[str, Any], form: Format) -> str:
    if form == Format.JSONL:
        return json.dumps(line)
    if "error" in line:
        cause = printable(line["error"].split("\n")[0])
        if form == Format.CLAUSES:
            return write_clauses(line["id"], [f"{FAILURE}: {cause}"])
        return f"error: {cause}"
    if form == Format.BOXES:
        return picture(json_record(line, Location("output")))
    return line["tree"] if form == Format.TREES else write_clauses(line["id"], line["clauses"])
