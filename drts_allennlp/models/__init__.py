"""The registered model."""

from drts_allennlp.models.drts_parser import DrtsParser
from drts_allennlp.models.prediction import Prediction

__all__ = ["DrtsParser", "Prediction"]
