"""Scores many pairs, on one core or several."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from enum import Enum
from multiprocessing import get_context
from typing import Any

from drts_allennlp.meaning import Clause, to_graph
from drts_allennlp.scoring.conventions import Conventions, Refs
from drts_allennlp.scoring.matching import OPTIMAL, Match, Search, match
from drts_allennlp.scoring.pairing import Pair
from drts_allennlp.scoring.sides import Side

_CHUNKS_A_JOB = 16


class Measure(str, Enum):
    CLAUSES = "clauses"
    D_MATCH = "d-match"  # the arcs of the graphs; it has no partial score


@dataclass(frozen=True, slots=True)
class Result:
    pair: Pair
    match: Match

    def to_json(self, partial: bool = True) -> dict[str, Any]:
        pair, score = self.pair, self.match.score
        line = {"id": pair.id, **score.to_json(partial), "optimal": score.optimal}
        line |= {"tokens": pair.tokens, "sentences": pair.sentences}
        line |= {"faults": sorted(pair.predicted.faults)}
        return line | ({"error": str(pair.predicted.error)} if pair.predicted.error else {})


@dataclass(frozen=True, slots=True)
class Scorer:
    """It keeps no state, so a pair's result does not depend on the others, or on ``jobs``."""

    search: Search = OPTIMAL
    measure: Measure = Measure.CLAUSES
    conventions: Conventions = Conventions()  # noqa: RUF009

    @property
    def partial(self) -> bool:
        return self.measure == Measure.CLAUSES

    def __call__(self, pairs: Sequence[Pair], jobs: int = 1) -> Iterator[Result]:
        sides = ([self._units(p.predicted) for p in pairs], [self._units(p.gold) for p in pairs])
        if jobs == 1:
            yield from map(Result, pairs, map(self._match, *sides))
            return
        with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
            size = 1 + len(pairs) // (jobs * _CHUNKS_A_JOB)
            yield from map(Result, pairs, pool.map(self._match, *sides, chunksize=size))

    def _units(self, side: Side) -> Sequence[Clause]:
        if self.measure == Measure.D_MATCH:
            return to_graph(replace(self.conventions, refs=Refs.ALL).apply(side.clauses))
        return self.conventions.apply(side.clauses)

    def _match(self, predicted: Sequence[Clause], gold: Sequence[Clause]) -> Match:
        return match(predicted, gold, self.search, self.partial)
