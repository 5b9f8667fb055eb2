"""The registered predictors."""

from drts_allennlp.predictors.drts_predictor import DrtsPredictor
from drts_allennlp.predictors.syntax_predictor import SyntaxPredictor

__all__ = ["DrtsPredictor", "SyntaxPredictor"]
