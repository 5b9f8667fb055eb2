"""Decides whether a claim follows from a text, by running Z3 on their normalised DRSs."""

from drts_allennlp.reasoning.proving import SECONDS, Prover, Verdict
from drts_allennlp.reasoning.solving import Deadline

__all__ = ["SECONDS", "Deadline", "Prover", "Verdict"]
