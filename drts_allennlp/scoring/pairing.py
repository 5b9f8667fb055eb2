"""Pairs the items of a predictions file with the items of a gold file."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from drts_allennlp.corpora import GOLD_FIRST, TREE_ONLY, Record
from drts_allennlp.errors import DrtsError
from drts_allennlp.limits import DEFAULT_LIMITS, Limits
from drts_allennlp.scoring.sides import Side


@dataclass(frozen=True, slots=True)
class Pair:
    """A prediction and its gold, with the numbers of ``tokens`` and ``sentences`` if known."""

    id: Any
    predicted: Side
    gold: Side
    tokens: int | None = None
    sentences: int | None = None


def pair_up(
    predicted: Sequence[Record],
    gold: Sequence[Record],
    by_id: bool = True,
    limits: Limits = DEFAULT_LIMITS,
    triples: bool = False,
    depths: bool = False,
) -> list[Pair]:
    """Return each gold item paired with its prediction, in the order of ``gold``.

    With ``by_id``, items are paired by id if both files have ids. Otherwise they are paired by
    position. A `DrtsError` is raised if the items do not pair up or a gold tree is invalid.

    With ``triples``, each item is represented by the triples of its SBN. Ill-formed gold SBN does
    not raise, since the PMB contains some: the gold side gets an ``error`` instead. ``depths`` is
    as in `to_triples`.
    """
    pairs, side = [], partial(_sbn_side, depths) if triples else _side
    for predicted_record, gold_record in paired_records(predicted, gold, by_id):
        try:
            prediction = side(predicted_record, TREE_ONLY, False, limits)
        except DrtsError as error:
            prediction = Side.of(error)
        name = (
            predicted_record.id
            if "id" in predicted_record.fields and "id" not in gold_record.fields
            else gold_record.id
        )
        lengths = _lengths(gold_record, limits) or _lengths(predicted_record, limits)
        pairs.append(Pair(name, prediction, side(gold_record, GOLD_FIRST, True, limits), *lengths))
    return pairs


def paired_records(
    predicted: Sequence[Record], gold: Sequence[Record], by_id: bool = True
) -> list[tuple[Record, Record]]:
    """Return (prediction, gold) records paired as in `pair_up`, without reading their trees."""
    if not gold:
        raise DrtsError("the gold file holds nothing to score")
    if by_id and all(any("id" in record.fields for record in file) for file in (predicted, gold)):
        predicted = _in_order_of(gold, predicted)
    elif len(predicted) != len(gold):
        raise _different_lengths(predicted, gold)
    return list(zip(predicted, gold, strict=True))


def _side(record: Record, keys: tuple[str, ...], strict: bool, limits: Limits) -> Side:
    if record.clauses is not None:
        return Side(record.clauses)
    return Side.of(record.tree(keys, strict=strict, limits=limits))


def _sbn_side(
    depths: bool, record: Record, keys: tuple[str, ...], strict: bool, limits: Limits
) -> Side:
    if record.written_sbn(keys) is None:
        failure = f", but an error: {record.fields['error']}" if "error" in record.fields else ""
        raise record.location.error(f"Smatch needs SBN, and the item has none{failure}")
    try:
        return Side.of_sbn(record.sbn(keys, strict=False) or "", depths)
    except DrtsError as error:
        return Side(error=error)


def _lengths(record: Record, limits: Limits) -> tuple[int, ...]:
    try:
        document = record.document(limits=limits)
    except DrtsError:  # Scoring needs no text.
        return ()
    return (document.token_count, len(document.sentences)) if document.sentences else ()


def _different_lengths(predicted: Sequence[Record], gold: Sequence[Record]) -> DrtsError:
    files = [f" in {side[0].location.file}" if side else "" for side in (predicted, gold)]
    counts = f"{len(predicted)} prediction(s){files[0]}, but {len(gold)} gold item(s){files[1]}"
    return DrtsError(f"the files differ in length: {counts}")


def _in_order_of(gold: Sequence[Record], predicted: Sequence[Record]) -> list[Record]:
    # A line that is not even JSON has no id. It stands for one of the items that lack a line.
    nameless = [record for record in predicted if record.problem and "id" not in record.fields]
    predicted_by_id = _by_id(
        [record for record in predicted if not record.problem or "id" in record.fields]
    )
    gold_by_id = _by_id(gold)
    hint = "to pair items by their order, give --no-ids"
    if len(predicted) != len(gold):
        hint = str(_different_lengths(predicted, gold))
    for name, record in predicted_by_id.items():
        if name not in gold_by_id:
            raise record.location.error(f"id {name} is missing from the gold file; {hint}")
    lacking = [name for name in gold_by_id if name not in predicted_by_id]
    if len(lacking) > len(nameless):
        cause = f"id {lacking[0]} is missing from the predictions; {hint}"
        raise gold_by_id[lacking[0]].location.error(cause)
    if len(lacking) < len(nameless):
        raise _different_lengths(predicted, gold)
    predicted_by_id.update(zip(lacking, nameless, strict=True))
    return [predicted_by_id[name] for name in gold_by_id]


def _by_id(records: Sequence[Record]) -> dict[str, Record]:
    named: dict[str, Record] = {}
    for record in records:
        name = json.dumps(record.id, sort_keys=True)
        if name in named:
            raise record.location.error(f"id {name} is repeated; it is at {named[name].location}")
        named[name] = record
    return named
