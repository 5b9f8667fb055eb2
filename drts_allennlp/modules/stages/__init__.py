"""The stages of the decoder."""

from drts_allennlp.modules.stages.lstm_stage import LstmStage
from drts_allennlp.modules.stages.relations import RelationStage
from drts_allennlp.modules.stages.sequence import SequenceStage
from drts_allennlp.modules.stages.skeleton import SkeletonStage
from drts_allennlp.modules.stages.stage import Loss, Nodes, Parts, Stage
from drts_allennlp.modules.stages.variables import VariableStage

__all__ = [
    "Loss",
    "LstmStage",
    "Nodes",
    "Parts",
    "RelationStage",
    "SequenceStage",
    "SkeletonStage",
    "Stage",
    "VariableStage",
]
