"""Finds an item's text and id among the keys or columns that a user has named."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from drts_allennlp.corpora.record import Record, set_aside

TEXT, ID = "text", "id"


def with_text(record: Record, column: str | None) -> Record:
    """Return the record with ``text`` from the key ``column``, or from "text" in any letter case.

    That key stays too. Another ``text`` is kept as ``input_text``.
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
    """Return the fields with ``id`` from a key such as "ID", if that has a value. It stays too."""
    keys = [] if ID in fields else named(fields, ID)
    is_given = len(keys) == 1 and fields[keys[0]] not in (None, "")
    return {ID: fields[keys[0]], **fields} if is_given else fields


def named(names: Iterable[str], wanted: str) -> list[str]:
    """Return the name ``wanted``, or else those that differ from it only in case and spacing."""
    plain = wanted.casefold().split()
    fitting = [name for name in names if str(name).casefold().split() == plain]
    return [wanted] if wanted in fitting else fitting


def no_column(names: Iterable[str], wanted: str) -> str:
    """Return the message that ``wanted`` is none of these names."""
    return f"there is no column {wanted!r}, only {', '.join(repr(name[:40]) for name in names)}"


def no_text_column(names: Iterable[str], column: str | None) -> str:
    """Return the message that none of these names is that of the text."""
    return f"{no_column(names, column or TEXT)}; name the text's with --column"
