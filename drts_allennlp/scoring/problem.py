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
    """Return how many points a clause is worth: 1, or in the ``partial`` score one per part.

    The parts are the relation and each argument, so ``b0 Agent e1 x1`` has three. A clause that
    declares a discourse segment (``b0 DRS b1``) is always worth 1.
    """
    return 1 + len(clause.arguments) if partial and clause.relation != SEGMENT_RELATION else 1


def label_bound(predicted: Sequence[Clause], gold: Sequence[Clause], partial: bool) -> int:
    """Return an upper bound on the score, by matching relations and ignoring variables."""
    predicted_parts, gold_parts = (
        Counter((c.relation, part) for c in side for part in range(clause_parts(c, partial)))
        for side in (predicted, gold)
    )
    return (predicted_parts & gold_parts).total()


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
        """A mask (options, positions): whether a candidate clause match needs a variable pair.

        The positions of a clause are its box and its arguments. A constant, for example, needs no
        pair.
        """
        return self.needs < len(self.left)

    @cached_property
    def mentions(self) -> tuple[Ints, Ints]:
        """The indices of the true cells of `needed`, as two arrays: options and positions.

        Each cell is a box or an argument for which a candidate clause match needs a variable pair.
        """
        options, positions = self.needed.nonzero()
        return options, positions

    def holds(self, pairs: Ints) -> Flags:
        """Return a mask (options, positions) of where clauses agree under the mapping ``pairs``.

        A row is a candidate clause match, and its positions are the box and the arguments. A cell
        is true if it needs no variable pair, or if its pair is in ``pairs``. The clauses match if
        the whole row is true.
        """
        chosen = np.zeros(len(self.left) + 1, bool)
        chosen[pairs] = chosen[-1] = True
        return chosen[self.needs]

    def only(self, options: Flags) -> "Problem":
        """Return the problem with only the candidate clause matches where ``options`` is true.

        The variable pairs keep their indices.
        """
        return replace(
            self,
            predicted=self.predicted[options],
            gold=self.gold[options],
            weights=self.weights[options],
            needs=self.needs[options],
        )


class Comparison:
    """Lists which predicted clauses could match which gold clauses, and builds each `Problem`.

    A predicted and a gold clause are candidates if they have the same relation. If there are more
    than ``most`` such pairs, only clauses at similar positions in their trees are kept, and
    ``complete`` is false. For a ``symmetric`` relation, both orders of the arguments are tried.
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
        predicted_codes, predicted_kinds, self.predicted_variables = _encode(
            predicted, width, kinds
        )
        gold_codes, gold_kinds, self.gold_variables = _encode(gold, width, kinds)
        self._predicted, self._gold, self.complete = _pairings(predicted, gold, most)
        is_symmetric = np.array(
            [c.relation in symmetric and len(set(c.arguments)) == 2 for c in gold], bool
        )
        swappable, rows = is_symmetric[self._gold], self._gold
        if swappable.any():
            swap = [0, 2, 1, *range(3, width)]
            gold_codes, gold_kinds = (
                np.concatenate([t, t[:, swap]]) for t in (gold_codes, gold_kinds)
            )
            rows = np.concatenate([rows, len(gold) + rows[swappable]])
            self._predicted = np.concatenate([self._predicted, self._predicted[swappable]])
            self._gold = rows % len(gold)
        self._whole = np.array([c.relation == SEGMENT_RELATION for c in predicted], bool)[
            self._predicted
        ]

        predicted_codes, gold_codes = (
            predicted_codes[self._predicted],
            gold_codes[rows],
        )  # (pairings, positions)
        self._fits = predicted_kinds[self._predicted] == gold_kinds[rows]
        self._mapped = self._fits & (predicted_codes >= 0)
        self._constants = (self._fits & (predicted_codes < _ABSENT)).sum(1)
        size = len(self.gold_variables) or 1
        codes, numbers = np.unique(
            (predicted_codes * size + gold_codes)[self._mapped], return_inverse=True
        )
        self._left, self._right = np.divmod(codes, size)
        self._needs = np.full(predicted_codes.shape, len(codes))
        self._needs[self._mapped] = numbers
        # Positions that cannot both agree: one side repeats a variable, and the other does not.
        self._clashes = [
            (
                a,
                b,
                (predicted_codes[:, a] == predicted_codes[:, b])
                != (gold_codes[:, a] == gold_codes[:, b]),
            )
            for a in range(width)
            for b in range(a)
        ]

    def mapping_of(self, pairs: Ints) -> dict[Variable, Variable]:
        """Convert the indices of variable pairs to a mapping from predicted to gold variables."""
        ends = zip(self._left[pairs].tolist(), self._right[pairs].tolist(), strict=True)
        return {self.predicted_variables[a]: self.gold_variables[b] for a, b in ends}

    def pairs_of(self, mapping: Mapping[Variable, Variable]) -> Ints:
        """Convert a mapping from predicted to gold variables to the indices of variable pairs.

        A pair that occurs in no candidate clause match has no index, and is left out.
        """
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
                agreeing = np.array([True, *choice])
                (rows,) = (~whole & self._mapped[:, agreeing].all(1)).nonzero()
                weights = self._constants[rows] + 1 + sum(choice)
                blocks.append((rows, self._mapped[rows] & agreeing, weights))
        rows, needed, weights = map(np.concatenate, zip(*blocks, strict=True))
        needs = np.where(needed, self._needs[rows], len(self._left))
        possible = np.ones(len(rows), bool)
        for a, b, clash in self._clashes:
            possible &= ~(clash[rows] & needed[:, a] & needed[:, b])
            needs[needs[:, a] == needs[:, b], a] = len(self._left)  # Each pair is needed once.
        unfiltered = Problem(
            self._left,
            self._right,
            self._predicted[rows],
            self._gold[rows],
            weights,
            needs,
            partial,
        )
        return unfiltered.only(possible)


def _encode(
    clauses: Sequence[Clause], width: int, kinds: dict[object, int]
) -> tuple[Ints, Ints, list[Variable]]:
    """Encode the box and the arguments of each clause as integers, padded to ``width`` columns.

    Return two arrays (clauses, width) and a list. The first array has each variable's index in the
    list, and negative numbers for constants and padding. The second has an id for each variable's
    sort or each constant's value. ``kinds`` stores these ids and is extended in place, so that the
    prediction and the gold can share them.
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


def _expected_positions(
    predicted: Sequence[Clause], partners: list[list[int]], size: int
) -> list[float]:
    """Estimate, for each predicted clause, the index of the corresponding gold clause.

    The estimates are interpolated between the relations that occur exactly once on each side.
    ``partners`` lists the gold clauses with the same relation as each predicted clause, and
    ``size`` is the number of gold clauses.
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
        expected_positions = _expected_positions(predicted, partners, len(gold))
        for number, same_relation in enumerate(partners):
            middle = bisect(same_relation, expected_positions[number])
            start = max(0, min(middle - reach // 2, len(same_relation) - reach))
            partners[number] = same_relation[start : start + reach]
    predicted_indices = np.repeat(
        np.arange(len(predicted)),
        np.array([len(same_relation) for same_relation in partners], np.int64),
    )
    return (
        predicted_indices,
        np.array([number for same_relation in partners for number in same_relation], np.int64),
        complete,
    )
