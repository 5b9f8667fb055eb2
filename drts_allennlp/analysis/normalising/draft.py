"""Mutable DRS boxes, in which the conditions and scopes of one sentence are built up."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field

from drts_allennlp.analysis.drs import Condition, Operator, Scope
from drts_allennlp.analysis.normalising.contexts import Context
from drts_allennlp.analysis.normalising.lexicon import Lexicon

_SECOND_HALVES = (Operator.THEN, Operator.EITHER)
_LOGICAL_OPERATORS = (
    Operator.NOT,
    Operator.POSSIBLY,
    Operator.NECESSARILY,
    Operator.IF,
    Operator.OR,
)


@dataclass(eq=False)
class Item:
    """A condition under construction, with its current box and the token that it comes from.

    When a new scope is opened around the token, the condition moves into that scope.
    """

    token: int
    condition: Condition
    box: "DraftBox"


@dataclass(eq=False)
class DraftBox:
    """A DRS box under construction, which becomes a `Scope`. The top box has no operator.

    ``items`` are its conditions, ``children`` its nested boxes and ``outer`` its enclosing box.
    """

    operator: Operator | None = None
    outer: "DraftBox | None" = None
    label: str = ""
    referents: tuple[int, ...] = ()
    holds: bool | None = None
    items: list[Item] = field(default_factory=list)
    children: list["DraftBox"] = field(default_factory=list)

    def open(self, operator: Operator, label: str = "") -> "DraftBox":
        """Add an empty box under ``operator`` inside this box, and return the new box."""
        self.children.append(DraftBox(operator, self, label))
        return self.children[-1]

    def outwards(self) -> Iterator["DraftBox"]:
        """Yield this box and its enclosing boxes, innermost first."""
        box: DraftBox | None = self
        while box:
            yield box
            box = box.outer

    def all_items(self) -> Iterator[Item]:
        """Yield the conditions (`Item`) of this box and of all boxes nested in it."""
        yield from self.items
        for child in self.children:
            yield from child.all_items()

    def is_within(self, tokens: Collection[int]) -> bool:
        """Return whether every condition in this box, at any depth, comes from ``tokens``."""
        return all(item.token in tokens for item in self.all_items())

    def take(self, source: "DraftBox", is_wanted: Callable[[Item], bool]) -> "DraftBox":
        """Move the conditions that ``is_wanted`` accepts from ``source`` into this box.

        A box nested in ``source`` moves too if all of its conditions are accepted. Return this box.
        """
        for item in [item for item in source.items if is_wanted(item)]:
            source.items.remove(item)
            self.items.append(item)
            item.box = self
        around = set(self.outwards())
        for child in [
            c for c in source.children if c not in around and c.operator not in _SECOND_HALVES
        ]:
            if (items := list(child.all_items())) and all(map(is_wanted, items)):
                source.children.remove(child)
                self.children.append(child)
                child.outer = self
        return self


class Draft:
    """The DRS of one sentence while it is being built: nested boxes that can still be changed.

    ``lexicon`` has the sentence's words. The boxes start as the scopes that the parsed tree has for
    the sentence. Conditions and further scopes are added, and `conditions` returns the result.

    Attributes:
        top: The outermost box.
        covered: The tokens that a condition already accounts for.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.top, self.covered = lexicon, DraftBox(), set[int]()
        self._boxes: dict[Context, DraftBox] = {}
        self._anchors: dict[int, Item] = {}

    def box_of(self, token: int) -> DraftBox:
        """Return the box that holds the conditions of the word at ``token``.

        This is the word's box in the parsed tree, unless a new scope has since enclosed the word.
        """
        if item := self._anchors.get(token):
            return item.box
        return self._box(self.lexicon.words[token].context)

    def add(self, token: int, *conditions: Condition, box: DraftBox | None = None) -> list[Item]:
        """Add conditions for a token to ``box``, or to the token's box, and return their items."""
        target = box or self.box_of(token)
        items = [Item(token, condition, target) for condition in conditions]
        target.items += items
        if items and not box:
            self._anchors.setdefault(token, items[0])
        return items

    def anchor(self, token: int, box: DraftBox) -> None:
        """Assign the word at ``token`` to ``box``, so that `box_of` and `add` use that box.

        An empty placeholder condition marks the place, and moves when a scope encloses the word.
        """
        self._anchors[token] = self.add(token, implied(), box=box)[0]

    def has(self, token: int) -> bool:
        """Return whether a token has been given a box, by `anchor` or by adding its conditions."""
        return token in self._anchors

    def remove(self, token: int) -> None:
        """Remove the conditions that are attached to a token from the token's box."""
        for item in self.box_of(token).items:
            item.condition = implied() if item.token == token else item.condition

    def inner(self, one: int, other: int) -> DraftBox | None:
        """Return the more deeply nested of the boxes of the tokens ``one`` and ``other``.

        Both words are accessible from that box. Return ``None`` if neither box contains the other.
        """
        first, second = self.box_of(one), self.box_of(other)
        return (
            first if second in first.outwards() else second if first in second.outwards() else None
        )

    def around(self, token: int, tokens: Collection[int]) -> DraftBox:
        """Return the box in which to open a new scope around ``tokens``.

        The search starts at the box of ``token``, and moves out of each negation, modal,
        implication or disjunction that contains only conditions of ``tokens``.
        """
        box = self.box_of(token)
        while box.outer:
            whole = box.outer if box.operator in _SECOND_HALVES else box
            if whole.operator not in _LOGICAL_OPERATORS or not (
                whole.outer and whole.is_within(tokens)
            ):
                break
            box = whole.outer
        return box

    def enclose(
        self, box: DraftBox, operator: Operator, tokens: Collection[int], label: str = ""
    ) -> DraftBox:
        """Open a scope inside ``box``, move the conditions of ``tokens`` into it, and return it."""
        return box.open(operator, label).take(box, lambda item: item.token in tokens)

    def conditions(self, box: DraftBox | None = None) -> tuple[Condition, ...]:
        """Return the finished conditions of a box, by default the top box, less empty scopes."""
        box = box or self.top
        finished = [item.condition for item in box.items if item.condition != implied()]
        for child in sorted(box.children, key=lambda child: child.operator is Operator.THEN):
            if nested := self.conditions(child):
                finished.append(self._scope(child, nested))
        return tuple(finished)

    def _scope(self, box: DraftBox, conditions: tuple[Condition, ...]) -> Scope:
        """Return the immutable `Scope` for a box and its finished ``conditions``.

        An implication or disjunction that lacks a part, or a proposition that no word governs,
        cannot be interpreted. It becomes a ``DOUBT`` scope, whose conditions are not asserted.
        """
        assert box.operator
        inner = [c.operator if isinstance(c, Scope) else None for c in conditions]
        is_broken = {
            Operator.IF: inner[-1] is not Operator.THEN,
            Operator.OR: len(inner) < 2 or set(inner) != {Operator.EITHER},
            Operator.CONTENT: not box.referents,
        }
        if not is_broken.get(box.operator):
            return Scope(box.operator, conditions, box.label, box.referents, box.holds)
        parts: list[Condition] = []
        for part in conditions:
            parts += (
                part.conditions if isinstance(part, Scope) and part[0] in _SECOND_HALVES else [part]
            )
        label = self.lexicon.key("unread", (item.token for item in box.all_items()))
        return Scope(Operator.DOUBT, tuple(parts), label)

    def _box(self, context: Context) -> DraftBox:
        if not (context.outer and context.operator):
            return self.top
        if context not in self._boxes:
            self._boxes[context] = self._box(context.outer).open(context.operator)
        return self._boxes[context]


def implied(*conditions: Condition) -> Scope:
    """Wrap conditions that are assumed in a premise, but need no proof in a claim.

    For example, "he" implies a male person. Without conditions, the scope is an empty placeholder.
    """
    return Scope(Operator.IMPLIED, conditions)
