"""Negative words, and rules for when they really negate."""

import re
from collections.abc import Sequence

from drts_allennlp.english import pronouns
from drts_allennlp.english.lists import any_of, words
from drts_allennlp.english.numbers import CARDINAL
from drts_allennlp.english.verbs import FINITE

NOT = words("not n't n’t")
NEGATIVE_ADVERBS = words("not never no neither nowhere")
NEGATIVE_PRONOUNS = {"nobody": "person", "nothing": "thing", "none": "thing"}  # what each is about
NEGATIVE_WORDS = NOT | NEGATIVE_ADVERBS | NEGATIVE_PRONOUNS.keys() | words("cannot noone no-one")
# These words are negative too, but do not negate a clause of their own.
OTHER_NEGATIONS = re.compile(r"without|nor|unless|instead|non-?\w*")
NEAR_NEGATIVES = words("hardly scarcely barely seldom rarely")
# A "not" before one of these denies the whole clause: "Not everyone came".
DENIED_WITH_THEIR_CLAUSE = words(
    "all every everyone everybody everything many much one a even once"
)
# A "no" before one of these nouns in an adverbial also negates the clause: "by no means".
DENYING_ADVERBIALS = words("means way circumstances circumstance case event point account stage")

_NO_NEGATION = (("not", "only"), ("not", "just"))
_TAG = re.compile(rf""", \w+ (({any_of(NOT)}) )?({any_of(pronouns.SUBJECTS)}|there) \?( ["”])?$""")
_BOUND = re.compile(rf"no (more|less|fewer) than ([$€£0-9]|({CARDINAL.pattern})$)")
_LONGEST_TAG = 6  # tokens
_OF_AN_AUXILIARY = NOT | {"never"}


def negative_words(tokens: Sequence[str]) -> list[int]:
    """Return the positions of the negating words in a sequence of lower-case tokens.

    These do not count: "not only", a "no" that stands alone or before a number, the "no" of "no
    more than ten", a `question_tag`, and a "not" for which `is_repeated` is true.
    """
    following = [*tokens[1:], "."]
    return [
        position
        for position, pair in enumerate(zip(tokens, following, strict=False))
        if pair[0] in NEGATIVE_WORDS
        and pair not in _NO_NEGATION
        and position not in question_tag(tokens)
        and not is_repeated(tokens, position)
        and (pair[0] != "no" or pair[1][:1].isalpha())
        and not _BOUND.match(" ".join(tokens[position : position + 4]))
    ]


def is_repeated(tokens: Sequence[str], position: int) -> bool:
    """Return whether a token is the first of two negations of the same verb.

    An example is the first "not" in "does not and will not pay".
    """
    if tokens[position] not in _OF_AN_AUXILIARY:
        return False
    after = [token for token in tokens[position + 1 : position + 5] if token != ","]
    is_joined = len(after) > 2 and after[0] in ("and", "or")
    return is_joined and after[1] in FINITE and after[2] in _OF_AN_AUXILIARY


def question_tag(tokens: Sequence[str]) -> range:
    """Return the positions of a final question tag such as "doesn't he?" in lower-case tokens.

    The range is empty if there is no tag.
    """
    tag = _TAG.search(" ".join(tokens[-_LONGEST_TAG:]))
    return range(len(tokens) - len(tag[0].split()) if tag else len(tokens), len(tokens))
