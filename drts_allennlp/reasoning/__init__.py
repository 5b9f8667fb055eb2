"""Whether a claim follows from a text, as the prover Z3 finds from their normalised DRSs."""

from drts_allennlp.reasoning.proving import SECONDS, Prover, Verdict
from drts_allennlp.reasoning.solving import Deadline

__all__ = ["SECONDS", "Deadline", "Prover", "Verdict"]
