"""One judgement of each event: whether the text says that it is so, and who does."""

from drts_allennlp.analysis.judgement.judge import Judge
from drts_allennlp.syntax.clauses.judgement import DENIED, FACT, STATUSES, Judgement, Place

__all__ = ["DENIED", "FACT", "STATUSES", "Judge", "Judgement", "Place"]
