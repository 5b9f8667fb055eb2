"""What a text says of an event, as a value."""

from typing import NamedTuple

from drts_allennlp.corpora.treebank_clauses import ORDER, QUESTION, STATEMENT
from drts_allennlp.english import implications
from drts_allennlp.english.implications import Implication
from drts_allennlp.meaning.statuses import DENIED, FACT, NECESSARY, OPEN, POSSIBLE, REPORTED

SETTLED, LIKELY, GUESSED, UNLIKELY = "settled", "likely", "guessed", "unlikely"
Place = tuple[int, int]  # a sentence, and a token of it


class Standing(NamedTuple):
    """What the scopes of a DRS say of an event, beyond what they say of the clause above it.

    Attributes:
        negations: How many negations hold it.
        modality: ``possible``, ``necessary`` or `None`.
        conditional: Whether it is a condition, follows from one, or is an alternative.
        future: Whether it is to come.
        is_content: Whether a proposition holds it.
        is_enclosed: Whether it shares a negation, a modal or a condition with the clause above.
    """

    negations: int = 0
    modality: str | None = None
    conditional: bool = False
    future: bool = False
    is_content: bool = False
    is_enclosed: bool = False


class Judgement(NamedTuple):
    """Whether an event is so, by its text.

    Attributes:
        negated: Whether it is denied, by the text or by its source, or under its modal.
        modality: ``possible``, ``necessary`` or `None`.
        conditional: Whether it is a condition, follows from one, or is one of some alternatives.
        future: Whether it is to come.
        mood: ``statement``, ``question`` or ``order``.
        source: The head of the phrase for who says or believes it.
        is_ruled_out: Whether it could not be, so that it is denied though it has a modality.
        basis: `SETTLED` if a word decides it, whatever its scopes are; `GUESSED` if its place in
            the sentence leaves it to the syntax network; `UNLIKELY` if such a clause is seldom
            so, as a purpose is; and else `LIKELY`.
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
        """Whether it is left open, even if its source is believed."""
        return bool((self.modality and not self.is_ruled_out) or self.conditional or self.future)

    @property
    def status(self) -> str:
        """``fact``, ``denied``, ``reported`` or ``open``."""
        if self.source and self.mood == STATEMENT:
            return REPORTED
        return OPEN if self.is_open else DENIED if self.negated else FACT

    def granted(self, basis: str = LIKELY) -> "Judgement":
        """Return the judgement of what this one's clause takes for granted."""
        return Judgement(source=self.source, basis=basis)

    def supposed(self) -> "Judgement":
        """Return the judgement of a condition on this one's clause."""
        return Judgement(conditional=True, source=self.source)

    def along(self, basis: str = LIKELY) -> "Judgement":
        """Return the judgement of what is done in the course of this one's event."""
        if self.negated:
            return self.granted().doubted()
        return self._replace(mood=STATEMENT, basis=basis)

    def doubted(self) -> "Judgement":
        """Return it as open, if it is not yet."""
        return self if self.is_open else self._replace(modality=POSSIBLE, is_ruled_out=False)

    def in_mood(self, mood: str) -> "Judgement":
        """Return it as asked or ordered, with the modality that goes with that."""
        modality = {QUESTION: POSSIBLE, ORDER: NECESSARY}[mood]
        return self._replace(mood=mood, modality=self.modality or modality, is_ruled_out=False)

    def implying(self, implication: Implication, sayer: Place | None) -> "Judgement":
        """Return the judgement of a clause, if this is that of the word which governs it."""
        if implication.is_factive:
            return self.granted(SETTLED)
        value = implication.denied if self.negated else implication.affirmed
        negated = value in (implications.NOT_SO, implications.SAID_NOT)
        modality = self.modality if self.is_open else None
        held = Judgement(negated, modality, self.conditional, self.future, basis=SETTLED)
        if value in (implications.SO, implications.NOT_SO):
            return held._replace(mood=self.mood, source=self.source)
        if value == implications.OPEN or sayer is None or self.is_open:
            return held.doubted()
        return held._replace(source=sayer)
