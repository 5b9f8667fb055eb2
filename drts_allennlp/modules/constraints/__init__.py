"""Constrained decoding: makes a slot decoder's choices realise each sentence's `Outline`.

The network chooses senses, role names and the nodes that no word spells. The outline decides that
each content word has a node (`constrain_nodes`) and each dependency a relation
(`constrain_relations`). Each notation takes part through a `NodeDraft` and a `Notation`.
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
