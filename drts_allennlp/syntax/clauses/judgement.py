"""Value types for the factuality of an event: its polarity, modality, mood and source."""

from typing import NamedTuple

from drts_allennlp.corpora.treebank_clauses import ORDER, QUESTION, STATEMENT
from drts_allennlp.english import implications
from drts_allennlp.english.implications import Implication
from drts_allennlp.meaning.statuses import DENIED, FACT, NECESSARY, OPEN, POSSIBLE, REPORTED

SETTLED, LIKELY, GUESSED, UNLIKELY = "settled", "likely", "guessed", "unlikely"
Place = tuple[int, int]  # a sentence, and a token of it


class Standing(NamedTuple):
    """The DRS scopes, such as negations and modals, that an event is inside.

    Scopes that also contain the enclosing clause's event are not counted.

    Attributes:
        negations: The number of negations that have scope over the event.
        modality: ``possible``, ``necessary`` or `None`.
        conditional: Whether the event is in a condition, a consequent or a disjunct.
        future: Whether the event is in the future.
        is_content: Whether the event is inside a proposition.
        is_enclosed: Whether the event shares a negation, a modal or a condition with the enclosing
            clause.
    """

    negations: int = 0
    modality: str | None = None
    conditional: bool = False
    future: bool = False
    is_content: bool = False
    is_enclosed: bool = False


class Judgement(NamedTuple):
    """The factuality of an event, as the text presents it.

    Attributes:
        negated: Whether the event is negated, by the text, by its source, or under its modal.
        modality: ``possible``, ``necessary`` or `None`.
        conditional: Whether the event is in a condition, a consequent or a disjunct.
        future: Whether the event is in the future.
        mood: ``statement``, ``question`` or ``order``.
        source: The head of the phrase that names who reports or believes the event.
        is_ruled_out: Whether the event was impossible ("could not"), so that it is denied although
            it has a modality.
        basis: How reliable the judgement is. `SETTLED` if a word decides it regardless of scopes;
            `GUESSED` if the clause's position leaves the decision to the syntax network; `UNLIKELY`
            if such a clause is seldom true, like a purpose clause; and otherwise `LIKELY`.
    """

    negated: bool = False
    modality: str | None = None
    conditional: bool = False
    future: bool = False
    mood: str = STATEMENT
    source: Place | None = None
    is_ruled_out: bool = False
    basis: str = LIKELY

    @property
    def is_open(self) -> bool:
        """Whether the event's truth is undecided, because it is modal, conditional or future.

        The source is ignored: "Ann said that it rained" is reported, but not open.
        """
        return bool((self.modality and not self.is_ruled_out) or self.conditional or self.future)

    @property
    def status(self) -> str:
        """The event's status: ``fact``, ``denied``, ``reported`` or ``open``."""
        if self.source and self.mood == STATEMENT:
            return REPORTED
        return OPEN if self.is_open else DENIED if self.negated else FACT

    def granted(self, basis: str = LIKELY) -> "Judgement":
        """Return the judgement of a clause that this clause presupposes.

        In "He may not know that it rained", "it rained" is a fact. The result drops this clause's
        negation, modality and mood, but keeps its ``source``. ``basis`` says how reliable the
        result is.
        """
        return Judgement(source=self.source, basis=basis)

    def supposed(self) -> "Judgement":
        """Return the judgement of an "if" clause under this clause.

        The result is ``conditional``, and keeps only this clause's ``source``.
        """
        return Judgement(conditional=True, source=self.source)

    def along(self, basis: str = LIKELY) -> "Judgement":
        """Return the judgement of an accompanying event, such as "smiling" in "left, smiling".

        The result is this judgement as a statement with the given ``basis``. If this event is
        negated ("did not leave smiling"), the accompanying event is only ``possible``.
        """
        if self.negated:
            return self.granted().doubted()
        return self._replace(mood=STATEMENT, basis=basis)

    def doubted(self) -> "Judgement":
        """Return this judgement weakened to ``possible``, as "perhaps" would weaken it.

        A judgement that is already modal, conditional or future is returned unchanged.
        """
        return self if self.is_open else self._replace(modality=POSSIBLE, is_ruled_out=False)

    def in_mood(self, mood: str) -> "Judgement":
        """Return this judgement as a question or an order.

        Unless it already has a modality, a question is ``possible`` and an order ``necessary``.
        """
        modality = {QUESTION: POSSIBLE, ORDER: NECESSARY}[mood]
        return self._replace(mood=mood, modality=self.modality or modality, is_ruled_out=False)

    def implying(self, implication: Implication, sayer: Place | None) -> "Judgement":
        """Return the judgement of a complement clause, given this judgement of its governing word.

        ``implication`` is what the governing word implies: "managed to leave" makes "leave" a fact,
        and "failed to leave" denies it. ``sayer``, a (sentence, token) position, becomes the source
        if the word reports its complement, as "said" does.
        """
        if implication.is_factive:
            return self.granted(SETTLED)
        value = implication.denied if self.negated else implication.affirmed
        negated = value in (implications.NOT_SO, implications.SAID_NOT)
        modality = self.modality if self.is_open else None
        complement = Judgement(negated, modality, self.conditional, self.future, basis=SETTLED)
        if value in (implications.SO, implications.NOT_SO):
            return complement._replace(mood=self.mood, source=self.source)
        if value == implications.OPEN or sayer is None or self.is_open:
            return complement.doubted()
        return complement._replace(source=sayer)
