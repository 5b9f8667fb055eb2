"""Scores many pairs of a prediction and its gold, in one process or several."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from enum import Enum
from multiprocessing import get_context
from typing import Any

from drts_allennlp.meaning import Clause, to_graph
from drts_allennlp.meaning.dialects import SYMMETRIC
from drts_allennlp.scoring.conventions import Conventions, Refs
from drts_allennlp.scoring.matching import OPTIMAL, Match, Search, match
from drts_allennlp.scoring.pairing import Pair
from drts_allennlp.scoring.sides import Side

_CHUNKS_A_JOB = 16


class Measure(str, Enum):
    """The metric, which determines the units that are matched: clauses, arcs or triples."""

    CLAUSES = "clauses"
    D_MATCH = "d-match"  # the arcs of the graphs; it has no partial score
    SMATCH = "smatch"  # SBN triples, which the pairs must hold; no partial score either


@dataclass(frozen=True, slots=True)
class Result:
    """A pair of a prediction and its gold, with the result of matching them."""

    pair: Pair
    match: Match

    def to_json(self, partial: bool = True, name: str = "exact") -> dict[str, Any]:
        """Return the result as a line for ``--per-item``.

        The exact counts are under the key ``name``. ``partial`` adds the partial counts.
        """
        pair, score = self.pair, self.match.score
        counts = score.to_json(partial)
        line = {"id": pair.id, name: counts.pop("exact"), **counts, "optimal": score.optimal}
        line |= {"tokens": pair.tokens, "sentences": pair.sentences}
        line |= {"faults": sorted(pair.predicted.faults)}
        error = pair.predicted.error or pair.gold.error
        return line | ({"error": str(error)} if error else {})


@dataclass(frozen=True, slots=True)
class Scorer:
    """Scores predictions against their gold with a given search, metric and conventions."""

    search: Search = OPTIMAL
    measure: Measure = Measure.CLAUSES
    conventions: Conventions = Conventions()  # noqa: RUF009

    @property
    def partial(self) -> bool:
        """Whether the metric has a partial score as well as an exact score."""
        return self.measure == Measure.CLAUSES

    def __call__(self, pairs: Sequence[Pair], jobs: int = 1) -> Iterator[Result]:
        """Yield the result of each pair in order, working in ``jobs`` processes."""
        sides = ([self._units(p.predicted) for p in pairs], [self._units(p.gold) for p in pairs])
        if jobs == 1:
            yield from map(Result, pairs, map(self._match, *sides))
            return
        with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
            size = 1 + len(pairs) // (jobs * _CHUNKS_A_JOB)
            yield from map(Result, pairs, pool.map(self._match, *sides, chunksize=size))

    def _units(self, side: Side) -> Sequence[Clause]:
        if self.measure == Measure.SMATCH:
            return side.clauses
        if self.measure == Measure.D_MATCH:
            return to_graph(replace(self.conventions, refs=Refs.ALL).apply(side.clauses))
        return self.conventions.apply(side.clauses)

    def _match(self, predicted: Sequence[Clause], gold: Sequence[Clause]) -> Match:
        symmetric = SYMMETRIC if self.conventions.counter and self.partial else ()
        return match(predicted, gold, self.search, self.partial, symmetric)
