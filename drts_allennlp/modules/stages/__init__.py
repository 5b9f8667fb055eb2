"""The stages of the tree decoders, in three families.

`paper` has the LSTM stages of Liu, Cohen and Lapata (2019), `anchored` has stages that point at a
token for each action, and `slots` has the non-autoregressive stage of the shipped models.
"""

from drts_allennlp.modules.stages.anchored.relations import TokenRelationStage
from drts_allennlp.modules.stages.anchored.skeleton import AnchoredSkeletonStage
from drts_allennlp.modules.stages.anchored.stage import AnchoredStage
from drts_allennlp.modules.stages.anchored.state import Step
from drts_allennlp.modules.stages.anchored.variables import PointerVariableStage
from drts_allennlp.modules.stages.paper.lstm_stage import LstmStage
from drts_allennlp.modules.stages.paper.relations import RelationStage
from drts_allennlp.modules.stages.paper.sequence import SequenceStage
from drts_allennlp.modules.stages.paper.skeleton import SkeletonStage
from drts_allennlp.modules.stages.paper.variables import VariableStage
from drts_allennlp.modules.stages.slots.stage import SlotStage
from drts_allennlp.modules.stages.stage import Loss, Nodes, Parts, Stage, WholeTree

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
    "SlotStage",
    "Stage",
    "Step",
    "TokenRelationStage",
    "VariableStage",
    "WholeTree",
]
