"""Which referents a condition may use (Kamp and Reyle 1993)."""

from collections import defaultdict
from collections.abc import Iterable

from drts_allennlp.meaning.scopes import positions
from drts_allennlp.meaning.tree import PROPOSITION, SEGMENT, Box, Variable, referents_of

ROOT = 0  # the context of the whole text


class Contexts:
    """Records which boxes of a tree may use the referents of which other boxes.

    A *context* is a box together with the discourse segments within it: the segments of an SDRS may
    all use each other's referents. Only an operator or a proposition opens a new context. Boxes are
    numbered in order of opening, and a context has the number of its first box.

    Attributes:
        boxes: The boxes of the tree, in order of opening.
        of: The context of each box.
        openers: For each context except the root, the label or operator of its scope.
    """

    def __init__(self, tree: Box) -> None:
        self.boxes: list[Box] = []
        self.of: list[int] = []
        self.openers: dict[int, str | Variable] = {}
        self._above: dict[int, int] = {}  # the next accessible context, which opened earlier
        for position in positions(tree):
            context = self.of[position.accessible.number] if position.accessible else ROOT
            if position.scope and position.kind != SEGMENT:
                self._above[position.number], context = context, position.number
                self.openers[context] = position.scope.label
            self.boxes.append(position.box)
            self.of.append(context)

    def above(self, context: int) -> int:
        """Return the nearest other context whose referents are accessible from ``context``.

        ``context`` must not be the root, which has no such context.
        """
        return self._above[context]

    def common(self, contexts: Iterable[int]) -> int:
        """Return the innermost context that is accessible from all of ``contexts``."""
        innermost, *others = contexts
        for other in others:
            while innermost != other:
                innermost, other = min(innermost, other), self._above[max(innermost, other)]
        return innermost

    def is_accessible(self, context: int, start: int) -> bool:
        """Return whether a condition in ``start`` may use the referents of ``context``."""
        return self.common((context, start)) == context


def inaccessible_referents(tree: Box) -> set[Variable]:
    """Return the referents that no box introduces in a position accessible from all their uses.

    A concept introduces its referent, and a proposition's scope introduces its label. A referent
    with neither a concept nor a scope counts as introduced wherever it is needed.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> inaccessible_referents(read_tree("DRS( Of( X1 X2 ) NOT( DRS( car( X1 ) ) ) )"))
        {Variable(sort='X', number=1)}
    """
    contexts = Contexts(tree)
    if not any(contexts.of):  # Most sentences have no scope.
        return set()
    introduced_in: dict[Variable, set[int]] = defaultdict(set)
    uses: dict[Variable, set[int]] = defaultdict(set)
    for box, context in zip(contexts.boxes, contexts.of, strict=True):
        for atom in box.atoms:
            for referent in referents_of(atom):
                uses[referent].add(context)
                if len(atom.arguments) == 1:
                    introduced_in[referent].add(context)
        for scope in box.scopes:
            if isinstance(scope.label, Variable) and scope.kind == PROPOSITION:
                introduced_in[scope.label].add(context)
                uses[scope.label].add(context)
    return {
        referent
        for referent in introduced_in
        if contexts.common(uses[referent]) not in introduced_in[referent]
    }
