"""Converts SBN to a DRS tree, so that every function on trees also works for SBN."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from drts_allennlp.limits import DEFAULT_LIMITS, Limits
from drts_allennlp.meaning.dialects import NAME
from drts_allennlp.meaning.linking import within_reach
from drts_allennlp.meaning.naming import CONTINUATION
from drts_allennlp.meaning.reading import read_term
from drts_allennlp.meaning.sbn.nesting import NestedBox, nest
from drts_allennlp.meaning.sbn.sequence import (
    ALTERNATION,
    CONDITION,
    CONSEQUENCE,
    OPERATOR_CONNECTORS,
    PRECONDITION,
    Edge,
    Sbn,
)
from drts_allennlp.meaning.tree import (
    PROPOSITION,
    SEGMENT,
    Atom,
    Box,
    Constant,
    Drs,
    Scope,
    Sdrs,
    Term,
    Variable,
    to_symbol,
)

ANAPHORA = "ANA"
_CACHED_CONSTANTS = 1000
_TIME, _ANYTHING = "time.n.08", "entity.n.01"
_SORTS = {"v": "E", "a": "S", "s": "S", "r": "S"}  # by part of speech; all others are X
_CONDITIONS = (CONDITION, PRECONDITION)
_LOGICAL = {*OPERATOR_CONNECTORS, *_CONDITIONS, CONSEQUENCE, ALTERNATION}


def to_tree(sbn: Sbn, limits: Limits = DEFAULT_LIMITS) -> Box:
    """Convert a well-formed SBN to its tree view: a well-formed tree with equal truth conditions.

    A concept becomes an atom that keeps its word sense, and ``ANA`` makes two concepts share a
    referent. Negation and the modals become ``NOT``, ``POS`` and ``NEC``. A box that a role points
    at becomes a proposition. A condition and its consequence become ``IMP``, and alternatives
    become ``OR``. Every other connector becomes a relation in an SDRS. Inaccessible referents are
    repaired by `within_reach`.

    Raises:
        DrtsError: If the tree would be deeper than ``limits`` allow.

    Examples:
        >>> from drts_allennlp.meaning.sbn import read_sbn
        >>> print(to_tree(read_sbn('male.n.02 Name "Tom" NEGATION <1 bow.v.03 Agent -1')))
        DRS( male.n.02( X1 ) Name( X1 "Tom" ) NOT( DRS( bow.v.03( E1 ) Agent( E1 X1 ) ) ) )
    """
    return tree_and_referents(sbn, limits)[0]


def tree_and_referents(
    sbn: Sbn, limits: Limits = DEFAULT_LIMITS
) -> tuple[Box, dict[int, Variable]]:
    """Return the tree from `to_tree`, and a map from each concept's position to its variable."""
    if limits.depth not in sbn._views:
        edges = list(sbn.edges())
        view = _View(sbn, edges, limits)
        tree = view.all_of(nest(sbn, edges), 1)
        tree = within_reach(tree, view.definite() if tree.scopes else ())
        sbn._views[limits.depth] = (tree, view.referents())
    return sbn._views[limits.depth]


