"""What all tables share, whatever their file: a header, perhaps under a title, and rows."""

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

HEADER_ROWS = 30  # The header is among the first so many.
COLUMN_NAME = re.compile(r"\s*([^\W\d][\w#/().-]*(\s+[\w#/().-]+){0,3}(?<!\.))?\s*")


class Row(NamedTuple):
    """A row of a table: where it starts, its cells, and why they cannot be trusted, if so."""

    location: Location
    cells: Sequence[str]
    problem: str | None = None

    @property
    def filled(self) -> int:
        """The number of its cells that hold anything."""
        return sum(bool(cell.strip()) for cell in self.cells)


class Wanted(NamedTuple):
    """The column by which a header is known.

    Attributes:
        column: Its name, if that is not "text".
        is_text: Whether it holds the text to parse, so that ``--column`` can name another.
    """

    column: str | None = None
    is_text: bool = True

    @property
    def name(self) -> str:
        """Its name."""
        return self.column or TEXT

    def missing(self, rows: Sequence[Row]) -> DrtsError:
        """Return the error for a table that begins with these rows, and has no such column."""
        header = max(rows, key=lambda row: row.filled)
        names = column_names(header)
        problem = encoding_problem(Line(header.location, "".join(header.cells), True))
        cause = no_text_column(names, self.column) if self.is_text else no_column(names, self.name)
        return header.location.error(problem or cause)


def find_header(rows: Iterable[Row], wanted: Wanted) -> Row | None:
    """Return the first row that has the wanted column, if those above it can be a title.

    They can if an empty row sets them off, or each has fewer cells than it. Lines such as
    "Author,Ann" can too, if it looks like a header over texts. Otherwise they are a header and its
    data, in which a cell happens to be "text".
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
    """Whether a row has only names, and either an id or mostly several words under one of them."""
    cells = [cell for other in below for cell in other.cells[column : column + 1] if cell.strip()]
    has_texts = 2 * sum(len(cell.split()) > 1 for cell in cells) > len(cells)
    return all(map(COLUMN_NAME.fullmatch, row.cells)) and (has_texts or bool(named(row.cells, ID)))


def column_names(header: Row) -> list[str]:
    """Return the names in a header, each on one line.

    A column without a name is like ``column_3``, and the second called ``note`` is ``note_2``.
    """
    given = [re.sub(r"\s*[\r\n]\s*", " ", cell.strip()) for cell in header.cells]
    names: dict[str, None] = {}
    taken, repeats = set(given), Counter[str]()
    for number, written in enumerate(given, 1):
        name = stem = written or f"column_{number}"
        while name in names or (name != written and name in taken):
            repeats[stem] += 1
            name = f"{stem}_{repeats[stem] + 1}"
        names[name] = None
    return list(names)


def table_records(header: Row, rows: Iterable[Row], wanted: Wanted) -> Iterator[Record]:
    """Yield a record for each of the rows under a header that is not empty."""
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
            yield _broken(row, names, text_column)
        elif row.filled:
            yield _record(row, names)


def _record(row: Row, names: list[str]) -> Record:
    fields = dict(zip(names, [*row.cells, *[""] * len(names)], strict=False))
    gold = fields.get("gold", "")
    is_meaning = looks_like_tree(Line(row.location, gold, True)) or looks_like_sbn(gold)
    fields = set_aside(fields, ["sentences", "lemmas", *["gold"] * (not is_meaning)])
    problem = encoding_problem(Line(row.location, "".join(row.cells), True))
    return Record(row.location, with_id(fields), problem=problem)


def _broken(row: Row, names: list[str], text_column: int) -> Record:
    """The record of a row whose text has spilt over its cell. It keeps only its id."""
    cells = dict(zip(names[:text_column], row.cells, strict=False))
    if not row.problem:  # The cells after the text are counted from the end.
        cells |= zip(names[:text_column:-1], row.cells[::-1], strict=False)
    problem = row.problem or (
        f"the row has {len(row.cells)} cells, and the header {len(names)}; "
        "a cell with a separator in it needs quotation marks"
    )
    ids = {name: cells[name] for name in named(cells, ID)}
    return Record(row.location, with_id(ids), problem=problem)
