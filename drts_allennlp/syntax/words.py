"""The content words of a sentence: those that need a node in its DRS."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import groupby

from drts_allennlp.corpora.syntax import Syntax
from drts_allennlp.english import verbs
from drts_allennlp.english.adverbs import LIGHT_ADVERBS, QUANTIFYING
from drts_allennlp.english.negation import NEAR_NEGATIVES, NEGATIVE_WORDS, NOT
from drts_allennlp.english.nouns import NAME_PARTICLES, TITLES
from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.text.spelling import CITATION
from drts_allennlp.text.values import Expression


class WordKind(Enum):
    """The semantic category of a content word, such as an event, a name or a number."""

    EVENT = auto()
    NOUN = auto()
    NAME = auto()
    PRONOUN = auto()
    NUMBER = auto()  # also a date or a time
    PROPERTY = auto()  # an adjective, or a participle before its noun
    ADVERB = auto()
    CITATION = auto()  # such as "[17]"


NOMINAL = (WordKind.NOUN, WordKind.NAME, WordKind.PRONOUN, WordKind.NUMBER)
_BY_TAG = {"NOUN": WordKind.NOUN, "PROPN": WordKind.NAME, "NUM": WordKind.NUMBER}
_OF_FUNCTION_WORDS = frozenset("aux cop det case mark cc punct fixed goeswith expl".split())
_JOINING = ("case", "mark", "fixed", "cc", "discourse")
_WITHIN_A_NAME = ("flat", "compound", "amod", "nummod")
_AFTER_NOT = (["only"], ["just"], ["merely"])
TITLE = "nmod:desc"  # the relation of "President" to "Obama"
_OPERATORS = NEGATIVE_WORDS | NEAR_NEGATIVES | verbs.POSSIBILITY


def content_words(
    tokens: Sequence[str], tree: Dependencies, values: Sequence[Expression]
) -> dict[int, WordKind]:
    """Return the kind of each content word, in order.

    A number that spans several tokens is represented by its head token.
    """
    kinds = {token: _kind(tree, token) for token in range(len(tokens))}
    for expression in values:
        if expression.bound:  # The words of "more than" are part of the number.
            bound = (n for n in range(expression.start, expression.end) if kinds[n] not in NOMINAL)
            kinds |= dict.fromkeys(bound)
        for start, end, _ in expression.parts:
            if end - start > 1 or kinds[start] not in (WordKind.PRONOUN, WordKind.PROPERTY):
                kinds |= dict.fromkeys(range(start, end))
                kinds[max(range(start, end), key=tree.sizes.__getitem__)] = WordKind.NUMBER
    for name in names(tokens, tree):
        kinds |= dict.fromkeys(name, WordKind.NAME)
    for token, word in enumerate(tokens):
        is_common = word.islower() and word not in NAME_PARTICLES
        if CITATION.fullmatch(word):
            kinds[token] = WordKind.CITATION
        elif kinds[token] is WordKind.NAME and (is_common or _is_title(word)):
            kinds[token] = WordKind.NOUN
    kinds |= dict.fromkeys(tree.participants, WordKind.EVENT)
    return {token: kind for token, kind in kinds.items() if kind}


def names(tokens: Sequence[str], tree: Dependencies) -> Iterator[list[int]]:
    """Yield the tokens of each name, without a title such as "Mr".

    A name is a run of capitalised words within one noun phrase that includes a proper noun.
    """

    def is_proper(token: int) -> bool:
        is_capital = token > 0 and tokens[token].istitle() and tokens[token - 1].istitle()
        return tree.tags[token] == "PROPN" or (tree.tags[token] == "NOUN" and is_capital)

    def phrase(token: int) -> int | None:
        is_word = tokens[token][0].isupper() and not _is_title(tokens[token])
        is_word = is_word and tree.words[token] not in QUANTIFYING
        if not is_word or tree.tags[token] not in ("PROPN", "NOUN", "ADJ", "VERB", "NUM"):
            return None
        while tree.relations[token] in _WITHIN_A_NAME or tree.syntax.relations[token] == TITLE:
            if (head := tree.heads[token]) is None or not is_proper(head):
                break
            token = head
        return token if is_proper(token) else None

    for head, run in groupby(range(len(tokens)), phrase) if "PROPN" in tree.tags else ():
        name = list(run)
        if head is not None and any(tree.tags[token] == "PROPN" for token in name):
            yield name


def connectives(syntax: Syntax) -> set[int]:
    """Return the tokens that serve as prepositions or conjunctions, as "including" may."""
    return {token for token, relation in enumerate(syntax.relations) if relation in _JOINING}


def is_correlative(words: Sequence[str], token: int) -> bool:
    """Return whether a word is part of "not only ... but", which does not negate anything."""
    start = token - (words[token] not in NOT)
    is_pair = start >= 0 and words[start] in NOT and words[start + 1 : start + 2] in _AFTER_NOT
    return is_pair and (words[start + 1] == "only" or "but" in words[start:])


def _is_title(token: str) -> bool:
    return token.lower().rstrip(".") in TITLES


def _kind(tree: Dependencies, token: int) -> WordKind | None:
    tag, word, relation = tree.tags[token], tree.words[token], tree.relations[token]
    is_argument = tree.leaders[token] in tree.arguments
    following = tree.words[token + 1 : token + 2]
    if word == "each" and relation != "det" and following not in (["other"], ["of"]):
        return WordKind.PRONOUN if is_argument else WordKind.ADVERB  # "They paid $5 each."
    if is_argument and (tag not in _BY_TAG or word == "one"):
        return WordKind.PRONOUN
    if relation in _OF_FUNCTION_WORDS or not any(map(str.isalnum, word)):
        return None
    if tag == "ADV" or (relation == "advmod" and tree.dependents(token, "fixed")):
        is_light = word in LIGHT_ADVERBS or word in _OPERATORS or is_correlative(tree.words, token)
        return None if is_light else WordKind.ADVERB
    if tag == "ADJ" or (tag == "VERB" and relation in ("amod", "compound")):
        return None if word in QUANTIFYING else WordKind.PROPERTY
    return _BY_TAG.get(tag)
