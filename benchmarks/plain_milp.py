"""The yardstick for the scorer: one plain integer program for each pair and score."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array

from drts_allennlp.meaning import Clause, Term, Variable
from drts_allennlp.scoring import Counts
from drts_allennlp.scoring.problem import clause_parts


class Program:
    """A binary integer program that maximises the total weight of the chosen columns.

    A row is keyed by (guard, name), and at most one of its columns may be 1. If the guard is a
    column and not `None`, that column must then be 1 too.
    """

    def __init__(self) -> None:
        self.weights: list[int] = []
        self.rows: dict[tuple[int | None, object], list[int]] = defaultdict(list)
        self._pairs: dict[tuple[Term, Term], int] = {}

    def column(self, weight: int, *rows: tuple[int | None, object]) -> int:
        for row in rows:
            self.rows[row].append(len(self.weights))
        self.weights.append(weight)
        return len(self.weights) - 1

    def pair(self, ours: Term, theirs: Term) -> int:
        """The column that maps one variable to another."""
        if (ours, theirs) not in self._pairs:
            self._pairs[ours, theirs] = self.column(0, (None, (0, ours)), (None, (1, theirs)))
        return self._pairs[ours, theirs]

    def solve(self) -> int:
        if not self.weights:
            return 0
        cells = []
        for row, ((guard, _), columns) in enumerate(self.rows.items()):
            cells += [(1, row, column) for column in columns]
            cells += [] if guard is None else [(-1, row, guard)]
        signs, rows, columns = zip(*cells, strict=True)
        limits = [guard is None for guard, _ in self.rows]
        result = milp(
            -np.array(self.weights, float),
            constraints=LinearConstraint(coo_array((signs, (rows, columns))), ub=limits),
            integrality=np.ones(len(self.weights)),
            bounds=Bounds(0, 1),
        )
        return round(-result.fun)


def plain_counts(predicted: Sequence[Clause], gold: Sequence[Clause], partial: bool) -> Counts:
    program = Program()
    for (i, ours), (j, theirs) in product(enumerate(predicted), enumerate(gold)):
        if ours.relation == theirs.relation:
            _add_pairing(program, ours, theirs, [(0, i), (1, j)], clause_parts(ours, partial) == 1)
    sizes = (sum(clause_parts(clause, partial) for clause in side) for side in (predicted, gold))
    return Counts(program.solve(), *sizes)


def _add_pairing(
    program: Program, ours: Clause, theirs: Clause, names: list[tuple[int, int]], whole: bool
) -> None:
    terms = list(zip((ours.box, *ours.arguments), (theirs.box, *theirs.arguments), strict=False))
    constants = sum(a == b and not isinstance(a, Variable) for a, b in terms)
    needs = [
        [(program.pair(a, b), (name, position)) for name in names]
        for position, (a, b) in enumerate(terms)
        if isinstance(a, Variable) and isinstance(b, Variable) and a.sort == b.sort
    ]
    once = [(None, ("clause", name)) for name in names]
    if not whole:
        pairing = program.column(1 + constants, *once, *needs[0])
        for position, rows in enumerate(needs[1:]):
            program.column(1, (pairing, position), *rows)
    elif constants + len(needs) == 1 + max(len(ours.arguments), len(theirs.arguments)):
        program.column(1, *once, *(row for rows in needs for row in rows))
