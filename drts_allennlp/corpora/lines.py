"""Reads a text file as numbered lines."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from drts_allennlp.errors import Location

STANDARD_INPUT = "-"
GZIP_SUFFIX, _GZIP_START = ".gz", "\x1f\udc8b"
# Bytes that are not UTF-8 arrive as lone surrogates, so they spoil one item and not the file.
SURROGATE = re.compile("[\ud800-\udfff]")


class Line(NamedTuple):
    """A line of a file: where it is, its text, and whether a blank line or nothing is before it."""

    location: Location
    text: str
    after_blank: bool


def file_name(path: str) -> str:
    """Return the name by which messages know a path."""
    return "<stdin>" if path == STANDARD_INPUT else path


def read_raw_lines(path: str) -> Iterator[str]:
    """Yield the lines of a text file with their ends, which all become ``\\n``.

    The path ``-`` is standard input, and one that ends in ``.gz`` is decompressed. A file that
    cannot be read raises a `DrtsError`.
    """
    open_file: Any = gzip.open if path.lower().endswith(GZIP_SUFFIX) else open
    try:
        with (
            sys.stdin.buffer if path == STANDARD_INPUT else open_file(path, "rb") as source,
            io.TextIOWrapper(source, encoding="utf-8-sig", errors="surrogateescape") as file,
        ):
            first = file.readline()
            if first.startswith(_GZIP_START):
                raise Location(file_name(path)).error(
                    "is compressed by gzip: it needs a name that ends in .gz"
                )
            yield from chain([first], file)
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise Location(file_name(path)).error(f"cannot be read: {cause}") from None


def numbered(lines: Iterable[str], file: str) -> Iterator[Line]:
    """Yield those of a file's lines that are not blank, without the space around them."""
    after_blank = True
    for number, line in enumerate(lines, 1):
        if text := line.strip():
            yield Line(Location(file, number), text, after_blank)
        after_blank = not text


def read_lines(path: str) -> Iterator[Line]:
    """Yield the `numbered` lines of a file that `read_raw_lines` reads."""
    return numbered(read_raw_lines(path), file_name(path))


def encoding_problem(*lines: Line) -> str | None:
    """Return a message about the first of these lines that is not UTF-8, or `None`."""
    for line in lines:
        if SURROGATE.search(line.text) or "\0" in line.text:
            return f"line {line.location.line} is not UTF-8 text; save the file as UTF-8"
    return None


def write_row(tokens: Iterable[str]) -> str:
    """Return tokens as one line. Space inside a token becomes ``_``."""
    return " ".join("_".join(token.split()) for token in tokens)
