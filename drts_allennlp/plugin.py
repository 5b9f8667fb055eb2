"""Imports whatever registers itself with AllenNLP."""

from drts_allennlp import dataset_readers, metrics, models, predictors, training
from drts_allennlp.modules.encoding import characters, frozen_transformer, word_dropout

__all__ = [
    "characters",
    "dataset_readers",
    "frozen_transformer",
    "metrics",
    "models",
    "predictors",
    "training",
    "word_dropout",
]
