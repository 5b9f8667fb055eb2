"""The metric of the syntax network."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from allennlp.training.metrics import Metric

from drts_allennlp.corpora.syntax import Syntax
from drts_allennlp.corpora.treebank_clauses import CAU, LOC, NUMBERED, ORDER, PRP, QUESTION, TMP
from drts_allennlp.scoring import Counts
from drts_allennlp.text.syntax import UNKNOWN, GoldSyntax

_ADVERBIALS = {"times": [TMP], "places": [LOC], "reasons": [CAU, PRP]}


class SyntaxAccuracy(Metric):
    """Computes F1 for each kind of syntactic label, over the tokens that the treebank annotates.

    ``relations`` counts a dependency relation only if the head is also correct. ``arguments``
    scores unlabelled predicate-argument arcs, and ``numbered`` scores the arcs with their labels.
    ``factuality`` is the accuracy of the factuality rating's sign at the heads of clauses.
    ``times``, ``places`` and ``reasons`` (causes or purposes) score the arcs to adverbials.
    """

    def __init__(self) -> None:
        self._counts: dict[str, Counts] = defaultdict(Counts)

    def __call__(self, predicted: Sequence[Syntax], gold: Sequence[GoldSyntax]) -> None:
        """Add a batch of predicted and gold analyses to the counts."""
        for ours, theirs in zip(predicted, gold, strict=True):
            sides = _labels(ours, theirs), _labels(theirs.syntax, theirs)
            for (name, labels), (_, expected) in zip(*sides, strict=True):
                self._counts[name] += Counts(len(labels & expected), len(labels), len(expected))

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        """Return the F1 so far for each kind of label. ``reset`` then clears the counts."""
        scores = {name: counts.f1 for name, counts in self._counts.items()}
        if reset:
            self.reset()
        return scores

    def reset(self) -> None:
        """Forget all counts."""
        self._counts.clear()


def _labels(syntax: Syntax, gold: GoldSyntax) -> Iterator[tuple[str, set]]:
    yield "tags", set(enumerate(syntax.tags))
    yield "heads", set(enumerate(syntax.heads))
    yield "relations", set(enumerate(zip(syntax.heads, syntax.relations, strict=True)))
    gold_labels = {arc[:2]: arc.label for arc in gold.syntax.arguments}
    arcs = [
        a for a in syntax.arguments if a[0] in gold.predicates and gold_labels.get(a[:2]) != UNKNOWN
    ]
    yield "arguments", {arc[:2] for arc in arcs}
    yield "numbered", {arc for arc in arcs if gold_labels.get(arc[:2], arc.label) in NUMBERED}
    if gold.syntax.adverbials is not None:
        for name, labels in _ADVERBIALS.items():
            yield name, {arc[:2] for arc in syntax.adverbials or () if arc.label in labels}
    rated = (
        n for n, rating in enumerate(gold.syntax.factuality) if rating and gold.syntax.moods[n]
    )
    yield "factuality", {(number, (syntax.factuality[number] or 0) > 0) for number in rated}
    for mood in (QUESTION, ORDER):
        yield f"{mood}s", {number for number, other in enumerate(syntax.moods) if other == mood}
