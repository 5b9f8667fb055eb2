"""Reads a text file as numbered lines."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, NamedTuple

from drts_allennlp.errors import Location

STANDARD_INPUT = "-"
GZIP_SUFFIX = ".gz"
UTF_8 = "utf-8"
_SIGNATURE_SIZE = 8
# The signatures of non-text formats, parts of which could be mistaken for English text.
_NO_TEXT = {
    b"\x1f\x8b": "is compressed by gzip: it needs a name that ends in .gz",
    b"%PDF-": "is a PDF file; save its text as plain text first, as `pdftotext` does",
    b"{\\rtf": "is an RTF file; save it as plain text or HTML first",
    b"PK\x03\x04": "is a Word file (.docx) or another zipped document; save it as plain text, HTML "
    "or CSV first. An Excel workbook needs the suffix .xlsx, or --input-format xlsx",
    b"\xd0\xcf\x11\xe0": "is a Word or Excel file of the old kind (.doc, .xls), or has a password; "
    "save it as plain text, CSV or .xlsx first",
}
# Bytes that cannot be decoded arrive as lone surrogates, so they spoil one item and not the file.
SURROGATE = re.compile("[\ud800-\udfff]")


class Line(NamedTuple):
    """A line of a file, with its location.

    ``after_blank`` is true if the line follows a blank line or is the first line of the file.
    """

    location: Location
    text: str
    after_blank: bool


def file_name(path: str) -> str:
    """Return the name of a path for error messages: ``<stdin>`` for ``-``, otherwise the path."""
    return "<stdin>" if path == STANDARD_INPUT else path


@contextmanager
def opened(path: str) -> Iterator[Any]:
    """Open a file for binary reading.

    The path ``-`` is standard input, and a path ending in ``.gz`` is decompressed. A file that
    cannot be read raises a `DrtsError`.
    """
    open_file: Any = gzip.open if path.lower().endswith(GZIP_SUFFIX) else open
    try:
        with sys.stdin.buffer if path == STANDARD_INPUT else open_file(path, "rb") as file:
            yield file
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise Location(file_name(path)).error(f"cannot be read: {cause}") from None


def read_raw_lines(path: str, encoding: str = UTF_8) -> Iterator[str]:
    """Yield the lines of a text file, with every line ending normalized to ``\\n``.

    The path is interpreted as in `opened`. A file that is not text, such as a PDF, raises a
    `DrtsError`.
    """
    location = Location(file_name(path))
    with opened(path) as source, io.TextIOWrapper(source, encoding, "surrogateescape") as file:
        try:
            first = file.readline().removeprefix("\N{BYTE ORDER MARK}")
            start = first[:_SIGNATURE_SIZE].encode(encoding, "surrogateescape")
            for signature, refusal in _NO_TEXT.items():
                if start.startswith(signature):
                    raise location.error(refusal)
            yield from chain([first], file)
        except UnicodeError as error:
            raise location.error(f"is not in the encoding {encoding}: {error}") from None


def numbered(lines: Iterable[str], file: str) -> Iterator[Line]:
    """Yield the non-blank lines with their line numbers, stripped of surrounding whitespace."""
    after_blank = True
    for number, line in enumerate(lines, 1):
        if text := line.strip():
            yield Line(Location(file, number), text, after_blank)
        after_blank = not text


def read_lines(path: str) -> Iterator[Line]:
    """Read a file with `read_raw_lines`, and yield its non-blank lines as `numbered` does."""
    return numbered(read_raw_lines(path), file_name(path))


def encoding_problem(*lines: Line) -> str | None:
    """Return an error message for the first line that could not be decoded, or `None`."""
    for line in lines:
        if SURROGATE.search(line.text) or "\0" in line.text:
            return (
                f"line {line.location.line} is not UTF-8 text, nor what --encoding names; save the "
                "file as UTF-8, or name its encoding, as in --encoding cp1252 or --encoding utf-16"
            )
    return None


def write_row(tokens: Iterable[str]) -> str:
    """Join tokens into one space-separated line. Whitespace inside a token becomes ``_``."""
    return " ".join("_".join(token.split()) for token in tokens)
