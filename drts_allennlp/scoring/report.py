"""Builds the report for a corpus: overall scores and a breakdown of the errors."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from drts_allennlp.meaning import Clause
from drts_allennlp.meaning.validation import FAULTS
from drts_allennlp.scoring.counts import Counts, Score
from drts_allennlp.scoring.kinds import KINDS, OPERATOR_NAMES, kind_of, operator_of
from drts_allennlp.scoring.mistakes import mistakes
from drts_allennlp.scoring.scorer import Result
from drts_allennlp.scoring.significance import Resampling

_LENGTHS = (10, 20, 30, 40, 60, 100, 200)  # the last length of each group


def report(results: Sequence[Result], resampling: Resampling, partial: bool) -> dict[str, Any]:
    """Return the report that ``drts score --json`` prints.

    ``partial`` is false for D-match, which scores the arcs of graphs. The report then has no
    partial score, no breakdown by kind or operator, and no list of mistakes.
    """
    scores = [result.match.score for result in results]
    totals = _total(results).to_json(partial)
    for name in totals:
        totals[name]["interval"] = resampling.interval([getattr(score, name) for score in scores])
    predictions = [result.pair.predicted for result in results]
    faults = Counter(fault for side in predictions for fault in side.faults)
    ill_formed = sum(bool(side.faults) for side in predictions)
    return totals | {
        "items": len(results),
        "proved_optimal": sum(score.optimal for score in scores),
        "unreadable": sum(side.error is not None for side in predictions),
        "ill_formed": ill_formed,
        "ill_formed_share": ill_formed / len(results),
        "ill_formed_by_fault": {fault: faults[fault] for fault in FAULTS},
        "skeleton_accuracy": _skeleton_accuracy(results),
        "by_kind": by_kind(results, KINDS, kind_of) if partial else {},
        "by_operator": by_kind(results, OPERATOR_NAMES, operator_of) if partial else {},
        "mistakes": mistakes(result.match for result in results) if partial else {},
        "by_length": by_length(results, lambda group: _total(group).to_json(partial)),
        "resampling": asdict(resampling),
    }


def _skeleton_accuracy(results: Sequence[Result]) -> float | None:
    sides = [(result.pair.predicted, result.pair.gold) for result in results]
    if any(side.skeleton is None and not side.error for pair in sides for side in pair):
        return None
    return sum(predicted.skeleton == gold.skeleton for predicted, gold in sides) / len(sides)


def _total(results: Sequence[Result]) -> Score:
    return sum((result.match.score for result in results), Score())


def by_kind(
    results: Sequence[Result], kinds: Sequence[str], kind_of: Callable[[Clause], str]
) -> dict[str, Any]:
    """Return the counts, precision, recall and F1 for each of the ``kinds`` of clause that occurs.

    All kinds are counted under each item's single best mapping, so they sum to the exact counts.
    """
    matched, extra, missing = (
        Counter(kind_of(clause) for result in results for clause in getattr(result.match, part))
        for part in ("matched", "extra", "missing")
    )
    counts = {k: Counts(matched[k], matched[k] + extra[k], matched[k] + missing[k]) for k in kinds}
    return {kind: of_kind.rates() for kind, of_kind in counts.items() if of_kind != Counts()}


def by_length(
    results: Sequence[Result], totals: Callable[[Sequence[Result]], dict[str, Any]]
) -> list[dict[str, Any]]:
    """Return the ``totals`` of each group of items of similar length.

    Length is in tokens if every item has its text, and else in gold clauses.
    """
    unit = "tokens" if all(result.pair.tokens for result in results) else "clauses"
    groups: dict[int, list[Result]] = defaultdict(list)
    for result in results:
        length = result.pair.tokens if unit == "tokens" else len(result.pair.gold.clauses)
        groups[bisect_left(_LENGTHS, length or 0)].append(result)
    return [
        {
            "unit": unit,
            "from": (0, *_LENGTHS)[group] + 1,
            "to": (*_LENGTHS, None)[group],
            "items": len(members),
            **totals(members),
        }
        for group, members in sorted(groups.items())
    ]
