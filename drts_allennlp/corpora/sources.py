"""Finds the corpus that a path names, and the format that it is in."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, tee
from pathlib import Path

from drts_allennlp.corpora.cache import cached
from drts_allennlp.corpora.clause_files import look_like_clauses, read_clause_file
from drts_allennlp.corpora.columns import with_text
from drts_allennlp.corpora.delimited import HEAD_LINES, TAB, looks_like_table, read_delimited
from drts_allennlp.corpora.document_files import COMMENT, TREE_MARK, read_document_file
from drts_allennlp.corpora.json_arrays import read_json_array
from drts_allennlp.corpora.json_lines import read_json_lines
from drts_allennlp.corpora.lines import (
    GZIP_SUFFIX,
    STANDARD_INPUT,
    UTF_8,
    Line,
    file_name,
    numbered,
    read_raw_lines,
)
from drts_allennlp.corpora.markup import read_html, read_markdown
from drts_allennlp.corpora.plain_text import read_plain_text, read_text_lines
from drts_allennlp.corpora.record import Record
from drts_allennlp.corpora.releases import read_release
from drts_allennlp.corpora.sbn_files import read_sbn_lines, sbn_layout
from drts_allennlp.corpora.sentence_files import read_sentence_file
from drts_allennlp.corpora.tables import Wanted
from drts_allennlp.corpora.tree_lines import looks_like_tree, read_tree_lines
from drts_allennlp.corpora.workbooks import read_workbook
from drts_allennlp.errors import Location
from drts_allennlp.limits import DEFAULT_LIMITS, Limits

Format = Callable[[Iterable[Line]], Iterator[Record]]

DATA_VARIABLE, DEFAULT_DATA = "DRTS_DATA", "data"
_LINE_READERS: dict[str, Format] = {
    "jsonl": read_json_lines,
    "trees": read_tree_lines,
    "clf": read_clause_file,
    "clauses": read_clause_file,
}
_MARKUP = {"md": read_markdown, "markdown": read_markdown, "html": read_html, "htm": read_html}
_SEPARATORS = {"csv": ",", "tsv": TAB}
_WORKBOOKS = ("xlsx", "xlsm")
_PLAIN_TEXT = "text"  # used only on request, since a .txt file may be in any format
_ARRAY_START = re.compile(r"\[")
_ARRAY_OF_TEXTS = re.compile(r'\[\s*(\{\s*("|$)|"(?:[^"\\]|\\.)*"\s*(,\s*("|$)|\]$)|\]?$)')
_SELECTED = re.compile(r"(.+)\[([^\[\]]*)\]")
_SLICE = re.compile(r"(-?[0-9]+)?:(-?[0-9]+)?")
_PEEKED_LINES = 30  # the number of leading lines used to detect a file's format


def read_records(
    source: str | os.PathLike[str],
    *,
    parts: str = "all",
    otherwise: Format = read_tree_lines,
    limits: Limits = DEFAULT_LIMITS,
    shard: tuple[int, int] = (0, 1),
    cache: Path | None = None,
    column: str | None = None,
    header: str | None = None,
    input_format: str | None = None,
    encoding: str = UTF_8,
) -> Iterator[Record]:
    """Return an iterator over the records of a corpus in any supported format.

    Args:
        source: A path, in which ``$DRTS_DATA`` is the data folder. It may end in selections: parts
            of a release, as in ``gmb.zip[dev]``, and a slice, as in ``a.txt[:100]``.
        parts: The parts of a release to read, unless ``source`` has its own selection.
        otherwise: The reader for a file whose format is not recognized.
        limits: The limits on input size.
        shard: The shard to read: (2, 5) is every fifth record, starting with the third.
        cache: A folder in which to cache a converted release.
        column: The column or key that holds the text, if that is not ``text``.
        header: A column name by which to find a table's header row, if the table has no text
            column: for example, ``premise`` for entailment pairs.
        input_format: Overrides the file's suffix, as in ``csv``. Use ``text`` for prose.
        encoding: The character encoding of a text file.

    Raises:
        DrtsError: If there is no such file. A bad item does not raise: see `Record`.
    """
    path, selected, bounds = source_path(str(source))
    if os.path.isdir(path) or (Path(path).suffix.lower() in (".zip", ".xml") and not input_format):
        # A worker converts only its own documents, unless a slice must count them all.
        converted, shard = (shard, (0, 1)) if bounds is None else ((0, 1), shard)
        selection = (parts if selected is None else selected, limits, converted)
        read = partial(read_release, Path(path), *selection)
        records = iter(cached(cache, Path(path), selection, read)) if cache else read()
    elif selected is not None:
        raise Location(path).error(f"only a release has parts; [{selected}] is no slice like [:9]")
    else:
        wanted = Wanted(header or column, is_text=not header)
        kind = input_format or Path(path.lower().removesuffix(GZIP_SUFFIX)).suffix[1:]
        if input_format == _PLAIN_TEXT:
            prose = read_text_lines if otherwise is read_text_lines else read_plain_text
            records = prose(numbered(read_raw_lines(path, encoding), file_name(path)))
        elif kind in _WORKBOOKS:
            records = _with_texts(read_workbook(path, wanted, limits), wanted)
        else:
            raw = read_raw_lines(path, encoding)
            records = _read_file(raw, file_name(path), kind, otherwise, wanted)
    return islice(records if bounds is None else _sliced(records, bounds), shard[0], None, shard[1])


def source_path(source: str) -> tuple[str, str | None, slice | None]:
    """Split a source such as ``gmb.zip[dev][:100]`` into a path, a part selection and a slice.

    Raises:
        DrtsError: If there is no such file.
    """
    path, selected, bounds = with_data_folder(source), None, None
    while not os.path.exists(path) and (match := _SELECTED.fullmatch(path)):
        path = match[1]
        if cut := _SLICE.fullmatch("".join(match[2].split())):
            bounds = slice(*(int(bound) if bound else None for bound in cut.groups()))
        else:
            selected = match[2]
    if path != STANDARD_INPUT and not os.path.exists(path):
        unset = DATA_VARIABLE in source and DATA_VARIABLE not in os.environ
        hint = f"; set {DATA_VARIABLE} to the folder that holds the data" if unset else ""
        raise Location(path).error(f"no such file or folder{hint}")
    return path, selected, bounds


def with_data_folder(path: str) -> str:
    """Return a path with the data folder in place of ``$DRTS_DATA``."""
    return path.replace(f"${DATA_VARIABLE}", os.environ.get(DATA_VARIABLE, DEFAULT_DATA))


def _sliced(records: Iterable[Record], bounds: slice) -> Iterable[Record]:
    from_the_end = min(bounds.start or 0, bounds.stop or 0) < 0
    return list(records)[bounds] if from_the_end else islice(records, bounds.start, bounds.stop)


def _read_file(
    lines: Iterator[str], name: str, kind: str, otherwise: Format, wanted: Wanted
) -> Iterator[Record]:
    """Detect the format of a file whose suffix is ``kind``, and return its records.

    Detection reads ahead only as far as necessary, since the lines may be typed interactively.
    """
    ahead, top, raw = tee(lines, 3)
    peeked = numbered(ahead, name)
    head = list(islice(peeked, 1))
    read = otherwise if otherwise is read_text_lines else _LINE_READERS.get(kind)
    if kind in _MARKUP and not read:
        return _MARKUP[kind]("".join(raw), name)
    if head and read in (None, read_json_lines) and kind not in _SEPARATORS:
        if _opens_json(head[0], kind):
            return read_json_array("".join(raw), name, wanted.column if wanted.is_text else None)
        read = read or (read_json_lines if _looks_like_json(head[0]) else None)
    if read is None:
        head += islice(peeked, _PEEKED_LINES)
        read = sbn_layout(head) or (read_sbn_lines if kind == "sbn" else None)
    if read is None and kind not in _SEPARATORS:
        may_be_prose = otherwise is read_plain_text
        read = _recognise(head, may_be_prose)
        if wanted.column:
            read = read if read is read_json_lines else None
        elif read or not (may_be_prose and looks_like_table(list(islice(top, HEAD_LINES)))):
            read = read or otherwise
    if read is None:
        return _with_texts(read_delimited(raw, name, wanted, _SEPARATORS.get(kind, TAB)), wanted)
    records = read(numbered(raw, name))
    return _with_texts(records, wanted) if read is read_json_lines else records


def _with_texts(records: Iterator[Record], wanted: Wanted) -> Iterator[Record]:
    return (with_text(record, wanted.column) for record in records) if wanted.is_text else records


def _looks_like_json(line: Line) -> bool:
    return re.match(r'\{\s*["}]', line.text) is not None


def _opens_json(line: Line, kind: str) -> bool:
    """Return whether a file's first line opens a JSON array or a multi-line JSON object."""
    start = _ARRAY_START if kind == "json" else _ARRAY_OF_TEXTS
    return bool(start.match(line.text)) or (kind == "json" and line.text == "{")


def _recognise(head: list[Line], may_be_prose: bool) -> Format | None:
    """Return the reader for a file that begins with the lines ``head``, or `None` if unknown.

    With ``may_be_prose``, a line counts as a tree only if it also ends with ")".
    """
    if not head:
        return None
    trees = [
        number
        for number, line in enumerate(head)
        if looks_like_tree(line) and (line.text.endswith(")") or not may_be_prose)
    ]
    if any(number and head[number - 1].text.upper() == TREE_MARK for number in trees):
        return read_document_file
    if 2 * len(trees) > len(head) or trees[:1] == [0]:
        return read_tree_lines
    if trees:
        return read_sentence_file
    if look_like_clauses(head):
        return read_clause_file
    if 2 * sum(map(_looks_like_json, head)) >= len(head):
        return read_json_lines
    # The first tree may lie beyond the peeked lines. Token and lemma lines then still pair up.
    widths = [len(line.text.split()) for line in head[1:]]
    if (
        head[0].text.startswith(COMMENT)
        and len(widths) == _PEEKED_LINES
        and widths[::2] == widths[1::2]
    ):
        return read_document_file
    return None
