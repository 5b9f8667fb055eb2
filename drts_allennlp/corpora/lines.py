"""Reads a text file as numbered lines."""

import io
import re
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from drts_allennlp.errors import Location

STANDARD_INPUT = "-"
# Bytes that are not UTF-8 arrive as lone surrogates, so they spoil one item and not the file.
SURROGATE = re.compile("[\ud800-\udfff]")


class Line(NamedTuple):
    """A line of a file: where it is, its text, and whether a blank line or nothing is before it."""

    location: Location
    text: str
    after_blank: bool


def read_lines(path: str) -> Iterator[Line]:
    """Yield the lines of a file that are not blank, without the space around them.

    The path ``-`` is standard input. A file that cannot be read raises a `DrtsError`.
    """
    name = "<stdin>" if path == STANDARD_INPUT else path
    try:
        with (
            sys.stdin.buffer if path == STANDARD_INPUT else open(path, "rb") as source,
            io.TextIOWrapper(source, encoding="utf-8-sig", errors="surrogateescape") as file,
        ):
            after_blank = True
            for number, line in enumerate(file, 1):
                if text := line.strip():
                    yield Line(Location(name, number), text, after_blank)
                after_blank = not text
    except OSError as error:
        raise Location(name).error(f"cannot be read: {error.strerror}") from None


def encoding_problem(*lines: Line) -> str | None:
    """Return a message about the first of these lines that is not UTF-8, or `None`."""
    for line in lines:
        if SURROGATE.search(line.text) or "\0" in line.text:
            return f"line {line.location.line} is not UTF-8 text; save the file as UTF-8"
    return None


def write_row(tokens: Iterable[str]) -> str:
    """Return tokens as one line. Space inside a token becomes ``_``."""
    return " ".join("_".join(token.split()) for token in tokens)
