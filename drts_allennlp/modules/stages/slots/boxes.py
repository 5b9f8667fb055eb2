"""Moves the nodes of a GMB tree into the boxes that the sentence's syntax requires.

A *region* is a scope that the syntax requires, such as that of a negation. A *mark* identifies a
region, and a box has the marks of all regions that it is inside. Node ``n`` opens the boxes
``2 * n`` and ``2 * n + 1``, and ``homes`` maps each node to the box that contains it.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise, takewhile
from typing import NamedTuple

import numpy as np

from drts_allennlp.english.negation import NEAR_NEGATIVES
from drts_allennlp.grammar.slots import Node, graph
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.stages.slots.scopes import choices, verb_of
from drts_allennlp.syntax import regions as kinds
from drts_allennlp.syntax.operators import NOT
from drts_allennlp.syntax.regions import Region

_Mark = tuple[int, int, str]  # the sentence, the word and the kind of a region
_SIDES = {
    "NOT": (NOT,),
    "IMP": (kinds.IF, kinds.THEN),
    graph.PROPOSITION_SCOPE: (kinds.CONTENT,),
}
_BREACH = 1000.0  # the penalty for a missing or forbidden mark; outweighs any score
_PARTS_OF_A_VERB = ("aux", "cop", "advmod", "compound")
_REST = "REST"  # the kind of an OR's right box, which holds all remaining alternatives


class _Side(NamedTuple):
    """The box of one alternative of an "or", and the syntactic scopes that the box is inside.

    ``marks`` identifies the alternative's own scope and those of the enclosing ``OR`` boxes.
    """

    box: int
    marks: set[_Mark]


class BoxConstraints:
    """Corrects the boxes that the decoder chose, so that they agree with the syntactic scopes.

    A verb must be inside its own negation, condition and proposition, and no node may be inside a
    scope that belongs to another clause. A box is *marked* with the regions that the box and its
    enclosing boxes stand for.

    Args:
        nodes: The nodes of the passage.
        passage: The passage, which must have its syntax.
        scores: (nodes, columns): the score of each node in each box.
    """

    def __init__(self, nodes: Sequence[Node], passage: Passage, scores: np.ndarray) -> None:
        self._nodes, self._trees = nodes, [outline.tree for outline in passage.outlines]
        self._regions = [outline.scopes for outline in passage.outlines]
        self._boxes, self._scores = graph.boxes_of(nodes), scores
        known = {
            (n, r.word, r.kind): r for n, scopes in enumerate(self._regions) for r in scopes.all
        }
        self._box_marks: dict[int, _Mark] = {}  # the mark that each box adds
        self._opened: dict[int, Region] = {}  # the region that each node opens
        self._within: dict[int, set[_Mark]] = {}  # for an OR, the marks of its list's earlier ORs
        self._unknown: set[_Mark] = set()  # negations with no region, as for "other"
        for number, (place, kind, *_) in enumerate(nodes):
            for side, region in enumerate(_SIDES.get(kind, ()) if place else ()):
                assert place
                if (mark := (*place, region)) in known:
                    self._box_marks[2 * number + side] = mark
                    self._opened.setdefault(number, known[mark])
                elif kind == "NOT" and self._trees[place[0]].words[place[1]] not in NEAR_NEGATIVES:
                    self._box_marks[2 * number] = mark
                    self._unknown.add(mark)
        self._sides = dict(self._find_sides())
        self._present = set(self._box_marks.values())
        self.marks: dict[int, frozenset[_Mark]] = {}

    def _find_sides(self) -> Iterator[tuple[Region, _Side]]:
        """Yield the syntactic scope of each alternative of an "or", with the box that holds it.

        ``OR`` is binary, so "A, B or C" becomes ``OR(A, OR(B, C))``: the left box holds the
        alternative before the ``OR``'s token, and the right box holds all remaining alternatives.
        The scopes of these boxes are also recorded.
        """
        ors = {node.place: n for n, node in enumerate(self._nodes) if node.kind == "OR"}
        for sentence, analysis in enumerate(zip(self._trees, self._regions, strict=True)):
            for sides in choices(*analysis):
                rest: set[_Mark] = set()
                for side, following in pairwise(sides):
                    number = ors[sentence, following.head]
                    self._opened[number], self._within[number] = side.outer or side, set(rest)
                    self._box_marks[2 * number] = (sentence, side.head, kinds.EITHER)
                    self._box_marks[2 * number + 1] = (sentence, following.head, _REST)
                    yield side, _Side(2 * number, rest | {self._box_marks[2 * number]})
                    rest.add(self._box_marks[2 * number + 1])
                yield sides[-1], _Side(2 * number + 1, rest)

    def nested(self, homes: dict[int, int]) -> dict[int, int]:
        """Return the enclosing box of each scope node, corrected to agree with the syntax.

        A scope node, such as a ``NOT``, is a node that opens boxes. ``homes`` maps each of these
        nodes to the enclosing box that the decoder's scores chose.
        """
        if not self._box_marks:
            return homes
        homes = dict(homes)
        closed = {box for node, box in homes.items() if self._nodes[node].kind == graph.SEGMENTS}
        movable = [
            n for n in homes if self._nodes[n].kind != graph.SEGMENTS and self._nodes[n].place
        ]
        self.mark(homes)
        for node in sorted(movable, key=self._placement_key):
            needed, allowed = self._of_scope(node)
            if node in self._within or not needed <= self.marks[homes[node]] <= allowed:
                inside = {box for box in self._boxes if _is_within(box, node, homes)}
                needed -= {self._box_marks[box] for box in inside if box in self._box_marks}
                homes[node] = self._best(self._scoring_node(node), needed, allowed, closed | inside)
                self.mark(homes)
        return homes

    def housed(self, homes: Sequence[int]) -> list[int]:
        """Return the box of each node, after moving any concept that is in the wrong scope.

        In "Tom did not leave", "leave" is moved into the negation. ``homes`` has each node's
        likeliest box, and for a scope node the box that `nested` returned.
        """
        homes = list(homes)
        closed = {box for n, box in enumerate(homes) if self._nodes[n].kind == graph.SEGMENTS}
        for number, node in enumerate(self._nodes if self._box_marks else ()):
            if node.place and node.kind in graph.SORTS and node.kind not in graph.BOX_COUNTS:
                needed, allowed = self.of_mention(node)
                if not needed <= self.marks[homes[number]] <= allowed:
                    homes[number] = self._best(number, needed, allowed, closed)
        return homes

    def side_of(self, node: int) -> int | None:
        """Return the box of the alternative of an "or" that a noun's node is in, or `None`."""
        if not (place := self._nodes[node].place):
            return None
        tree = self._trees[place[0]]
        region = self._regions[place[0]].at[noun := tree.owners[place[1]]]
        is_member = region.head == noun and not tree.is_clause(noun)
        is_member = is_member and tree.relations[place[1]] not in ("cc", "punct")
        return self._sides[region].box if is_member and region in self._sides else None

    def _scoring_node(self, node: int) -> int:
        """Return the node whose box scores decide where the scope ``node`` is placed.

        This is ``node`` itself, except for an ``OR``: in "drink tea or coffee", the ``OR`` is
        placed by the scores of the event of "drink".
        """
        if node not in self._within or not (place := self._nodes[node].place):
            return node
        head = self._opened[node].head
        verb = verb_of(self._trees[place[0]], head)
        event_key = (place[0], head if verb is None else verb), "E"
        return next(
            (n for n, candidate in enumerate(self._nodes) if candidate[:2] == event_key), node
        )

    def _placement_key(self, node: int) -> tuple[bool, float]:
        """Return a scope node's sort key for the order in which scopes get their enclosing boxes.

        The scopes that the syntax requires come first, from the outermost inwards, and then the
        rest.
        """
        region = self._opened.get(node)
        if region and node in self._within and (place := self._nodes[node].place):
            sentence = place[0]
            verb = verb_of(self._trees[sentence], region.head)
            region = region if verb is None else self._regions[sentence].at[verb]
            return False, len(list(region.outwards())) + (verb is not None) / 2
        return region is None, len(list(region.outwards())) if region else 0

    def mark(self, homes: dict[int, int]) -> None:
        """Compute `marks` for every box. ``homes`` maps each scope node to its enclosing box."""
        self.marks = dict.fromkeys((graph.MAIN_BOX, graph.PRESUPPOSED_BOX), frozenset())
        for box in self._boxes:
            path = []
            while box not in self.marks:
                path.append(box)
                box = homes[box // 2]
            marks = self.marks[box]
            for inner in reversed(path):
                marks = marks | {self._box_marks[inner]} if inner in self._box_marks else marks
                self.marks[inner] = marks

    def _best(self, node: int, needed: set[_Mark], allowed: set[_Mark], barred: set[int]) -> int:
        def worth(column: int) -> float:
            marks = self.marks[self._boxes[column]]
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
            outer, head, within = region.outer, region.head, self._within.get(number, set())
            if region.kind == kinds.OR and (verb := verb_of(tree, head)) is not None:
                outer, head = regions.at[verb], verb
            around = self._marks_of(sentence, outer.outwards())
            return self._needed(sentence, outer, head) | within, around | within
        allowed = self._allowed(sentence, token) | self._unknown
        owner = tree.owners[token]
        if tree.relations[token] in ("aux", "cop") and node.kind != "IMP":
            return self._needed(sentence, regions.at[owner], owner), allowed
        return set(), allowed

    def of_mention(self, node: Node) -> tuple[set[_Mark], set[_Mark]]:
        """Return the marks that a concept's box must have, and the marks that it may have."""
        assert node.place
        sentence, token = node.place
        tree, regions = self._trees[sentence], self._regions[sentence]
        allowed = self._allowed(sentence, token)
        head = tree.heads[token]
        if node.kind == "E" and tree.relations[token] in _PARTS_OF_A_VERB and head is not None:
            token = head
        is_predicate = tree.is_clause(token) and (node.kind == "E" or tree.tags[token] == "ADJ")
        is_negated = regions.at[token].head == token and regions.at[token].kind == NOT
        if is_predicate or (is_negated and not tree.is_clause(token)):
            return self._needed(sentence, regions.at[token], token), allowed
        return set(), allowed | self._unknown

    def _allowed(self, sentence: int, token: int) -> set[_Mark]:
        regions = self._regions[sentence]
        around = chain(regions.reach[token].outwards(), regions.at[token].outwards())
        return self._marks_of(sentence, around)

    def _needed(self, sentence: int, region: Region, token: int) -> set[_Mark]:
        """Return the identifiers of the syntactic scopes that a token's box must be inside.

        These are the token's scope ``region`` and its enclosing scopes, up to the nearest
        proposition. A relative clause need not be inside a negation of the clause that contains it.
        """
        clauses = self._trees[sentence].up_to_relative(token)
        around = list(region.outwards())
        within = len(list(takewhile(lambda r: r.kind != kinds.CONTENT, around)))
        required = (r for r in around[: within + 1] if r.kind != NOT or r.head in clauses)
        return self._marks_of(sentence, required)

    def _marks_of(self, sentence: int, regions: Iterable[Region]) -> set[_Mark]:
        """Return the identifier (sentence, word, kind) of each given scope that has a box.

        An "if" is left out when its "then" is among ``regions``, since the box of a consequent is
        not nested in the box of its antecedent.
        """
        marks: set[_Mark] = set()
        for region in regions:
            side = self._sides.get(region)
            marks |= side.marks if side else {(sentence, region.word, region.kind)}
        conditions = {(sentence, word, kinds.IF) for _, word, kind in marks if kind == kinds.THEN}
        return (marks - conditions) & self._present


def _is_within(box: int, node: int, homes: dict[int, int]) -> bool:
    while box // 2 != node and box // 2 in homes:
        box = homes[box // 2]
    return box // 2 == node
