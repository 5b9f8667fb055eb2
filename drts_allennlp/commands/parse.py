"""``drts parse``"""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, nullcontext
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal, Optional, TextIO

import typer

from drts_allennlp.archive_paths import DEFAULT_MODEL, stored_path
from drts_allennlp.commands.console import Tally, say, tracked
from drts_allennlp.commands.options import INPUT_FORMAT_HELP, Encoding, Limit, Packages, read_limits
from drts_allennlp.commands.parse_formats import Format, Presented, pieces, present
from drts_allennlp.commands.signatures import argument, option
from drts_allennlp.commands.writing import refuse_overwriting, write_at_the_end
from drts_allennlp.corpora import Record
from drts_allennlp.corpora.collections import files_of, read_files
from drts_allennlp.corpora.json_lines import json_record
from drts_allennlp.corpora.lines import UTF_8
from drts_allennlp.corpora.plain_text import read_plain_text, read_text_lines
from drts_allennlp.errors import Location
from drts_allennlp.parser import BATCH_SIZE, Precision, record_batches
from drts_allennlp.scaling.job import Job, Results
from drts_allennlp.scaling.resuming import Resumption
from drts_allennlp.user_packages import UserPackages


def run(
    file: Annotated[
        Optional[list[str]],
        argument(
            metavar="FILE...",
            help="Plain text with a blank line between documents, JSON Lines, JSON, CSV, TSV, "
            "Excel, Markdown, HTML or any corpus, also as .gz; a folder of those; "
            "- is standard input.",
        ),
    ] = None,
    text: Annotated[Optional[str], option(help="Parse this text, not a file.")] = None,
    model: Annotated[str, option(help="A shipped model, or an archive.")] = DEFAULT_MODEL,
    form: Annotated[
        Optional[Format],
        option(
            "--format",
            case_sensitive=False,
            help="The output format: by default boxes on a terminal, and otherwise jsonl.",
        ),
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
        option(
            case_sensitive=False,
            help="Mixed precision needs a GPU, or for bfloat16 a CPU that supports it.",
        ),
    ] = Precision.FLOAT32,
    batch_size: Annotated[
        int, option(min=1, help="The number of documents to parse at once.")
    ] = BATCH_SIZE,
    beam: Annotated[
        Optional[int], option(min=1, help="Use beam search with this beam size.")
    ] = None,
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
    input_format: Annotated[
        Optional[Literal["text", "jsonl", "json", "csv", "tsv", "xlsx", "md", "markdown", "html"]],
        option(case_sensitive=False, help=INPUT_FORMAT_HELP),
    ] = None,
    encoding: Encoding = UTF_8,
    packages: Packages = None,
) -> None:
    """Parse English text into discourse representation trees.

    If a document cannot be parsed, the output has an error in place of its parse.
    """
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
    if input_format and (lines if input_format != "text" else column):
        flag = "--lines" if lines else "--column"
        raise typer.BadParameter(f"{flag} cannot be used with --input-format {input_format}")
    files, archive = files_of(file or ()), stored_path(model)
    if output:
        refuse_overwriting(output, [*files, archive], "--output")
    limits, tally = read_limits(limit), Tally()
    settings = (beam, limits if limit else None, device.lower(), precision.value)
    job = Job(
        model,
        *settings,
        present=partial(present, form),
        skip_long=skip_long,
        n_best=n_best or 0,
        packages=UserPackages.find(packages),
    )
    records: Iterator[Record] = iter([json_record({"text": text}, Location("--text", 1))])
    if files:
        prose = read_text_lines if lines else read_plain_text
        options = {"column": column, "input_format": input_format, "encoding": encoding}
        records = read_files(files, otherwise=prose, limits=limits, **options)
    resumption = None
    if resume and output:
        resumption = Resumption(output, replace(limits, skip_long=skip_long))
        for _ in tracked(resumption.scan(records), "Skipping"):
            pass
        tally.good, records = resumption.kept, chain(resumption.again(), records)

    stdout = sys.stdout  # While Ray runs, `sys.stdout` is redirected to standard error.
    with closing(_parsed(job, record_batches(records, batch_size), jobs, ray)) as source:
        progress = tracked(source, "Parsing", streaming=not output)
        results = _reported(progress, tally)
        if resumption:
            resumption.check(str(result.content) for result in progress)
            resumption.repair(str(result.content) for result in results)
        _write(results, form, output or stdout, append=resume)
    tally.finish(", ".join(file or ["--text"]), "could not be parsed")


def _write(results: Iterator[Presented], form: Format, target: Path | TextIO, append: bool) -> None:
    """Write the results to ``target`` as they arrive.

    A file that already has content is overwritten only if at least one document was parsed.
    """
    would_overwrite = isinstance(target, Path) and not append and _holds_anything(target)
    first = []
    for result in results:
        first.append(result)
        if not (would_overwrite and result.error):
            break
    else:
        if first:
            say(f"Nothing was parsed, so {target} is left as it was")
        return
    is_table = form == Format.EVENTS_CSV  # Its header is known only at the end.
    if is_table and isinstance(target, Path) and (target.is_file() or not target.exists()):
        write_at_the_end(target, chain(first, results), partial(pieces, form=form))
        return
    mode = "a" if append else "w"
    with (
        target.open(mode, encoding=UTF_8) if isinstance(target, Path) else nullcontext(target)
    ) as file:
        for piece in pieces(chain(first, results), form):
            file.write(piece)
            file.flush()


def _holds_anything(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def _parsed(
    job: Job, batches: Iterable[list[Record]], jobs: int | None, ray: str | None
) -> Results:
    if ray:
        from drts_allennlp.scaling.cluster import on_ray

        return on_ray(job, batches, ray, jobs)
    from drts_allennlp.scaling.processes import in_processes

    return in_processes(job, batches, jobs or 1)


def _reported(results: Iterable[Presented], tally: Tally) -> Iterator[Presented]:
    """Yield the results, printing their errors and warnings and counting the failures."""
    for result in results:
        for message in filter(None, [result.error, *result.warnings]):
            say(message)
        tally.count(not result.error)
        yield result
