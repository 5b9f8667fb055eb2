"""Safe output: keeps files from being lost, and control characters from reaching a terminal."""

import os
import re
import shutil
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import typer

from drts_allennlp.corpora.lines import STANDARD_INPUT
from drts_allennlp.corpora.sources import source_path
from drts_allennlp.errors import DrtsError
from drts_allennlp.export import printable
from drts_allennlp.files import replacing

Item = TypeVar("Item")

_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def refuse_overwriting(output: Path, inputs: Iterable[str | Path], flag: str) -> None:
    """Raise a usage error if ``output`` is the same file as an input, even by another path.

    ``flag`` is the option to name in the message, such as ``--output``.
    """
    for source in inputs:
        with suppress(OSError, DrtsError):  # The input or the output is not a file.
            is_stream = source == STANDARD_INPUT
            status = (
                os.fstat(sys.stdin.fileno()) if is_stream else os.stat(source_path(str(source))[0])
            )
            if output.is_file() and os.path.samestat(status, output.stat()):
                raise typer.BadParameter(f"{flag} would overwrite the input {source}")


@contextmanager
def ending_cleanly() -> Iterator[None]:
    """Make SIGTERM and SIGHUP stop a command as Ctrl-C does, so that it can save its results."""

    def end(number: int, _: object) -> None:
        for caught in numbers:
            signal.signal(caught, signal.SIG_IGN)  # A closing terminal sends several.
        sys.exit(128 + number)

    known = (getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name))
    numbers = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, end)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


def write_at_the_end(
    path: Path, items: Iterable[Item], text: Callable[[Iterable[Item]], Iterable[str]]
) -> None:
    """Write ``text(items)`` to ``path``, replacing the old file only once the new one is complete.

    If ``items`` is interrupted, the items received so far are written and the exception is
    re-raised.
    """
    interruptions: list[BaseException] = []

    def until_interrupted() -> Iterator[Item]:
        try:
            yield from items
        except (Exception, KeyboardInterrupt, SystemExit) as error:
            interruptions.append(error)

    with replacing(path.resolve()) as file:
        if path.exists():
            shutil.copymode(path, file.name)
        file.writelines(piece.encode() for piece in text(until_interrupted()))
    if interruptions:
        raise interruptions[0]


def harmless(text: str) -> str:
    """Escape the characters in ``text`` that control a terminal. Newlines and tabs are kept."""
    return _CONTROL_CHARACTER.sub(lambda match: printable(match[0]), text)
