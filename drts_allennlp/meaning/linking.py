"""Merges coreferent referents, and moves conditions so that every referent is accessible.

This is presupposition projection (van der Sandt 1992): a name or a description moves outwards as
far as necessary, and a bound pronoun moves inwards to the box of its antecedent.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace

from drts_allennlp.meaning.accessibility import ROOT, Contexts, inaccessible_referents
from drts_allennlp.meaning.dialects import ATTRIBUTES
from drts_allennlp.meaning.naming import rename, variables
from drts_allennlp.meaning.tree import FILLER, Atom, Box, Drs, Term, Variable, referents_of

_PLAIN_CONCEPTS = {"X": "thing", "E": "event", "S": "state", "T": "time", "P": "proposition"}


def link(
    tree: Box,
    links: Mapping[Variable, Variable],
    definite: Collection[Variable],
    specific: Collection[Variable] = (),
) -> Box:
    """Replace each anaphor in a tree by its antecedent, and make every referent accessible.

    Conditions may move to other boxes, but none is lost. By default, the conditions that use an
    antecedent where it is inaccessible move inwards, to the antecedent's box.

    Args:
        tree: The tree, in which each anaphor still has a referent of its own.
        links: Maps each anaphor to its antecedent.
        definite: Referents such as names, whose concepts move outwards instead.
        specific: Referents whose concepts move outwards only if no anaphor's concept already
            introduces them there. In "Ann says that a thief fled. He fell", the text asserts that
            there is a male, and only Ann calls him a thief.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> tree = read_tree("DRS( male( X2 ) NOT( DRS( tom( X1 ) rich( X1 ) ) ) )")
        >>> print(link(tree, {Variable("X", 2): Variable("X", 1)}, []))
        DRS( NOT( DRS( tom( X1 ) rich( X1 ) male( X1 ) ) ) )
    """
    if not links:
        return within_reach(tree, definite)
    concept_places = _Moves(tree).concept_places
    moves = _Moves(rename(tree, lambda variable: links.get(variable, variable)))
    for antecedent in dict.fromkeys(links.values()):
        if antecedent in definite:
            moves.lift(antecedent, concept_places.get(antecedent, ()))
        elif concept_places.get(antecedent) and antecedent not in specific:
            moves.bind(antecedent, concept_places[antecedent][0][0])
    return within_reach(moves.tree(), {*definite, *specific})


def within_reach(tree: Box, definite: Collection[Variable] = ()) -> Box:
    """Return the tree with conditions moved so that every referent is accessible where it is used.

    A role that uses a referent from outside the referent's box moves into that box. If this is
    impossible, or if the referent is ``definite`` (such as a name), an entity's concept moves
    outwards instead. An event's concept never moves, since its box determines whether the event
    happened; the generic concept ``event`` is added in an outer box. A tree without
    `inaccessible_referents` is returned unchanged.
    """
    if not tree.scopes or not (inaccessible := inaccessible_referents(tree)):
        return tree
    moves = _Moves(tree)
    for referent in sorted(inaccessible):
        if referent not in definite:
            moves.move_roles_in(referent)
    for referent in sorted(inaccessible):
        moves.lift(referent, moves.concept_places.get(referent, ()))
    tree = moves.tree()
    moves = _Moves(tree)
    for referent in sorted(inaccessible_referents(tree)):
        moves.introduce(referent)
    return moves.tree()


_Place = tuple[int, int]  # of an atom in the given tree: its box, and its position there


class _Moves:
    """Records moves of atoms between the boxes of a tree, and builds the resulting tree.

    An atom's *place* is the number of its original box and its index in that box.
    ``concept_places`` maps each referent to the places of its concepts.
    """

    def __init__(self, tree: Box) -> None:
        self._tree, self._contexts = tree, Contexts(tree)
        self._moved: dict[_Place, int] = {}
        self._added: dict[int, list[Atom]] = defaultdict(list)
        self._uses: dict[Variable, list[_Place]] = defaultdict(list)
        self.concept_places: dict[Term, list[_Place]] = defaultdict(list)
        for number, box in enumerate(self._contexts.boxes):
            for position, atom in enumerate(box.atoms):
                for referent in referents_of(atom):
                    self._uses[referent].append((number, position))
                    if len(atom.arguments) == 1:
                        self.concept_places[referent].append((number, position))

    def bind(self, referent: Variable, referent_box: int) -> None:
        """Move each atom that uses ``referent`` but cannot access it into ``referent_box``.

        An entity that is related to the referent moves too. In "Every farmer feeds his donkey", the
        donkey moves to the box in which it is fed, where the farmer is accessible.
        """
        contexts, waiting = self._contexts, [(referent, referent_box)]
        for referent, referent_box in waiting:
            for place in self._uses[referent]:
                if contexts.is_accessible(contexts.of[referent_box], outer := self._context(place)):
                    continue
                first, target = self._atom(place).arguments[0], referent_box
                if isinstance(first, Variable) and first != referent:
                    inner = {self._context(use) for use in self._uses[first]} - {outer}
                    site = contexts.common(inner or {ROOT})
                    if first.sort == "X" and contexts.is_accessible(
                        contexts.of[referent_box], site
                    ):
                        waiting.append((first, target := self._drs(site)))
                self._moved[place] = target

    def move_roles_in(self, referent: Variable) -> None:
        """Move the roles that cannot access a referent into the box of its first concept.

        Nothing moves unless all the atoms that cannot access the referent are roles (atoms with two
        arguments) in boxes that enclose the concept's box.
        """
        for concept_box, _ in self.concept_places.get(referent, ())[:1]:
            reaches, context = self._contexts.is_accessible, self._contexts.of[concept_box]
            outside_uses = [
                use for use in self._uses[referent] if not reaches(context, self._context(use))
            ]
            if all(
                len(self._atom(u).arguments) > 1 and reaches(self._context(u), context)
                for u in outside_uses
            ):
                self._moved.update(dict.fromkeys(outside_uses, concept_box))

    def lift(self, referent: Variable, concepts: Collection[_Place]) -> None:
        """Move the atoms that describe an entity out to a box accessible from all its uses.

        ``concepts`` holds the places of the entity's concepts. The first concept moves, along with
        the other concepts of its noun phrase and with attributes such as a name or a number.
        Nothing moves if one of the concepts is already in that outer box.
        """
        if referent.sort != "X" or not concepts:
            return
        outer = self._contexts.common(map(self._context, self._uses[referent]))
        if any(self._context(place) == outer for place in concepts):
            return
        concept_box, _ = first = next(iter(concepts))
        described = [referent]
        for part in described:
            for place in self._uses[part]:
                atom = self._atom(place)
                subject, other = atom.arguments[0], atom.arguments[-1]
                if place[0] != concept_box or subject != part or self._context(place) == outer:
                    continue
                if other == part or not isinstance(other, Variable):
                    if (
                        part != referent
                        or len(atom.arguments) > 1
                        or self._in_same_phrase(place, first)
                    ):
                        self._moved[place] = self._drs(outer)
                elif atom.relation in ATTRIBUTES and other not in described:
                    self._moved[place] = self._drs(outer)
                    described.append(other)

    def introduce(self, referent: Variable) -> None:
        """Add a generic concept, such as ``thing``, in a box accessible from a referent's uses."""
        labelled = (
            context
            for box, context in zip(self._contexts.boxes, self._contexts.of, strict=True)
            if any(scope.label == referent for scope in box.scopes)
        )
        uses = [
            *map(self._context, self._uses[referent]),
            *(labelled if referent.sort == "P" else ()),
        ]
        atom = Atom(_PLAIN_CONCEPTS[referent.sort], (referent,))
        self._added[self._drs(self._contexts.common(uses))].append(atom)

    def tree(self) -> Box:
        """Return the tree with the moves applied.

        A box that the moves leave empty is trivially true, and gets the filler concept ``thing``.
        """
        if not self._moved and not self._added:
            return self._tree
        added = defaultdict(list, self._added)
        for place, box in self._moved.items():
            added[box].append(self._atom(place))
        unused = 1 + max(variable.number for variable in variables(self._tree))

        def changed(number: int, box: Box) -> Box:
            unmoved = (
                a for position, a in enumerate(box.atoms) if (number, position) not in self._moved
            )
            atoms = (*unmoved, *added[number])
            filler = Atom(FILLER, (Variable("X", unused + number),))
            return replace(box, atoms=atoms if atoms or box.scopes else (filler,))

        return self._tree.rebuild(changed)

    def _in_same_phrase(self, place: _Place, first: _Place) -> bool:
        """Return whether the concepts at ``place`` and ``first`` come from one noun phrase.

        They do if every token between them is a concept of the same referent. This is true of
        "rich" and "man" in "a rich old man", but not of "Tom" and "rich" in "Tom is rich".
        """
        concepts = [
            self._atom(p)
            for p in self.concept_places[self._atom(first).arguments[0]]
            if p[0] == first[0]
        ]
        tokens = {token for atom in concepts for token in atom.tokens}
        ends = sorted(self._atom(end).tokens[:1] for end in (place, first))
        return place == first or (all(ends) and tokens.issuperset(range(ends[0][0], ends[1][0])))

    def _atom(self, place: _Place) -> Atom:
        return self._contexts.boxes[place[0]].atoms[place[1]]

    def _context(self, place: _Place) -> int:
        return self._contexts.of[self._moved.get(place, place[0])]

    def _drs(self, context: int) -> int:
        """Return the number of a context's first DRS, since an SDRS cannot hold a concept."""
        while not isinstance(self._contexts.boxes[context], Drs):
            context += 1
        return context
