"""Encodes the search for the best variable mapping as a table of candidate clause matches."""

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

_LEAST_REACH = 4  # the fewest candidates that pruning keeps for a clause
_LANDMARKS = 5  # the window of the median filter over the offsets of unique relations
_ABSENT = -1  # The code of a missing argument. Variables count up from 0, constants down from -2.


def clause_parts(clause: Clause, partial: bool) -> int:
    """Return a clause's weight: 1, or in the ``partial`` score its number of parts.

    The parts are the relation and each argument. A segment clause always has weight 1.
    """
    return 1 + len(clause.arguments) if partial and clause.relation != SEGMENT_RELATION else 1


def label_bound(predicted: Sequence[Clause], gold: Sequence[Clause], partial: bool) -> int:
    """Return an upper bound on the score, by matching relations and ignoring variables."""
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
    """The search for the best variable mapping, encoded as arrays.

    A *pair* maps one predicted variable to one gold variable. An *option* is a candidate match of a
    predicted clause with a gold clause. It adds its weight to the score if the mapping contains all
    the pairs that it needs. A solution is a set of pairs that share no variable, and a set of
    options that share no clause.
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
        """A mask (options, positions) of the positions at which an option needs a variable pair."""
        return self.needs < len(self.left)

    @cached_property
    def mentions(self) -> tuple[Ints, Ints]:
        """The option indices and the position indices at which a variable pair is needed."""
        options, positions = self.needed.nonzero()
        return options, positions

    def holds(self, pairs: Ints) -> Flags:
        """Return a mask (options, positions) of the requirements that ``pairs`` satisfies.

        A position is satisfied if it needs no variable pair, or if its pair is in ``pairs``.
        """
        chosen = np.zeros(len(self.left) + 1, bool)
        chosen[pairs] = chosen[-1] = True
        return chosen[self.needs]

    def only(self, options: Flags) -> "Problem":
        """Return the problem restricted to the mask ``options``. Pairs keep their indices."""
        return replace(
            self,
            predicted=self.predicted[options],
            gold=self.gold[options],
            weights=self.weights[options],
            needs=self.needs[options],
        )


class Comparison:
    """The candidate matches between two sets of clauses. Builds the exact and partial problems.

    If there are more than ``most`` candidate pairings, only clauses at similar positions in their
    trees are paired. A clause with a ``symmetric`` relation is also paired with each gold candidate
    with the candidate's arguments swapped.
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
        """Convert the indices of variable pairs to a mapping from predicted to gold variables."""
        ends = zip(self._left[pairs].tolist(), self._right[pairs].tolist(), strict=True)
        return {self.predicted_variables[a]: self.gold_variables[b] for a, b in ends}

    def pairs_of(self, mapping: Mapping[Variable, Variable]) -> Ints:
        """Return the indices of a mapping's variable pairs, omitting pairs no option needs."""
        numbers = {variable: number for number, variable in enumerate(self.gold_variables)}
        partners = [numbers[mapping[v]] if v in mapping else -1 for v in self.predicted_variables]
        return np.flatnonzero(np.array(partners, np.int64)[self._left] == self._right)

    def problem(self, partial: bool) -> Problem:
        """Return the search problem for the exact score, or with ``partial`` the partial score."""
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
    """Encode the terms of clauses as integers.

    Return each term's code and each term's kind (a variable's sort, or the constant itself), both
    as (clauses, width), and the list of variables indexed by code.
    """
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
    """Estimate the position in the gold that corresponds to each predicted clause.

    Positions are interpolated between the relations that occur exactly once on each side.
    """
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
    """Return the predicted and gold indices of clause pairs that share a relation, and a flag.

    The flag is false if there were more than ``most`` pairs, so that only nearby pairs were kept.
    """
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
