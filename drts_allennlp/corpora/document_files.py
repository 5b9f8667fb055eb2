"""The document files of Liu, Cohen and Lapata.

A record is a ``###`` comment, tokens and lemmas on alternate lines, ``TREE``, and the tree.
"""

from collections.abc import Iterable, Iterator

from drts_allennlp.corpora.document import Sentences
from drts_allennlp.corpora.lines import Line, encoding_problem, write_row
from drts_allennlp.corpora.record import Record
from drts_allennlp.corpora.tree_lines import looks_like_tree
from drts_allennlp.meaning import Box, write_tree

COMMENT = "###"
TREE_MARK = "TREE"


def read_document_file(lines: Iterable[Line]) -> Iterator[Record]:
    """Yield a record for each document. The record of a truncated document has a ``problem``."""
    gathered: list[Line] = []
    for line in lines:
        if gathered and line.after_blank and line.text.startswith(COMMENT):
            yield _record(gathered)
            gathered = []
        gathered.append(line)
        if len(gathered) > 1 and _is_mark(gathered[-2]) and looks_like_tree(line):
            yield _record(gathered)
            gathered = []
    if gathered:
        yield _record(gathered)


def write_document(title: object, sentences: Sentences, lemmas: Sentences, tree: Box) -> str:
    """Format one document in this file format, with a final newline."""
    rows = [write_row(row) for pair in zip(sentences, lemmas, strict=True) for row in pair]
    comment = " ".join([COMMENT, *str(title).split()])
    return "\n".join([comment, *rows, TREE_MARK, write_tree(tree, alignments=True), ""])


def _is_mark(line: Line) -> bool:
    return line.text.upper() == TREE_MARK


def _record(lines: list[Line]) -> Record:
    first, last = lines[0], lines[-1]
    commented = first.text.startswith(COMMENT)
    title = first.text.lstrip("#").strip() if commented else None
    rows = [line.text.split() for line in lines[commented:-2]]
    problem = encoding_problem(*lines)
    if len(lines) < 2 or not _is_mark(lines[-2]):
        problem = problem or f"the record is cut off: it must end with {TREE_MARK} and a tree"
    elif not rows or len(rows) % 2:
        count = f"found {len(rows)} line(s) before {TREE_MARK}"
        problem = problem or f"each sentence needs a line of tokens and one of lemmas, {count}"
    fields = {"sentences": rows[::2], "lemmas": rows[1::2]}
    return Record(first.location, fields, last.text, problem, last.location.line, title)
