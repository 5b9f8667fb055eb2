"""Parts for AllenNLP's trainer."""

from drts_allennlp.training.checkpointer import AtomicCheckpointer
from drts_allennlp.training.fused_adam import FusedAdam
from drts_allennlp.training.trainer import RecoverableTrainer

__all__ = ["AtomicCheckpointer", "FusedAdam", "RecoverableTrainer"]
