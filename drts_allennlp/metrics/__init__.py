"""The registered metric."""

from drts_allennlp.metrics.clause_f1 import ClauseF1

__all__ = ["ClauseF1"]
