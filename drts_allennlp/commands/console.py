"""Console output for the commands: messages, progress bars and tables.

Results go to standard output; progress and messages go to standard error.
"""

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
    """A logging handler that prints log records to standard error as warnings.

    For example, a corpus reader logs the rows of a workbook that it skips.
    """

    def emit(self, record: logging.LogRecord) -> None:
        """Write a record to standard error."""
        say(f"warning: {record.getMessage()}")


def warning_lines(name: object, warnings: Iterable[tuple[int, str]]) -> list[str]:
    """Format an item's warnings as lines like "warning: item 7, sentence 2: ...".

    ``name`` is the item's id. Each warning is a pair of a sentence index (from 0) and a message.
    """
    return [f"warning: item {name}, sentence {number + 1}: {text}" for number, text in warnings]


def with_warnings_said(records: Iterable[Record]) -> Iterator[Record]:
    """Yield the records unchanged, and print each record's ``warnings`` field to standard error.

    This shows the parser's warnings when the output format has no place for them.
    """
    for record in records:
        for line in warning_lines(record.id, stored_warnings(record.fields.get("warnings"))):
            say(line)
        yield record


def tracked(
    items: Iterable[Item], label: str, total: int | None = None, streaming: bool = False
) -> Iterator[Item]:
    """Yield the items, showing a progress bar with ``label`` if standard error is a terminal.

    ``streaming`` means that the caller prints results as it goes. The bar is then hidden if
    standard output is a terminal too, so that the bar and the results do not mix.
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
    """Counts the good and the bad items of a command's input.

    A bad item is reported and skipped. With ``strict``, its error is raised instead.
    """

    def __init__(self, strict: bool = False) -> None:
        self.good = self.bad = 0
        self._strict = strict

    def count(self, good: bool) -> None:
        """Count one item."""
        self.good, self.bad = self.good + good, self.bad + (not good)

    def each(self, records: Iterable[Record], read: Callable[[Record], Item]) -> Iterator[Item]:
        """Yield ``read(record)`` for each record, counting a record as bad if ``read`` raises."""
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
        """Exit with status 1 if any item was bad, or if ``source`` had no items.

        ``outcome`` ends the message about bad items, as in "2 of 9 item(s) skipped".
        """
        if self.bad:
            say(f"{self.bad} of {self.good + self.bad} item(s) {outcome}")
            raise typer.Exit(1)
        if not self.good:
            raise DrtsError(f"{source}: holds nothing")


def table(rows: Sequence[Sequence[object]]) -> str:
    """Format rows as an aligned text table.

    The first column is left-aligned and the others are right-aligned. Floats become percentages.
    """
    cells = [[f"{100 * c:.2f}" if isinstance(c, float) else str(c) for c in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in cells
    )
