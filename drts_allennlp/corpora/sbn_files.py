"""Reads files of SBN, the Parallel Meaning Bank's Simplified Box Notation.

There are three layouts: one document per line, three lines per document (id, text and SBN), and one
concept per line.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import filterfalse

from drts_allennlp.corpora.lines import Line, encoding_problem
from drts_allennlp.corpora.record import Record, WrittenSbn
from drts_allennlp.meaning.sbn import looks_like_sbn
from drts_allennlp.meaning.sbn.reading import SYNSET

RELEASE_SUFFIX = ".drs.sbn"
_DOCUMENT_ID = re.compile(r"p[0-9]{2}/d[0-9]{4}", re.IGNORECASE)
_COMMENT, _HEADER = "%", "%%%"
_COMMENTED = re.compile(r'([^"%]|"[^"]*")*(?<!\S)%')  # a % outside any quoted name
_SPLIT_LINES = 3  # an id, a text and the SBN

_Layout = Callable[[Iterable[Line]], Iterator[Record]]


def sbn_layout(head: Sequence[Line]) -> _Layout | None:
    """Return the reader for a file that begins with these lines, or `None` if it holds no SBN."""
    content_lines = [line for line in head if not _is_comment(line)]
    sbn = [_sbn_of(line) for line in content_lines if looks_like_sbn(_sbn_of(line))]
    if not sbn or (_SPLIT_LINES + 1) * len(sbn) < len(content_lines):
        return None
    has_release_suffix = head[0].location.file.lower().endswith(RELEASE_SUFFIX)
    has_comments = len(content_lines) < len(head) or any(map(_COMMENTED.match, sbn))
    concepts = (SYNSET.findall(text.partition(_COMMENT)[0]) for text in sbn)
    if (has_release_suffix or has_comments) and max(map(len, concepts)) <= 1:
        return read_sbn_documents
    if _DOCUMENT_ID.fullmatch(head[0].text) or 2 * len(sbn) < len(content_lines):
        return read_split_file
    return read_sbn_lines


def read_sbn_lines(lines: Iterable[Line]) -> Iterator[Record]:
    """Yield a record for each line, which holds SBN, optionally preceded by a text and a tab."""
    for line in filterfalse(_is_comment, lines):
        sbn = _sbn_of(line)
        text = line.text.removesuffix(sbn).strip()
        fields = {"text": text} if text else {}
        yield Record(line.location, fields, WrittenSbn(sbn), encoding_problem(line))


def read_split_file(lines: Iterable[Line]) -> Iterator[Record]:
    """Yield a record for each three-line item (id, text, SBN) of a PMB split file.

    An item with a missing line gets a ``problem``, and later items are still read correctly.
    """
    item: list[Line] = []
    for line in lines:
        if item and _DOCUMENT_ID.fullmatch(line.text):
            yield _split_record(item)
            item = []
        item.append(line)
        if len(item) == _SPLIT_LINES or looks_like_sbn(line.text):
            yield _split_record(item)
            item = []
    if item:
        yield _split_record(item)


def read_sbn_documents(lines: Iterable[Line]) -> Iterator[Record]:
    """Yield a record for each document in the ``en.drs.sbn`` layout, with one concept per line.

    In concatenated files, a blank line or a ``%%%`` header starts the next document.
    """
    document: list[Line] = []
    for line in lines:
        if document and (line.after_blank or line.text.startswith(_HEADER)):
            yield _document_record(document)
            document = []
        if not _is_comment(line):
            document.append(line)
    if document:
        yield _document_record(document)


def _sbn_of(line: Line) -> str:
    return line.text if looks_like_sbn(line.text) else line.text.rpartition("\t")[2]


def _is_comment(line: Line) -> bool:
    """Return whether a line is a ``%`` comment. A line with SBN after a tab never is."""
    return line.text.startswith(_COMMENT) and not looks_like_sbn(_sbn_of(line))


def _split_record(lines: list[Line]) -> Record:
    location, problem = lines[0].location, encoding_problem(*lines)
    if len(lines) < _SPLIT_LINES:
        lacks = "its id or its text" if looks_like_sbn(lines[-1].text) else "its SBN"
        cut_off = f"the item is cut off: it needs an id, a text and SBN, and lacks {lacks}"
        return Record(location, {}, WrittenSbn(""), problem or cut_off)
    name, text, sbn = lines
    fields = {"text": text.text}
    return Record(location, fields, WrittenSbn(sbn.text), problem, sbn.location.line, name.text)


def _document_record(lines: list[Line]) -> Record:
    """Join a document's SBN lines into a record.

    Blank lines replace the dropped comments, so that line numbers in errors stay correct.
    """
    texts = {line.location.line or 0: line.text for line in lines}
    sbn = "\n".join(texts.get(number, "") for number in range(min(texts), max(texts) + 1))
    return Record(lines[0].location, {}, WrittenSbn(sbn), encoding_problem(*lines))
