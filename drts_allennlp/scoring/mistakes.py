"""The labels that predictions most often miss, invent and confuse."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from drts_allennlp.meaning import Term, Variable
from drts_allennlp.scoring.matching import Match

_LISTED = 10  # of each kind


def mistakes(matches: Iterable[Match]) -> dict[str, list[dict[str, Any]]]:
    """Return the labels most often ``missed``, ``invented``, ``misplaced`` and ``confused``.

    Each label comes with its count. Two labels are confused if a predicted and a gold clause differ
    only in the label. A label is misplaced if both the prediction and the gold have it, but with
    different arguments or in different boxes.

    Examples:
        >>> from drts_allennlp import read_tree, to_clauses
        >>> from drts_allennlp.scoring import match
        >>> trees = (f"DRS( cat( X1 ) nap( E1 ) {role}( E1 X1 ) )" for role in ("Theme", "Agent"))
        >>> mistakes([match(*(to_clauses(read_tree(tree)) for tree in trees))])["confused"]
        [{'gold': 'Agent', 'predicted': 'Theme', 'count': 1}]
    """
    counts: dict[str, Counter[Any]] = defaultdict(Counter)
    for match in matches:
        missing: dict[tuple[Term | None, ...], list[str]] = defaultdict(list)
        for clause in match.missing:
            missing[(clause.box, *clause.arguments)].append(clause.relation)
        invented: Counter[str] = Counter()
        for clause in match.extra:
            terms = (clause.box, *clause.arguments)
            place = tuple(match.mapping.get(t) if isinstance(t, Variable) else t for t in terms)
            if missing[place]:
                counts["confused"][missing[place].pop(0), clause.relation] += 1
            else:
                invented[clause.relation] += 1
        missed = Counter(label for labels in missing.values() for label in labels)
        counts["missed"] += missed - invented
        counts["invented"] += invented - missed
        counts["misplaced"] += invented & missed

    def listed(kind: str) -> list[dict[str, Any]]:
        commonest = sorted(counts[kind].items(), key=lambda item: (-item[1], item[0]))[:_LISTED]
        if kind == "confused":
            return [
                {"gold": gold, "predicted": predicted, "count": n}
                for (gold, predicted), n in commonest
            ]
        return [{"label": label, "count": n} for label, n in commonest]

    return {kind: listed(kind) for kind in ("missed", "invented", "misplaced", "confused")}
