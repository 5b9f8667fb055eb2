"""Components for AllenNLP's trainer, and the dataset reader for training coreference rankers."""

from drts_allennlp.training.checkpointer import AtomicCheckpointer
from drts_allennlp.training.coreference_reader import CoreferenceReader
from drts_allennlp.training.fused_adam import FusedAdam
from drts_allennlp.training.trainer import RecoverableTrainer

__all__ = ["AtomicCheckpointer", "CoreferenceReader", "FusedAdam", "RecoverableTrainer"]
