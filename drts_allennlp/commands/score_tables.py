"""Formats the report of ``drts score`` as human-readable tables."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from drts_allennlp.commands.console import table
from drts_allennlp.export import printable
from drts_allennlp.meaning import Term, Variable

if TYPE_CHECKING:
    from drts_allennlp.scoring.scorer import Result

_HEAD = ("precision", "recall", "F1", "matched", "predicted", "gold")


def span(interval: Sequence[float]) -> str:
    """Format a confidence interval as percentages, as in ``74.70 to 78.40``."""
    return f"{100 * interval[0]:.2f} to {100 * interval[1]:.2f}"


def tables(report: dict[str, Any]) -> Iterator[str]:
    """Yield the text blocks that ``drts score`` prints for a score report.

    They show the overall scores, the counts of bad items, the scores by kind of clause, the most
    frequent mistakes, and the scores by length.
    """
    if "smatch" in report:
        yield from _smatch_tables(report)
        return
    names = [name for name in ("exact", "partial") if name in report]
    labels = names if report["metric"] == "clauses" else [report["metric"]]
    rows = [
        [label, *_cells(report[name]), span(report[name]["interval"])]
        for name, label in zip(names, labels, strict=True)
    ]
    yield table([["", *_HEAD, "95% interval of F1"], *rows])
    yield "\n".join([*_optimality_lines(report, names), *_faults(report)])
    for key, title in (("by_kind", "kind (exact)"), ("by_operator", "operator (exact)")):
        if report[key]:
            yield _by_kind(report[key], title)
    yield from _mistakes(report["mistakes"])
    yield _by_length(report, {f"{a} F1": (b, "f1") for a, b in zip(labels, names, strict=True)})


def _smatch_tables(report: dict[str, Any]) -> Iterator[str]:
    counts, senses = report["smatch"], report["senses"]
    mean, interval = 100 * counts["mean_f1"], span(counts["interval"])
    name = "Smatch with the script's quirk" if report["conventions"] == "pmb-script" else "Smatch"
    yield f"{name}, as the mean of the items' F1: {mean:.2f} (95% interval {interval})"
    row = ["all triples", *_cells(counts), span(counts["f1_interval"])]
    yield table([["", *_HEAD, "95% interval of F1"], row])
    yield "\n".join(
        [
            *_optimality_lines(report, ["smatch"]),
            f"unreadable gold: {report['unreadable_gold']}",
            f"right sense, where lemma and part of speech are right: {senses['accuracy']:.2%}",
        ]
    )
    yield _by_kind(report["by_kind"], "kind")
    yield from _mistakes(report["mistakes"])
    yield _by_length(report, {"mean F1": ("smatch", "mean_f1")})


def _mistakes(kinds: dict[str, list[dict[str, Any]]]) -> Iterator[str]:
    for kind, entries in kinds.items():
        labels = (
            entry.get("label") or f"{entry['predicted']} for {entry['gold']}" for entry in entries
        )
        rows = [
            [printable(label), entry["count"]] for label, entry in zip(labels, entries, strict=True)
        ]
        if rows:
            yield table([[f"most often {kind}", "times"], *rows])


def _by_kind(kinds: dict[str, Any], title: str) -> str:
    rows = ([kind, *_cells(counts)] for kind, counts in kinds.items())
    return table([[title, *_HEAD], *rows])


def _by_length(report: dict[str, Any], columns: dict[str, tuple[str, str]]) -> str:
    """Return a table of scores with a row for each range of item lengths.

    ``columns`` maps each column title to two nested keys of an entry in ``report["by_length"]``, as
    in ``{"exact F1": ("exact", "f1")}``.
    """
    rows = [
        [f"{g['from']}-{g['to'] or ''}", g["items"], *(g[s][rate] for s, rate in columns.values())]
        for g in report["by_length"]
    ]
    return table([[f"length in {report['by_length'][0]['unit']}", "items", *columns], *rows])


def _cells(counts: dict[str, Any]) -> list[Any]:
    return [counts[key.lower()] for key in _HEAD]


def _optimality_lines(report: dict[str, Any], names: Sequence[str]) -> Iterator[str]:
    items = report["items"]
    yield f"proved optimal: {report['proved_optimal']} of {items}"
    for name in names:
        counts = report[name]
        if gap := counts["upper_bound"] - counts["matched"]:
            most = 200 * counts["upper_bound"] / (counts["predicted"] + counts["gold"])
            yield f"  {name}: at most {gap} more could match, for an F1 of {most:.2f}"
    yield f"unreadable: {report['unreadable']}"


def _faults(report: dict[str, Any]) -> Iterator[str]:
    faults = ", ".join(f"{fault} {count}" for fault, count in report["ill_formed_by_fault"].items())
    yield f"ill-formed: {report['ill_formed']} ({report['ill_formed_share']:.2%}; {faults})"
    if report["skeleton_accuracy"] is not None:
        yield f"skeleton accuracy: {report['skeleton_accuracy']:.2%}"


def difference(result: "Result") -> dict[str, Any]:
    """Return a scored item's ``id`` and its unmatched clauses as text.

    ``missing`` has the unmatched gold clauses, and ``extra`` the unmatched predicted clauses. The
    variables of extra clauses are renamed to the gold variables that they map to. An unmapped
    variable keeps its name, followed by ``'``.
    """
    match = result.match

    def spell(term: Term) -> str:
        if not isinstance(term, Variable):
            return f'"{term}"'
        return str(match.mapping.get(term, f"{term}'")).lower()

    return {
        "id": result.pair.id,
        "missing": [str(clause) for clause in match.missing],
        "extra": [
            " ".join([spell(c.box), c.relation, *map(spell, c.arguments)]) for c in match.extra
        ],
    }


def differences(results: Sequence["Result"]) -> Iterator[str]:
    """Yield the id, F1, and missing and extra clauses of each imperfect item, for ``--diff``."""
    for result in results:
        clauses = difference(result)
        rows = [
            f"  {side:7}  {clause}" for side in ("missing", "extra") for clause in clauses[side]
        ]
        if rows:
            head = f"{clauses['id']}: F1 {100 * result.match.score.exact.f1:.2f}"
            yield "\n".join(map(printable, [head, *rows]))
