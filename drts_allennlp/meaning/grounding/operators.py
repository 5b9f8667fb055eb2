"""Anchors each scope to its trigger word: ``NOT`` to "never", ``IMP`` to "each"."""

import re
from collections import Counter
from collections.abc import Sequence

from drts_allennlp.english import verbs
from drts_allennlp.english.determiners import COMPARING, GENERALISING
from drts_allennlp.english.function_words import CONDITIONALS, COORDINATORS, DISJUNCTIONS
from drts_allennlp.english.lists import any_of
from drts_allennlp.english.negation import NEGATIVE_WORDS, OTHER_NEGATIONS
from drts_allennlp.english.pronouns import INTERROGATIVES
from drts_allennlp.meaning.dialects import is_equation
from drts_allennlp.meaning.grounding.words import Words, describes
from drts_allennlp.meaning.tree import Atom, Box, Scope, Variable

_NEGATIVE = re.compile(any_of(NEGATIVE_WORDS))
# The words for which the GMB writes each operator. It also negates an equation for a word of
# `COMPARING`: the equation of "other", or the equation within a superlative.
_WORDS = {
    "NOT": re.compile(f"{_NEGATIVE.pattern}|{OTHER_NEGATIONS.pattern}"),
    "POS": re.compile(any_of(verbs.POSSIBILITY)),
    "NEC": re.compile(any_of(verbs.NECESSITY)),
    "IMP": re.compile(f"{any_of(CONDITIONALS)}|{GENERALISING.pattern}"),
    "OR": re.compile(any_of(DISJUNCTIONS)),
    "DUP": re.compile(any_of(INTERROGATIVES)),
}
_CONJUNCTIONS = re.compile(any_of(COORDINATORS))
_PAUSES = re.compile(r"[,;:]|-+")
_LATER_WORD_COST = 4  # A trigger word usually precedes the content of its scope.
_SECOND_USE_COST = 30  # in tokens; coordination repeats a word's scope


def _is_inequality(box: Box) -> bool:
    """Return whether a box contains only equations, so that negating it states an inequality.

    The GMB writes "other" in this way: ``NOT( DRS( Equ( X1 X2 ) ) )``.
    """
    return not box.scopes and all(map(is_equation, box.atoms))


def brings_negation(token: str) -> bool:
    """Return whether a lower-case token can trigger a ``NOT`` in the GMB."""
    return bool(_WORDS["NOT"].fullmatch(token) or COMPARING.fullmatch(token))


class ScopeAnchors:
    """Finds the anchor token of each scope in a sentence whose atoms are already anchored.

    A scope without a trigger word gets the token of its first event, or else of its first concept.

    Args:
        words: The sentence's words.
    """

    def __init__(self, words: Words) -> None:
        self._words = words
        self._uses: Counter[tuple[str, int]] = Counter()

    def operator(self, scope: Scope) -> int | None:
        """Return the anchor token of an operator's scope, such as ``NOT`` or ``IMP``."""
        first, kind = scope.boxes[0], scope.kind
        head = _head(scope.boxes[-1 if kind == "OR" else 0], by_event=kind != "IMP")
        if kind == "OR":
            head = min(_tokens(scope.boxes[-1]) - _tokens(first), default=head)
        within = [s.boxes[0] for s in (scope, *first.scopes) if s.kind == "NOT"]
        patterns = [_WORDS[kind], *[COMPARING] * (kind in ("IMP", "DUP"))]
        if kind == "NOT" and any(inner.kind == "OR" for inner in first.scopes):
            patterns.insert(0, _NEGATIVE)  # "Nor" then triggers the disjunction.
        if kind in ("NOT", "IMP") and any(map(_is_inequality, within)):
            patterns = [COMPARING, _WORDS[kind]]
        for pattern in patterns:
            if tokens := self._matching(pattern):
                return self._nearest(kind, tokens, head)
        return head

    def copula(self, box: Box) -> int | None:
        """Return the form of "be" nearest to a proposition's ``box``, as a token index.

        This anchors a proposition with its own tense, as the GMB writes for "Tom is rich". If the
        sentence has no "be", the result is as for `proposition`.
        """
        head = max(_concept_tokens(box), default=_head(box))
        tokens = [token for token, lemma in enumerate(self._words.lemmas) if lemma == "be"]
        return self._nearest("be", tokens, head) if tokens else _head(box)

    def proposition(self, box: Box) -> int | None:
        """Return the token of the first event in a proposition's ``box``, or of its first concept.

        This anchors a proposition that is not the argument of a word such as "say".
        """
        return _head(box)

    def connective(self, relations: Sequence[Atom], segments: Sequence[Box]) -> int | None:
        """Return the token that joins two segments.

        This is the word that names their relation, or else a conjunction, or else punctuation.
        """
        first_tokens, second_tokens = map(_tokens, segments)
        start = max(
            min(first_tokens - second_tokens, default=0),
            min(second_tokens - first_tokens, default=0),
        )
        spelling = [t for atom in relations for t in self._words.spelling(atom.relation.lower())]
        for tokens in (spelling, self._matching(_CONJUNCTIONS), self._matching(_PAUSES)):
            if tokens:
                is_second = tokens is spelling and _head(segments[1]) is not None
                return self._nearest("K", tokens, _head(segments[1]) if is_second else start)
        return start

    def conjunction(self, members: Sequence[int]) -> int | None:
        """Return the anchor token of a coordinated group: the conjunction before its last member.

        ``members`` are the token indices of the members. Returns ``None`` if nothing joins them.
        """
        first, last = min(members), max(members)
        tokens = self._matching(_CONJUNCTIONS) or self._matching(_PAUSES)
        return max((token for token in tokens if first < token < last), default=None)

    def _matching(self, pattern: re.Pattern[str]) -> list[int]:
        return [token for token, word in enumerate(self._words.tokens) if pattern.fullmatch(word)]

    def _nearest(self, kind: str, tokens: Sequence[int], head: int | None) -> int:
        def cost(token: int) -> int:
            apart = (head or 0) - token
            distance = apart if apart >= 0 else -apart * _LATER_WORD_COST
            return distance + _SECOND_USE_COST * self._uses[kind, token]

        token = min(tokens, key=cost)
        self._uses[kind, token] += 1
        return token


def _concept_tokens(box: Box) -> list[int]:
    return [atom.tokens[0] for atom in box.atoms if atom.tokens and describes(atom)]


def _tokens(box: Box) -> set[int]:
    return {token for within in box.boxes() for token in _concept_tokens(within)}


def _head(box: Box, by_event: bool = True) -> int | None:
    """Return the token of a box's first event, or else of its first concept or other atom.

    If the box has no anchored atom, the boxes nested in it are searched.
    """
    for within in box.boxes():
        ranks = [
            (not describes(atom), not (by_event and _is_event(atom)), atom.tokens[0])
            for atom in within.atoms
            if atom.tokens
        ]
        if ranks:
            return min(ranks)[-1]
    return None


def _is_event(atom: Atom) -> bool:
    return isinstance(atom.arguments[0], Variable) and atom.arguments[0].sort == "E"
