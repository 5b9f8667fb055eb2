"""The normalised DRS: a common form for parses in any notation, from which outputs are derived.

Its referents, concepts, roles, negations and boxes come from the parsed DRS tree. The syntactic
analysis of each sentence (its `Outline`) only adds what the notations cannot express, such as mood,
quantifiers and the extent of a phrase. Referents are numbered through the whole document.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from drts_allennlp.text.spans import Extent
from drts_allennlp.text.values import Expression

# A role's grammatical function, as in the active voice. The only argument of a verb such as "sink"
# is `SOLE` rather than `SUBJECT`, so that "the navy sank it" does not entail "the navy sank".
SUBJECT, OBJECT, INDIRECT, SOLE = "subject", "object", "to", "sole argument"
# Predicates that correspond to no word of the text.
EXISTS, TOOK_PLACE, POSSESSOR = "exists", "took place", "possessor"
CONTENT_OF, SOURCE_OF = "content", "source"
OF_PHRASE = "of phrase"  # an "of" that does not mark a possessor


class Concept(NamedTuple):
    """A lemma with its WordNet part of speech, which is empty for other word classes."""

    lemma: str
    pos: str = ""

    def __str__(self) -> str:
        return f"{self.lemma}.{self.pos}"

    def role(self, function: str) -> str:
        """Return the predicate name for the role that has a grammatical ``function`` of this verb.

        The name of a subject, object or sole argument includes the verb, as in ``eat.v subject``.
        Any other ``function``, such as a preposition, is returned unchanged.
        """
        return f"{self} {function}" if function in (SUBJECT, OBJECT, SOLE) else function

    @property
    def as_property(self) -> str:
        """The predicate name of the concept when it is used as a modifier.

        The name omits the part of speech, since two parses may disagree on a modifier's tag.
        """
        return f"{self.lemma} property"


PERSON = Concept("person", "n")


class Predicate(NamedTuple):
    """A condition that applies a concept, a property, a role or a tense to referents.

    A name that starts with ``'`` is opaque: unanalysed text that matches only the same text.
    """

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
    """A condition that two referents are identical."""

    referents: tuple[int, int]


class Amount(NamedTuple):
    """A condition that compares a referent's size with a number, as in "at least five cars".

    The ``sign`` is a comparison such as ``>=``, or ``about``. The ``dimension`` distinguishes a
    rate such as "$5 a share" from a plain amount. If ``is_whole`` is true, the amount is presumed
    to be the total, so that "exactly five cars" rules out a sixth car.
    """

    sign: str
    referents: tuple[int]
    size: Fraction
    dimension: str = "size"
    is_whole: bool = False


class Date(NamedTuple):
    """A condition that places an event in, before or after a date or a time of day."""

    preposition: str
    referents: tuple[int]
    value: str


class Comparison(NamedTuple):
    """A condition that compares two referents on the scale of an adjective, as in "taller than"."""

    sign: str
    referents: tuple[int, int]
    adjective: Concept


class Operator(Enum):
    """The logical or modal operator that a `Scope` applies to its conditions."""

    NOT = auto()
    IF = auto()  # Its last condition is a `THEN`.
    THEN = auto()
    OR = auto()  # Each of its conditions is an `EITHER`.
    EITHER = auto()
    POSSIBLY = auto()  # in some world that is accessible by the modal in the label
    NECESSARILY = auto()  # in the world of the modal that is its label, such as "will" or "must"
    CONTENT = auto()  # an embedded clause, such as what someone says, in a world of its own
    FRAME = auto()  # not asserted; matches only a scope with the same label (unanalysed text)
    DOUBT = auto()  # like `FRAME`, but also satisfied if the conditions are simply true
    STATE = auto()  # the predicate of "be", which holds at the tense in the label
    PRESUPPOSED = auto()  # the description of a definite phrase, whose noun is its label
    IMPLIED = auto()  # implied by the sentence, but a claim need not prove the conditions


class Scope(NamedTuple):
    """Conditions under an operator.

    Attributes:
        operator: The operator, such as negation.
        conditions: The conditions inside the scope.
        label: The operator's parameter, such as a modal verb, a tense or an opaque text.
        referents: For a `CONTENT`, the referent of its possible world.
        holds: For a `CONTENT` (an embedded clause), whether the governing word implies that the
            clause is true ("managed to") or false ("failed to"), or `None` if it implies neither.
            For an `IF`, whether something is known to satisfy the antecedent, as in "all the
            guests".
    """

    operator: Operator
    conditions: tuple["Condition", ...]
    label: str = ""
    referents: tuple[int, ...] = ()
    holds: bool | None = None


Condition = Predicate | Name | Equation | Amount | Date | Comparison | Scope


def with_referents(condition: Condition, referents: Iterable[int]) -> Condition:
    """Return a copy of a condition with its referents replaced."""
    return condition._replace(referents=tuple(referents))  # type: ignore[arg-type]


def walk(conditions: tuple[Condition, ...]) -> Iterator[Condition]:
    """Yield each condition and, recursively, the conditions nested in it."""
    for condition in conditions:
        yield condition
        if isinstance(condition, Scope):
            yield from walk(condition.conditions)


class Mention(NamedTuple):
    """A noun phrase or a pronoun for a particular entity, which another text may mention too.

    Attributes:
        referent: The referent of the phrase.
        head: The lemma of the head noun, or the subject form of the pronoun.
        lemmas: The lemmas of the noun and its modifiers. Empty for a pronoun.
        is_definite: Whether the mention is a definite phrase or a pronoun.
        is_topic: Whether the mention is in a negated clause with present-tense "be", as "a man" is
            in "A man is not singing". Such a phrase is taken to refer to an entity in a shared
            scene.
    """

    referent: int
    head: str
    lemmas: frozenset[str]
    is_definite: bool
    is_topic: bool = False


class Statement(NamedTuple):
    """The logical content of a sentence.

    Attributes:
        conditions: The conditions of the sentence.
        mentions: The phrases that refer to particular entities.
        is_claim: False for a question, or for a sentence without a clause.
        tense: The tense of the main clause.
        is_state: Whether the main clause has only a copula or "there is" for a verb.
        verb_phrase: The conditions on the main verb's event, used to resolve an ellipsis such as
            "so did he" in the next sentence.
    """

    conditions: tuple[Condition, ...]
    mentions: tuple[Mention, ...] = ()
    is_claim: bool = False
    tense: str = ""
    is_state: bool = False
    verb_phrase: tuple["Condition", ...] = ()


class ContentWord(NamedTuple):
    """A content word of a sentence, with its concept, its text and its DRS referent."""

    concept: Concept
    text: str
    referent: int
    is_pronoun: bool


class Phrase(NamedTuple):
    """The phrase that fills a semantic role of an event, such as "two men" as ``Agent``.

    ``extent`` is the token span of the filler, ``words`` its text, and ``characters`` its offsets.
    ``phrase`` is the whole noun phrase, and ``entity`` a number that coreferent phrases share.
    ``refers_to`` is a pronoun's antecedent, and ``members`` are the conjuncts of a coordination.
    """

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
    """The subject or the object of an event.

    ``name`` is the whole phrase, with any pronoun replaced by its antecedent. ``entity`` is a
    number that all mentions of the same entity share.
    """

    name: str
    entity: int


class Event(NamedTuple):
    """An event or a state. The fields correspond to the keys of its row in the table of events.

    In addition, ``extent`` is the token span of the event's word, and ``values`` are the amounts,
    dates and times that fill its roles.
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
    """One sentence of a normalised DRS, with its text, events and warnings.

    The words and the statement are computed lazily, since only proofs and exports need them.
    """

    text: str | None
    events: tuple[Event, ...]
    warnings: tuple[str, ...]
    _words: Callable[[], tuple[ContentWord, ...]] = field(repr=False)
    _statement: Callable[[], Statement] = field(repr=False)

    @cached_property
    def words(self) -> tuple[ContentWord, ...]:
        """The content words of the sentence, in order."""
        return self._words()

    @cached_property
    def statement(self) -> Statement:
        """The logical content of the sentence."""
        return self._statement()


@dataclass(frozen=True, eq=False)
class NormalisedDrs:
    """The meaning of a text, sentence by sentence."""

    sentences: tuple[Sentence, ...]
