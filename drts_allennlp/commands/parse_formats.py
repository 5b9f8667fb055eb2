"""The output formats of ``drts parse``."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import Enum
from typing import Any, NamedTuple

from drts_allennlp.analysis.events import csv_lines, event_lines
from drts_allennlp.commands import drawing
from drts_allennlp.commands.console import warning_lines
from drts_allennlp.commands.writing import harmless
from drts_allennlp.corpora.clause_files import FAILURE, write_clauses
from drts_allennlp.errors import DrtsError
from drts_allennlp.export.page import Exhibit
from drts_allennlp.outcomes import Outcome, own_fields


class Format(str, Enum):
    """The formats that ``--format`` takes."""

    JSONL = "jsonl"
    BOXES = "boxes"
    SVG = "svg"
    HTML = "html"
    TREES = "trees"
    CLAUSES = "clauses"
    SBN = "sbn"
    EVENTS = "events"
    EVENTS_CSV = "events-csv"


class Presented(NamedTuple):
    """The outcome of parsing one document, formatted for output.

    Attributes:
        content: The text to write, or the `Exhibit` to draw if the format is boxes, SVG or HTML.
        error: The error message, if the document could not be parsed.
        warnings: The warnings that the format cannot hold, as lines for standard error.
    """

    content: Exhibit | str
    error: str | None
    warnings: list[str]


def present(form: Format, outcome: Outcome) -> Presented:
    """Convert one document's parse, or its error, to the output format ``form``.

    This runs in the worker processes.
    """
    content: Exhibit | str
    if form.value in drawing.FORMS:
        content = drawing.exhibit_outcome(outcome)
    elif form in (Format.EVENTS, Format.EVENTS_CSV):
        parse = outcome.parse and replace(outcome.parse, warnings=outcome.all_warnings)
        content = event_lines(
            outcome.id, parse.events() if parse else (), own_fields(outcome.given)
        )
    else:
        content = f"{harmless(_text(outcome, form))}\n"
    unwritten = () if form in (Format.JSONL, Format.HTML) else outcome.all_warnings
    return Presented(content, outcome.error, warning_lines(outcome.id, unwritten))


def pieces(results: Iterable[Presented], form: Format) -> Iterator[str]:
    """Yield the output file's text in chunks, given the formatted result of each document.

    This step renders the drawings, and converts event rows to CSV under one header.
    """
    contents: Iterable[Any] = (result.content for result in results)
    if form == Format.EVENTS_CSV:
        contents = map(harmless, csv_lines(contents))
    yield from drawing.drawings(contents, form.value) if form.value in drawing.FORMS else contents


def _text(outcome: Outcome, form: Format) -> str:
    if form == Format.JSONL:
        return json.dumps(outcome.to_json())
    parse = outcome.parse
    if form == Format.CLAUSES:
        failure = [f"{FAILURE}: {drawing.cause_of(outcome)}"]
        return write_clauses(outcome.id, parse.clauses if parse else failure)
    if parse is None:
        return f"error: {drawing.cause_of(outcome)}"
    if form == Format.SBN and parse.sbn is None:
        raise DrtsError("--format sbn needs a model that writes SBN, such as --model pmb-en")
    return str(parse.sbn if form == Format.SBN else parse.tree)
