"""Finds an item's text and id among the keys or columns that a user has named."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from drts_allennlp.corpora.record import Record, set_aside

TEXT, ID = "text", "id"


def with_text(record: Record, column: str | None) -> Record:
    """Return the record with its ``text`` field copied from the key ``column``.

    Without ``column``, the key is "text" in any letter case. The source key is kept, and an
    existing ``text`` field that would be overwritten is renamed to ``input_text``.
    """
    fields = record.fields
    if record.problem or (column is None and record.has_text):
        return record
    keys = named(fields, column or TEXT)
    if len(keys) > 1:
        return replace(
            record,
            problem=f"both {keys[0]!r} and {keys[1]!r} may be the text; name one with --column",
        )
    if not keys:
        return replace(record, problem=no_text_column(fields, column)) if column else record
    if keys == [TEXT]:
        return record
    others = (
        fields if "clause_spans" in fields else set_aside(fields, [TEXT, "sentences", "lemmas"])
    )
    return replace(record, fields={**others, TEXT: fields[keys[0]]})


def with_id(fields: Mapping[str, Any]) -> Mapping[str, Any]:
    """Return the fields with an ``id`` copied from a variant key such as "ID".

    The variant key is kept. Nothing is copied if its value is empty.
    """
    keys = [] if ID in fields else named(fields, ID)
    has_id = len(keys) == 1 and fields[keys[0]] not in (None, "")
    return {ID: fields[keys[0]], **fields} if has_id else fields


def named(names: Iterable[str], wanted: str) -> list[str]:
    """Return the names that match ``wanted``, ignoring letter case and spacing.

    If there is an exact match, only the exact match is returned.
    """
    plain = wanted.casefold().split()
    matches = [name for name in names if str(name).casefold().split() == plain]
    return [wanted] if wanted in matches else matches


def no_column(names: Iterable[str], wanted: str) -> str:
    """Return an error message that the column ``wanted`` is missing, listing ``names``."""
    return f"there is no column {wanted!r}, only {', '.join(repr(name[:40]) for name in names)}"


def no_text_column(names: Iterable[str], column: str | None) -> str:
    """Return an error message that the text column is missing, suggesting ``--column``."""
    return f"{no_column(names, column or TEXT)}; name the text column with --column"
