"""The boxes of one sentence while its conditions and scopes are being put into them."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field

from drts_allennlp.analysis.drs import Condition, Operator, Scope
from drts_allennlp.analysis.normalising.contexts import Context
from drts_allennlp.analysis.normalising.lexicon import Lexicon

_SECOND_HALVES = (Operator.THEN, Operator.EITHER)
_PASSED = (Operator.NOT, Operator.POSSIBLY, Operator.NECESSARILY, Operator.IF, Operator.OR)


@dataclass(eq=False)
class Item:
    """A condition, with the token that it moves with when a scope is put around some tokens."""

    token: int
    condition: Condition
    box: "DraftBox"


@dataclass(eq=False)
class DraftBox:
    """A `Scope` that can still change. The top box has no operator."""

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
        """Yield it and the boxes that are accessible from it."""
        box: DraftBox | None = self
        while box:
            yield box
            box = box.outer

    def all_items(self) -> Iterator[Item]:
        """Yield its items and those of the boxes within it."""
        yield from self.items
        for child in self.children:
            yield from child.all_items()

    def is_within(self, tokens: Collection[int]) -> bool:
        """Return whether all that it holds stands at these tokens."""
        return all(item.token in tokens for item in self.all_items())

    def take(self, source: "DraftBox", is_wanted: Callable[[Item], bool]) -> "DraftBox":
        """Move here the wanted items of another box, and its scopes that hold only such items."""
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
    """The boxes of the sentence of a ``lexicon``. They start as the scopes of its tree.

    Attributes:
        top: The outermost box.
        covered: The tokens that a condition already accounts for.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.top, self.covered = lexicon, DraftBox(), set[int]()
        self._boxes: dict[Context, DraftBox] = {}
        self._anchors: dict[int, Item] = {}

    def box_of(self, token: int) -> DraftBox:
        """Return the box of a word: the tree's, or where a scope has since moved its condition."""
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
        """Say that a word's conditions belong in a box."""
        self._anchors[token] = self.add(token, implied(), box=box)[0]

    def has(self, token: int) -> bool:
        """Return whether a word has conditions of its own."""
        return token in self._anchors

    def remove(self, token: int) -> None:
        """Take back the conditions at a token."""
        for item in self.box_of(token).items:
            item.condition = implied() if item.token == token else item.condition

    def inner(self, one: int, other: int) -> DraftBox | None:
        """Return the box of two words from which both are accessible, if there is one."""
        first, second = self.box_of(one), self.box_of(other)
        return (
            first if second in first.outwards() else second if first in second.outwards() else None
        )

    def around(self, token: int, tokens: Collection[int]) -> DraftBox:
        """Return a word's box, or the box outside the operators that hold only these tokens."""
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
        """Put a new scope around what a box has at some tokens, and return it."""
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
        """A scope that lacks a part, or a proposition that nothing takes, is not understood."""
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
    """Return conditions that come with a sentence, and that a claim need not prove."""
    return Scope(Operator.IMPLIED, conditions)
