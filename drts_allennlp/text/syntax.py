"""Projects a treebank's annotations onto a different tokenization of the same sentence."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from drts_allennlp.corpora.conll import Characters
from drts_allennlp.corpora.syntax import Arc, Syntax
from drts_allennlp.corpora.treebank import TreebankSentence
from drts_allennlp.corpora.treebank_clauses import (
    ADVERBIALS,
    NUMBERED,
    UNNUMBERED,
    is_clause_verb,
    moods,
    participants,
)

UNKNOWN = "?"  # a treebank does not tell whether this dependent is an argument
SUBJECT = "SUBJECT"  # an argument with any number; `UNNUMBERED` allows any number except 0
_PART_OF_A_WORD = ("X", "goeswith")  # UD's tag and relation for a word fragment
_NO_ARGUMENTS = ("punct", "aux", "mark", "cc", "conj", "case", "discourse")


class GoldSyntax(NamedTuple):
    """A sentence's gold syntax, and the predicate tokens whose arguments are annotated.

    An argument arc has the label `UNKNOWN` if the treebank does not tell whether its word is an
    argument.
    """

    syntax: Syntax
    predicates: frozenset[int]


def gold_syntax(sentence: TreebankSentence, tokens: Sequence[Characters]) -> GoldSyntax:
    """Project a treebank sentence's labels onto ``tokens``, another tokenization of its text.

    A token that covers several treebank words, such as "well-known", gets the labels of the word
    nearest to the root. If a word is split into several tokens, the longest token gets the word's
    labels, and the other tokens attach to it as ``goeswith``.
    """
    token_of = [_most_overlapping(tokens, word.characters) for word in sentence.words]
    word_of: dict[int, int] = {}
    for number in sentence.top_down():
        word_of.setdefault(token_of[number], number)
    labels: list[tuple[str, str, int | None]] = []
    for token, characters in enumerate(tokens):
        if token in word_of:
            word = sentence.words[word_of[token]]
            labels.append(
                (word.tag, word.relation, None if word.head is None else token_of[word.head])
            )
        else:
            labels.append((*_PART_OF_A_WORD, token_of[sentence.words_at(characters)[0]]))
    tags, relations, heads = zip(*labels, strict=True)
    is_covered = sentence.predicates is not None
    predicates = {t: n for t, n in word_of.items() if is_covered or is_clause_verb(sentence, n)}
    arcs = {
        (token, token_of[head]): label
        for token, number in sorted(predicates.items())
        for head, label in _arguments(sentence, number)
        if token_of[head] != token
    }
    adverbials = tuple(Arc(*pair, label) for pair, label in arcs.items() if label in ADVERBIALS)
    by_word, numbers = moods(sentence), [word_of.get(token, -1) for token in range(len(tokens))]
    syntax = Syntax(
        tags,
        heads,
        relations,
        tuple(Arc(*pair, label) for pair, label in arcs.items() if label not in ADVERBIALS),
        tuple(map(sentence.factuality.get, numbers)),
        tuple(map(by_word.get, numbers)),
        adverbials if is_covered else None,
    )
    return GoldSyntax(syntax, frozenset(predicates))


def _most_overlapping(tokens: Sequence[Characters], word: Characters) -> int:
    overlaps = [min(end, word[1]) - max(start, word[0]) for start, end in tokens]
    return overlaps.index(max(overlaps))


def _arguments(sentence: TreebankSentence, predicate: int) -> Iterator[tuple[int, str]]:
    """Yield the head word and the PropBank label of each argument and adverbial of a predicate.

    A sentence without PropBank annotation falls back on its enhanced dependencies, which identify
    subjects and objects but not their numbers. The labels are then `SUBJECT`, `UNNUMBERED` (any
    number except 0) or `UNKNOWN` (perhaps no argument).
    """
    dependents = participants(sentence, predicate)
    if sentence.predicates is not None:
        for labels in (ADVERBIALS, NUMBERED):  # If a word has both, the later label is kept.
            yield from ((head, label) for label, head, _ in dependents if label in labels)
        return
    if (above := sentence.words[predicate].head) is not None:
        understood = [above, *sentence.dependents(above, "nsubj", "obj")]
        if not sentence.dependents(predicate, "nsubj"):
            yield from ((head, UNKNOWN) for head in understood)
    heads = {dependent.head for dependent in dependents}
    for label, head, _ in dependents:
        word = sentence.words[head]
        if word.relation == "conj" and word.head in heads:
            continue  # A coordination is represented by its first conjunct.
        if label in (*NUMBERED, UNNUMBERED):
            yield head, UNNUMBERED if label == UNNUMBERED else SUBJECT
        elif label.partition(":")[0] not in _NO_ARGUMENTS:
            yield head, UNKNOWN
