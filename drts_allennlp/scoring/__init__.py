"""Variable matching, exact and partial F1, and reports."""

from drts_allennlp.scoring.climbing import HillClimbing
from drts_allennlp.scoring.counts import Counts, Score
from drts_allennlp.scoring.matching import Match, Search, match, score
from drts_allennlp.scoring.optimal import OptimalSearch
from drts_allennlp.scoring.sides import Side
from drts_allennlp.scoring.smatch import smatch

__all__ = [
    "Counts",
    "HillClimbing",
    "Match",
    "OptimalSearch",
    "Score",
    "Search",
    "Side",
    "match",
    "score",
    "smatch",
]
