"""Reads files with one bracketed tree per line, such as ``DRS( rain( E1 ) )``."""

import re
from collections.abc import Iterable, Iterator

from drts_allennlp.corpora.lines import Line, encoding_problem
from drts_allennlp.corpora.record import Record

_TREE_START = re.compile(r"S?DRS(-[0-9]+)? ?\(", re.IGNORECASE)


def looks_like_tree(line: Line) -> bool:
    """Return whether a line begins as a bracketed tree does."""
    return _TREE_START.match(line.text) is not None


def read_tree_lines(lines: Iterable[Line]) -> Iterator[Record]:
    """Yield a record for each line, with the unparsed tree as the record's ``annotation``."""
    for line in lines:
        yield Record(line.location, {}, line.text, encoding_problem(line))
