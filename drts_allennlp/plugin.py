"""Imports whatever registers itself with AllenNLP."""

from drts_allennlp import dataset_readers, metrics, models, predictors, training

__all__ = ["dataset_readers", "metrics", "models", "predictors", "training"]
