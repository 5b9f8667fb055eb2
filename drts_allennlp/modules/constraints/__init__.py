"""Constrained decoding: corrects a slot decoder's output to agree with the sentence's syntax.

The syntax is given as an `Outline`: a sentence's content words, dependencies and scopes. Each
content word must get a node (`constrain_nodes`), and each dependency a relation
(`constrain_relations`). The network still chooses senses, role names and the nodes that correspond
to no word. Each output notation implements a `NodeDraft` and a `Notation`.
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
