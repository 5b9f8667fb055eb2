"""What the logic of a text's sentences shares: its referents, its concepts and its names."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from drts_allennlp.reasoning.logic.formulas import ACTUAL, Box, Term, constant
from drts_allennlp.reasoning.readings import Concept, Reading


class Context(NamedTuple):
    """Where conditions go.

    Attributes:
        box: Their box.
        world: The world of which they are said.
        home: The context of what a definite phrase takes for granted, if that is further out.
        is_negative: Whether they are denied or supposed, so that "any" means "some".
    """

    box: Box
    world: Term = ACTUAL
    home: "Context | None" = None
    is_negative: bool = False

    @property
    def is_asserted(self) -> bool:
        """Whether what is said here is said outright."""
        return self.box.outer is None and self.world == ACTUAL

    def within(self, box: Box, is_negative: bool = False) -> "Context":
        """Return the context of a box under an operator."""
        return Context(box, self.world, self.home or self, self.is_negative or is_negative)

    def negated(self) -> "Context":
        """Add a negation, and return its context."""
        return self.within(self.box.negated(), is_negative=True)


class Mention(NamedTuple):
    """A phrase for a particular thing, which the other text may speak of too.

    Attributes:
        term: Its referent.
        head: Its noun's lemma, or the subject form of its pronoun.
        words: The lemmas of its noun and of its modifiers.
        is_definite: Whether it is definite, or a pronoun.
        is_topic: Whether its clause denies something of it.
    """

    term: Term
    head: str
    words: frozenset[str]
    is_definite: bool
    is_topic: bool = False


@dataclass
class Discourse:
    """One side of a pair, as far as its sentences have been put into logic.

    Attributes:
        reading: Its text.
        side: Sets its constants apart from those of the other side.
        tense: That of the claim, and whether the claim's verb is "be".
        familiar: For a claim, the lemmas of the premise. What else it calls "the" in a denial or a
            condition need not exist.
        referents: The terms of each entity, with the box that has them.
        senses: The senses that each concept has been given.
        names: The words of each name, and whether it is a person's.
        mentions: Its phrases for particular things.
        graded: The adjectives that it compares things by.
        supposed: The concepts that it has under a negation or in a condition.
        ordered: The verbs that it orders by "before" or "after".
        has_exception: Whether it has an "except", which needs to know that two names differ.
        last_verb: The statement that has its latest verb, and that verb, for a "so did he".
    """

    reading: Reading
    side: str
    tense: tuple[str, bool] = ("", False)
    familiar: frozenset[str] | None = None
    referents: dict[int, tuple[list[Term], Box]] = field(default_factory=dict)
    senses: dict[Concept, set[int]] = field(default_factory=lambda: defaultdict(set))
    names: dict[tuple[str, ...], bool] = field(default_factory=dict)
    mentions: list[Mention] = field(default_factory=list)
    graded: set[Concept] = field(default_factory=set)
    supposed: set[Concept] = field(default_factory=set)
    ordered: set[Concept] = field(default_factory=set)
    has_exception: bool = False
    last_verb: tuple[Any, int] | None = None
    _numbers: count = field(default_factory=count)

    def new(self, box: Box) -> Term:
        """Return a new referent of a box."""
        box.referents.append(constant(f"{self.side}{next(self._numbers)}"))
        return box.referents[-1]


def name_term(words: tuple[str, ...]) -> Term:
    """Return the individual that has a name. It is the same in both texts."""
    return constant("Name" + " ".join(words))
