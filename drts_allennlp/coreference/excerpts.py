"""Cuts a text into the overlapping excerpts in which antecedents are ranked."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from drts_allennlp.coreference.mentions import Mention
from drts_allennlp.coreference.referring import Form, may_name_one_thing
from drts_allennlp.corpora import Sentences

# the maximum distance in tokens to an antecedent before, and after, its anaphor
REACH, LOOKAHEAD = 160, 20
# the minimum number of tokens before an excerpt's first anaphor, and its maximum length
_LEAST_CONTEXT, _MOST_WORDS = 100, 360
_DISTANCES = (-8, -3, 0, 2, 3, 4, 6, 8, 11, 15, 20, 27, 36, 48, 64, 90)
_MOST_SENTENCES, _MOST_RIVALS, _MOST_REPEATS = 5, 10, 4
# The number of values of each feature of a pair. Archives refer to these by position.
PAIR_FEATURES = (
    len(_DISTANCES) + 1,
    _MOST_SENTENCES + 1,
    _MOST_RIVALS + 1,
    _MOST_REPEATS + 1,
    5,
    2,
    2,
)


class Question(NamedTuple):
    """One ranking problem: an anaphor, its candidate antecedents and the features of each pair.

    The anaphor and the candidates are indices into the mentions of an excerpt.
    """

    anaphor: int
    candidates: list[int]
    features: list[tuple[int, ...]]


class Excerpt(NamedTuple):
    """A span of text, with the anaphors to resolve in it.

    Attributes:
        words: The excerpt's tokens.
        mentions: The mentions in the excerpt.
        extents: The start and end of each mention in ``words``.
        questions: One ranking problem for each anaphor that has a candidate antecedent.
    """

    words: tuple[str, ...]
    mentions: Sequence[Mention]
    extents: list[tuple[int, int]]
    questions: list[Question]


def is_anaphor(mention: Mention) -> bool:
    """Return whether a mention may have an antecedent.

    Names, definite descriptions and third-person pronouns qualify.
    """
    return mention.form in (Form.NAME, Form.DEFINITE) or mention.is_third_person_pronoun


def excerpts(
    sentences: Sentences, mentions: Sequence[Mention], is_asked: Callable[[Mention], bool]
) -> Iterator[Excerpt]:
    """Yield overlapping excerpts of a text, in which to rank antecedents.

    ``is_asked`` selects the mentions to resolve. Each selected mention that has candidate
    antecedents gets a ranking problem (`Question`) in exactly one excerpt. No token is in more than
    a few excerpts, and tokens far from every selected mention are in none.
    """
    offsets = [0, *accumulate(map(len, sentences))]
    words = tuple(chain(*sentences))
    starts = [offsets[mention.sentence] + mention.tokens.start for mention in mentions]
    selected = [number for number, mention in enumerate(mentions) if is_asked(mention)]
    cursor = 0
    while cursor < len(selected):
        start = max(0, starts[selected[cursor]] - _LEAST_CONTEXT)
        sentence_start = offsets[bisect_left(offsets, start + 1) - 1]
        start = sentence_start if starts[selected[cursor]] - sentence_start <= REACH else start
        anaphors = [selected[cursor]]
        while (cursor := cursor + 1) < len(selected):
            place = starts[selected[cursor]]
            if place + LOOKAHEAD > start + _MOST_WORDS or place - starts[anaphors[-1]] > REACH:
                break
            anaphors.append(selected[cursor])
        end = min(offsets[mentions[anaphors[-1]].sentence + 1], starts[anaphors[-1]] + LOOKAHEAD)
        first, last = bisect_left(starts, start), bisect_left(starts, end)
        extents = [
            (starts[n] - start, min(starts[n] + len(mentions[n].tokens), end) - start)
            for n in range(first, last)
        ]
        excerpt = Excerpt(words[start:end], mentions[first:last], extents, [])
        excerpt.questions.extend(_questions(excerpt, [number - first for number in anaphors]))
        if excerpt.questions:
            yield excerpt


def _questions(excerpt: Excerpt, anaphors: Sequence[int]) -> Iterator[Question]:
    words, mentions, extents, _ = excerpt
    heads = [words[end - 1].lower() for _, end in extents]
    agreements = [int(mention.agreement) for mention in mentions]
    is_noun = [not mention.is_pronoun for mention in mentions]
    repeats = Counter(head for head, noun in zip(heads, is_noun, strict=True) if noun)
    for number in anaphors:
        anaphor, place = mentions[number], extents[number][0]
        question, modifier = Question(number, [], []), words[extents[number][1] - 2]
        later = range(number + 1, len(mentions)) if anaphor.is_pronoun else range(0)
        for other in chain(range(number - 1, -1, -1), later):
            if not agreements[number] & agreements[other]:
                continue
            mention, distance = mentions[other], place - extents[other][0]
            apart, is_same = anaphor.sentence - mention.sentence, heads[number] == heads[other]
            if not -LOOKAHEAD < distance <= REACH or apart < 0:
                continue
            if not is_noun[other] and (is_noun[number] or other > number):
                continue
            is_named = bool(anaphor.name and mention.name)
            if is_named and not may_name_one_thing(anaphor.name, mention.name):
                continue
            if is_noun[number] and not (apart or is_same or is_named):
                continue
            likeness = is_same * (1 + (words[extents[other][1] - 2] == modifier))
            likeness = likeness or 3 * is_named or 4 * (heads[number][:4] == heads[other][:4])
            question.features.append(
                (
                    bisect_left(_DISTANCES, distance),
                    min(apart, _MOST_SENTENCES),
                    min(len(question.candidates), _MOST_RIVALS) if other < number else _MOST_RIVALS,
                    min(repeats[heads[other]], _MOST_REPEATS),
                    likeness,
                    anaphor.role == mention.role,
                    not anaphor.verbs.isdisjoint(mention.verbs),
                )
            )
            question.candidates.append(other)
        if question.candidates:
            yield question
