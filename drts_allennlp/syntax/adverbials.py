"""Finds the adverbials that say when, where and why a clause's event happens."""

from collections.abc import Iterator
from typing import NamedTuple

from drts_allennlp.corpora.treebank_clauses import CAU, LOC, PRP, TMP
from drts_allennlp.english import adverbials as english
from drts_allennlp.english import framing, word_classes
from drts_allennlp.english.implications import IMPLICATIONS, TO
from drts_allennlp.english.numbers import DAYS, MONTHS
from drts_allennlp.meaning.dialects import PRESENT
from drts_allennlp.syntax import predicates
from drts_allennlp.syntax.dependencies import SUBJECTS, Dependencies
from drts_allennlp.syntax.outline import Outline
from drts_allennlp.text import wordnet
from drts_allennlp.text.senses import lemmas_by_pos
from drts_allennlp.text.values import expression_at

WHEN, WHERE, WHY = "when", "where", "why"
_KINDS = {TMP: WHEN, LOC: WHERE, CAU: WHY, PRP: WHY}
_ADVERBIAL = ("obl", "advmod", "advcl")


class Adverbial(NamedTuple):
    """An adverbial's ``kind`` (`WHEN`, `WHERE` or `WHY`) and its token span."""

    kind: str
    start: int
    end: int


def adverbials(outline: Outline, head: int) -> Iterator[Adverbial]:
    """Yield a clause's adverbials of time, place and reason, in order.

    The syntax network's label decides the kind of a phrase. A phrase without a label is classified
    by rules, from its preposition or conjunction and its head word.

    A coordinated verb without a subject shares the adverbials before the first verb's subject: in
    "On Monday Ann came and left", both events happened on Monday.
    """
    spans = list(dict.fromkeys(_adverbials(outline, head)))
    for kind, start, end in spans:  # A phrase inside another of its kind is not repeated.
        if sum(s.kind == kind and s.start <= start and end <= s.end for s in spans) == 1:
            yield Adverbial(kind, start, end)


def _adverbials(outline: Outline, head: int) -> Iterator[Adverbial]:
    tree, first = outline.tree, outline.tree.heads[head]
    labels = outline.adverbials.get(head, {})
    heads = sorted([*tree.dependents(head, *_ADVERBIAL), *_purposes(tree, head)])
    if (
        tree.relations[head] == "conj"
        and first is not None
        and not tree.dependents(head, *SUBJECTS)
    ):
        subject = min(tree.dependents(first, *SUBJECTS), default=0)
        heads = [n for n in tree.dependents(first, *_ADVERBIAL) if n < subject] + heads
        shared = outline.adverbials.get(first, {})
        labels = {n: shared[n] for n in heads if n in shared} | labels
    numbered = {arc.argument for arc in tree.syntax.arguments if arc.predicate == head}
    marks = (n for n in tree.dependents(head, "mark") if tree.words[n] in ("after", "before"))
    conjunction = next(marks, 0)
    for token in sorted({*heads, *labels}):
        if tree.words[token] in (WHEN, WHERE, WHY):  # "the room where he slept"
            if first is not None and tree.syntax.relations[head] == "acl:relcl":
                start = min([first, *tree.dependents(first, "det", "amod", "compound", "nummod")])
                yield Adverbial(tree.words[token], start, max(tree.core(first)[1], first + 1))
            elif token in labels and tree.relations[head] != "advcl":  # "When did he sleep?"
                yield Adverbial(tree.words[token], token, token + 1)
        elif token < conjunction and tree.heads[token] == head:
            continue  # In "weeks after he left", "weeks" modifies "after".
        elif token in labels:
            if labels[token] in _KINDS and token not in outline.upwards(head):
                yield Adverbial(_KINDS[labels[token]], *_without_punctuation(tree, token))
        elif (kind := _kind(outline, token)) and _may_be_adverbial(tree, token, kind, numbered):
            yield Adverbial(kind, *_without_punctuation(tree, token))


def _purposes(tree: Dependencies, verb: int) -> list[int]:
    """Return the heads of a verb's purpose clauses that were parsed as complements (``xcomp``).

    A "to" infinitive counts as a purpose if the verb is not known to take an infinitive, or is a
    verb of motion: "came to help".
    """
    clauses = [n for n in tree.dependents(verb, "xcomp") if tree.marks(n, "mark") == {"to"}]
    if not clauses or verb not in tree.participants:
        return []
    lemmas = lemmas_by_pos(tree.words[verb]).get("v", ())
    is_taken = any((lemma, TO) in IMPLICATIONS for lemma in lemmas)
    return [] if is_taken and english.MOVING.isdisjoint(lemmas) else clauses


def _may_be_adverbial(tree: Dependencies, token: int, kind: str, numbered: set[int]) -> bool:
    """Whether a phrase may be an adverbial, given the verb's ``numbered`` PropBank arguments.

    A numbered argument may still be an adverbial, like the place of "live" or the cause of "die".
    It is rejected if it is a time, a clause, or an "on" phrase without a name ("rely on the bus").
    """
    is_taken = kind == WHERE and "on" in tree.marks(token, "case") and tree.tags[token] != "PROPN"
    return token not in numbered or not (is_taken or kind == WHEN or tree.is_clause(token))


