"""The registered metrics."""

from drts_allennlp.metrics.clause_f1 import ClauseF1
from drts_allennlp.metrics.smatch import Smatch

__all__ = ["ClauseF1", "Smatch"]
