"""The report of ``drts score``, for people."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from drts_allennlp.commands.console import table
from drts_allennlp.export import printable
from drts_allennlp.meaning import Term, Variable

if TYPE_CHECKING:
    from drts_allennlp.scoring.scorer import Result

_HEAD = ("precision", "recall", "F1", "matched", "predicted", "gold")


def span(interval: Sequence[float]) -> str:
    return f"{100 * interval[0]:.2f} to {100 * interval[1]:.2f}"


def tables(report: dict[str, Any]) -> Iterator[str]:
    names = [name for name in ("exact", "partial") if name in report]
    labels = names if report["metric"] == "clauses" else [report["metric"]]
    rows = [
        [label, *_cells(report[name]), span(report[name]["interval"])]
        for name, label in zip(names, labels, strict=True)
    ]
    yield table([["", *_HEAD, "95% interval of F1"], *rows])
    yield "\n".join(_summary(report, names))
    if kinds := report["by_kind"]:
        yield table([["kind (exact)", *_HEAD], *([k, *_cells(c)] for k, c in kinds.items())])
    rows = [
        [f"{g['from']}-{g['to'] or ''}", g["items"], *(g[name]["f1"] for name in names)]
        for g in report["by_length"]
    ]
    unit = report["by_length"][0]["unit"]
    yield table([[f"length in {unit}", "items", *(f"{label} F1" for label in labels)], *rows])


def _cells(counts: dict[str, Any]) -> list[Any]:
    return [counts[key.lower()] for key in _HEAD]


def _summary(report: dict[str, Any], names: Sequence[str]) -> Iterator[str]:
    items = report["items"]
    yield f"proved optimal: {report['proved_optimal']} of {items}"
    for name in names:
        counts = report[name]
        if gap := counts["upper_bound"] - counts["matched"]:
            most = 200 * counts["upper_bound"] / (counts["predicted"] + counts["gold"])
            yield f"  {name}: at most {gap} more could match, for an F1 of {most:.2f}"
    yield f"unreadable: {report['unreadable']}"
    faults = ", ".join(f"{fault} {count}" for fault, count in report["ill_formed_by_fault"].items())
    yield f"ill-formed: {report['ill_formed']} ({report['ill_formed_share']:.2%}; {faults})"
    if report["skeleton_accuracy"] is not None:
        yield f"skeleton accuracy: {report['skeleton_accuracy']:.2%}"


def difference(result: "Result") -> dict[str, Any]:
    """Extra clauses are put in the gold's variables. One that has no partner there gets a ``'``."""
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
    for result in results:
        found = difference(result)
        rows = [f"  {side:7}  {clause}" for side in ("missing", "extra") for clause in found[side]]
        if rows:
            head = f"{found['id']}: F1 {100 * result.match.score.exact.f1:.2f}"
            yield "\n".join(map(printable, [head, *rows]))
