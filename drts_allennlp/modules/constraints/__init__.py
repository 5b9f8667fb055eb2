"""Constrained decoding: makes a slot decoder's output agree with each sentence's `Outline`.

The network chooses senses, role names and the nodes that correspond to no word. The outline
requires a node for each content word (`constrain_nodes`) and a relation for each dependency
(`constrain_relations`). Each output notation implements a `NodeDraft` and a `Notation`.
"""

from drts_allennlp.modules.constraints.graph import Edge, Graph, Mention, MentionKind, Notation
from drts_allennlp.modules.constraints.nodes import NodeDraft, WordConcept, constrain_nodes
from drts_allennlp.modules.constraints.relations import constrain_relations
from drts_allennlp.modules.constraints.role_names import RoleNames

__all__ = [
    "Edge",
    "Graph",
    "Mention",
    "MentionKind",
    "NodeDraft",
    "Notation",
    "RoleNames",
    "WordConcept",
    "constrain_nodes",
    "constrain_relations",
]
