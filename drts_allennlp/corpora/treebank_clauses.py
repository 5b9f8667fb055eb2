"""Extracts each clause's verb arguments and mood (statement, question or order) from a treebank."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from drts_allennlp.corpora.treebank import TreebankSentence

STATEMENT, QUESTION, ORDER = MOODS = ("statement", "question", "order")
NUMBERED = tuple(f"ARG{number}" for number in range(6))
# PropBank's modifiers of time, place, cause, purpose, manner and direction.
TMP, LOC, CAU, PRP, MNR, DIR = ADVERBIALS = tuple(
    f"ARGM-{name}" for name in ("TMP", "LOC", "CAU", "PRP", "MNR", "DIR")
)
UNNUMBERED = "ARG"  # a subject or an object whose number in PropBank is not known
NOMINAL_TAGS = ("NOUN", "PROPN", "PRON", "NUM", "SYM")

_SUBJECTS = ("nsubj", "csubj", "expl")
_MAIN_CLAUSES = ("root", "conj", "parataxis", "ccomp")
_CORE = re.compile(r"nsubj(:pass)?|obj|iobj|obl:agent")
_AGENTS = ("nsubj", "obl:agent")


class Participant(NamedTuple):
    """An argument or a modifier of a predicate: its label, its head, and all its words."""

    label: str
    head: int
    words: Collection[int]


def is_clause_verb(sentence: TreebankSentence, number: int) -> bool:
    """Return whether a word is a verb not used as an adjective, preposition or compound part."""
    word = sentence.words[number]
    return word.tag == "VERB" and word.basic_relation not in ("amod", "case", "compound")


def participants(sentence: TreebankSentence, predicate: int) -> list[Participant]:
    """Return a predicate's arguments and modifiers.

    They come from PropBank if it covers the sentence, and otherwise from the enhanced dependency
    graph. In the graph, an active subject or a passive agent is labelled ``ARG0``, and any other
    subject or object `UNNUMBERED`. Every other dependent, including the subject of a
    controlled infinitive ("Ann" for "leave" in "Ann wants to leave"), keeps its relation.
    """
    if sentence.predicates is None:
        return list(_in_graph(sentence, predicate))
    marked = sentence.predicates.get(predicate)
    return [
        Participant(label, _head(sentence, words), words)
        for label, words in (marked.arguments if marked else ())
    ]


def _head(sentence: TreebankSentence, span: range) -> int:
    tops = [number for number in span if sentence.words[number].head not in span]
    tags = {number: sentence.words[number].tag for number in tops}
    return min(tops, key=lambda n: (tags[n] not in NOMINAL_TAGS, tags[n] == "PUNCT"))


def _in_graph(sentence: TreebankSentence, predicate: int) -> Iterator[Participant]:
    clause = set(sentence.subtree(predicate))
    for number, word in enumerate(sentence.words):
        for head, relation in word.enhanced:
            if head == predicate:
                label = UNNUMBERED if _CORE.fullmatch(relation) else relation
                # A noun's subtree contains its relative clause, which is no part of the argument.
                words = set(sentence.subtree(number)) - (set() if number in clause else clause)
                yield Participant("ARG0" if relation in _AGENTS else label, number, words)


def moods(sentence: TreebankSentence) -> dict[int, str]:
    """Return the mood of each clause, keyed by the index of the clause's head.

    An explicit ``Clause=`` annotation takes precedence. Otherwise an imperative is an order. A main
    clause is a question if it has subject-auxiliary inversion ("Did he go") or a question mark, and
    so is a subjectless conjunct of a question ("Did he go or stay?"). All other clauses, including
    indirect questions, are statements.
    """
    clauses = [number for number in sentence.top_down() if _heads_a_clause(sentence, number)]
    inverted = {number for number in clauses if _is_inverted(sentence, number)}
    by_head: dict[int, str] = {}
    for number in clauses:
        word = sentence.words[number]
        verbs = [number, *sentence.dependents(number, "aux", "cop")]
        # UD attaches the final "?" to the root, even if only a later clause is a question.
        has_mark = inverted.isdisjoint(sentence.subtree(number)) and any(
            "?" in sentence.words[mark].form for mark in sentence.dependents(number, "punct")
        )
        is_shared = word.relation == "conj" and not sentence.dependents(number, *_SUBJECTS)
        shares_question = is_shared and by_head.get(word.head or 0) == QUESTION
        if marked := [mood for mood in MOODS if f"clause={mood}" in word.features]:
            by_head[number] = marked[0]
        elif any("mood=imp" in sentence.words[verb].features for verb in verbs):
            by_head[number] = ORDER
        elif number in inverted or has_mark or shares_question:
            by_head[number] = QUESTION
        else:
            by_head[number] = STATEMENT
    return by_head


def _heads_a_clause(sentence: TreebankSentence, number: int) -> bool:
    return (
        sentence.words[number].head is None
        or is_clause_verb(sentence, number)
        or bool(sentence.dependents(number, "cop", *_SUBJECTS))
    )


def _is_inverted(sentence: TreebankSentence, number: int) -> bool:
    """Return whether a main clause has the subject-auxiliary inversion of a question.

    "Never did he" and "Here is" are inverted too. So if other words precede the auxiliary, the
    clause also needs a question word or a question mark.
    """
    words, subjects = sentence.words, sentence.dependents(number, *_SUBJECTS)
    auxiliaries = sentence.dependents(number, "aux", "cop")
    if words[number].lemma == "be" or words[number].tag == "AUX":
        auxiliaries.append(number)
    if words[number].relation not in _MAIN_CLAUSES or not subjects or not auxiliaries:
        return False
    first = min(auxiliaries)
    before = [words[n] for n in sentence.subtree(number) if n < first]
    before = [word for word in before if word.tag not in ("PUNCT", "CCONJ", "INTJ")]
    return first < subjects[0] and (
        not before
        or any("prontype=int" in word.features for word in before)
        or any("?" in word.form for word in words[first:])
    )
