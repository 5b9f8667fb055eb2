"""Reading code shared by the CoNLL formats: folders and zips, documents, sentences and rows."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, TypeVar

from drts_allennlp.corpora.collections import files_of
from drts_allennlp.corpora.lines import GZIP_SUFFIX, Line, encoding_problem, numbered, read_lines
from drts_allennlp.corpora.sources import source_path
from drts_allennlp.errors import Location

Characters = tuple[int, int]  # a start and an end in a text
Item = TypeVar("Item")

_NEW_DOCUMENT = re.compile(r"#\s*(newdoc|begin\s+document)\b", re.IGNORECASE)
_CONLLU_COLUMNS = 10


class Row(NamedTuple):
    """A word or an empty node in a CoNLL-U file.

    ``misc`` holds the key-value pairs of the last column, and ``characters`` holds the word's start
    and end offsets in the text.
    """

    line: Line
    cells: list[str]
    misc: dict[str, str]
    characters: Characters


def read_by_suffix(
    source: str, formats: Mapping[str, Callable[[Iterable[Line]], Iterator[Item]]]
) -> Iterator[Item]:
    """Yield the items of a file, folder or zip, choosing each file's reader by its suffix.

    Files whose suffix is not in ``formats`` are skipped. ``gum.zip[dev]`` selects a folder ``dev``
    or a file ``dev.*``.

    Raises:
        DrtsError: At the first bad line, or if there is no such file.
    """
    path, part, bounds = source_path(source)
    files = [
        (read, lines)
        for name, lines in _files(path, part)
        for suffix, read in formats.items()
        if name.lower().removesuffix(GZIP_SUFFIX).endswith(suffix[1:])
    ]
    if not files:
        within = f" in a folder {part}" if part else ""
        raise Location(path).error(f"expected a file{within} that ends in {', '.join(formats)}")
    items = (item for read, lines in files for item in read(_decoded(lines())))
    yield from items if bounds is None else list(items)[bounds]


def documents(lines: Iterable[Line]) -> Iterator[list[list[Line]]]:
    """Yield each document as a list of sentences, where a sentence is a list of lines.

    Comment lines are kept with their sentence. Documents without any word are skipped.
    """
    document = sentence = 0
    counted: list[tuple[int, int, Line]] = []
    for line in lines:
        document += bool(_NEW_DOCUMENT.match(line.text))
        sentence += line.after_blank and not (counted and counted[-1][2].text.startswith("#"))
        counted.append((document, sentence, line))
    for _, group in groupby(counted, lambda item: item[0]):
        sentences = [[item[2] for item in s] for _, s in groupby(group, lambda item: item[1])]
        if any(not line.text.startswith("#") for lines in sentences for line in lines):
            yield sentences


def cells_of(
    sentence: Iterable[Line], columns: int, separator: str | None = None
) -> Iterator[tuple[Line, list[str]]]:
    """Split each non-comment line of a sentence into cells, and yield the line with its cells.

    Lines are split at ``separator``, or by default at whitespace. A line with fewer than
    ``columns`` cells raises a `DrtsError`.
    """
    for line in sentence:
        if not line.text.startswith("#"):
            row = [cell.strip() for cell in line.text.split(separator)]
            if len(row) < columns:
                between = " between tabs" if separator else ""
                raise line.location.error(f"expected {columns} columns{between}, found {len(row)}")
            yield line, row


def conllu_rows(sentence: Iterable[Line], start: int = 0) -> tuple[str, list[Row]]:
    """Return the text of a CoNLL-U sentence, including any trailing space, and its rows.

    The rows' character offsets are counted from ``start``.
    """
    text, rows, multiword_end = "", [], 0
    for line, cells in cells_of(sentence, _CONLLU_COLUMNS, "\t"):
        misc = dict(item.strip().partition("=")[::2] for item in cells[-1].lower().split("|"))
        is_spaced = misc.get("spaceafter") != "no"
        if not re.fullmatch(r"[1-9][0-9]*([-.][0-9]+)?|0\.[0-9]+", cells[0]):
            raise line.location.error(f"expected the number of a word, from 1, found {cells[0]!r}")
        if "-" in cells[0]:  # a multiword token
            multiword_end, ends_spaced = int(cells[0].partition("-")[2]), is_spaced
            continue
        form = "" if "." in cells[0] else cells[1]
        rows.append(Row(line, cells, misc, (start + len(text), start + len(text) + len(form))))
        if form and int(cells[0]) <= multiword_end:
            is_spaced = int(cells[0]) == multiword_end and ends_spaced
        text += form + " " * (is_spaced and bool(form))
    return text, rows


def _files(path: str, part: str | None) -> Iterator[tuple[str, Callable[[], Iterable[Line]]]]:
    def member(name: str) -> Iterator[Line]:
        with zipfile.ZipFile(path) as archive, archive.open(name) as file:
            text = io.TextIOWrapper(file, encoding="utf-8-sig", errors="surrogateescape")
            yield from numbered(text, f"{path}/{name}")

    if is_zip := zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            names = sorted(n for n in archive.namelist() if not Path(n).name.startswith("."))
    else:
        names = files_of([path])
    for name in names:
        *folders, file = Path(name.lower()).parts
        if part is None or part.strip().lower() in (*folders, file.partition(".")[0]):
            yield name, lambda name=name: member(name) if is_zip else read_lines(name)  # type: ignore[misc]


def _decoded(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        if problem := encoding_problem(line):
            raise line.location.error(problem)
        yield line
