"""Converts an anchored tree to the `SlotGraph` that is a decoder's training target."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from drts_allennlp.grammar.slots import graph
from drts_allennlp.grammar.slots.graph import Node, Role, SlotGraph
from drts_allennlp.grammar.stages import Place
from drts_allennlp.meaning import Atom, Box, Scope, Sdrs, Term, Variable
from drts_allennlp.meaning.clauses import without_repeats
from drts_allennlp.meaning.dialects import MEMBER, is_equation, is_tense, role_of
from drts_allennlp.meaning.grounding import Words
from drts_allennlp.meaning.grounding.operators import ScopeAnchors
from drts_allennlp.meaning.grounding.presupposition import take_apart
from drts_allennlp.meaning.grounding.words import describes
from drts_allennlp.meaning.naming import CONTINUATION


@dataclass(eq=False)
class _PendingNode:
    """A graph node whose index is not known yet, since the nodes are sorted at the end.

    Attributes:
        node: The node.
        location: The box that contains the node: the pending node that opens this box, and 0 or 1
            for its first or second box. `None` for the root.
        variable: The referent or proposition label that the node mentions, if any.
        boxes: The tree's boxes under the node, if it is a scope.
    """

    node: Node
    location: "tuple[_PendingNode, int] | None" = None
    variable: Term | None = None
    boxes: Sequence[Box] = field(default=(), repr=False)


def to_slot_graph(tree: Box, words: Sequence[Words]) -> SlotGraph:
    """Convert a tree to a slot graph. `anchor` must have anchored the tree to ``words``.

    ``words`` has the words of each sentence. An SDRS of more than two segments becomes nested SDRSs
    of two segments each. Everything else is preserved.

    Examples:
        >>> from drts_allennlp.meaning import align_by_lemma, read_tree
        >>> from drts_allennlp.meaning.grounding import anchor
        >>> words = [Words.of(["It", "never", "rains"], ["it", "never", "rain"])]
        >>> tree = align_by_lemma(read_tree("DRS( NOT( DRS( rain( E1 ) ) ) )"), [words[0].lemmas])
        >>> [(n.place, n.kind, *n.names) for n in to_slot_graph(anchor(tree, words), words).nodes]
        [(None, 'root'), ((0, 1), 'NOT'), ((0, 2), 'E', 'rain')]
    """
    return _Conversion(tree, words).result()


class _Conversion:
    def __init__(self, tree: Box, words: Sequence[Words]) -> None:
        self._words, self._anchors = words, list(map(ScopeAnchors, words))
        self._pending = [root := _PendingNode(Node(None, graph.ROOT))]
        self._roles: list[tuple[Atom, tuple[_PendingNode, int], _PendingNode | None]] = []
        presupposed, main = take_apart(without_repeats(tree))
        self._read(presupposed, (root, graph.PRESUPPOSED_BOX))
        self._read(main, (root, graph.MAIN_BOX))
        self._places: dict[Term, Place] = {
            d.variable: d.node.place for d in self._pending[::-1] if d.variable and d.node.names
        }
        self._uses: dict[Term, list[tuple[Atom, tuple[_PendingNode, int]]]] = defaultdict(list)
        for atom, location, _ in self._roles:
            for term in dict.fromkeys(atom.arguments):
                self._uses[term].append((atom, location))
        self._place_propositions()
        self._add_bare_referents()

    def result(self) -> SlotGraph:
        ordered = [self._pending[0], *sorted(self._pending[1:], key=self._rank)]
        numbers = {pending: number for number, pending in enumerate(ordered)}
        last = {pending.variable: number for pending, number in numbers.items() if pending.variable}

        def box(location: tuple[_PendingNode, int] | None) -> int:
            return 2 * numbers[location[0]] + location[1] if location else graph.MAIN_BOX

        roles = [
            Role(
                numbers[word] if word else atom.relation,
                *(last[t] for t in atom.arguments),
                box(location),
            )  # type: ignore[call-arg]
            for atom, location, word in self._roles
        ]
        return SlotGraph(
            [pending.node for pending in ordered],
            [box(pending.location) for pending in ordered],
            [
                last[pending.variable] if pending.variable else numbers[pending]
                for pending in ordered
            ],
            roles,
        )

    def _rank(self, pending: _PendingNode) -> tuple[object, ...]:
        """Return the key that sorts nodes by token.

        Among the nodes of one token, the concept that matches the word is first, and scopes last.
        """
        place, kind, names, _ = pending.node
        matches_word = bool(names) and self._matches_word(names[0], place)
        return place or (-1,), kind in graph.BOX_COUNTS, not matches_word, not names

    def _matches_word(self, name: str, place: Place) -> bool:
        return place is not None and place[1] in self._words[place[0]].spelling(name.lower())

    def _add(
        self, node: Node, location: tuple[_PendingNode, int], variable: Term | None = None
    ) -> _PendingNode:
        self._pending.append(_PendingNode(node, location, variable))
        return self._pending[-1]

    def _read(self, box: Box, location: tuple[_PendingNode, int]) -> None:
        if isinstance(box, Sdrs):
            self._read_segments(box.atoms, box.scopes, location)
            return
        for atom in box.atoms:
            first, *rest = atom.arguments
            place = (atom.sentence or 0, atom.tokens[0]) if atom.tokens else None
            if not isinstance(first, Variable):
                continue  # No corpus has such an atom.
            if describes(atom):
                node = Node(
                    self._nearest_match(atom, place), first.sort, (atom.relation, *map(str, rest))
                )
                self._add(node, location, first)
            elif self._matches_word(atom.relation, place) and not atom.relation.isupper():
                word = self._add(Node(place, graph.RELATION, (atom.relation,)), location)
                self._roles.append((atom, location, word))
            else:
                self._roles.append((atom, location, None))
        for scope in box.scopes:
            self._read_scope(scope, location)

    def _nearest_match(self, atom: Atom, place: Place) -> Place:
        """Return the position of the word nearest to ``place`` that matches a concept's name.

        The corpus anchors a few concepts next to their word. Without a match, return ``place``.
        """
        if place is None or len(atom.arguments) > 1 or atom.relation.isupper():
            return place
        tokens = self._words[place[0]].spelling(atom.relation)
        return place[0], min(tokens, key=lambda token: abs(token - place[1]), default=place[1])

    def _read_scope(self, scope: Scope, location: tuple[_PendingNode, int]) -> None:
        sentence = scope.boxes[0].sentence or 0
        if isinstance(scope.label, Variable):
            pending = self._add(Node(None, graph.PROPOSITION_SCOPE), location, scope.label)
        else:
            token = self._anchors[sentence].operator(scope)
            pending = self._add(Node(_place(sentence, token), scope.kind), location)
        pending.boxes = scope.boxes
        for side, box in enumerate(scope.boxes):
            self._read(box, (pending, side))

    def _read_segments(
        self, atoms: Sequence[Atom], segments: Sequence[Scope], location: tuple[_PendingNode, int]
    ) -> None:
        """Add the nodes for an SDRS with these ``segments`` and discourse relations (``atoms``).

        A `SEGMENTS` node has two boxes. One gets the first segment, and the other recursively gets
        all the remaining segments. The first segment goes in the node's second box if it is the
        second argument of its first relation.
        """
        first, *rest = segments
        if not rest:
            self._read(first.boxes[0], location)
            return
        labels = [segment.label for segment in rest]
        relations = [
            a for a in atoms if first.label in a.arguments and set(a.arguments) & set(labels)
        ]
        relations = [
            atom for atom in dict.fromkeys(relations) if atom.arguments == relations[0].arguments
        ]
        side = relations[0].arguments.index(first.label) if relations else 0
        sentence = rest[0].boxes[0].sentence or 0
        pair = (first.boxes[0], rest[0].boxes[0])
        token = self._anchors[sentence].connective(relations, pair[::-1] if side else pair)
        names = tuple(atom.relation for atom in relations) or (CONTINUATION,)
        pending = self._add(Node(_place(sentence, token), graph.SEGMENTS, names), location)
        self._read(first.boxes[0], (pending, side))
        self._read_segments(atoms, rest, (pending, 1 - side))

    def _place_propositions(self) -> None:
        """Anchor each proposition node to a token.

        A proposition with its own tense is anchored to the copula. Any other proposition is
        anchored to the word that takes it as an argument.
        """
        for pending in (d for d in self._pending if d.node.kind == graph.PROPOSITION_SCOPE):
            assert pending.variable is not None
            box, atoms = pending.boxes[0], [atom for atom, _ in self._uses[pending.variable]]
            anchors, sentence = self._anchors[box.sentence or 0], box.sentence or 0
            governors = (a.arguments[0] for a in atoms if a.arguments[0] != pending.variable)
            if any(map(is_tense, atoms)):
                place = _place(sentence, anchors.copula(box))
            else:
                place = next(filter(None, map(self._places.get, governors)), None)
            place = place or _place(sentence, anchors.proposition(box))
            pending.node = pending.node._replace(place=place)
            self._places[pending.variable] = place

    def _add_bare_referents(self) -> None:
        """Add a node for each referent that has no concept.

        A coordinated group is anchored to its conjunction, and any other referent to the token of a
        related referent.
        """
        bare = [term for term in self._uses if term not in self._places]
        while placed := {
            t: p for t in bare if t not in self._places and (p := self._place_from_neighbours(t))
        }:
            self._places.update(placed)
        for term in bare:
            assert isinstance(term, Variable)
            self._add(Node(self._places.get(term), term.sort), self._uses[term][0][1], term)

    def _place_from_neighbours(self, term: Term) -> Place:
        neighbours = [
            (atom, place)
            for atom, _ in self._uses[term]
            for other in atom.arguments
            if other != term and (place := self._places.get(other))
        ]
        members = [p for atom, p in neighbours if role_of(atom) == MEMBER]
        if members and (token := self._anchors[members[0][0]].conjunction([t for _, t in members])):
            return members[0][0], token
        ranked = ((not is_equation(atom), place) for atom, place in neighbours)
        return min(ranked)[1] if neighbours else None


def _place(sentence: int, token: int | None) -> Place:
    return None if token is None else (sentence, token)
