"""Results go to standard output; progress and messages go to standard error."""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import typer
from rich import progress
from rich.console import Console

from drts_allennlp.corpora import Record
from drts_allennlp.errors import DrtsError
from drts_allennlp.export import printable
from drts_allennlp.parses import stored_warnings

Item = TypeVar("Item")


def say(message: object) -> None:
    """Write a message to standard error, with its control characters escaped."""
    sys.stderr.write("".join(f"{printable(line)}\n" for line in str(message).split("\n")))


class Messages(logging.Handler):
    """Says what the readers log, such as the rows of a workbook that they leave out."""

    def emit(self, record: logging.LogRecord) -> None:
        """Write a record to standard error."""
        say(f"warning: {record.getMessage()}")


def warning_lines(name: object, warnings: Iterable[tuple[int, str]]) -> list[str]:
    """Return a message for each warning, given with its sentence, about the item of this id."""
    return [f"warning: item {name}, sentence {number + 1}: {text}" for number, text in warnings]


def with_warnings_said(records: Iterable[Record]) -> Iterator[Record]:
    """Yield output lines for a format that has no place for their warnings, and say those."""
    for record in records:
        for line in warning_lines(record.id, stored_warnings(record.fields.get("warnings"))):
            say(line)
        yield record


def tracked(
    items: Iterable[Item], label: str, total: int | None = None, streaming: bool = False
) -> Iterator[Item]:
    """Yield the items, with a bar of progress if standard error is a terminal.

    There is no bar if the results are ``streaming`` to that terminal too.
    """
    if not sys.stderr.isatty() or (streaming and sys.stdout.isatty()):
        yield from items
        return
    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn())
    console = Console(stderr=True)
    bar = progress.Progress(label, *columns, console=console, transient=True, redirect_stdout=False)
    with bar:
        task = bar.add_task(label, total=total)
        for item in items:
            yield item
            bar.advance(task)


class Tally:
    """Counts good and bad items. It names a bad one and goes on, unless it is ``strict``."""

    def __init__(self, strict: bool = False) -> None:
        self.good = self.bad = 0
        self._strict = strict

    def count(self, good: bool) -> None:
        """Count one item."""
        self.good, self.bad = self.good + good, self.bad + (not good)

    def each(self, records: Iterable[Record], read: Callable[[Record], Item]) -> Iterator[Item]:
        """Yield what ``read`` makes of each record, and count those for which it raises."""
        for record in tracked(records, "Reading", streaming=True):
            try:
                item = read(record)
            except DrtsError as error:
                if self._strict:
                    raise
                say(error)
                self.count(False)
            else:
                self.count(True)
                yield item

    def finish(self, source: str, outcome: str = "skipped") -> None:
        """End with status 1 if an item was bad, or if ``source`` had none.

        ``outcome`` says what became of the bad ones.
        """
        if self.bad:
            say(f"{self.bad} of {self.good + self.bad} item(s) {outcome}")
            raise typer.Exit(1)
        if not self.good:
            raise DrtsError(f"{source}: holds nothing")


def table(rows: Sequence[Sequence[object]]) -> str:
    """Return rows as aligned text: the first column to the left, and fractions as percentages."""
    cells = [[f"{100 * c:.2f}" if isinstance(c, float) else str(c) for c in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in cells
    )
