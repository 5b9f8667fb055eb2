"""Finds signs that a parsed DRS tree misrepresents its text, such as a missed negation."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from drts_allennlp.corpora import Sentences
from drts_allennlp.english.function_words import BEFORE_NO_CONDITION, BEFORE_WHETHER
from drts_allennlp.english.negation import NEAR_NEGATIVES, NOT, negative_words
from drts_allennlp.english.pronouns import ONLY_SUBJECTS
from drts_allennlp.english.verbs import LIGHT_VERBS, MODALS
from drts_allennlp.meaning import Box, Scope
from drts_allennlp.meaning.grounding.operators import brings_negation
from drts_allennlp.meaning.scopes import positions
from drts_allennlp.meaning.tree import FILLER
from drts_allennlp.text import wordnet
from drts_allennlp.text.senses import lemmas_by_pos
from drts_allennlp.text.spelling import plain_tokens

_BEFORE_A_VERB = MODALS | ONLY_SUBJECTS
_WHETHER_REACH = 3  # tokens, as in "asks his mother if"
_VERB_SHARE = 0.9  # A word with this share of verb uses counts as a verb in any position.
_PARTS = re.compile(r"[_.]")
_OF_LOGIC = re.compile(r'negation|implication|^"\w+" is in no condition')
_CACHED_WORDS = 20_000

LEFT_OUT = "left out"  # begins the warning about a sentence that was not parsed


class ParseWarning(NamedTuple):
    """A warning that the parse of a sentence may be wrong. Sentences are counted from 0."""

    sentence: int
    message: str

    @property
    def is_of_logic(self) -> bool:
        """Whether the warning is about a negation or a conditional, rather than a missing verb."""
        return bool(_OF_LOGIC.search(self.message))


def find_warnings(
    tree: Box,
    sentences: Sentences,
    is_sbn: bool = False,
    connectives: Sequence[Container[int]] = (),
) -> Iterator[ParseWarning]:
    """Yield warnings about mismatches between an aligned tree and its sentences.

    A warning is given for a negative word without a negation, a negation without a negative word,
    an "if" without an implication, and a verb or a word such as "hardly" that is in no condition.

    ``is_sbn`` says that the tree was converted from SBN. ``connectives`` holds, for each sentence,
    the positions of tokens such as "including", which do not count as verbs.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> tree = read_tree("DRS( nobody( X1 ) call( E1 ) )")
        >>> list(find_warnings(tree, (("Nobody", "called"),)))
        [ParseWarning(sentence=0, message='"Nobody" has no negation in the tree')]
    """
    negations: Counter[int] = Counter()
    nested: Counter[int] = Counter()
    implications: set[int] = set()
    in_tree: dict[int, set[int | str]] = defaultdict(set)  # tokens, and the words of relations
    for position in positions(tree):
        sentence = position.box.sentence or 0
        for atom in position.box.atoms:
            covered = in_tree[sentence if atom.sentence is None else atom.sentence]
            covered.update(_words_of(atom.relation), atom.tokens * (len(atom.arguments) == 1))
        if position.scope and not position.side and _implies_something(position.scope):
            implications.add(sentence)
        if position.kind == "NOT" and not position.side:
            negations[sentence] += 1
            nested[sentence] += bool(position.negations)
    for number, tokens in enumerate(sentences):
        plain = plain_tokens(tokens)
        words = [token.lower() for token in plain]
        negative = negative_words(words)
        if len(negative) > negations[number]:
            names = " or ".join(dict.fromkeys(f'"{tokens[place]}"' for place in negative))
            yield ParseWarning(number, f"{names} has no negation in the tree")
        # In SBN, "every" and "or" are negations within one another.
        is_encoding = is_sbn and nested[number] and (negations[number] % 2 == 0 or "or" in words)
        # A correct tree has a concept for a word like "hardly" or, in the PMB, maybe a negation.
        near_negatives = [place for place, word in enumerate(words) if word in NEAR_NEGATIVES]
        if negations[number] and not (
            is_encoding or near_negatives or any(map(brings_negation, words))
        ):
            yield ParseWarning(number, "the tree has a negation, and no word brings one")
        for place in near_negatives:
            if words[place] not in in_tree[number] and negations[number] <= len(negative):
                yield ParseWarning(number, f'"{tokens[place]}" is in no condition')
        has_condition = number in implications or nested[number] or "if" in in_tree[number]
        if not has_condition and (first := _first_conditional_if(words)) is not None:
            yield ParseWarning(number, f'"{tokens[first]}" has no implication in the tree')
        if "unless" in words and not (negations[number] or "unless" in in_tree[number]):
            yield ParseWarning(
                number, f'"{tokens[words.index("unless")]}" has no negation in the tree'
            )
        for place in _missing_verbs(plain, words, in_tree[number]):
            if not (connectives and place in connectives[number]):
                yield ParseWarning(number, f'the verb "{tokens[place]}" is in no condition')


def _implies_something(scope: Scope) -> bool:
    return scope.kind == "IMP" and any(
        box.scopes or any(atom.relation.lower() != FILLER for atom in box.atoms)
        for box in scope.boxes[1:]
    )


def _first_conditional_if(words: Sequence[str]) -> int | None:
    for place, word in enumerate(words):
        if word == "if" and not (place and words[place - 1] in BEFORE_NO_CONDITION):
            before = words[max(0, place - _WHETHER_REACH) : place]
            lemmas = (lemma for earlier in before for lemma in lemmas_by_pos(earlier).get("v", ()))
            if BEFORE_WHETHER.isdisjoint([*before, *lemmas]):
                return place
    return None


def _missing_verbs(
    tokens: Sequence[str], words: Sequence[str], in_tree: set[int | str]
) -> Iterator[int]:
    for place, word in enumerate(words):
        if place in in_tree or word in in_tree or (place and tokens[place] != word):
            continue
        lemmas, is_mostly_verb = _as_verb(word)
        if lemmas and in_tree.isdisjoint(lemmas):
            before = words[place - 1] if place else ""
            is_negated = (
                before in NOT and word in lemmas and place > 1 and not _is_be(words[place - 2])
            )
            if is_mostly_verb or is_negated or (before in _BEFORE_A_VERB and not _is_adverb(word)):
                yield place


@lru_cache(_CACHED_WORDS)
def _words_of(relation: str) -> list[str]:
    return _PARTS.split(relation.lower())


@lru_cache(_CACHED_WORDS)
def _as_verb(word: str) -> tuple[tuple[str, ...], bool]:
    """Return a word's verb lemmas, and whether at least 90% of its uses in WordNet are as a verb.

    The result is ``((), False)`` for a light verb, and for a word that cannot be a verb.
    """
    lemmas = lemmas_by_pos(word)
    if not LIGHT_VERBS.isdisjoint(lemmas.get("v", LIGHT_VERBS)):
        return (), False
    uses = {
        pos: 1 + max(wordnet.frequency(m, pos) for m in of_pos) for pos, of_pos in lemmas.items()
    }
    return lemmas["v"], uses["v"] >= _VERB_SHARE * sum(uses.values())


def _is_be(word: str) -> bool:
    return word[:1] in "'’" or "be" in lemmas_by_pos(word).get("v", ())


def _is_adverb(word: str) -> bool:
    return any(wordnet.frequency(word, "r") > wordnet.frequency(m, "v") for m in _as_verb(word)[0])