def _without_punctuation(tree: Dependencies, head: int) -> tuple[int, int]:
    """Return the start and end of a phrase, without leading or trailing punctuation.

    A closing bracket is kept if the opening bracket is inside the phrase.
    """
    first, last = tree.extents[head]
    words = [n for n in range(first, last + 1) if tree.tags[n] != "PUNCT"] or [head]
    start, end = words[0], words[-1] + 1
    return start, end + (tree.words[end : end + 1] == [")"] and "(" in tree.words[start:end])


def is_scheduled(tree: Dependencies, head: int) -> bool:
    """Return whether a present tense is about the future, as in "The plant closes next year"."""
    if english.LATER_TIMES.isdisjoint(tree.words) or not predicates.is_finite(tree, head):
        return False
    phrases = tree.dependents(head, "obl", "advmod")
    is_later = any(
        tree.words[n] in english.LATER_TIMES
        and tree.words[n - 1] != "the"
        and any(map(_is_a_time_noun, tree.words[n : n + 2]))
        for phrase in phrases
        if tree.marks(phrase, "case") <= english.WITH_A_TIME - {"for", "as", "to"}
        for n in tree.subtree(phrase)
    )
    return is_later and predicates.tense_and_aspect(tree, head) == PRESENT


def _kind(outline: Outline, token: int) -> str | None:
    tree, word = outline.tree, outline.tree.words[token]
    if word in english.CAUSE_PREPOSITIONS and tree.children[token]:  # "owing to fog"
        return WHY
    if tree.relations[token] in ("advcl", "xcomp"):
        return _of_clause(tree, token)
    if tree.relations[token] == "advmod":
        is_time = word in english.TIME_ADVERBS
        return WHEN if is_time else WHERE if word in english.PLACE_ADVERBS else None
    numbers = tree.dependents(token, "nummod")[:1]  # The "at" of "at 14 Mill Lane" may be on "14".
    marks = tree.marks(token, "case") or {m for n in numbers for m in tree.marks(n, "case")}
    value = expression_at(outline.values, token)
    if marks & english.CAUSE_PREPOSITIONS or (
        word in english.CAUSE_NOUNS and marks & {"for", "as", "in", "on"}
    ):
        return WHY
    verbs = lemmas_by_pos(tree.words[tree.heads[token] or 0]).get("v", ())
    if marks & {"of", "from"} and not english.SUFFERING.isdisjoint(verbs):
        return WHY
    is_dated = value and (value.is_moment or (value.may_be_years() and tree.tags[token] == "NUM"))
    is_time = is_dated or word in english.TIME_ADVERBS or _is_a_time_noun(word)
    if marks & english.TIME_PREPOSITIONS or (is_time and marks <= english.WITH_A_TIME):
        return WHEN
    is_place = marks & english.PLACE_PREPOSITIONS and _is_a_place(tree, token)
    return WHERE if is_place else None


def _of_clause(tree: Dependencies, head: int) -> str | None:
    marks, adverbs = tree.marks(head, "mark"), tree.marks(head, "advmod")
    is_since_then = "since" in marks and "ever" in adverbs
    if marks & english.TIME_CONJUNCTIONS or adverbs & {"when", "whenever"} or is_since_then:
        return WHEN
    form, is_of_a_verb = predicates.form(tree, head), tree.tags[tree.heads[head] or 0] == "VERB"
    is_purpose = marks == {"to"} and form != predicates.ING and not tree.dependents(head, *SUBJECTS)
    is_reason = marks == {"for"} and form == predicates.ING
    if marks & english.CAUSE_CONJUNCTIONS or (is_of_a_verb and (is_purpose or is_reason)):
        return WHY
    return WHERE if (marks | adverbs) & {"where", "wherever"} else None


def _is_a_time_noun(word: str) -> bool:
    lemmas = lemmas_by_pos(word).get("n", ())
    is_named = word in DAYS or word in MONTHS or "time" in lemmas
    classes = (wordnet.first_classes(lemma, "n", 1) for lemma in lemmas)
    return is_named or (
        word not in ("rate", "speed") and any(word_classes.TIME in own for own in classes)
    )


def may_be_place(tree: Dependencies, token: int) -> bool:
    """Return whether a word may denote a place. Only a common noun can be ruled out."""
    return tree.tags[token] != "NOUN" or _is_a_place(tree, token)


def _is_a_place(tree: Dependencies, noun: int) -> bool:
    word, lemmas = tree.words[noun], lemmas_by_pos(tree.words[noun]).get("n", ())
    if tree.tags[noun] == "PROPN":
        return wordnet.first_classes(word, "n", 1) != {word_classes.COMMUNICATION}  # "in English"
    if word in english.PLACE_ADVERBS:
        return True
    if word in english.NO_PLACES or word in framing.UNREAL or tree.tags[noun] != "NOUN":
        return False
    return any(wordnet.first_classes(lemma, "n", 2) & word_classes.PLACES for lemma in lemmas)
