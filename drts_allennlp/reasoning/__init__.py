"""Whether one meaning follows from another, as the prover Z3 finds."""

from drts_allennlp.reasoning.proving import SECONDS, Verdict, judge

__all__ = ["SECONDS", "Verdict", "judge"]
