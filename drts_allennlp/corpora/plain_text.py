"""Reads raw text, with one document per paragraph or one document per line."""

from collections.abc import Iterable, Iterator

from drts_allennlp.corpora.lines import Line, encoding_problem
from drts_allennlp.corpora.record import Record


def read_plain_text(lines: Iterable[Line]) -> Iterator[Record]:
    """Yield a record for each paragraph, with its lines as ``text``."""
    paragraph: list[Line] = []
    for line in lines:
        if paragraph and line.after_blank:
            yield _record(paragraph)
            paragraph = []
        paragraph.append(line)
    if paragraph:
        yield _record(paragraph)


def read_text_lines(lines: Iterable[Line]) -> Iterator[Record]:
    """Yield a record for each line, with the line as its ``text``."""
    return (_record([line]) for line in lines)


def _record(lines: list[Line]) -> Record:
    text = "\n".join(line.text for line in lines)
    return Record(lines[0].location, {"text": text}, problem=encoding_problem(*lines))
