"""Parts for AllenNLP's trainer, and the reader that has parsers prepare its data."""

from drts_allennlp.training.checkpointer import AtomicCheckpointer
from drts_allennlp.training.coreference_reader import CoreferenceReader
from drts_allennlp.training.fused_adam import FusedAdam
from drts_allennlp.training.trainer import RecoverableTrainer

__all__ = ["AtomicCheckpointer", "CoreferenceReader", "FusedAdam", "RecoverableTrainer"]
