"""A tree as three stages, and the state trackers that say which action may come next."""

from drts_allennlp.grammar.relations import RelationTracker, relation_slot
from drts_allennlp.grammar.skeleton import SkeletonTracker, skeleton_slot
from drts_allennlp.grammar.stages import (
    CLOSE,
    END_OF_BOX,
    SKELETON_ACTIONS,
    Relation,
    Stages,
    assemble,
    decompose,
)
from drts_allennlp.grammar.tracker import Budget, Slot, Tracker, allows
from drts_allennlp.grammar.variables import VariableTracker, term_slot

__all__ = [
    "CLOSE",
    "END_OF_BOX",
    "SKELETON_ACTIONS",
    "Budget",
    "Relation",
    "RelationTracker",
    "SkeletonTracker",
    "Slot",
    "Stages",
    "Tracker",
    "VariableTracker",
    "allows",
    "assemble",
    "decompose",
    "relation_slot",
    "skeleton_slot",
    "term_slot",
]
