"""Asks Z3 whether a hypothesis or its negation follows from a premise."""

from dataclasses import dataclass
from time import monotonic
from typing import Any

from drts_allennlp.corpora import Document
from drts_allennlp.export.provers import SmtLib
from drts_allennlp.export.translation import translated
from drts_allennlp.reasoning.knowledge import axioms
from drts_allennlp.reasoning.statements import statement

SECONDS = 2.0  # for a pair
INCONSISTENT = "the premise contradicts itself, so it proves nothing"
GAVE_UP = "the prover gave up"
_QUESTIONS = 2  # that share the time


@dataclass(frozen=True, slots=True)
class Verdict:
    """What a premise says about a hypothesis.

    Attributes:
        label: ``entailment`` or ``contradiction`` if that is proved; ``neutral`` if neither is
            so; ``unknown`` if the prover gave up, or the premise contradicts itself.
        axioms: The word knowledge that the proof used.
        warnings: Why the label is ``unknown``, and what the parser doubts.
    """

    label: str
    axioms: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """Return the keys that it has in an output line."""
        warnings = [{"sentence": 0, "message": message} for message in self.warnings]
        line = {"label": self.label, "axioms": list(self.axioms)}
        return line | ({"warnings": warnings} if warnings else {})


def judge(premise: Document, hypothesis: Document, seconds: float = SECONDS) -> Verdict:
    """Return the verdict on two documents that have their trees, within about so many seconds."""
    import z3

    assert premise.tree and hypothesis.tree
    end = monotonic() + seconds
    statements = statement(premise.tree, premise), statement(hypothesis.tree, hypothesis)
    notation, knowledge = SmtLib(), list(axioms(*statements))
    formulas = [translated(side.tree, notation) for side in statements]
    asserted = (f"(assert {formula})" for formula in (*formulas, *(a.formula for a in knowledge)))
    context = z3.Context()
    given, claim, *known = z3.parse_smt2_string(
        "".join([*notation.declarations(), *asserted]), ctx=context
    )[-2 - len(knowledge) :]
    distinct = z3.parse_smt2_string("".join(notation.declarations()), ctx=context)
    switches = {z3.Bool(f"axiom{number}", context): axiom for number, axiom in enumerate(known)}

    def ask(*further: Any) -> tuple[Any, tuple[str, ...]]:
        solver = z3.SimpleSolver(context)
        solver.set(timeout=max(1, int(1000 * min(end - monotonic(), seconds / _QUESTIONS))))
        solver.add(*distinct, given, *further, *(z3.Implies(*pair) for pair in switches.items()))
        answer = solver.check(*switches)
        used = {str(switch) for switch in solver.unsat_core()} if answer == z3.unsat else set()
        return answer, tuple(a.text for n, a in enumerate(knowledge) if f"axiom{n}" in used)

    (without, by_these), (together, by_those) = ask(z3.Not(claim)), ask(claim)
    if without == together == z3.unsat:
        return Verdict("unknown", warnings=(INCONSISTENT,))
    # A proof counts only if the premise has a model. As a rule, the other question has found one.
    if z3.unsat in (without, together) and (z3.sat in (without, together) or ask()[0] == z3.sat):
        is_entailed = without == z3.unsat
        return (
            Verdict("entailment", by_these) if is_entailed else Verdict("contradiction", by_those)
        )
    return (
        Verdict("neutral")
        if without == together == z3.sat
        else Verdict("unknown", warnings=(GAVE_UP,))
    )
