"""Whether a claim follows from a text, as the prover Z3 finds."""

from drts_allennlp.reasoning.proving import SECONDS, Prover, Verdict
from drts_allennlp.reasoning.readings import Reading
from drts_allennlp.reasoning.solving import Deadline

__all__ = ["SECONDS", "Deadline", "Prover", "Reading", "Verdict"]
