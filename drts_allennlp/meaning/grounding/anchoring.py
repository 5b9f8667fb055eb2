"""Anchors every condition to a token, and puts conditions in the order of the text."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from drts_allennlp.meaning.dialects import HEARER, NAME, NOW, ROLE, SPEAKER
from drts_allennlp.meaning.grounding.presupposition import presupposed_boxes
from drts_allennlp.meaning.grounding.words import Words, describes, is_synset
from drts_allennlp.meaning.tree import Box, Sdrs, Term, Variable

_EVENTUALITIES = ("E", "S")
# Relations that take their second argument's anchor, as in "said Monday" and in an apposition.
_FROM_SECOND = ("ON", "REL", "Rel")
_OF_PERSONS = ("male.n.", "female.n.", "person.n.")
_COMPOUND = 3  # the most tokens from a modifier to its noun
_PHRASE = 12  # the most tokens from a preposition to its noun


class _Anchor(NamedTuple):
    sentence: int
    token: int
    source: int  # the index of the atom that comes directly from the token


def anchor(tree: Box, words: Sequence[Words], text_order: bool = False) -> Box:
    """Return the tree with each atom and box anchored to a token, where a token can be found.

    Anchors that the corpus provides are kept. A concept, number or preposition is anchored to a
    matching word. A role gets the anchor of its event, and any other relation gets the anchor of
    the argument that comes first in the text. A box gets the anchor of its first event.

    Args:
        tree: A tree whose boxes are aligned to sentences.
        words: The words of each sentence.
        text_order: Whether the atoms of each box are then sorted by their tokens.
    """
    boxes = list(tree.boxes())
    search = _Search(boxes, words)
    anchors = search.anchors
    starts = search.starts

    def place(number: int, box: Box) -> Box:
        numbers: Sequence[int] = range(starts[number], starts[number + 1])
        if text_order:
            numbers = sorted(numbers, key=search.rank)
        atoms = [
            replace(search.atoms[n], sentence=anchors[n].sentence, tokens=(anchors[n].token,))
            if n in anchors and not search.atoms[n].tokens
            else search.atoms[n]
            for n in numbers
        ]
        return replace(box, atoms=tuple(atoms), token=search.heads[number])

    return tree.rebuild(place)


class _Search:
    """Finds the token that each atom comes from. Atoms are numbered box by box."""

    def __init__(self, boxes: Sequence[Box], words: Sequence[Words]) -> None:
        self._boxes, self._words = boxes, words
        self.atoms = [atom for box in boxes for atom in box.atoms]
        self._box_of = [number for number, box in enumerate(boxes) for _ in box.atoms]
        self.starts = [0]
        for box in boxes:
            self.starts.append(self.starts[-1] + len(box.atoms))
        self.anchors = {
            number: _Anchor(atom.sentence or 0, atom.tokens[0], number)
            for number, atom in enumerate(self.atoms)
            if atom.tokens
        }
        from_corpus, self._is_sbn = bool(self.anchors), any(map(is_synset, self.atoms))
        self._atoms_at_token = Counter(place[:2] for place in self.anchors.values())
        self._match_concepts(from_corpus)
        self._variable_anchors: dict[Term, _Anchor] = {}  # of variables that a word names
        self._anchors_in_box: dict[tuple[int, Term], _Anchor] = {}  # the same, box by box
        for number, atom in enumerate(self.atoms):
            if number in self.anchors and describes(atom):
                self._variable_anchors.setdefault(atom.arguments[0], self.anchors[number])
                box_number = self._box_of[number]
                self._anchors_in_box.setdefault(
                    (box_number, atom.arguments[0]), self.anchors[number]
                )
        self.heads = self._heads()
        self._reached = self._spread()
        for number, atom in enumerate(self.atoms):
            if number not in self.anchors:
                place = None if from_corpus or describes(atom) else self._match_relation(number)
                if place := place or self._inherited_anchor(number):
                    self.anchors[number] = place

    def rank(self, number: int) -> tuple[int, ...]:
        """Return the key that sorts atom ``number`` into the order of the text.

        Atoms at one token are grouped by the concept that they got their anchor from. So if
        coordination repeats a word's concept and roles, each copy of the concept keeps its roles
        next to it.
        """
        place = self.anchors.get(number, _Anchor(-1, -1, -1))
        return (*place, place.source != number, number)

    def _sentence(self, number: int) -> int:
        known = self.atoms[number].sentence
        return (self._boxes[self._box_of[number]].sentence or 0) if known is None else known

    def _anchor_at(self, number: int, token: int) -> _Anchor:
        self.anchors[number] = place = _Anchor(self._sentence(number), token, number)
        self._atoms_at_token[place[:2]] += 1
        return place

    def _match_concepts(self, from_corpus: bool) -> None:
        """Anchor each unanchored concept or number to a matching token.

        If several tokens match, prefer the token with the fewest atoms so far, and then the token
        nearest to the anchors of the neighbouring atoms. ``from_corpus`` means that the corpus
        provided anchors; only pronouns are then matched.
        """
        choices = {}
        # In SBN, the person concept of a name, of a role's bearer or of "I" matches no word.
        wordless = {
            atom.arguments[0]
            for atom in self.atoms
            if atom.relation in (NAME, ROLE) or str(atom.arguments[-1]) in (SPEAKER, HEARER)
        }
        for number, atom in enumerate(self.atoms):
            if atom.arguments[0] in wordless and atom.relation.startswith(_OF_PERSONS):
                continue
            if number not in self.anchors and describes(atom):
                words = self._words[self._sentence(number)]
                choices[number] = (
                    words.pronouns(atom.relation) if from_corpus else words.sources(atom)
                )
                if len(choices[number]) == 1:
                    self._anchor_at(number, choices[number][0])
        for number, tokens in choices.items():
            if len(tokens) > 1:
                box_number, sentence = self._box_of[number], self._sentence(number)
                sides = (
                    range(number - 1, self.starts[box_number] - 1, -1),
                    range(number + 1, self.starts[box_number + 1]),
                )
                around = [
                    next((self.anchors[n] for n in s if n in self.anchors), None) for s in sides
                ]
                costs = [
                    (
                        self._atoms_at_token[sentence, t],
                        sum(abs(t - a.token) for a in around if a),
                        t,
                    )
                    for t in tokens
                ]
                self._anchor_at(number, min(costs)[-1])

    def _heads(self) -> list[int | None]:
        """Return the head token of each box.

        The head is the token of the box's first event, or else of its first concept, or else the
        head of a child box.
        """
        heads: dict[int, int | None] = {}  # by the identity of a box
        presupposed = presupposed_boxes(self._boxes[0])
        for number, box in reversed(list(enumerate(self._boxes))):
            candidates = [
                (not _is_event(self.atoms[n].arguments[0], "E"), place.token)
                for n in range(self.starts[number], self.starts[number + 1])
                if (place := self.anchors.get(n))
                and place == self._variable_anchors.get(self.atoms[n].arguments[0])
                and place.sentence == box.sentence
            ]
            below = [
                heads[id(child)]
                for scope in box.scopes
                for child in scope.boxes
                if child.sentence == box.sentence and heads[id(child)] is not None
            ]
            head = min(candidates)[1] if candidates else next(iter(below), None)
            heads[id(box)] = None if any(box is other for other in presupposed) else head
            for scope in box.scopes:
                inner_box = scope.boxes[0]
                if (
                    isinstance(scope.label, Variable)
                    and (token := heads[id(inner_box)]) is not None
                ):
                    self._variable_anchors[scope.label] = _Anchor(
                        inner_box.sentence or 0, token, len(self.atoms)
                    )
        return [heads[id(box)] for box in self._boxes]

    def _spread(self) -> dict[Term, _Anchor]:
        """Return an anchor for each variable, propagating anchors along the binary relations.

        A variable with no word of its own gets the anchor of its nearest anchored neighbour. The
        referent of `now` is left without an anchor.
        """
        nowhere = {a.arguments[0] for a in self.atoms if a.relation == NOW}
        neighbours = defaultdict(list)
        for atom in self.atoms:
            if not describes(atom):
                first, second = atom.arguments
                neighbours[first].append(second)
                neighbours[second].append(first)
        reached = dict(self._variable_anchors)
        waiting = sorted(reached, key=reached.__getitem__)
        for term in waiting:
            for other in neighbours[term]:
                if other not in reached and other not in nowhere:
                    reached[other] = reached[term]
                    waiting.append(other)
        return reached

    def _match_relation(self, number: int) -> _Anchor | None:
        """Anchor a preposition or a connective to the matching word, if the sentence has one."""
        atom, sentence = self.atoms[number], self._sentence(number)
        segmented = isinstance(self._boxes[self._box_of[number]], Sdrs)
        if atom.relation.isupper() and not segmented:
            return None
        tokens = self._words[sentence].spelling(atom.relation.lower())
        first, second = (self._reached.get(term) for term in atom.arguments)
        if second is not None:
            if first and not _is_event(atom.arguments[0]) and not segmented:  # noqa: SIM102
                if 0 < first.token - second.token <= _COMPOUND:
                    return None
            if before := [token for token in tokens if 0 < second.token - token <= _PHRASE]:
                return self._anchor_at(number, before[-1])
        unused_tokens = [token for token in tokens if not self._atoms_at_token[sentence, token]]
        return self._anchor_at(number, unused_tokens[0]) if unused_tokens else None

    def _inherited_anchor(self, number: int) -> _Anchor | None:
        """Return the anchor that an atom with no word of its own inherits from an argument."""
        atom = self.atoms[number]
        if isinstance(self._boxes[self._box_of[number]], Sdrs):
            return None
        keys = [(self._box_of[number], term) for term in atom.arguments]
        named = [self._anchors_in_box[key] for key in keys if key in self._anchors_in_box]
        if describes(atom) and self._is_sbn:
            return self._variable_anchors.get(atom.arguments[0])
        if not named or _is_event(atom.arguments[0]):
            named = [
                self._variable_anchors[term]
                for term in atom.arguments
                if term in self._variable_anchors
            ]
        if len(named) == 2 and atom.relation in _FROM_SECOND:
            return named[1]
        if named:
            return named[0] if _is_event(atom.arguments[0]) else min(named)
        return next((self._reached[t] for t in atom.arguments if t in self._reached), None)


def _is_event(term: Term, sorts: Sequence[str] = _EVENTUALITIES) -> bool:
    return isinstance(term, Variable) and term.sort in sorts
