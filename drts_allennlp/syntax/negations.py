"""Finds the clause or phrase that each negative word negates, from the dependency tree."""

from collections.abc import Iterator
from typing import NamedTuple

from drts_allennlp.english.negation import (
    DENIED_WITH_THEIR_CLAUSE,
    DENYING_ADVERBIALS,
    NEGATIVE_PRONOUNS,
    NOT,
    is_repeated,
    negative_words,
)
from drts_allennlp.syntax.dependencies import Dependencies

_OF_A_VERB = ("nsubj", "csubj", "obj", "iobj", "advmod", "det", "aux", "cop", "expl", "fixed")
_STAND_ALONE = {*NEGATIVE_PRONOUNS, "noone", "no-one", "nowhere", "cannot"}


class Negation(NamedTuple):
    """A negative word, and the head of the clause or the phrase that it denies."""

    word: int
    head: int


def negations(tree: Dependencies) -> Iterator[Negation]:
    """Yield a negation for each negative word in a sentence, except "unless".

    Words such as "no" and "nobody" negate their clause if they are inside one of its arguments.
    Elsewhere, as in "with no money", they negate only their phrase.
    """
    words = tree.words
    for word in negative_words(words):
        if (head := _denied_by(tree, word)) is not None:
            yield Negation(word, head)
    for word, head in enumerate(tree.heads):
        if head is not None and head < word and is_repeated(words, word):
            yield Negation(word, head)  # Its verb is left out: "Ann did not, and will not say why."
        is_without = words[word] == "without" and tree.owners[word] != word
        if head is not None and (is_without or (words[word] == "nor" and tree.is_clause(head))):
            yield Negation(word, head)
    if (answer := _answer(words)) is not None:
        before = [token for token in tree.order if token < answer - 1]
        yield Negation(answer, next(filter(tree.is_clause, before), before[0]))


def _answer(words: list[str]) -> int | None:
    """Return the position of a final "No" that answers a form field: "Airbag deployed: No"."""
    last = len(words) - 1 - (words[-1] in ".!")
    return last if last > 1 and words[last] == "no" and words[last - 1] == ":" else None


def _denied_by(tree: Dependencies, word: int) -> int | None:
    form, relation, head = tree.words[word], tree.relations[word], tree.heads[word]
    if form in _STAND_ALONE or (form == "neither" and relation not in ("det", "cc", "advmod")):
        head = word
    elif form in NOT and word and tree.tags[word - 1] in ("AUX", "VERB") and relation == "advmod":
        head = head if head is None or tree.is_clause(head) else tree.owners[word - 1]
        if head is None:
            return None
    elif head is None or relation in ("conj", "discourse", "parataxis", "reparandum"):
        return None  # "whether or not", "No, I did"
    token = head
    while not tree.is_clause(token) and (above := tree.heads[token]) is not None:
        if not _passes_on(tree, word, token):
            return head
        token = above
    return token


def _passes_on(tree: Dependencies, word: int, token: int) -> bool:
    """Whether the negative word at ``word``, which negates ``token``, also negates its head.

    ``token`` does not head a clause. In "No dog barked", the negation extends from "dog" to
    "barked". In "left with no money", it does not extend from "money" to "left".
    """
    relation, above = tree.relations[token], tree.heads[token]
    assert above is not None
    if tree.words[word] in NOT:
        quantifier = tree.words[word + 1] if word + 1 < len(tree.words) else ""
        is_adverb = relation in ("aux", "cop") or (relation == "advmod" and word > 0)
        return relation != "conj" and (is_adverb or quantifier in DENIED_WITH_THEIR_CLAUSE)
    if relation == "obl":
        is_argument = any(arc.argument == token for arc in tree.participants.get(above, ()))
        return is_argument or tree.words[token] in DENYING_ADVERBIALS
    return relation in (*_OF_A_VERB, "nummod", "amod")
