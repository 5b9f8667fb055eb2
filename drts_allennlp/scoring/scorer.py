"""Scores many pairs, on one core or several."""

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
    """What is matched."""

    CLAUSES = "clauses"
    D_MATCH = "d-match"  # the arcs of the graphs; it has no partial score
    SMATCH = "smatch"  # the triples of SBN, which the pairs must hold; nor has it


@dataclass(frozen=True, slots=True)
class Result:
    """A pair with its match."""

    pair: Pair
    match: Match

    def to_json(self, partial: bool = True, name: str = "exact") -> dict[str, Any]:
        """Return its line for ``--per-item``: exact counts under ``name``, and ``partial`` ones."""
        pair, score = self.pair, self.match.score
        counts = score.to_json(partial)
        line = {"id": pair.id, name: counts.pop("exact"), **counts, "optimal": score.optimal}
        line |= {"tokens": pair.tokens, "sentences": pair.sentences}
        line |= {"faults": sorted(pair.predicted.faults)}
        error = pair.predicted.error or pair.gold.error
        return line | ({"error": str(error)} if error else {})


@dataclass(frozen=True, slots=True)
class Scorer:
    """Scores pairs by one search, measure and set of conventions."""

    search: Search = OPTIMAL
    measure: Measure = Measure.CLAUSES
    conventions: Conventions = Conventions()  # noqa: RUF009

    @property
    def partial(self) -> bool:
        """Whether its measure has a partial score."""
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
