"""The registered predictor."""

from drts_allennlp.predictors.drts_predictor import DrtsPredictor

__all__ = ["DrtsPredictor"]
