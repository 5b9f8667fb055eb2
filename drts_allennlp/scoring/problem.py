"""The search for the best mapping, as a table of the ways in which two clauses can be paired."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np
import scipy
from numpy.typing import NDArray

from drts_allennlp.meaning import Clause, Term, Variable
from drts_allennlp.meaning.clauses import SEGMENT_RELATION

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

_LEAST_REACH = 4  # partners of a clause, however many clauses there are
_LANDMARKS = 5  # in a row, whose median offset counts
_ABSENT = -1  # The code of a missing argument. Variables count up from 0, constants down from -2.


def clause_parts(clause: Clause, partial: bool) -> int:
    """Return what a clause is worth: 1, or in the ``partial`` score the number of its parts."""
    return 1 + len(clause.arguments) if partial and clause.relation != SEGMENT_RELATION else 1


def label_bound(predicted: Sequence[Clause], gold: Sequence[Clause], partial: bool) -> int:
    """Return an upper bound: what the clauses would earn if variables never disagreed."""
    ours, theirs = (
        Counter((c.relation, part) for c in side for part in range(clause_parts(c, partial)))
        for side in (predicted, gold)
    )
    return (ours & theirs).total()


def count_pairings(predicted: Sequence[Clause], gold: Sequence[Clause]) -> int:
    """Return how many pairs of a predicted and a gold clause share their relation."""
    relations = Counter(clause.relation for clause in gold)
    return sum(relations[clause.relation] for clause in predicted)


@dataclass(frozen=True)
class Problem:
    """The search for the best mapping, as arrays.

    A *pair* maps one predicted variable to one gold variable. An *option* pairs two clauses, and
    earns its weight if the mapping holds all the pairs that it needs. A solution is a set of pairs
    that share no variable, and of options that share no clause.
    """

    left: Ints  # (pairs,): the predicted variable
    right: Ints
    predicted: Ints  # (options,): the predicted clause
    gold: Ints
    weights: Ints
    needs: Ints  # (options, positions): the pair for the box and each argument; `len(left)` if none
    rivalry: bool  # whether options that hold under one mapping can share a clause

    @cached_property
    def needed(self) -> Flags:
        """(options, positions): whether the option needs a pair at the position."""
        return self.needs < len(self.left)

    @cached_property
    def mentions(self) -> tuple[Ints, Ints]:
        """The option and the position of every pair that is needed."""
        options, positions = self.needed.nonzero()
        return options, positions

    def holds(self, pairs: Ints) -> Flags:
        """Return (options, positions): whether the mapping of ``pairs`` has what is needed."""
        chosen = np.zeros(len(self.left) + 1, bool)
        chosen[pairs] = chosen[-1] = True
        return chosen[self.needs]

    def only(self, options: Flags) -> "Problem":
        """Return the problem with only these options. Pairs keep their numbers."""
        return replace(
            self,
            predicted=self.predicted[options],
            gold=self.gold[options],
            weights=self.weights[options],
            needs=self.needs[options],
        )


class Comparison:
    """Two sets of clauses, from which the exact and the partial problem are made.

    Past ``most`` pairings of clauses, only those near each other in their trees are kept. A clause
    with a ``symmetric`` relation is also paired with its partners' arguments the other way round.
    """

    def __init__(
        self,
        predicted: Sequence[Clause],
        gold: Sequence[Clause],
        most: int,
        symmetric: Container[str] = (),
    ) -> None:
        width = 1 + max((len(clause.arguments) for clause in (*predicted, *gold)), default=0)
        kinds: dict[object, int] = {}
        ours, our_kinds, self.predicted_variables = _encode(predicted, width, kinds)
        theirs, their_kinds, self.gold_variables = _encode(gold, width, kinds)
        self._predicted, self._gold, self.complete = _pairings(predicted, gold, most)
        two_ways = np.array(
            [c.relation in symmetric and len(set(c.arguments)) == 2 for c in gold], bool
        )
        turned, rows = two_ways[self._gold], self._gold
        if turned.any():
            swap = [0, 2, 1, *range(3, width)]
            theirs, their_kinds = (np.concatenate([t, t[:, swap]]) for t in (theirs, their_kinds))
            rows = np.concatenate([rows, len(gold) + rows[turned]])
            self._predicted = np.concatenate([self._predicted, self._predicted[turned]])
            self._gold = rows % len(gold)
        self._whole = np.array([c.relation == SEGMENT_RELATION for c in predicted], bool)[
            self._predicted
        ]

        ours, theirs = ours[self._predicted], theirs[rows]  # (pairings, positions)
        self._fits = our_kinds[self._predicted] == their_kinds[rows]
        self._mapped = self._fits & (ours >= 0)
        self._constants = (self._fits & (ours < _ABSENT)).sum(1)
        size = len(self.gold_variables) or 1
        codes, numbers = np.unique((ours * size + theirs)[self._mapped], return_inverse=True)
        self._left, self._right = np.divmod(codes, size)
        self._needs = np.full(ours.shape, len(codes))
        self._needs[self._mapped] = numbers
        # Positions that cannot both agree: one side repeats a variable, and the other does not.
        self._clashes = [
            (a, b, (ours[:, a] == ours[:, b]) != (theirs[:, a] == theirs[:, b]))
            for a in range(width)
            for b in range(a)
        ]

    def mapping_of(self, pairs: Ints) -> dict[Variable, Variable]:
        """Return the gold variable that these pairs give each predicted one."""
        ends = zip(self._left[pairs].tolist(), self._right[pairs].tolist(), strict=True)
        return {self.predicted_variables[a]: self.gold_variables[b] for a, b in ends}

    def pairs_of(self, mapping: Mapping[Variable, Variable]) -> Ints:
        """Return the pairs of a mapping, as far as any option needs them."""
        numbers = {variable: number for number, variable in enumerate(self.gold_variables)}
        partners = [numbers[mapping[v]] if v in mapping else -1 for v in self.predicted_variables]
        return np.flatnonzero(np.array(partners, np.int64)[self._left] == self._right)

    def problem(self, partial: bool) -> Problem:
        """Return the problem of the exact score, or of the ``partial`` one."""
        whole = self._whole if partial else np.ones_like(self._whole)
        (rows,) = (whole & self._fits.all(1)).nonzero()
        blocks = [(rows, self._mapped[rows], np.ones_like(rows))]
        if partial:  # One option for each set of arguments that could agree.
            for choice in product([False, True], repeat=self._mapped.shape[1] - 1):
                wanted = np.array([True, *choice])
                (rows,) = (~whole & self._mapped[:, wanted].all(1)).nonzero()
                weights = self._constants[rows] + 1 + sum(choice)
                blocks.append((rows, self._mapped[rows] & wanted, weights))
        rows, needed, weights = map(np.concatenate, zip(*blocks, strict=True))
        needs = np.where(needed, self._needs[rows], len(self._left))
        possible = np.ones(len(rows), bool)
        for a, b, clash in self._clashes:
            possible &= ~(clash[rows] & needed[:, a] & needed[:, b])
            needs[needs[:, a] == needs[:, b], a] = len(self._left)  # Each pair is needed once.
        every = Problem(
            self._left,
            self._right,
            self._predicted[rows],
            self._gold[rows],
            weights,
            needs,
            partial,
        )
        return every.only(possible)


def _encode(
    clauses: Sequence[Clause], width: int, kinds: dict[object, int]
) -> tuple[Ints, Ints, list[Variable]]:
    """Each term's code and its kind (a sort, or a constant), and the variables by their codes."""
    variables: dict[Variable, int] = {}
    known: dict[Term | None, tuple[int, int]] = {None: (_ABSENT, _ABSENT)}
    cells: list[int] = []
    for clause in clauses:
        for term in (clause.box, *clause.arguments, *[None] * (width - 1 - len(clause.arguments))):
            if term not in known:
                if isinstance(term, Variable):
                    code = variables[term] = len(variables)
                    known[term] = (code, kinds.setdefault(term.sort, len(kinds)))
                else:
                    known[term] = (_ABSENT - 1, kinds.setdefault(term, len(kinds)))
            cells += known[term]
    table = np.array(cells, np.int64).reshape(len(clauses), width, 2)
    return table[..., 0], table[..., 1], list(variables)


