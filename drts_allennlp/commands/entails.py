"""``drts entails``"""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, Optional

import typer

from drts_allennlp.commands.console import Tally, say, tracked
from drts_allennlp.commands.options import INPUT_FORMAT_HELP, Encoding, Limit, Packages, read_limits
from drts_allennlp.commands.signatures import argument, option
from drts_allennlp.commands.verdicts import report
from drts_allennlp.corpora import Record, read_records
from drts_allennlp.corpora.collections import files_of, read_files
from drts_allennlp.corpora.columns import named
from drts_allennlp.corpora.json_lines import json_record, read_json_lines
from drts_allennlp.corpora.lines import STANDARD_INPUT, UTF_8
from drts_allennlp.corpora.plain_text import read_plain_text, read_text_lines
from drts_allennlp.corpora.record import set_aside
from drts_allennlp.errors import DrtsError, Location
from drts_allennlp.limits import Limits
from drts_allennlp.parser import Parser, record_batches
from drts_allennlp.parses import Parse
from drts_allennlp.support import DEFAULT_SUPPORT_MODEL
from drts_allennlp.user_packages import UserPackages

if TYPE_CHECKING:
    from drts_allennlp.entailment import Checker

_SIDES = ("premise", "hypothesis")
_OUTPUT_KEYS = ("label", "axioms", "evidence", "missing", "nearest", "support", "warnings", "error")


def run(
    pairs: Annotated[
        Optional[str],
        argument(
            metavar="PAIRS",
            help="JSON Lines, JSON, CSV, TSV or Excel, with `premise` and `hypothesis`. "
            "With --premise-file, only `hypothesis`, or a .txt with one claim a line.",
        ),
    ] = None,
    premise: Annotated[Optional[str], option(help="A premise, in place of a file.")] = None,
    hypothesis: Annotated[Optional[str], option(help="The hypothesis for --premise.")] = None,
    model: Annotated[str, option(help="A shipped model, or an archive.")] = "pmb-en",
    seconds: Annotated[
        float, option(min=0.01, help="The prover's time limit for each pair, in seconds.")
    ] = 2.0,
    batch_size: Annotated[int, option(min=1, help="The number of pairs to parse at once.")] = 64,
    limit: Limit = None,
    input_format: Annotated[
        Optional[Literal["text", "jsonl", "json", "csv", "tsv", "xlsx"]],
        option(case_sensitive=False, help=INPUT_FORMAT_HELP),
    ] = None,
    encoding: Encoding = UTF_8,
    premise_file: Annotated[
        Optional[str],
        option(metavar="FILE", help="One document, which is the premise of every claim."),
    ] = None,
    packages: Packages = None,
    support: Annotated[
        bool, option("--support", help="Also score each claim with an entailment model (1.6 GB).")
    ] = False,
    support_model: Annotated[
        Optional[str],
        option(metavar="NAME", help="Another model for --support, at Hugging Face or in a folder."),
    ] = None,
) -> None:
    """Check whether each hypothesis provably follows from its premise or contradicts it.

    The output is a readable report on a terminal, and JSON Lines in a pipe or a file.
    """
    if premise_file and (premise is not None or (pairs is None) == (hypothesis is None)):
        raise typer.BadParameter(
            "with --premise-file, give either a file of claims or --hypothesis"
        )
    if not premise_file and not (pairs is None) == (premise is not None) == (
        hypothesis is not None
    ):
        raise typer.BadParameter("give either PAIRS, or --premise and --hypothesis")
    if premise_file == pairs == STANDARD_INPUT:
        raise typer.BadParameter("only one of the two files can be standard input")
    limits, tally = read_limits(limit), Tally()
    option_texts = ({} if premise_file else {"premise": premise}) | {"hypothesis": hypothesis}
    records: Iterator[Record] = iter(
        [json_record(option_texts, Location(f"--{next(iter(option_texts))}", 1))]
    )
    if pairs:
        is_prose = input_format == "text" or (
            not input_format and ".txt" in Path(pairs.lower()).suffixes
        )
        records = read_records(
            pairs,
            otherwise=read_text_lines if premise_file and is_prose else read_json_lines,
            limits=limits,
            header=_SIDES[bool(premise_file)],
            input_format=input_format,
            encoding=encoding,
        )
    document = _document(premise_file, limits, encoding) if premise_file else None
    UserPackages.find(packages).load()
    parser = Parser.load(model, limits=limits if limit else None)
    scorer = support_model or (DEFAULT_SUPPORT_MODEL if support else None)
    batches = record_batches(records, batch_size)
    checks = (
        _with_shared_premise(document, batches, parser) if document else _in_pairs(batches, parser)
    )
    for record, check, claim, error in tracked(checks, "Proving", streaming=True):
        line = {"id": record.id} | set_aside(record.fields, _OUTPUT_KEYS)
        line |= check(claim, seconds, scorer).to_json() if check and claim else {"error": error}
        if error:
            say(error)
        tally.count(not error)
        text = (claim and claim.text) or ""
        print(report(line, text) if sys.stdout.isatty() else json.dumps(line), flush=True)
    tally.finish(pairs or "--premise", "could not be judged")


