"""The mutable boxes of one sentence, to which conditions and scopes are added."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field

from drts_allennlp.analysis.drs import Condition, Operator, Scope
from drts_allennlp.analysis.normalising.contexts import Context
from drts_allennlp.analysis.normalising.lexicon import Lexicon

_SECOND_HALVES = (Operator.THEN, Operator.EITHER)
_PASSED = (Operator.NOT, Operator.POSSIBLY, Operator.NECESSARILY, Operator.IF, Operator.OR)


@dataclass(eq=False)
class Item:
    """A condition in a draft, with its box and the token that it is attached to.

    When a new scope encloses the token, the condition moves into that scope.
    """

    token: int
    condition: Condition
    box: "DraftBox"


@dataclass(eq=False)
class DraftBox:
    """A mutable `Scope`. The top box has no operator."""

    operator: Operator | None = None
    outer: "DraftBox | None" = None
    label: str = ""
    referents: tuple[int, ...] = ()
    holds: bool | None = None
    items: list[Item] = field(default_factory=list)
    children: list["DraftBox"] = field(default_factory=list)

    def open(self, operator: Operator, label: str = "") -> "DraftBox":
        """Add an empty scope, and return it."""
        self.children.append(DraftBox(operator, self, label))
        return self.children[-1]

    def outwards(self) -> Iterator["DraftBox"]:
        """Yield this box and its enclosing boxes, innermost first."""
        box: DraftBox | None = self
        while box:
            yield box
            box = box.outer

    def all_items(self) -> Iterator[Item]:
        """Yield the items of this box and of all boxes nested in it."""
        yield from self.items
        for child in self.children:
            yield from child.all_items()

    def is_within(self, tokens: Collection[int]) -> bool:
        """Return whether every item in this box, at any depth, is attached to one of ``tokens``."""
        return all(item.token in tokens for item in self.all_items())

    def take(self, source: "DraftBox", is_wanted: Callable[[Item], bool]) -> "DraftBox":
        """Move the wanted items of ``source`` into this box, and return this box.

        A scope inside ``source`` moves too if all of its items are wanted.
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
    """The mutable boxes of the sentence that ``lexicon`` describes.

    The boxes start as the scopes that the tree has for the sentence.

    Attributes:
        top: The outermost box.
        covered: The tokens that a condition already accounts for.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.top, self.covered = lexicon, DraftBox(), set[int]()
        self._boxes: dict[Context, DraftBox] = {}
        self._anchors: dict[int, Item] = {}

    def box_of(self, token: int) -> DraftBox:
        """Return a word's current box: its box in the tree, unless a new scope has moved it."""
        if item := self._anchors.get(token):
            return item.box
        return self._box(self.lexicon.words[token].context)

    def add(self, token: int, *conditions: Condition, box: DraftBox | None = None) -> list[Item]:
        """Add conditions at a token, by default to the box of its word."""
        home = box or self.box_of(token)
        items = [Item(token, condition, home) for condition in conditions]
        home.items += items
        if items and not box:
            self._anchors.setdefault(token, items[0])
        return items

    def anchor(self, token: int, box: DraftBox) -> None:
        """Record that a word's conditions belong in ``box``."""
        self._anchors[token] = self.add(token, implied(), box=box)[0]

    def has(self, token: int) -> bool:
        """Return whether a word has conditions of its own."""
        return token in self._anchors

    def remove(self, token: int) -> None:
        """Remove the conditions that are attached to a token from the token's box."""
        for item in self.box_of(token).items:
            item.condition = implied() if item.token == token else item.condition

    def inner(self, one: int, other: int) -> DraftBox | None:
        """Return the inner of two words' boxes, or ``None`` if neither is within the other.

        Both words are accessible from the returned box.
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
            if whole.operator not in _PASSED or not (whole.outer and whole.is_within(tokens)):
                break
            box = whole.outer
        return box

    def enclose(
        self, box: DraftBox, operator: Operator, tokens: Collection[int], label: str = ""
    ) -> DraftBox:
        """Move a box's conditions at ``tokens`` into a new scope inside the box, and return it."""
        return box.open(operator, label).take(box, lambda item: item.token in tokens)

    def conditions(self, box: DraftBox | None = None) -> tuple[Condition, ...]:
        """Return the conditions of a box, by default of the top one, without any empty scope."""
        box = box or self.top
        own = [item.condition for item in box.items if item.condition != implied()]
        for child in sorted(box.children, key=lambda child: child.operator is Operator.THEN):
            if held := self.conditions(child):
                own.append(self._scope(child, held))
        return tuple(own)

    def _scope(self, box: DraftBox, held: tuple[Condition, ...]) -> Scope:
        """Return the finished scope for a box with the conditions ``held``.

        An implication or disjunction that lacks a part, or a proposition that no word governs, is
        not understood and becomes an opaque ``DOUBT`` scope.
        """
        assert box.operator
        inner = [c.operator if isinstance(c, Scope) else None for c in held]
        is_broken = {
            Operator.IF: inner[-1] is not Operator.THEN,
            Operator.OR: len(inner) < 2 or set(inner) != {Operator.EITHER},
            Operator.CONTENT: not box.referents,
        }
        if not is_broken.get(box.operator):
            return Scope(box.operator, held, box.label, box.referents, box.holds)
        parts: list[Condition] = []
        for own in held:
            parts += (
                own.conditions if isinstance(own, Scope) and own[0] in _SECOND_HALVES else [own]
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
    """Return a scope of conditions that a sentence implies, but that a claim need not prove."""
    return Scope(Operator.IMPLIED, conditions)
