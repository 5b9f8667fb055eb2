"""``drts parse``"""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, nullcontext
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Optional

import typer

from drts_allennlp.commands import drawing
from drts_allennlp.commands.console import Tally, say, tracked
from drts_allennlp.commands.options import Limit, read_limits
from drts_allennlp.commands.signatures import argument, option
from drts_allennlp.corpora import Record, read_records
from drts_allennlp.corpora.clause_files import FAILURE, write_clauses
from drts_allennlp.corpora.json_lines import json_record
from drts_allennlp.corpora.plain_text import read_plain_text
from drts_allennlp.errors import DrtsError, Location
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


def run(
    file: Annotated[
        Optional[str],
        argument(
            metavar="FILE",
            help="JSON Lines, plain text with a blank line between documents, or any corpus; "
            "- is standard input.",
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
) -> None:
    """Parse text. A document that cannot be parsed gives an error in its place."""
    form = form or (Format.BOXES if sys.stdout.isatty() and not output else Format.JSONL)
    if (file is None) == (text is None):
        raise typer.BadParameter("give either FILE or --text")
    if resume and not (output and form == Format.JSONL):
        raise typer.BadParameter("--resume needs --output, and the format jsonl")
    if output and file and _overwrites(output, file):
        raise typer.BadParameter("--output would overwrite the input")
    limits, tally = read_limits(limit), Tally()
    settings = (beam, limits if limit else None, device.lower(), precision.value)
    job = Job(model_path(model), *settings, present=partial(_present, form))
    records: Iterator[Record] = iter([json_record({"text": text}, Location("--text", 1))])
    if file is not None:
        records = read_records(file, otherwise=read_plain_text, limits=limits)
    if resume and output:
        for parsed in tracked(skip_finished(output, records), "Skipping"):
            tally.count(parsed)

    source = _parsed(job, record_batches(records, batch_size), jobs, ray)
    items = _counted(tracked(source, "Parsing", streaming=not output), tally)
    opened = output and output.open("a" if resume else "w", encoding="utf-8")
    with opened or nullcontext(sys.stdout) as target, closing(source):
        for piece in drawing.drawings(items, form.value) if form.value in drawing.FORMS else items:
            target.write(piece)
            target.flush()
    tally.finish(file or "--text", "could not be parsed")


def _overwrites(output: Path, file: str) -> bool:
    sources = (Path(file), Path(file.partition("[")[0]))
    return output.exists() and any(path.exists() and path.samefile(output) for path in sources)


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
    return outcome.error, f"{_text(outcome, form)}\n"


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
