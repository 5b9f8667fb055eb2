"""Reads output lines that a user has corrected, to find their model and their corrections."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from drts_allennlp.archive_paths import DEFAULT_MODEL
from drts_allennlp.corpora import GOLD_FIRST, TREE_FIRST, TREE_ONLY, Record
from drts_allennlp.meaning import Box, to_clauses
from drts_allennlp.meaning.dialects import DOCUMENTS, SBN, SENTENCES, dialect_of
from drts_allennlp.meaning.sbn import to_tree
from drts_allennlp.parses import Parse, Provenance

_MODEL_BY_DIALECT = {SBN: "pmb-en", SENTENCES: "gmb-sentence", DOCUMENTS: DEFAULT_MODEL}
_NEEDS_SBN = "but a PMB model learns `sbn`, and no tree can be turned into that"
_NOTATIONS = {
    SBN: "SBN",
    SENTENCES: "a tree of the GMB's sentence files",
    DOCUMENTS: "a tree of GMB 1.0.0",
}


def writer_of(record: Record) -> Provenance | None:
    """Return the provenance in a record's ``parsed_with`` field, or ``None`` if it has none."""
    return Provenance.from_json(record.fields.get("parsed_with"))


def model_for(records: Sequence[Record]) -> str:
    """Return the name of the shipped model that parsed these records.

    If no record names its model, return the small shipped model for the records' notation.

    Raises:
        DrtsError: If a record was parsed by an archive that is not shipped, or if the records
            belong to several models.
    """
    models: dict[str, Record] = {}
    for record in records:
        if provenance := writer_of(record):
            if provenance.model is None:
                raise record.location.error(f"was parsed by {provenance}; name that with --model")
            models.setdefault(provenance.model, record)
    for record in () if models else records:
        if dialect := _dialect(record, TREE_FIRST):
            _refuse_tree_view(record)
            models.setdefault(_MODEL_BY_DIALECT[dialect], record)
    if len(models) > 1:
        (first_model, first), (second_model, second), *_ = models.items()
        raise second.location.error(
            f"is for {second_model}, but {first.location} is for {first_model}; "
            "choose one with --model"
        )
    return next(iter(models), DEFAULT_MODEL)


def corrected(record: Record, parse: Parse | None) -> Record | None:
    """Return the record with the user's edited tree or SBN as its ``gold``.

    Returns `None` if the record is not an output line with an edit.

    Args:
        record: An input line of any kind.
        parse: A fresh parse of the record's text by the model that wrote the record, if available.
            Without it, edits are detected by comparing the record's ``tree`` with its ``clauses``.

    Raises:
        DrtsError: If the edit cannot be learnt, or if it is unclear which field was edited.
    """
    if record.annotation is not None or record.written_tree(TREE_ONLY) is None:
        return None
    tree, sbn = record.tree(TREE_ONLY), record.sbn(TREE_ONLY)
    clauses = record.fields.get("clauses")
    fits_clauses = clauses is None or clauses == list(map(str, to_clauses(tree)))
    is_view = sbn is None or _same(to_tree(sbn), tree)
    if parse:
        new_tree, new_sbn = not _same(parse.tree, tree), sbn is not None and sbn != parse.sbn
        if not (fits_clauses or new_tree or new_sbn):
            raise record.location.error(
                f"its `clauses` were changed, but only its `{'sbn' if sbn else 'tree'}` is learnt"
            )
    elif clauses is not None:
        new_tree, new_sbn = not fits_clauses, not is_view
    elif not is_view or (record.fields.get("gold") and not _same(record.tree(GOLD_FIRST), tree)):
        raise record.location.error(
            f"its `tree` and its `{'gold' if is_view else 'sbn'}` differ, and there is no telling "
            "which was corrected; keep only the one that is to be learnt"
        )
    else:
        return None
    if sbn and new_tree and not is_view:
        raise record.location.error(
            f"its `tree` was changed, {_NEEDS_SBN}; make the change in `sbn`, and remove `tree`"
        )
    return _with_gold(record, "sbn" if sbn else "tree") if new_tree or new_sbn else None


def check_notation(records: Iterable[Record], sample: Parse, model: str) -> None:
    """Raise a `DrtsError` if a record is not in the notation that the model outputs.

    ``sample`` is any parse by the model, and ``model`` is its name for the message. SBN and trees
    cannot be mixed, and a tree from a parser must be in the model's dialect. A tree from a corpus
    may be in any dialect, since a model can be taught a new one.
    """
    model_dialect = dialect_of(sample.tree)
    for record in records:
        dialect = _dialect(record, GOLD_FIRST)
        if sample.sbn:
            _refuse_tree_view(record)
        is_parse = "clauses" in record.fields or writer_of(record)
        has_sbn = record.written_sbn(GOLD_FIRST) is not None
        if has_sbn != bool(sample.sbn) or (
            is_parse and dialect and model_dialect and dialect != model_dialect
        ):
            raise record.location.error(
                f"has {_NOTATIONS.get(dialect or '', 'a tree')}, which {model} does not write; "
                f"try --model {_MODEL_BY_DIALECT[dialect or DOCUMENTS]}"
            )


def _dialect(record: Record, keys: tuple[str, ...]) -> str | None:
    return SBN if record.written_sbn(keys) else dialect_of(record.tree(keys))


def _refuse_tree_view(record: Record) -> None:
    if not record.written_sbn(GOLD_FIRST) and dialect_of(record.tree(GOLD_FIRST)) == SBN:
        raise record.location.error(f"has only the tree view of its SBN, {_NEEDS_SBN}")


def _same(tree: Box, other_tree: Box) -> bool:
    return str(tree) == str(other_tree)


def _with_gold(record: Record, key: str) -> Record:
    return replace(record, fields={**record.fields, "gold": record.fields[key]})
