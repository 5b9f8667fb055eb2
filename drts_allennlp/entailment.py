"""Whether one text follows from another."""

from dataclasses import replace
from functools import cache

from drts_allennlp.parser import Parser
from drts_allennlp.parses import Parse
from drts_allennlp.reasoning import SECONDS, Verdict, judge

DEFAULT_MODEL = "pmb-en"


def entails(
    premise: str | Parse,
    hypothesis: str | Parse,
    *,
    parser: Parser | None = None,
    seconds: float = SECONDS,
) -> Verdict:
    """Return whether a hypothesis follows from a premise, contradicts it, or neither.

    Args:
        premise: A text, or its parse.
        hypothesis: The same, by the same model.
        parser: Parses a text. By default it is ``pmb-en``, which is loaded once.
        seconds: The time that the prover may take.

    Examples:
        >>> verdict = entails("A poodle is barking.", "A dog is barking.")
        >>> verdict.label, verdict.axioms
        ('entailment', ('poodle is a kind of dog',))
    """
    parses = [
        given if isinstance(given, Parse) else (parser or _default())(given)
        for given in (premise, hypothesis)
    ]
    verdict = judge(parses[0].document, parses[1].document, seconds)
    doubts = (
        f"in the {side}, {warning.message}"
        for side, parse in zip(("premise", "hypothesis"), parses, strict=True)
        for warning in parse.warnings
    )
    return replace(verdict, warnings=(*verdict.warnings, *doubts))


@cache
def _default() -> Parser:
    return Parser.load(DEFAULT_MODEL)
