"""A tree as nodes at the tokens of its text, with links between them; and back."""

from drts_allennlp.grammar.slots.from_tree import to_slot_graph
from drts_allennlp.grammar.slots.graph import Node, Role, SlotGraph
from drts_allennlp.grammar.slots.to_tree import from_slot_graph, nest_scopes

__all__ = ["Node", "Role", "SlotGraph", "from_slot_graph", "nest_scopes", "to_slot_graph"]
