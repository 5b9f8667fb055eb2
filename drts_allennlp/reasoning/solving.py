"""Finds unsatisfiable subsets of formulas with Z3, which runs in a separate process."""

import atexit
import json
import os
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE, Popen
from time import monotonic
from typing import Any

from drts_allennlp.export.provers import smtlib_commands
from drts_allennlp.logic.formulas import Formula
from drts_allennlp.meaning import Variable

_PARTS_FOR_TRIMMING = 8
_MOST_SECONDS = 2_000_000  # the longest timeout that Z3 accepts
_WORKER = Path(__file__).with_name("z3_worker.py")


class GaveUpError(Exception):
    """The time is up, or Z3 has found neither a proof nor a model."""


class Deadline:
    """A time limit that expires a number of ``seconds`` after it is created."""

    def __init__(self, seconds: float) -> None:
        self._end = monotonic() + seconds

    def left(self) -> float:
        """Return the seconds remaining, or raise a `GaveUpError` if the deadline has passed."""
        if (seconds := self._end - monotonic()) <= 0:
            raise GaveUpError
        return seconds

    def share(self, parts: int) -> "Deadline":
        """Return a deadline that allows ``1 / parts`` of the remaining time."""
        return Deadline(self.left() / parts)


class _Worker:
    """A process of ``z3_worker.py``. It ends when its standard input is closed."""

    def __init__(self) -> None:
        self._process = Popen([sys.executable, _WORKER], stdin=PIPE, stdout=PIPE, text=True)
        self._script: str | None = None
        self._answer()

    def ask(self, script: str, numbers: Collection[int], seconds: float) -> Any:
        assert self._process.stdin
        question = {"numbers": list(numbers), "seconds": seconds}
        question |= {} if script is self._script else {"script": script}
        self._script = script
        with suppress(BrokenPipeError):  # Then there is no answer either.
            print(json.dumps(question), file=self._process.stdin, flush=True)
        return self._answer()

    def stop(self) -> None:
        self._process.kill()
        with suppress(BrokenPipeError):
            self._process.communicate()

    def _answer(self) -> Any:
        assert self._process.stdout
        if not (line := self._process.stdout.readline()):
            if self._process.wait() == 1:  # Python's status after a traceback
                raise RuntimeError(
                    "Z3's process has failed: see its traceback on standard error, and check that "
                    "the package z3-solver is installed"
                )
            raise GaveUpError
        return json.loads(line)


# By the id of their parent process, since a forked child must not share them.
_idle: dict[int, list[_Worker]] = defaultdict(list)


@contextmanager
def _worker() -> Iterator[_Worker]:
    """Lend an idle or new worker process for the duration of a ``with`` block.

    After an error or a Ctrl-C the worker may still be busy, so it is stopped rather than reused.
    """
    idle = _idle[os.getpid()]
    try:
        worker = idle.pop()
    except IndexError:
        worker = _Worker()
    try:
        yield worker
    except BaseException:
        worker.stop()
        raise
    idle.append(worker)


def start_solver() -> None:
    """Start a Z3 process unless one is idle, so that start-up time counts against no deadline."""
    with suppress(GaveUpError), _worker():
        pass


@atexit.register
def _stop_workers() -> None:
    for worker in _idle.pop(os.getpid(), ()):
        worker.stop()


class Solver:
    """Checks subsets of some formulas for satisfiability.

    A formula is identified by its index. The ``free`` variables are declared as constants.
    """

    def __init__(self, formulas: Sequence[Formula], free: Iterable[Variable] = ()) -> None:
        self._script = "".join(smtlib_commands(formulas, free))

    def conflict(self, numbers: Collection[int], end: Deadline) -> list[int] | None:
        """Return an unsat core of the formulas with these numbers, or `None` if satisfiable.

        Raises:
            GaveUpError: If Z3 has no answer by the deadline ``end``.
        """
        seconds = min(end.left(), _MOST_SECONDS)
        with _worker() as worker:
            answer = worker.ask(self._script, numbers, seconds)
        if answer == "unknown":
            raise GaveUpError
        return None if answer == "sat" else answer

    def least_conflict(self, numbers: Collection[int], end: Deadline) -> list[int] | None:
        """Return an unsat core of these formulas, or `None` if they are satisfiable.

        Unlike `conflict`, this removes unneeded formulas from the core, as far as time allows.
        """
        conflict = self.conflict(numbers, end)
        for number in conflict or ():
            if conflict and number in conflict and len(conflict) > 1:
                with suppress(GaveUpError):
                    rest = [other for other in conflict if other != number]
                    conflict = self.conflict(rest, end.share(_PARTS_FOR_TRIMMING)) or conflict
        return conflict
