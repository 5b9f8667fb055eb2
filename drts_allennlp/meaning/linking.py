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

    ``links`` maps anaphors to antecedents. No condition is lost. The description of a ``definite``
    referent moves outwards. The description of a ``specific`` referent moves outwards only if no
    anaphor's description does: in "Ann says that a thief fled. He fell", the text asserts that
    there is a male, and only Ann calls him a thief.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> tree = read_tree("DRS( male( X2 ) NOT( DRS( tom( X1 ) rich( X1 ) ) ) )")
        >>> print(link(tree, {Variable("X", 2): Variable("X", 1)}, []))
        DRS( NOT( DRS( tom( X1 ) rich( X1 ) male( X1 ) ) ) )
    """
    if not links:
        return within_reach(tree, definite)
    homes = _Moves(tree).homes
    moves = _Moves(rename(tree, lambda variable: links.get(variable, variable)))
    for antecedent in dict.fromkeys(links.values()):
        if antecedent in definite:
            moves.lift(antecedent, homes.get(antecedent, ()))
        elif homes.get(antecedent) and antecedent not in specific:
            moves.bind(antecedent, homes[antecedent][0][0])
    return within_reach(moves.tree(), {*definite, *specific})


def within_reach(tree: Box, definite: Collection[Variable] = ()) -> Box:
    """Move conditions until the tree has no `inaccessible_referents`, and return the new tree.

    A role outside the box of its referent moves into that box. If this is impossible, or if the
    referent is ``definite``, an entity's concept moves outwards instead. An event's concept never
    moves, since its box determines whether the event happened; the generic concept ``event`` is
    added in an outer box. A tree without inaccessible referents is returned unchanged.
    """
    if not tree.scopes or not (stranded := inaccessible_referents(tree)):
        return tree
    moves = _Moves(tree)
    for referent in sorted(stranded):
        if referent not in definite:
            moves.move_roles_in(referent)
    for referent in sorted(stranded):
        moves.lift(referent, moves.homes.get(referent, ()))
    tree = moves.tree()
    moves = _Moves(tree)
    for referent in sorted(inaccessible_referents(tree)):
        moves.introduce(referent)
    return moves.tree()


_Place = tuple[int, int]  # of an atom in the given tree: its box, and its position there


class _Moves:
    """Records moves of atoms between the boxes of a tree, and builds the resulting tree.

    ``homes`` maps each referent to the places of its concepts.
    """

    def __init__(self, tree: Box) -> None:
        self._tree, self._contexts = tree, Contexts(tree)
        self._moved: dict[_Place, int] = {}
        self._added: dict[int, list[Atom]] = defaultdict(list)
        self._uses: dict[Variable, list[_Place]] = defaultdict(list)
        self.homes: dict[Term, list[_Place]] = defaultdict(list)
        for number, box in enumerate(self._contexts.boxes):
            for position, atom in enumerate(box.atoms):
                for referent in referents_of(atom):
                    self._uses[referent].append((number, position))
                    if len(atom.arguments) == 1:
                        self.homes[referent].append((number, position))

    def bind(self, referent: Variable, home: int) -> None:
        """Move the atoms that use a referent where it is inaccessible into the box ``home``.

        An entity that depends on the referent, as "his donkey" depends on "his", moves to the box
        where that entity is used.
        """
        contexts, waiting = self._contexts, [(referent, home)]
        for referent, home in waiting:
            for place in self._uses[referent]:
                if contexts.is_accessible(contexts.of[home], outer := self._context(place)):
                    continue
                first, target = self._atom(place).arguments[0], home
                if isinstance(first, Variable) and first != referent:
                    inner = {self._context(use) for use in self._uses[first]} - {outer}
                    site = contexts.common(inner or {ROOT})
                    if first.sort == "X" and contexts.is_accessible(contexts.of[home], site):
                        waiting.append((first, target := self._drs(site)))
                self._moved[place] = target

    def move_roles_in(self, referent: Variable) -> None:
        """Move the roles that cannot access a referent into the box of its first concept.

        Nothing moves unless every inaccessible use is a role in a context around that box.
        """
        for home, _ in self.homes.get(referent, ())[:1]:
            reaches, context = self._contexts.is_accessible, self._contexts.of[home]
            outer = [
                use for use in self._uses[referent] if not reaches(context, self._context(use))
            ]
            if all(
                len(self._atom(u).arguments) > 1 and reaches(self._context(u), context)
                for u in outer
            ):
                self._moved.update(dict.fromkeys(outer, home))

    def lift(self, referent: Variable, concepts: Collection[_Place]) -> None:
        """Move an entity's first description out to a box accessible from all the entity's uses."""
        if referent.sort != "X" or not concepts:
            return
        outer = self._contexts.common(map(self._context, self._uses[referent]))
        if any(self._context(place) == outer for place in concepts):
            return
        home, _ = first = next(iter(concepts))
        described = [referent]
        for part in described:
            for place in self._uses[part]:
                atom = self._atom(place)
                subject, other = atom.arguments[0], atom.arguments[-1]
                if place[0] != home or subject != part or self._context(place) == outer:
                    continue
                if other == part or not isinstance(other, Variable):
                    if part != referent or len(atom.arguments) > 1 or self._adjoins(place, first):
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
            kept = (
                a for position, a in enumerate(box.atoms) if (number, position) not in self._moved
            )
            atoms = (*kept, *added[number])
            filler = Atom(FILLER, (Variable("X", unused + number),))
            return replace(box, atoms=atoms if atoms or box.scopes else (filler,))

        return self._tree.rebuild(changed)

    def _adjoins(self, place: _Place, first: _Place) -> bool:
        """Return whether the concept at ``place`` is in the same phrase as the concept ``first``.

        In "Tom is rich", "rich" is not in the phrase of "Tom".
        """
        concepts = [
            self._atom(p) for p in self.homes[self._atom(first).arguments[0]] if p[0] == first[0]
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
