"""Turns a decoder's predictions into a tree, which is well-formed whatever the predictions are."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from drts_allennlp.grammar.slots import graph
from drts_allennlp.grammar.slots.graph import Node, SlotGraph
from drts_allennlp.meaning import Atom, Box, Constant, Drs, Scope, Sdrs, Term, Variable
from drts_allennlp.meaning.grounding.presupposition import put_together
from drts_allennlp.meaning.tree import FILLER, SEGMENT

# A tree with no more SDRSs than this, and other scopes no deeper, is within the limit on depth.
MOST_SEGMENTS, _DEEPEST = 16, 60


def nest_scopes(nodes: Sequence[Node], wishes: Mapping[int, Sequence[int]]) -> dict[int, int]:
    """Choose the box that contains each scope node, and return a map from node index to box.

    ``wishes`` maps each node that opens boxes, except the root, to all boxes ranked from best to
    worst. A node gets its best box that is not inside the node itself and is not taken by an SDRS.
    Nodes are placed in the order of ``wishes``, except that SDRS nodes are placed first, since an
    SDRS needs a box to itself. An SDRS is never put in the box of presuppositions.
    """
    box_of: dict[int, int] = {}
    segmented: set[int] = set()

    def is_within(box: int, node: int) -> bool:
        while box // 2 != node and box // 2 in box_of:
            box = box_of[box // 2]
        return box // 2 == node

    for node in sorted(wishes, key=lambda node: nodes[node].kind != graph.SEGMENTS):
        is_sdrs = nodes[node].kind == graph.SEGMENTS
        barred = segmented | {graph.PRESUPPOSED_BOX} if is_sdrs else segmented
        box_of[node] = next(b for b in wishes[node] if b not in barred and not is_within(b, node))
        if is_sdrs:
            segmented.add(box_of[node])
    return box_of


def within_depth(nodes: Sequence[Node], homes: Mapping[int, int]) -> dict[int, int]:
    """Limit the nesting of scopes, so that the tree stays within the depth that can be read.

    ``homes`` maps each scope node to the box that contains it. Return a copy in which each scope
    that is nested too deeply is moved to the box of presuppositions, at the top of the tree.
    """
    homes, depths = dict(homes), {0: 0}
    for node in list(homes) if len(homes) > _DEEPEST else ():
        path = []
        while node not in depths:
            path.append(node)
            node = homes[node] // 2
        for inner in reversed(path):
            if depths[homes[inner] // 2] >= _DEEPEST and nodes[inner].kind != graph.SEGMENTS:
                homes[inner] = graph.PRESUPPOSED_BOX
            depths[inner] = 1 + depths[homes[inner] // 2]
    return homes


def from_slot_graph(slots: SlotGraph) -> Box:
    """Convert a slot graph to an anchored tree. `nest_scopes` must have nested the scopes.

    A scope with an empty box is dropped, and is replaced by the contents of its other box. The
    roles of a dropped proposition are dropped too, unless a concept describes its referent.
    """
    assembly = _Assembly(slots)
    tree, dropped = assembly.tree(), assembly.dropped_propositions()
    roles = [role for role in slots.roles if dropped.isdisjoint((role.source, role.target))]
    return tree if len(roles) == len(slots.roles) else from_slot_graph(replace(slots, roles=roles))


class _Assembly:
    def __init__(self, slot_graph: SlotGraph) -> None:
        self._graph = slot_graph
        self._numbers = count(len(slot_graph.nodes))
        self._labels: set[Variable] = set()
        self._atoms: dict[int, list[Atom]] = defaultdict(list)
        self._openers: dict[int, list[int]] = defaultdict(list)
        heads = {
            slot_graph.referents[n]: n for n, node in enumerate(slot_graph.nodes) if node.is_head
        }
        by_node = defaultdict(list)
        for role in sorted(slot_graph.roles, key=lambda role: role.target):
            anchor = (
                role.name if isinstance(role.name, int) else heads.get(role.source, role.source)
            )
            by_node[anchor].append(role)
        for number, node in enumerate(slot_graph.nodes):
            if number and node.kind in graph.BOX_COUNTS:
                self._openers[slot_graph.homes[number]].append(number)
            elif node.names and node.kind in graph.SORTS:
                terms: tuple[Term, ...] = (self._variable(number), *map(Constant, node.names[1:]))
                self._atoms[slot_graph.homes[number]].append(_atom(node.names[0], terms, node))
            for name, source, target, box in by_node[number]:
                terms = (self._variable(source), self._variable(target))
                relation = node.names[0] if isinstance(name, int) else name
                self._atoms[box].append(_atom(relation, terms, node))

    def tree(self) -> Box:
        presupposed, main = self._box(graph.PRESUPPOSED_BOX), self._box(graph.MAIN_BOX)
        if presupposed and main:
            return put_together(presupposed, [main])
        return main or presupposed or Drs((Atom(FILLER, (Variable("X", 1),)),))

    def dropped_propositions(self) -> set[int]:
        """Return the referents of the propositions that `tree` dropped because they were empty.

        Call `tree` first. A referent that has a concept, as in ``manner( P1 )``, is not included.
        """
        mentions = list(zip(self._graph.nodes, self._graph.referents, strict=False))
        opened = {referent for node, referent in mentions if node.kind == graph.PROPOSITION_SCOPE}
        described = {referent for node, referent in mentions if node.names}
        return opened - described - {label.number for label in self._labels}

    def _variable(self, mention: int) -> Variable:
        last = self._graph.referents[mention]
        return Variable(graph.SORTS[self._graph.nodes[last].kind], last)

    def _box(self, box: int) -> Box | None:
        atoms, scopes = list(self._atoms[box]), []
        for number in self._openers[box]:
            node = self._graph.nodes[number]
            sides = [self._box(2 * number + side) for side in range(graph.BOX_COUNTS[node.kind])]
            nonempty = tuple(side for side in sides if side)
            if node.kind == graph.SEGMENTS:
                return (
                    self._sdrs(node, nonempty) if len(nonempty) == 2 else next(iter(nonempty), None)
                )
            if len(nonempty) == len(sides):
                scopes.append(Scope(self._label(number), nonempty))
            elif nonempty and isinstance(nonempty[0], Drs):
                atoms += nonempty[0].atoms
                scopes += nonempty[0].scopes
            elif nonempty:
                scopes.append(Scope(Variable("P", next(self._numbers)), nonempty))
        return Drs(tuple(atoms), tuple(scopes)) if atoms or scopes else None

    def _label(self, number: int) -> str | Variable:
        kind = self._graph.nodes[number].kind
        if kind != graph.PROPOSITION_SCOPE:
            return kind
        label = self._variable(number)
        label = label._replace(number=next(self._numbers)) if label in self._labels else label
        self._labels.add(label)
        return label

    def _sdrs(self, node: Node, boxes: Sequence[Box]) -> Box:
        labels = tuple(Variable(SEGMENT, next(self._numbers)) for _ in boxes)
        segments = [Scope(label, (box,)) for label, box in zip(labels, boxes, strict=True)]
        return Sdrs(tuple(_atom(name, labels, node) for name in node.names), tuple(segments))


def _atom(relation: str, terms: tuple[Term, ...], node: Node) -> Atom:
    if node.place is None:
        return Atom(relation, terms)
    return Atom(relation, terms, node.place[0], node.place[1:])
