"""Code shared by all table formats: finds the header row and converts the rows to records."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from drts_allennlp.corpora.columns import ID, TEXT, named, no_column, no_text_column, with_id
from drts_allennlp.corpora.lines import Line, encoding_problem
from drts_allennlp.corpora.record import Record, set_aside
from drts_allennlp.corpora.tree_lines import looks_like_tree
from drts_allennlp.errors import DrtsError, Location
from drts_allennlp.meaning.sbn import looks_like_sbn

HEADER_ROWS = 30  # the number of leading rows searched for the header
COLUMN_NAME = re.compile(r"\s*([^\W\d][\w#/().-]*(\s+[\w#/().-]+){0,3}(?<!\.))?\s*")


class Row(NamedTuple):
    """A table row: its location, its cells, and an error message if the row is malformed."""

    location: Location
    cells: Sequence[str]
    problem: str | None = None

    @property
    def filled(self) -> int:
        """The number of non-empty cells."""
        return sum(bool(cell.strip()) for cell in self.cells)


class Wanted(NamedTuple):
    """The column that a table must have, whose name identifies the header row.

    Attributes:
        column: The column's name, if it is not "text".
        is_text: Whether the column holds the text to parse, and so can be chosen with ``--column``.
    """

    column: str | None = None
    is_text: bool = True

    @property
    def name(self) -> str:
        """The column's name, which defaults to "text"."""
        return self.column or TEXT

    def missing(self, rows: Sequence[Row]) -> DrtsError:
        """Return the error for a table that lacks this column, given the table's first ``rows``."""
        header = max(rows, key=lambda row: row.filled)
        names = column_names(header)
        problem = encoding_problem(Line(header.location, "".join(header.cells), True))
        cause = no_text_column(names, self.column) if self.is_text else no_column(names, self.name)
        return header.location.error(problem or cause)


def find_header(rows: Iterable[Row], wanted: Wanted) -> Row | None:
    """Return a table's header: the first row with a cell that names the ``wanted`` column.

    The result is `None` if there is no such row, or if that row seems to be a data row in which a
    cell happens to be "text". The row is accepted in any of these cases:

    - The rows above it look like a title: a single cell, or rows with fewer non-empty cells.
    - An empty row separates it from the rows above.
    - It looks like a header above a column of texts. This allows metadata such as "Author,Ann".
    """
    top = list(islice(rows, HEADER_ROWS))
    for number, row in enumerate(top):
        if names := named(row.cells, wanted.name):
            title = [earlier.filled for earlier in top[:number] if earlier.filled]
            is_title = not title or title == [1] or max(title) < row.filled
            is_header = is_title or not top[number - 1].filled
            column = row.cells.index(names[0])
            return row if is_header or _heads_texts(row, column, top[number + 1 :]) else None
    return None


def _heads_texts(row: Row, column: int, below: Sequence[Row]) -> bool:
    """Return whether a row looks like a header above a column of texts.

    Every cell must look like a column name. In addition, either the row has an id column, or most
    cells below it in ``column`` have several words.
    """
    cells = [cell for other in below for cell in other.cells[column : column + 1] if cell.strip()]
    has_texts = 2 * sum(len(cell.split()) > 1 for cell in cells) > len(cells)
    return all(map(COLUMN_NAME.fullmatch, row.cells)) and (has_texts or bool(named(row.cells, ID)))


def column_names(header: Row) -> list[str]:
    """Return a unique, single-line name for each column of a header.

    An unnamed third column becomes ``column_3``, and a second ``note`` becomes ``note_2``.
    """
    header_names = [re.sub(r"\s*[\r\n]\s*", " ", cell.strip()) for cell in header.cells]
    names: dict[str, None] = {}
    taken, repeats = set(header_names), Counter[str]()
    for number, header_name in enumerate(header_names, 1):
        name = stem = header_name or f"column_{number}"
        while name in names or (name != header_name and name in taken):
            repeats[stem] += 1
            name = f"{stem}_{repeats[stem] + 1}"
        names[name] = None
    return list(names)


def table_records(header: Row, rows: Iterable[Row], wanted: Wanted) -> Iterator[Record]:
    """Yield a record for each non-empty row below the header."""
    names = column_names(header)
    if problem := encoding_problem(Line(header.location, "".join(names), True)):
        raise header.location.error(problem)
    text_column = names.index(named(names, wanted.name)[0])
    if [cell.strip() for cell in header.cells].count(names[text_column]) > 1:
        raise header.location.error(
            f"the header has the column {names[text_column]!r} twice; rename the one not to be read"
        )
    for row in rows:
        if row.problem or any(cell.strip() for cell in row.cells[len(names) :]):
            yield _error_record(row, names, text_column)
        elif row.filled:
            yield _record(row, names)


def _record(row: Row, names: list[str]) -> Record:
    fields = dict(zip(names, [*row.cells, *[""] * len(names)], strict=False))
    gold = fields.get("gold", "")
    is_meaning = looks_like_tree(Line(row.location, gold, True)) or looks_like_sbn(gold)
    fields = set_aside(fields, ["sentences", "lemmas", *["gold"] * (not is_meaning)])
    problem = encoding_problem(Line(row.location, "".join(row.cells), True))
    return Record(row.location, with_id(fields), problem=problem)


def _error_record(row: Row, names: list[str], text_column: int) -> Record:
    """Return an error record for a malformed row, such as a row whose text overflows its cell.

    The only field kept is the row's id.
    """
    cells = dict(zip(names[:text_column], row.cells, strict=False))
    if not row.problem:  # The cells after the text are counted from the end.
        cells |= zip(names[:text_column:-1], row.cells[::-1], strict=False)
    problem = row.problem or (
        f"the row has {len(row.cells)} cells, and the header {len(names)}; "
        "a cell with a separator in it needs quotation marks"
    )
    ids = {name: cells[name] for name in named(cells, ID)}
    return Record(row.location, with_id(ids), problem=problem)