class _View:
    """Converts the nested boxes of an SBN to the boxes of a DRS tree, from the outside in.

    Each method's ``depth`` is the number of brackets around the box, for checking the depth limit.
    """

    def __init__(self, sbn: Sbn, edges: Sequence[Edge], limits: Limits) -> None:
        self._limits = limits
        self._concepts = sbn.concepts()
        self._edges: dict[int, list[Edge]] = defaultdict(list)
        self._antecedents: dict[int, int] = {}
        for edge in edges:
            source, role, target = edge
            linked = role.name == ANAPHORA and source not in self._antecedents
            if linked and target is not None and target in self._concepts:
                self._antecedents[source] = target
            else:
                self._edges[source].append(edge)
        self._counts: Counter[str] = Counter()
        self._variables: dict[int, Variable] = {}

    def referents(self) -> dict[int, Variable]:
        return {position: self._variable(position) for position in self._concepts}

    def definite(self) -> set[Variable]:
        """Return the referents that have a name or are the antecedent of an anaphor."""
        named = (p for p, c in self._concepts.items() if any(r.name == NAME for r in c.roles))
        return set(map(self._variable, (*named, *self._antecedents)))

    def all_of(self, boxes: Sequence[NestedBox], depth: int) -> Box:
        """Convert ``boxes``, and the boxes tied to them by discourse relations, to a single box.

        The result is an SDRS if there is more than one box to convert.
        """
        order = list(boxes)
        relations = [(CONTINUATION, *pair) for pair in pairwise(boxes)]
        for box in order:
            for later in box.tied:
                if later.connector not in _LOGICAL:
                    relations.append((later.connector, box, later))
                    order.append(later)
        if len(order) == 1:
            return self._conditional(order[0], depth)
        labels = {box: self._new(SEGMENT) for box in sorted(order, key=lambda b: b.position)}
        segments = (Scope(k, (self._conditional(box, depth + 2),)) for box, k in labels.items())
        return _aligned(
            Sdrs,
            [Atom(name, (labels[first], labels[second])) for name, first, second in relations],
            list(segments),
        )

    def _conditional(self, box: NestedBox, depth: int) -> Box:
        """Convert a box, and wrap it in ``IMP`` or ``OR`` if the boxes attached to it require this.

        A ``CONSEQUENCE`` child gives ``IMP( box child )``, a ``CONDITION`` child
        ``IMP( child box )``, and a single ``ALTERNATION`` child ``OR( box child )``. A negated or
        modal box that is not attached to a parent by its connector also gets its operator here.
        """
        if not box.tied and box.connector not in OPERATOR_CONNECTORS:
            return self._drs(box, depth)
        conditions = [b for b in _tied(box, *_CONDITIONS) if not _tied(b, CONSEQUENCE)]
        consequences, alternatives = _tied(box, CONSEQUENCE), _tied(box, ALTERNATION)
        if box.connector in _CONDITIONS and box.is_tied:
            consequences = []  # Its parent has made the implication.
        only_alternative = alternatives if len(alternatives) == 1 else []
        operator = None if box.is_tied else OPERATOR_CONNECTORS.get(box.connector)
        depth += 2 * sum(map(bool, (conditions, consequences, only_alternative, operator)))
        tree = self._drs(box, depth)
        if only_alternative:
            tree = _drs_with_operator("OR", tree, self.all_of(only_alternative, depth))
        if operator:
            tree = _drs_with_operator(operator, tree)
        if conditions:
            tree = _drs_with_operator("IMP", self.all_of(conditions, depth), tree)
        if consequences:
            tree = _drs_with_operator("IMP", tree, self.all_of(consequences, depth))
        return tree

    def _drs(self, box: NestedBox, depth: int) -> Box:
        self._limits.check("depth", depth + 1)
        atoms = [atom for position in box.concepts for atom in self._atoms(position)]
        inner = depth + 2
        scopes = [
            Scope(self._variable(proposition.position), (self.all_of([proposition], inner),))
            for proposition in box.propositions
        ]
        for tied in box.tied:
            if operator := OPERATOR_CONNECTORS.get(tied.connector):
                scopes.append(Scope(operator, (self.all_of([tied], inner),)))
            elif tied.connector in _CONDITIONS and (consequences := _tied(tied, CONSEQUENCE)):
                sides = (self.all_of([tied], inner), self.all_of(consequences, inner))
                scopes.append(Scope("IMP", sides))
        if len(alternatives := _tied(box, ALTERNATION)) > 1:
            scopes += self._any_of(alternatives, depth).scopes
        if not atoms and not scopes:  # An empty box is true, and a DRS needs a condition.
            atoms = [Atom(_ANYTHING, (self._new("X"),))]
        return _aligned(Drs, atoms, scopes)

    def _any_of(self, boxes: Sequence[NestedBox], depth: int) -> Box:
        if len(boxes) == 1:
            return self.all_of(boxes, depth)
        halves = (boxes[: len(boxes) // 2], boxes[len(boxes) // 2 :])
        return _drs_with_operator("OR", *(self._any_of(half, depth + 2) for half in halves))

    def _atoms(self, position: int) -> list[Atom]:
        concept, referent = self._concepts[position], self._variable(position)
        atoms = [Atom(to_symbol(concept.synset), (referent,), concept.sentence, concept.tokens)]
        for _, role, target in self._edges[position]:
            argument = _constant(str(role.argument)) if target is None else self._variable(target)
            anchor = (concept.sentence, role.tokens or concept.tokens)
            atoms.append(Atom(to_symbol(role.name), (referent, argument), *anchor))
        return atoms

    def _variable(self, position: int) -> Variable:
        """Return the referent of the concept at ``position``, or the label of the box there.

        An anaphor shares the referent of its antecedent.
        """
        if position in self._variables:
            return self._variables[position]
        chain = [position]
        while chain[-1] not in self._variables and chain[-1] in self._antecedents:
            chain.append(self._antecedents[chain[-1]])
        variable = self._variables.get(chain[-1]) or self._new(self._sort(chain[-1]))
        self._variables.update(dict.fromkeys(chain, variable))
        return variable

    def _sort(self, position: int) -> str:
        if position not in self._concepts:
            return PROPOSITION
        synset = self._concepts[position].synset.lower()
        return "T" if synset == _TIME else _SORTS.get(synset.split(".")[-2], "X")

    def _new(self, sort: str) -> Variable:
        self._counts[sort] += 1
        return Variable(sort, self._counts[sort])


def _tied(box: NestedBox, *connectors: str) -> list[NestedBox]:
    return [tied for tied in box.tied if tied.connector in connectors]


def _drs_with_operator(operator: str, *boxes: Box) -> Box:
    return _aligned(Drs, [], [Scope(operator, boxes)])


def _aligned(kind: type[Box], atoms: Sequence[Atom], scopes: Sequence[Scope]) -> Box:
    """Build a box, aligned to the earliest known sentence of its atoms and child boxes."""
    parts: list[Atom | Box] = [*atoms, *(box for scope in scopes for box in scope.boxes)]
    sentence = min((part.sentence for part in parts if part.sentence is not None), default=None)
    return kind(tuple(atoms), tuple(scopes), sentence)


@lru_cache(_CACHED_CONSTANTS)
def _constant(written: str) -> Term:
    """Escape an SBN constant so that it is a single token in the bracketed form of a tree.

    White space becomes ``~``, and a constant that looks like a variable is quoted.
    """
    token = re.sub(r"\s", "~", written).replace("(", "-lrb-").replace(")", "-rrb-")
    return Constant(f'"{token}"' if isinstance(read_term(token), Variable) else token)
