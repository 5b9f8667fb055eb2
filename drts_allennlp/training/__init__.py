"""Parts for AllenNLP's trainer."""

from drts_allennlp.training.fused_adam import FusedAdam

__all__ = ["FusedAdam"]
