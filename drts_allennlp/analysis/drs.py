"""The normalised DRS: one value for a parse in any notation, from which all else is derived.

Its referents, concepts, roles, negations and boxes are the tree's. The outline of each sentence
only adds what the notations cannot express, such as mood, quantifiers and the extent of a phrase.
Referents are numbered through the whole document.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from drts_allennlp.text.spans import Extent
from drts_allennlp.text.values import Expression

# A role's function in its clause, as in the active voice. The only argument of a verb such as
# "sink" is not its `SUBJECT` but its `SOLE` one, so "the navy sank it" never gives "the navy sank".
SUBJECT, OBJECT, INDIRECT, SOLE = "subject", "object", "to", "sole argument"
# Predicates that no word spells.
EXISTS, TOOK_PLACE, POSSESSOR = "exists", "took place", "possessor"
CONTENT_OF, SOURCE_OF = "content", "source"
OF_PHRASE = "of phrase"  # an "of" that is no possessor's


class Concept(NamedTuple):
    """A lemma with its part of speech in WordNet, which is empty for any other word."""

    lemma: str
    pos: str = ""

    def __str__(self) -> str:
        return f"{self.lemma}.{self.pos}"

    def role(self, function: str) -> str:
        """Return the name of the predicate for a verb's subject or object, or for a preposition."""
        return f"{self} {function}" if function in (SUBJECT, OBJECT, SOLE) else function

    @property
    def as_property(self) -> str:
        """The name of its predicate as a modifier. Two parses may disagree on a modifier's tag."""
        return f"{self.lemma} property"


PERSON = Concept("person", "n")


class Predicate(NamedTuple):
    """A concept, a property, a role or a tense. A name that starts with ``'`` is opaque text."""

    name: str
    referents: tuple[int, ...]
    concept: Concept | None = None
    sense: int | None = None


class Name(NamedTuple):
    """The name of a referent, in lower case."""

    words: tuple[str, ...]
    referents: tuple[int]
    is_person: bool


class Equation(NamedTuple):
    """Two referents are one."""

    referents: tuple[int, int]


class Amount(NamedTuple):
    """A referent's size compared with a number, by a ``sign`` such as ``>=``, or ``about``.

    The ``dimension`` sets a rate such as "$5 a share" apart from a plain amount. If the amount
    ``is_whole``, readers presume that there is no more.
    """

    sign: str
    referents: tuple[int]
    size: Fraction
    dimension: str = "size"
    is_whole: bool = False


class Date(NamedTuple):
    """An event is in, before or after a date or a time of day."""

    preposition: str
    referents: tuple[int]
    value: str


class Comparison(NamedTuple):
    """The first referent has more, less or as much of an adjective as the second."""

    sign: str
    referents: tuple[int, int]
    adjective: Concept


class Operator(Enum):
    """What a `Scope` does to its conditions."""

    NOT = auto()
    IF = auto()  # Its last condition is a `THEN`.
    THEN = auto()
    OR = auto()  # Each of its conditions is an `EITHER`.
    EITHER = auto()
    POSSIBLY = auto()  # in some world within reach of the modal that is its label
    NECESSARILY = auto()  # in the world of the modal that is its label, such as "will" or "must"
    CONTENT = auto()  # in the world of its referent, which is what someone says or wants
    FRAME = auto()  # under the opaque text of its label
    DOUBT = auto()  # the same, but a fact also meets it
    STATE = auto()  # at the tense that is its label
    PRESUPPOSED = auto()  # the description of a definite phrase, whose noun is its label
    IMPLIED = auto()  # They come with the sentence, but a claim need not prove them.


class Scope(NamedTuple):
    """Conditions under an operator.

    Attributes:
        operator: What it does.
        conditions: What it holds.
        label: The word or the text that the operator needs.
        referents: For a `CONTENT`, its world.
        holds: For a `CONTENT`, whether its governor makes it true or false, if it does either.
            For an `IF`, whether something meets it.
    """

    operator: Operator
    conditions: tuple["Condition", ...]
    label: str = ""
    referents: tuple[int, ...] = ()
    holds: bool | None = None


Condition = Predicate | Name | Equation | Amount | Date | Comparison | Scope


def with_referents(condition: Condition, referents: Iterable[int]) -> Condition:
    """Return a condition of other referents."""
    return condition._replace(referents=tuple(referents))  # type: ignore[arg-type]


def walk(conditions: tuple[Condition, ...]) -> Iterator[Condition]:
    """Yield some conditions and all within them."""
    for condition in conditions:
        yield condition
        if isinstance(condition, Scope):
            yield from walk(condition.conditions)


class Mention(NamedTuple):
    """A noun phrase or a pronoun for a particular thing, which another text may mention too.

    Attributes:
        referent: Its referent.
        head: Its noun's lemma, or the subject form of its pronoun.
        lemmas: Those of its noun and its modifiers. A pronoun has none.
        is_definite: Whether it is definite, or a pronoun.
        is_topic: Whether its clause denies something of it.
    """

    referent: int
    head: str
    lemmas: frozenset[str]
    is_definite: bool
    is_topic: bool = False


class Statement(NamedTuple):
    """The ``conditions`` of a sentence, its ``mentions``, and the ``tense`` of its main clause.

    A question, or a sentence without a clause, ``is_claim`` of nothing. ``verb_phrase`` has the
    conditions on the event of its main verb, which a later "so did he" takes up.
    """

    conditions: tuple[Condition, ...]
    mentions: tuple[Mention, ...] = ()
    is_claim: bool = False
    tense: str = ""
    is_state: bool = False
    verb_phrase: tuple["Condition", ...] = ()


class ContentWord(NamedTuple):
    """A word of the tree: its concept, its text and its referent."""

    concept: Concept
    text: str
    referent: int
    is_pronoun: bool


class Phrase(NamedTuple):
    """What fills a role. The fields are those of a filler in a row of events."""

    extent: Extent
    words: str
    characters: tuple[int, int] | None
    phrase: str
    entity: int
    is_pronoun: bool = False
    refers_to: str | None = None
    quantity: int | float | None = None
    amount: Expression | None = None
    members: tuple["Phrase", ...] = ()


class Participant(NamedTuple):
    """A subject or an object: its whole phrase, with any pronoun resolved, and its entity."""

    name: str
    entity: int


class Event(NamedTuple):
    """An event or a state. The fields are the keys of its row.

    It also has the ``extent`` of its word, and the ``values`` of its roles.
    """

    extent: Extent
    predicate: str
    sense: str | None
    words: str | None
    characters: tuple[int, int] | None
    status: str
    mood: str
    subject: Participant | None
    object: Participant | None
    negated: bool
    modality: str | None
    conditional: bool
    reported_by: str | None
    tense: str | None
    roles: tuple[tuple[str, Phrase], ...]
    obligation: str | None = None
    values: tuple[Expression, ...] = ()
    when: tuple[str, ...] = ()
    where: tuple[str, ...] = ()
    why: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Sentence:
    """One sentence. Only proofs and exports need its words and its statement, so those are lazy."""

    text: str | None
    events: tuple[Event, ...]
    warnings: tuple[str, ...]
    _words: Callable[[], tuple[ContentWord, ...]] = field(repr=False)
    _statement: Callable[[], Statement] = field(repr=False)

    @cached_property
    def words(self) -> tuple[ContentWord, ...]:
        """Its content words, in order."""
        return self._words()

    @cached_property
    def statement(self) -> Statement:
        """What it says."""
        return self._statement()


@dataclass(frozen=True, eq=False)
class NormalisedDrs:
    """The meaning of a text, sentence by sentence."""

    sentences: tuple[Sentence, ...]
