"""Puts the nodes of a passage into boxes that agree with its syntax."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

import numpy as np

from drts_allennlp.english.negation import NEAR_NEGATIVES
from drts_allennlp.grammar.slots import Node, graph
from drts_allennlp.modules.passages import Passage
from drts_allennlp.text import regions as kinds
from drts_allennlp.text.regions import Region

_Mark = tuple[int, int, str]  # the sentence, the word and the kind of a region
_SIDES = {
    "NOT": (kinds.NOT,),
    "IMP": (kinds.IF, kinds.THEN),
    graph.PROPOSITION_SCOPE: (kinds.CONTENT,),
}
_BREACH = 1000.0  # costs more than any score
_PARTS_OF_A_VERB = ("aux", "cop", "advmod", "compound")


class BoxAgreement:
    """A verb is within its own negation, condition and proposition, and nothing is in another's.

    A box is *marked* with the regions that it and the boxes around it stand for.

    Args:
        nodes: The nodes of a passage that has its syntax.
        passage: That passage.
        scores: (nodes, columns): the score of each node in each box.
    """

    def __init__(self, nodes: Sequence[Node], passage: Passage, scores: np.ndarray) -> None:
        self._nodes, self._trees, self._regions = nodes, passage.dependencies, passage.regions
        self._boxes, self._scores = graph.boxes_of(nodes), scores
        known = {(n, r.word, r.kind): r for n, own in enumerate(self._regions) for r in own.all}
        self._own: dict[int, _Mark] = {}  # of each box
        self._opened: dict[int, Region] = {}  # by each node
        self._unknown: set[_Mark] = set()  # negations such as that of "other"
        for number, (place, kind, *_) in enumerate(nodes):
            for side, region in enumerate(_SIDES.get(kind, ()) if place else ()):
                assert place
                if (mark := (*place, region)) in known:
                    self._own[2 * number + side] = mark
                    self._opened.setdefault(number, known[mark])
                elif kind == "NOT" and self._trees[place[0]].words[place[1]] not in NEAR_NEGATIVES:
                    self._own[2 * number] = mark
                    self._unknown.add(mark)
        self._present = set(self._own.values())
        self._marks: dict[int, frozenset[_Mark]] = {}

    def nested(self, homes: dict[int, int]) -> dict[int, int]:
        """Return the box of each scope, given the boxes that `nest_scopes` has chosen."""
        if not self._own:
            return homes
        homes = dict(homes)
        closed = {box for node, box in homes.items() if self._nodes[node].kind == graph.SEGMENTS}
        movable = [
            n for n in homes if self._nodes[n].kind != graph.SEGMENTS and self._nodes[n].place
        ]
        self._mark(homes)
        for node in sorted(movable, key=self._turn):
            needed, allowed = self._of_scope(node)
            if not needed <= self._marks[homes[node]] <= allowed:
                inside = {box for box in self._boxes if _is_within(box, node, homes)}
                needed -= {self._own[box] for box in inside if box in self._own}
                homes[node] = self._best(node, needed, allowed, closed | inside)
                self._mark(homes)
        return homes

    def housed(self, homes: Sequence[int]) -> list[int]:
        """Return the box of each node, given its likeliest one, and those of `nested`."""
        homes = list(homes)
        closed = {box for n, box in enumerate(homes) if self._nodes[n].kind == graph.SEGMENTS}
        for number, node in enumerate(self._nodes if self._own else ()):
            if node.place and node.kind in graph.SORTS and node.kind not in graph.BOX_COUNTS:
                needed, allowed = self._of_mention(node)
                if not needed <= self._marks[homes[number]] <= allowed:
                    homes[number] = self._best(number, needed, allowed, closed)
        return homes

    def role_box(self, box: int, source: int) -> int:
        """Return a role's likeliest ``box``, or its event's if that is under a further scope."""
        return box if not self._own or self._marks[source] <= self._marks[box] else source

    def _turn(self, node: int) -> tuple[bool, int]:
        """The scopes of regions go first, from the outside in."""
        region = self._opened.get(node)
        return region is None, len(list(region.outwards())) if region else 0

    def _mark(self, homes: dict[int, int]) -> None:
        self._marks = dict.fromkeys((graph.MAIN_BOX, graph.PRESUPPOSED_BOX), frozenset())
        for box in self._boxes:
            path = []
            while box not in self._marks:
                path.append(box)
                box = homes[box // 2]
            marks = self._marks[box]
            for inner in reversed(path):
                marks = marks | {self._own[inner]} if inner in self._own else marks
                self._marks[inner] = marks

    def _best(self, node: int, needed: set[_Mark], allowed: set[_Mark], barred: set[int]) -> int:
        def worth(column: int) -> float:
            marks = self._marks[self._boxes[column]]
            return self._scores[node, column] - _BREACH * (
                len(needed - marks) + len(marks - allowed)
            )

        columns = (column for column, box in enumerate(self._boxes) if box not in barred)
        return self._boxes[max(columns, key=worth)]

    def _of_scope(self, number: int) -> tuple[set[_Mark], set[_Mark]]:
        node = self._nodes[number]
        assert node.place
        sentence, token = node.place
        tree, regions = self._trees[sentence], self._regions[sentence]
        if (region := self._opened.get(number)) and region.outer:
            around = self._marks_of(sentence, region.outer.outwards())
            return self._needed(sentence, region.outer, region.head), around
        allowed = self._marks_of(sentence, regions.reach[token].outwards()) | self._unknown
        owner = tree.owners[token]
        if tree.relations[token] in ("aux", "cop") and node.kind != "IMP":
            return self._needed(sentence, regions.at[owner], owner), allowed
        return set(), allowed

    def _of_mention(self, node: Node) -> tuple[set[_Mark], set[_Mark]]:
        assert node.place
        sentence, token = node.place
        tree, regions = self._trees[sentence], self._regions[sentence]
        allowed = self._marks_of(sentence, regions.reach[token].outwards())
        head = tree.heads[token]
        if node.kind == "E" and tree.relations[token] in _PARTS_OF_A_VERB and head is not None:
            token = head
        is_said = tree.is_clause(token) and (node.kind == "E" or tree.tags[token] == "ADJ")
        if is_said or (regions.at[token].head == token and not tree.is_clause(token)):
            return self._needed(sentence, regions.at[token], token), allowed
        return set(), allowed | self._unknown

    def _needed(self, sentence: int, region: Region, token: int) -> set[_Mark]:
        """A negation of the clause around a relative clause need not hold that."""
        clauses = self._trees[sentence].up_to_relative(token)
        around = list(region.outwards())
        within = len(list(takewhile(lambda r: r.kind != kinds.CONTENT, around)))
        own = (r for r in around[: within + 1] if r.kind != kinds.NOT or r.head in clauses)
        return self._marks_of(sentence, own)

    def _marks_of(self, sentence: int, regions: Iterable[Region]) -> set[_Mark]:
        """A consequence is in no box of its condition."""
        marks = {(sentence, region.word, region.kind) for region in regions}
        conditions = {(sentence, word, kinds.IF) for _, word, kind in marks if kind == kinds.THEN}
        return (marks - conditions) & self._present


def _is_within(box: int, node: int, homes: dict[int, int]) -> bool:
    while box // 2 != node and box // 2 in homes:
        box = homes[box // 2]
    return box // 2 == node
