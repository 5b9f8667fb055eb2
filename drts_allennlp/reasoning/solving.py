"""Asks Z3 which of some formulas cannot hold together."""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from math import ceil
from time import monotonic

from drts_allennlp.reasoning.logic.formulas import declarations

_PARTS_FOR_TRIMMING = 8
_MOST_SECONDS = 2_000_000  # that Z3 takes as a timeout


class GaveUpError(Exception):
    """The time is up, or Z3 has found neither a proof nor a model."""


class Deadline:
    """The end of some seconds from now."""

    def __init__(self, seconds: float) -> None:
        self._end = monotonic() + seconds

    def left(self) -> float:
        """Return the seconds until then, or raise a `GaveUpError` if there are none."""
        if (seconds := self._end - monotonic()) <= 0:
            raise GaveUpError
        return seconds

    def share(self, parts: int) -> "Deadline":
        """Return the end of the first of so many equal parts of what is left."""
        return Deadline(self.left() / parts)


class Solver:
    """Holds formulas in SMT-LIB, which are known by their numbers."""

    def __init__(self, formulas: Sequence[str]) -> None:
        import z3

        self._z3, self._context = z3, z3.Context()
        asserted = "".join(f"(assert {formula})" for formula in formulas)
        self._formulas = z3.parse_smt2_string(declarations(formulas) + asserted, ctx=self._context)
        self._switches = [z3.Bool(str(number), self._context) for number in range(len(formulas))]

    def conflict(self, numbers: Collection[int], end: Deadline) -> list[int] | None:
        """Return some of these formulas that cannot hold together, or `None` if all can.

        Raises:
            GaveUpError: If that is not known by the ``end``.
        """
        z3, milliseconds = self._z3, ceil(1000 * min(end.left(), _MOST_SECONDS))
        solver = z3.SimpleSolver(self._context)
        solver.set(timeout=milliseconds, ctrl_c=False)
        solver.add(
            *(z3.Implies(self._switches[n], self._formulas[n], self._context) for n in numbers)
        )
        with ThreadPoolExecutor(1) as thread:  # This one stays free to take a Ctrl-C.
            running = thread.submit(solver.check, *(self._switches[n] for n in numbers))
            try:
                answer = running.result()
            finally:
                while not running.done():
                    self._context.interrupt()
        if answer == z3.unknown:
            raise GaveUpError
        return (
            sorted(int(switch.decl().name()) for switch in solver.unsat_core())
            if answer == z3.unsat
            else None
        )

    def least_conflict(self, numbers: Collection[int], end: Deadline) -> list[int] | None:
        """Return a `conflict` without what it does not need, as far as there is time to see."""
        conflict = self.conflict(numbers, end)
        for number in conflict or ():
            if conflict and number in conflict and len(conflict) > 1:
                with suppress(GaveUpError):
                    rest = [other for other in conflict if other != number]
                    conflict = self.conflict(rest, end.share(_PARTS_FOR_TRIMMING)) or conflict
        return conflict
