"""``drts parse``"""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from enum import Enum
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any, Optional, TextIO

import typer

from drts_allennlp.commands import drawing
from drts_allennlp.commands.console import Tally, say, tracked
from drts_allennlp.commands.options import Limit, read_limits
from drts_allennlp.commands.signatures import argument, option
from drts_allennlp.commands.writing import harmless, refuse_overwriting
from drts_allennlp.corpora import Record
from drts_allennlp.corpora.clause_files import FAILURE, write_clauses
from drts_allennlp.corpora.collections import files_of, read_files
from drts_allennlp.corpora.json_lines import json_record
from drts_allennlp.corpora.plain_text import read_plain_text, read_text_lines
from drts_allennlp.errors import DrtsError, Location
from drts_allennlp.export.events import CSV_HEADER, event_lines
from drts_allennlp.export.page import Exhibit
from drts_allennlp.outcomes import Outcome
from drts_allennlp.parser import BATCH_SIZE, Precision, record_batches
from drts_allennlp.pretrained import DEFAULT_MODEL, model_path
from drts_allennlp.scaling.job import Job, Results
from drts_allennlp.scaling.resuming import skip_finished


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


def run(
    file: Annotated[
        Optional[list[str]],
        argument(
            metavar="FILE...",
            help="Plain text with a blank line between documents, JSON Lines, JSON, CSV, TSV, "
            "Markdown, HTML or any corpus, also as .gz; a folder of those; - is standard input.",
        ),
    ] = None,
    text: Annotated[Optional[str], option(help="Parse this text, not a file.")] = None,
    model: Annotated[str, option(help="A shipped model, or an archive.")] = DEFAULT_MODEL,
    form: Annotated[
        Optional[Format],
        option("--format", case_sensitive=False, help="Boxes on a terminal, else jsonl."),
    ] = None,
    output: Annotated[Optional[Path], option("--output", "-o", help="Write to this file.")] = None,
    resume: Annotated[
        bool, option("--resume", help="Keep the lines that --output has, and add the rest.")
    ] = False,
    jobs: Annotated[Optional[int], option(min=1, help="The number of workers.")] = None,
    ray: Annotated[
        Optional[str],
        option(metavar="ADDRESS", help="Parse on this Ray cluster; `local` starts one."),
    ] = None,
    device: Annotated[str, option(help="cpu, cuda, or like cuda:1.")] = "cpu",
    precision: Annotated[
        Precision,
        option(case_sensitive=False, help="Mixed 16 bits, on a GPU; bfloat16 on some CPUs."),
    ] = Precision.FLOAT32,
    batch_size: Annotated[int, option(min=1, help="Documents parsed at once.")] = BATCH_SIZE,
    beam: Annotated[Optional[int], option(min=1, help="Search with a beam.")] = None,
    limit: Limit = None,
    column: Annotated[
        Optional[str], option(help="The column or key that holds the text, if not `text`.")
    ] = None,
    lines: Annotated[bool, option("--lines", help="Plain text, with one document a line.")] = False,
    skip_long: Annotated[
        bool, option("--skip-long", help="Leave out a sentence past the limit, with a warning.")
    ] = False,
    n_best: Annotated[
        Optional[int], option(min=1, max=100, help="Add the best N trees, as `alternatives`.")
    ] = None,
) -> None:
    """Parse text. A document that cannot be parsed gives an error in its place."""
    form = form or (
        Format.BOXES if sys.stdout.isatty() and not (output or n_best) else Format.JSONL
    )
    if bool(file) == (text is not None):
        raise typer.BadParameter("give either FILE or --text")
    if resume and not (output and form == Format.JSONL):
        raise typer.BadParameter("--resume needs --output, and the format jsonl")
    if n_best and form != Format.JSONL:
        raise typer.BadParameter("--n-best needs the format jsonl")
    if column and lines:
        raise typer.BadParameter("give either --column or --lines")
    files, archive = files_of(file or ()), model_path(model)
    if output:
        refuse_overwriting(output, [*files, archive], "--output")
    limits, tally = read_limits(limit), Tally()
    settings = (beam, limits if limit else None, device.lower(), precision.value)
    job = Job(
        archive, *settings, present=partial(_present, form), skip_long=skip_long, n_best=n_best or 0
    )
    records: Iterator[Record] = iter([json_record({"text": text}, Location("--text", 1))])
    if files:
        prose = read_text_lines if lines else read_plain_text
        records = read_files(files, otherwise=prose, limits=limits, column=column)
    if resume and output:
        for parsed in tracked(skip_finished(output, records), "Skipping"):
            tally.count(parsed)

    source = _parsed(job, record_batches(records, batch_size), jobs, ray)
    items = _counted(tracked(source, "Parsing", streaming=not output), tally)
    screen = nullcontext(sys.stdout)  # While Ray runs, that name stands for standard error.
    with closing(source):
        if first := list(islice(items, 1)):  # Only now is there something to write.
            opened = output and output.open("a" if resume else "w", encoding="utf-8")
            _write(chain(first, items), form, opened or screen)
    tally.finish(", ".join(file or ["--text"]), "could not be parsed")


def _write(items: Iterable[Any], form: Format, destination: AbstractContextManager[TextIO]) -> None:
    with destination as target:
        target.write(f"{CSV_HEADER}\n" if form == Format.EVENTS_CSV else "")
        for piece in drawing.drawings(items, form.value) if form.value in drawing.FORMS else items:
            target.write(piece)
            target.flush()


def _parsed(
    job: Job, batches: Iterable[list[Record]], jobs: int | None, ray: str | None
) -> Results:
    if ray:
        from drts_allennlp.scaling.cluster import on_ray

        return on_ray(job, batches, ray, jobs)
    from drts_allennlp.scaling.processes import in_processes

    return in_processes(job, batches, jobs or 1)


def _counted(results: Iterable[tuple[str | None, Any]], tally: Tally) -> Iterator[Any]:
    """Report and count the errors among the results of `_present`, and yield what is written."""
    for error, item in results:
        if error:
            say(error)
        tally.count(not error)
        yield item


def _present(form: Format, outcome: Outcome) -> tuple[str | None, Exhibit | str]:
    """Return an outcome's error, and its exhibit or its text. The workers do this."""
    if form.value in drawing.FORMS:
        return outcome.error, drawing.exhibit_outcome(outcome)
    if form in (Format.EVENTS, Format.EVENTS_CSV):
        rows = outcome.parse.events() if outcome.parse else ()
        return outcome.error, harmless(event_lines(outcome.id, rows, form == Format.EVENTS_CSV))
    return outcome.error, f"{harmless(_text(outcome, form))}\n"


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
