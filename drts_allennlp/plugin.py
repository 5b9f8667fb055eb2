"""Imports whatever registers itself with AllenNLP."""

from drts_allennlp import dataset_readers, metrics, models, predictors, training
from drts_allennlp.modules import characters, frozen_transformer

__all__ = [
    "characters",
    "dataset_readers",
    "frozen_transformer",
    "metrics",
    "models",
    "predictors",
    "training",
]
