"""The stages of the decoder."""

from drts_allennlp.modules.stages.anchored_skeleton import AnchoredSkeletonStage
from drts_allennlp.modules.stages.anchored_stage import AnchoredStage
from drts_allennlp.modules.stages.lstm_stage import LstmStage
from drts_allennlp.modules.stages.pointer_variables import PointerVariableStage
from drts_allennlp.modules.stages.relations import RelationStage
from drts_allennlp.modules.stages.sequence import SequenceStage
from drts_allennlp.modules.stages.skeleton import SkeletonStage
from drts_allennlp.modules.stages.stage import Loss, Nodes, Parts, Stage
from drts_allennlp.modules.stages.token_relations import TokenRelationStage
from drts_allennlp.modules.stages.variables import VariableStage

__all__ = [
    "AnchoredSkeletonStage",
    "AnchoredStage",
    "Loss",
    "LstmStage",
    "Nodes",
    "Parts",
    "PointerVariableStage",
    "RelationStage",
    "SequenceStage",
    "SkeletonStage",
    "Stage",
    "TokenRelationStage",
    "VariableStage",
]
