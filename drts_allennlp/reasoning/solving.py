"""Asks Z3 which of some formulas cannot hold together."""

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
_MOST_SECONDS = 2_000_000  # that Z3 takes as a timeout
_WORKER = Path(__file__).with_name("z3_worker.py")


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
                raise RuntimeError("Z3's process has failed")
            raise GaveUpError
        return json.loads(line)


# By the id of their parent process, since a forked child must not share them.
_idle: dict[int, list[_Worker]] = defaultdict(list)


@contextmanager
def _worker() -> Iterator[_Worker]:
    """Lend a worker. After an error or a Ctrl-C it may still be busy, and is stopped."""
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
    """Start Z3's process unless one is waiting, so that its start counts against no deadline."""
    with suppress(GaveUpError), _worker():
        pass


@atexit.register
def _stop_workers() -> None:
    for worker in _idle.pop(os.getpid(), ()):
        worker.stop()


class Solver:
    """Holds formulas, which are known by their numbers. Their ``free`` variables are constants."""

    def __init__(self, formulas: Sequence[Formula], free: Iterable[Variable] = ()) -> None:
        self._script = "".join(smtlib_commands(formulas, free))

    def conflict(self, numbers: Collection[int], end: Deadline) -> list[int] | None:
        """Return some of these formulas that cannot hold together, or `None` if all can.

        Raises:
            GaveUpError: If that is not known by the ``end``.
        """
        seconds = min(end.left(), _MOST_SECONDS)
        with _worker() as worker:
            answer = worker.ask(self._script, numbers, seconds)
        if answer == "unknown":
            raise GaveUpError
        return None if answer == "sat" else answer

    def least_conflict(self, numbers: Collection[int], end: Deadline) -> list[int] | None:
        """Return a `conflict` without what it does not need, as far as there is time to see."""
        conflict = self.conflict(numbers, end)
        for number in conflict or ():
            if conflict and number in conflict and len(conflict) > 1:
                with suppress(GaveUpError):
                    rest = [other for other in conflict if other != number]
                    conflict = self.conflict(rest, end.share(_PARTS_FOR_TRIMMING)) or conflict
        return conflict
