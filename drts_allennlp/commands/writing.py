"""What keeps a command from harming a file, or a terminal."""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import typer

from drts_allennlp.corpora.lines import STANDARD_INPUT
from drts_allennlp.corpora.sources import source_path
from drts_allennlp.errors import DrtsError
from drts_allennlp.export import printable

_STEERING = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def refuse_overwriting(output: Path, inputs: Iterable[str | Path], flag: str) -> None:
    """End as a wrong call if ``output`` is one of the inputs, under any name."""
    for source in inputs:
        with suppress(OSError, DrtsError):  # Then one of them is no file.
            is_stream = source == STANDARD_INPUT
            status = (
                os.fstat(sys.stdin.fileno()) if is_stream else os.stat(source_path(str(source))[0])
            )
            if output.is_file() and os.path.samestat(status, output.stat()):
                raise typer.BadParameter(f"{flag} would overwrite the input {source}")


def harmless(text: str) -> str:
    """Return lines of text with an escape in place of each character that steers a terminal."""
    return _STEERING.sub(lambda match: printable(match[0]), text)
