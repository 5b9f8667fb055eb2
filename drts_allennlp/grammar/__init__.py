"""Splits a tree into three decoding stages, and tracks which actions are valid in each stage."""

from drts_allennlp.grammar.relations import RelationTracker, relation_class
from drts_allennlp.grammar.skeleton import SkeletonTracker, skeleton_class
from drts_allennlp.grammar.stages import (
    CLOSE,
    END_OF_BOX,
    SKELETON_ACTIONS,
    Relation,
    Stages,
    assemble,
    decompose,
)
from drts_allennlp.grammar.tracker import ActionClass, Budget, Tracker, allows
from drts_allennlp.grammar.variables import VariableTracker, term_class

__all__ = [
    "CLOSE",
    "END_OF_BOX",
    "SKELETON_ACTIONS",
    "ActionClass",
    "Budget",
    "Relation",
    "RelationTracker",
    "SkeletonTracker",
    "Stages",
    "Tracker",
    "VariableTracker",
    "allows",
    "assemble",
    "decompose",
    "relation_class",
    "skeleton_class",
    "term_class",
]