def _document(path: str, limits: Limits, encoding: str) -> Record:
    """Read a file as a single document, in which each of the file's texts is a paragraph."""
    records = list(
        read_files(files_of([path]), otherwise=read_plain_text, limits=limits, encoding=encoding)
    )
    documents = [record.document(limits=limits) for record in records]
    if len(records) == 1:
        return records[0]
    texts = (d.text or " ".join(chain.from_iterable(d.sentences)) for d in documents)
    return json_record({"text": "\n\n".join(texts)}, Location(path))


def _side(pair: Record, side: str, *others: str) -> Record:
    """Return a record with only the text of a pair's premise or hypothesis.

    The text is under the key ``side``, or else under one of ``others``, in any letter case.
    """
    keys = next(filter(None, (named(pair.fields, name) for name in (side, *others))), [])
    text = pair.fields[keys[0]] if len(keys) == 1 else None
    has_text = isinstance(text, str) and bool(text.strip())
    problem = pair.problem or (None if has_text else f"a pair needs one `{side}`, with a text")
    return replace(pair, fields={"text": text}, problem=problem)


def _claim(record: Record) -> Record:
    if named(record.fields, "premise"):
        return replace(record, problem="with --premise-file, a claim has no `premise` of its own")
    return _side(record, "hypothesis", "text")


class _Check(NamedTuple):
    """One entailment problem that is ready to be judged, or the reason that it cannot be.

    Attributes:
        record: The input item.
        checker: Judges claims against the parsed premise. `None` if the premise was not parsed.
        claim: The parsed hypothesis. `None` if the hypothesis was not parsed.
        error: The error message, if either text was not parsed.
    """

    record: Record
    checker: "Checker | None"
    claim: Parse | None
    error: str | None


def _in_pairs(batches: Iterable[list[Record]], parser: Parser) -> Iterator[_Check]:
    """Parse each record's premise and hypothesis, and yield them as a `_Check`.

    A premise that occurs several times in a batch is parsed only once.
    """
    from drts_allennlp.entailment import Checker

    for batch in batches:
        premises = [_side(record, "premise") for record in batch]
        keys = [place if p.problem else p.fields["text"] for place, p in enumerate(premises)]
        distinct = dict(zip(keys, premises, strict=True))
        texts = [*distinct.values(), *(_side(record, "hypothesis") for record in batch)]
        outcomes = list(parser.outcomes(texts, len(texts)))
        parsed = dict(zip(distinct, outcomes, strict=False))
        checkers = {key: Checker(outcome.parse) for key, outcome in parsed.items() if outcome.parse}
        for record, key, claim in zip(batch, keys, outcomes[len(distinct) :], strict=True):
            yield _Check(record, checkers.get(key), claim.parse, parsed[key].error or claim.error)


def _with_shared_premise(
    document: Record, batches: Iterable[list[Record]], parser: Parser
) -> Iterator[_Check]:
    """Parse ``document`` as the shared premise, and yield a `_Check` for each claim."""
    from drts_allennlp.entailment import Checker

    (outcome,) = tracked(parser.outcomes([document], 1), "Parsing the premise")
    if outcome.parse is None:
        raise DrtsError(outcome.error)
    checker = Checker(outcome.parse)
    for batch in batches:
        claims = parser.outcomes(list(map(_claim, batch)), len(batch))
        for record, claim in zip(batch, claims, strict=True):
            yield _Check(record, checker, claim.parse, claim.error)
