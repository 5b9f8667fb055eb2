"""``drts convert``"""

import json
from collections.abc import Callable
from enum import Enum
from typing import Annotated

from drts_allennlp.analysis.drs import NormalisedDrs
from drts_allennlp.analysis.events import csv_lines, event_lines, event_rows
from drts_allennlp.analysis.normalising import normalise
from drts_allennlp.commands.console import Tally, with_warnings_said
from drts_allennlp.commands.options import Corpus, Encoding, Limit, Strict, read_limits
from drts_allennlp.commands.signatures import option
from drts_allennlp.commands.writing import harmless
from drts_allennlp.corpora import TREE_FIRST, Document, Record, located, read_records
from drts_allennlp.corpora.clause_files import write_clauses
from drts_allennlp.corpora.document_files import write_document
from drts_allennlp.corpora.lines import UTF_8
from drts_allennlp.corpora.sentence_files import write_sentence
from drts_allennlp.corpora.sentence_records import by_sentence
from drts_allennlp.export import to_dot, to_fol, to_nltk, to_penman, to_smtlib, to_tptp
from drts_allennlp.limits import Limits
from drts_allennlp.meaning import Box, to_clauses, to_graph
from drts_allennlp.meaning.clauses import has_placeholders
from drts_allennlp.outcomes import own_fields
from drts_allennlp.parses import Parse


class Target(str, Enum):
    """The formats that ``--to`` takes."""

    TREES = "trees"
    JSONL = "jsonl"
    CLAUSES = "clauses"
    DRG = "drg"
    DOCUMENTS = "documents"
    SENTENCES = "sentences"
    NLTK = "nltk"
    FOL = "fol"
    PENMAN = "penman"
    DOT = "dot"
    SBN = "sbn"
    SMTLIB = "smtlib"
    TPTP = "tptp"
    EVENTS = "events"
    EVENTS_CSV = "events-csv"


_TREE_WRITERS: dict[Target, Callable[[Box], str]] = {
    Target.TREES: str,
    Target.NLTK: to_nltk,
    Target.PENMAN: lambda tree: f"{to_penman(tree)}\n",
    Target.DOT: to_dot,
}
_LOGIC_WRITERS: dict[Target, Callable[[Box | NormalisedDrs, str], str]] = {
    Target.FOL: lambda meaning, _: to_fol(meaning),
    Target.SMTLIB: lambda meaning, _: to_smtlib(meaning),
    Target.TPTP: to_tptp,
}


def run(
    file: Corpus,
    to: Annotated[Target, option(case_sensitive=False, help="The format to write.")],
    cut: Annotated[
        bool, option("--cut", help="Cut documents into sentences, as --to sentences does.")
    ] = False,
    strict: Strict = False,
    limit: Limit = None,
    encoding: Encoding = UTF_8,
) -> None:
    """Convert a corpus to another format. Bad items are reported, skipped and counted."""
    limits, tally = read_limits(limit), Tally(strict)
    records = read_records(file, limits=limits, encoding=encoding)
    if to != Target.JSONL:
        records = with_warnings_said(records)
    if cut or to == Target.SENTENCES:
        records = by_sentence(records, TREE_FIRST, limits)
    pieces = tally.each(records, lambda record: _converted(record, to, limits))
    for written in csv_lines(pieces) if to == Target.EVENTS_CSV else pieces:
        print(harmless(written), end="" if to in (Target.EVENTS, Target.EVENTS_CSV) else "\n")
    tally.finish(file)


def _converted(record: Record, to: Target, limits: Limits) -> str:
    """Return a record as text in the format ``to``, or raise a `DrtsError`."""
    if to == Target.JSONL:
        return _json_line(record, limits)
    if to == Target.SBN:
        if not (sbn := record.sbn(TREE_FIRST)):
            raise record.location.error("holds no SBN, and a tree cannot be turned into it")
        return str(sbn)
    if to in (Target.CLAUSES, Target.DRG):
        clauses = record.clauses or to_clauses(record.tree(TREE_FIRST, limits=limits))
        return write_clauses(record.id, to_graph(clauses) if to == Target.DRG else clauses)
    tree = record.tree(TREE_FIRST, limits=limits)
    if to in (Target.EVENTS, Target.EVENTS_CSV):
        rows = (
            Parse.from_record(record, limits).events()
            if record.has_text
            else event_rows(normalise(Document(tree=tree)))
        )
        # `own_fields` drops the tree only from parser output, which has `clause_spans`.
        is_raw = "clause_spans" not in record.fields
        fields = {k: v for k, v in record.fields.items() if not (is_raw and k in ("tree", "sbn"))}
        return event_lines(record.id, rows, own_fields(fields))
    if to in _LOGIC_WRITERS and record.has_text and "clause_spans" in record.fields:
        with located(record.tree_location):
            return _LOGIC_WRITERS[to](Parse.from_record(record, limits).meaning, str(record.id))
    if to in (Target.NLTK, Target.DOT, *_LOGIC_WRITERS) and record.has_text:
        tree = Parse.from_record(record, limits).valued_tree() if has_placeholders(tree) else tree
    with located(record.tree_location):
        if to in _LOGIC_WRITERS:  # A corpus's own tree is translated literally.
            return _LOGIC_WRITERS[to](tree, str(record.id))
        if to in _TREE_WRITERS:
            return _TREE_WRITERS[to](tree)
    document = record.document(limits=limits)
    if document.lemmas is None:
        raise record.location.error(f"the format `{to.value}` needs `sentences` and `lemmas`")
    if to == Target.SENTENCES:
        return write_sentence(document.sentences[0], document.lemmas[0], tree)
    tree = record.aligned(tree, document)
    return write_document(record.id, document.sentences, document.lemmas, tree)


def _json_line(record: Record, limits: Limits) -> str:
    """Return a record as a line of JSON. Its text and tree are each optional, but must be valid."""
    if record.has_text:
        record.document(limits=limits)
    if not record.has_text or record.written_tree(TREE_FIRST) is not None:
        record.tree(TREE_FIRST, limits=limits)
    line = record.to_json()
    if not record.has_text and record.annotation is not None:  # A bare tree may be a prediction.
        line["sbn" if record.written_sbn(()) else "tree"] = line.pop("gold")
    return json.dumps(line)
