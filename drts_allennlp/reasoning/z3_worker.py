"""The process in which Z3 runs. It reads questions and writes answers as JSON Lines.

Z3 does not always honour its own timeout or an interrupt, so this process ends itself when a
question's time is up. It imports nothing from the package, and so starts quickly.
"""

import json
import os
import signal
import sys
from math import ceil
from threading import Timer

_TIMED_OUT = 124  # the exit status
_GRACE = 0.1  # seconds after the timeout, in which Z3 may still stop by itself


def main() -> None:
    """Answer each question on standard input with an unsat core, ``"sat"`` or ``"unknown"``.

    A question has the ``numbers`` of the formulas to check and a time limit in ``seconds``. If it
    also has a ``script`` in SMT-LIB, the script first replaces the stored formulas.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent process decides what Ctrl-C ends.
    import z3

    print(json.dumps("ready"), flush=True)
    for question in map(json.loads, sys.stdin):
        watchdog = Timer(question["seconds"] + _GRACE, os._exit, [_TIMED_OUT])
        watchdog.start()
        if "script" in question:
            context = z3.Context()
            formulas = z3.parse_smt2_string(question["script"], ctx=context)
        switches = {n: z3.Bool(str(n), context) for n in question["numbers"]}
        solver = z3.SimpleSolver(context)
        solver.set(timeout=ceil(1000 * question["seconds"]), ctrl_c=False)
        solver.add(*(z3.Implies(switch, formulas[n], context) for n, switch in switches.items()))
        result = solver.check(*switches.values())
        core = solver.unsat_core() if result == z3.unsat else None
        watchdog.cancel()
        answer = str(result) if core is None else sorted(int(s.decl().name()) for s in core)
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
