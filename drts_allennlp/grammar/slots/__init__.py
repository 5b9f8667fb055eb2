"""Converts between a tree and a slot graph: a list of nodes, each predicted at a token."""

from drts_allennlp.grammar.slots.from_tree import to_slot_graph
from drts_allennlp.grammar.slots.graph import Node, Role, SlotGraph
from drts_allennlp.grammar.slots.to_tree import from_slot_graph, nest_scopes

__all__ = ["Node", "Role", "SlotGraph", "from_slot_graph", "nest_scopes", "to_slot_graph"]
