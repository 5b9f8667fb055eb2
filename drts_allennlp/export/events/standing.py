"""Whether a text says that something is so, or denies it, supposes it or only reports it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from drts_allennlp.meaning import Atom, Box, Scope, Term
from drts_allennlp.meaning.dialects import copulas
from drts_allennlp.meaning.grounding import Words
from drts_allennlp.meaning.grounding.corrections import negative_words
from drts_allennlp.meaning.grounding.operators import ScopeAnchors

_FUTURE = ("will", "wo", "'ll")
_CONDITIONS = ("if", "unless", "whenever")
_UNIVERSAL = re.compile(r"every\w*|each|all|both|always|\w+ever")


class Standing(NamedTuple):
    """Where the conditions of a box stand.

    Attributes:
        negated: Whether they are denied, within the nearest proposition.
        modality: ``possible``, ``necessary`` or `None`, from the nearest modal.
        conditional: Whether they are a condition, follow from an "if", or are an alternative.
        future: Whether they are under the necessity that the GMB writes for "will".
        proposition: The label of the nearest proposition that is not asserted, if any.
    """

    negated: bool = False
    modality: str | None = None
    conditional: bool = False
    future: bool = False
    proposition: Term | None = None


def standings(tree: Box, words: Sequence[Words]) -> Iterator[tuple[Atom | Scope, Standing]]:
    """Yield each condition of an anchored tree with its standing, given each sentence's words."""
    asserted = copulas(tree)
    waiting: list[tuple[Box, Standing, tuple[list[Scope], Standing] | None]]
    waiting = [(tree, Standing(), None)]
    while waiting:
        box, standing, positive = waiting.pop()
        yield from ((atom, standing) for atom in box.atoms)
        yield from ((scope, standing) for scope in box.scopes)
        own = words[min(box.sentence or 0, len(words) - 1)] if words else Words([], [])
        for scope in box.scopes:
            if positive and any(scope is inner for inner in positive[0]):
                waiting.append((scope.boxes[0], positive[1], None))
            elif scope.kind == "NOT" and (inner := _undoing(scope.boxes[0], own)):
                is_choice = not scope.boxes[0].atoms and len(inner) > 1
                within = standing._replace(conditional=standing.conditional or is_choice)
                waiting.append(
                    (scope.boxes[0], standing._replace(conditional=True), (inner, within))
                )
            elif scope.label in asserted:
                waiting.append((scope.boxes[0], standing, None))
            else:
                waiting += (
                    (held, _within(scope, side, standing, own), None)
                    for side, held in enumerate(scope.boxes)
                )


def _undoing(negated: Box, words: Words) -> list[Scope]:
    """The negations within a negated box that undo it, as SBN has them for "every" and "or"."""
    inner = [scope for scope in negated.scopes if scope.kind == "NOT"]
    if not negated.atoms and len(inner) == len(negated.scopes) > 1:
        return inner
    is_universal = any(map(_UNIVERSAL.fullmatch, words.tokens)) or not negative_words(words.tokens)
    return inner[-1:] if is_universal else []


def _within(scope: Scope, side: int, standing: Standing, words: Words) -> Standing:
    kind = scope.kind
    if kind == "P":
        return Standing(conditional=standing.conditional, proposition=scope.label)  # type: ignore[arg-type]
    token = ScopeAnchors(words).operator(scope) if kind in ("NEC", "IMP") else None
    word = "".join(words.tokens[token : token + 1]) if token is not None else ""
    if kind == "NOT":
        return standing._replace(negated=not standing.negated)
    if kind == "NEC" and word in _FUTURE:
        return standing._replace(future=True)
    if kind in ("POS", "NEC"):
        return standing._replace(modality="possible" if kind == "POS" else "necessary")
    if kind == "IMP" and side == 0:
        return standing._replace(negated=False, conditional=True)
    is_conditional = kind == "OR" or (kind == "IMP" and word in _CONDITIONS)
    return standing._replace(conditional=standing.conditional or is_conditional)