def _like_places(predicted: Sequence[Clause], partners: list[list[int]], size: int) -> list[float]:
    """Where in the gold each clause is likely to be, going by relations that each side has once."""
    counts = Counter(clause.relation for clause in predicted)
    marks = [n for n, c in enumerate(predicted) if counts[c.relation] == len(partners[n]) == 1]
    offsets = (
        scipy.ndimage.median_filter([partners[n][0] - n for n in marks], _LANDMARKS)
        if marks
        else []
    )
    numbers = np.arange(len(predicted))
    ends = ([-1, *marks, len(predicted)], [0, *offsets, size - len(predicted)])
    return (numbers + np.interp(numbers, *ends)).tolist()


def _pairings(
    predicted: Sequence[Clause], gold: Sequence[Clause], most: int
) -> tuple[Ints, Ints, bool]:
    """The clauses that share a relation, and whether that is all of them."""
    places = defaultdict(list)
    for number, clause in enumerate(gold):
        places[clause.relation].append(number)
    partners = [places.get(clause.relation, []) for clause in predicted]
    complete = count_pairings(predicted, gold) <= most
    if not complete:
        reach = max(_LEAST_REACH, most // len(predicted))
        like_places = _like_places(predicted, partners, len(gold))
        for number, same_relation in enumerate(partners):
            middle = bisect(same_relation, like_places[number])
            start = max(0, min(middle - reach // 2, len(same_relation) - reach))
            partners[number] = same_relation[start : start + reach]
    ours = np.repeat(
        np.arange(len(predicted)),
        np.array([len(same_relation) for same_relation in partners], np.int64),
    )
    return (
        ours,
        np.array([number for same_relation in partners for number in same_relation], np.int64),
        complete,
    )
