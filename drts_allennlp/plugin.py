"""The AllenNLP plugin: imports every module that registers a component with AllenNLP."""

from drts_allennlp import dataset_readers, metrics, models, predictors, training
from drts_allennlp.modules.encoding import (
    adapted_transformer,
    characters,
    feature_sum,
    frozen_transformer,
    word_dropout,
    word_vectors,
)

__all__ = [
    "adapted_transformer",
    "characters",
    "dataset_readers",
    "feature_sum",
    "frozen_transformer",
    "metrics",
    "models",
    "predictors",
    "training",
    "word_dropout",
    "word_vectors",
]
