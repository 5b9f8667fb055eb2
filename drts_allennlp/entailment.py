"""Textual entailment: checks whether one text follows from another."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from drts_allennlp.analysis.warnings import LEFT_OUT
from drts_allennlp.english.pronouns import PERSONAL
from drts_allennlp.parser import Parser, collector_paused
from drts_allennlp.parses import Parse
from drts_allennlp.reasoning import SECONDS, Deadline, Prover, Verdict
from drts_allennlp.reasoning.solving import start_solver
from drts_allennlp.support import DEFAULT_SUPPORT_MODEL, load_support_model, support_of

DEFAULT_MODEL = "pmb-en"


def entails(
    premise: str | Parse,
    hypothesis: str | Parse,
    *,
    parser: Parser | None = None,
    seconds: float = SECONDS,
    support: bool = False,
    support_model: str = DEFAULT_SUPPORT_MODEL,
) -> Verdict:
    """Return whether a hypothesis follows from a premise, contradicts it, or neither.

    Args:
        premise: A text, or its parse. To check many claims against one text, give its parse.
        hypothesis: A text, or its parse.
        parser: The parser for raw texts. The default is ``pmb-en``, which is loaded once.
        seconds: The time limit for all work after parsing, apart from computing ``support``.
        support: Whether to add a ``support`` score from an entailment model to the verdict.
        support_model: The entailment model's name at Hugging Face, or its folder.

    Examples:
        >>> verdict = entails("It rained. A poodle is barking.", "A dog is barking.")
        >>> verdict.label, verdict.axioms
        ('entailment', ('poodle is a kind of dog',))
        >>> verdict.evidence
        ({'sentence': 1, 'text': 'A poodle is barking.'},)
    """
    document, claim = (
        text if isinstance(text, Parse) else (parser or _default())(text)
        for text in (premise, hypothesis)
    )
    return _checker(_Same(document))(claim, seconds, support_model if support else None)


class Checker:
    """Checks claims against one parsed premise, which is prepared for the prover only once."""

    def __init__(self, premise: Parse) -> None:
        self._premise = premise
        self._prover: Prover | None = None

    def __call__(
        self, hypothesis: Parse, seconds: float = SECONDS, support_model: str | None = None
    ) -> Verdict:
        """Return the verdict on a claim, with the parser's warnings for the relevant sentences.

        With a ``support_model``, the verdict also has a ``support`` score.
        """
        start_solver()
        end = Deadline(seconds)
        with collector_paused():
            self._prover = self._prover or Prover(self._premise.meaning)
        verdict, sentences = self._prover(hypothesis.meaning, end)
        doubts = [
            f"in the premise, {w.message}"
            for w in self._premise.warnings
            if w.sentence in sentences or w.message.startswith(LEFT_OUT)
        ]
        doubts += (f"in the hypothesis, {warning.message}" for warning in hypothesis.warnings)
        links = _links(self._premise, sentences) if verdict.evidence else ()
        axioms = tuple(dict.fromkeys((*verdict.axioms, *links)))
        verdict = replace(verdict, axioms=axioms, warnings=(*verdict.warnings, *doubts))
        if support_model is None:
            return verdict
        model = load_support_model(support_model)
        return replace(verdict, support=support_of(hypothesis, self._premise, self._prover, model))


def _links(parse: Parse, sentences: Collection[int]) -> Iterator[str]:
    """Yield a note on the antecedent of each pronoun in ``sentences``, as in '"he" refers to Tom'.

    The notes are listed with the verdict's axioms, since a wrong antecedent leads to a wrong proof.
    """
    for chain in parse.chains or ():
        nouns = (span.words for span in chain if span.words.lower() not in PERSONAL)
        for span in chain if (noun := next(nouns, None)) else ():
            if span.sentence in sentences and span.words.lower() in PERSONAL:
                yield f'"{span.words}" refers to {noun}'


class _Same(NamedTuple):
    """A cache key that compares parses by identity.

    Comparing two parses by value would take as long as preparing one for the prover.
    """

    parse: Parse

    def __hash__(self) -> int:
        return id(self.parse)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.parse is self.parse


@lru_cache(1)
def _checker(premise: _Same) -> Checker:
    return Checker(premise.parse)


@cache
def _default() -> Parser:
    return Parser.load(DEFAULT_MODEL)
