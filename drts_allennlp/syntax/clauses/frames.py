"""Finds frames: material around a clause that keeps the clause from being asserted as a fact.

A frame is a label before a colon ("Myth:"), a comment ("I hope"), the answer in a form, a remark in
brackets, a sentence adverbial ("in theory"), the lead-in of a list, or a retraction in the next
sentence. Such material counts as a frame unless it is known to be harmless.
"""

from collections.abc import Sequence
from itertools import pairwise

from drts_allennlp.corpora.treebank_clauses import ORDER
from drts_allennlp.english import framing, hedges, implications, inference, pronouns, word_classes
from drts_allennlp.english.function_words import FUNCTION_WORDS, SOURCE
from drts_allennlp.english.implications import IMPLICATIONS
from drts_allennlp.english.negation import NEGATIVE_WORDS
from drts_allennlp.english.nouns import TITLES
from drts_allennlp.english.verbs import BE, MODALS
from drts_allennlp.syntax import predicates
from drts_allennlp.syntax.clauses.sources import own_source
from drts_allennlp.syntax.dependencies import SUBJECTS, Dependencies
from drts_allennlp.text import wordnet
from drts_allennlp.text.senses import lemmas_by_pos

_DASHES = ("-", "–", "—", "--")
_PAUSES = frozenset((",", ";", "(", "[", *_DASHES))
_BEFORE_AN_ANSWER = frozenset((":", "=", "?", *_DASHES))
_LONGEST_ANSWER, _LONGEST_REMARK, _LONGEST_SPEAKER = 3, 5, 3  # words
_SUBJECT_REACH, _PREDICATE_REACH = 4, 9  # words from the start of a retracting sentence
_OF_TIME_OR_PLACE = {
    *word_classes.EVENTS,
    *word_classes.PLACES,
    word_classes.PHENOMENON,
    word_classes.TIME,
}


def framed_tokens(tree: Dependencies) -> set[int]:
    """Return the tokens whose truth is put in doubt by other material in the same sentence.

    Examples are the clause "bats are blind" in "Myth: bats are blind", in "In theory, bats are
    blind" and in "Bats are blind, I think".
    """
    words, framed = tree.words, set[int]()
    colon = next((n for n, word in enumerate(words[:-1]) if word.endswith(":")), None)
    if colon is not None and speaker_label(tree) is None:
        is_harmless = is_harmless_label(words[:colon]) or _is_a_plain_clause(tree, colon)
        framed.update(() if is_harmless else range(colon, len(words)))
    answer = form_answer(words)
    is_unclear = answer and not {words[n] for n in answer} <= framing.YES | framing.NO
    if (is_unclear and _is_a_field(tree, answer)) or _has_a_remark(tree):
        return set(range(len(words)))
    for head in tree.clauses:
        if _is_a_comment(tree, head):
            framed |= set(range(len(words))).difference(
                tree.subtree(head) * (tree.heads[head] is not None)
            )
        elif any(_is_a_frame(tree, child, head) for child in tree.children[head]):
            framed.update(tree.subtree(head))
        elif _is_unfinished(tree, head) or _is_only_intended(tree, head):
            framed.add(head)
    if not framing.CONDITIONING.isdisjoint(pairwise(words)):
        return set(range(len(words)))
    for start in (n for n, word in enumerate(words) if word in ("but", "though", "although", ";")):
        framed.update(range(start) if withdraws(words[start + 1 :]) else ())
    return framed


def is_harmless_label(words: Sequence[str]) -> bool:
    """Return whether the text after a label and its colon is still asserted as true.

    ``words`` are the lower-case words before the colon. The result is true for "Note: it broke",
    and false for "Myth: it broke" and for any unknown label.
    """
    label_words = {word for word in words if word.isalpha()} - FUNCTION_WORDS - framing.IN_ANY_LABEL
    return (
        label_words <= framing.HARMLESS_LABELS
        and NEGATIVE_WORDS.isdisjoint(words)
        and "if" not in words
    )


def speaker_label(tree: Dependencies) -> int | None:
    """Return the last token of a speaker's name before a colon, as in "Ann: I left", or `None`.

    The sentence must contain a first-person singular pronoun.
    """
    words = tree.words
    if ":" not in words[1 : _LONGEST_SPEAKER + 1] or pronouns.I.forms.isdisjoint(words):
        return None
    label = range(words.index(":"))
    is_name = all(
        tree.tags[n] == "PROPN" or words[n].rstrip(".") in ("", *TITLES) or _is_unknown(words[n])
        for n in label
    )
    is_name = is_name and framing.DOUBTFUL_NOUNS.isdisjoint(words[: len(label)])
    return label[-1] if is_name else None


def _is_unknown(word: str) -> bool:
    is_closed = word in FUNCTION_WORDS | framing.HARMLESS_LABELS | framing.UNKNOWN
    return word.isalpha() and not (is_closed or lemmas_by_pos(word))


def form_answer(words: Sequence[str]) -> range:
    """Return the tokens of a short answer at the end of a line, as in "Airbag deployed: no"."""
    end = len(words) - (words[-1] in ".!")
    marks = (n for n in range(end - 2, max(0, end - _LONGEST_ANSWER - 2), -1))
    mark = next((n for n in marks if words[n] in _BEFORE_AN_ANSWER), None)
    return range(0) if mark is None else range(mark + 1, end)


def is_ruled_out(tree: Dependencies, head: int) -> bool:
    """Return whether a clause is denied by "almost", a "zero" argument or a form's answer.

    Examples are "He almost fell", "Zero people came" and "Airbag deployed: no".
    """
    words = tree.words
    if not hedges.NEARLY.isdisjoint(tree.marks(head, "advmod")):
        return True
    if "zero" in words or "0" in words:
        nouns = tree.dependents(head, "nsubj", "obj")
        if any(tree.marks(noun, "nummod", "amod") & {"zero", "0"} for noun in nouns):
            return True
    answer = form_answer(words)
    is_no = len(answer) == 1 and words[answer[0]] in framing.NO
    return is_no and head == next(filter(tree.is_clause, tree.order), None)


def has_an_exception(tree: Dependencies, head: int) -> bool:
    """Return whether a negated clause has an exception.

    Examples are "Nobody but Tom passed" and "She did not come until noon".
    """
    phrases = tree.dependents(head, "obl", "advcl")
    if any(tree.marks(n, "case", "mark") & {"until", "till", "except"} for n in phrases):
        return True
    nouns = tree.dependents(head, "nsubj", "obj")
    argument_tokens = (n for noun in nouns for n in tree.subtree(noun) if not tree.is_clause(n))
    return any(tree.marks(n, "case", "cc") & inference.EXCEPTING for n in argument_tokens)


def withdraws(words: Sequence[str]) -> bool:
    """Return whether a sentence retracts or casts doubt on the previous sentence.

    "That report was false", "This is the scenario for the exercise" and "Or did he?" all do.
    """
    plain_words = [word for word in words if word[0].isalpha() and word not in framing.CONNECTING]
    is_anaphoric = not framing.ANAPHORIC.isdisjoint(plain_words[:1])
    is_anaphoric = is_anaphoric or not framing.DOUBTFUL_NOUNS.isdisjoint(
        plain_words[:_SUBJECT_REACH]
    )
    is_false = any(
        word in framing.FALSE
        or (word in framing.TRUE and NEGATIVE_WORDS.intersection(plain_words[:n]))
        for n, word in enumerate(plain_words)
        if n < _PREDICATE_REACH or not framing.ANAPHORIC.isdisjoint(plain_words[n - 2 : n])
    )
    is_equated = (
        bool(plain_words[1:]) and plain_words[0] in ("that", "this") and plain_words[1] in BE
    )
    is_recast = is_equated and not framing.UNSETTLED.isdisjoint(plain_words[2 : _SUBJECT_REACH + 1])
    is_disputed = not (
        framing.DISPUTING.isdisjoint(plain_words) or framing.ANAPHORIC.isdisjoint(plain_words[-1:])
    )
    is_mistaken = pronouns.SUBJECTS.intersection(plain_words[:1]) and framing.MISTAKEN.intersection(
        plain_words[1:3]
    )
    is_phrase = any(
        " ".join(start).startswith(framing.TAKING_BACK) for start in (words, plain_words)
    )
    return bool((is_anaphoric and is_false) or is_recast or is_disputed or is_mistaken or is_phrase)


def _is_a_plain_clause(tree: Dependencies, end: int) -> bool:
    """Whether the tokens before ``end``, a colon, are a full clause that casts no doubt.

    "We sold two things: ..." qualifies. A clause with a negation, a modal, a condition or a word
    such as "say" or "theory" does not.
    """
    root, words = tree.order[0], tree.words[:end]
    lemmas = {
        lemma for word in words for of_pos in lemmas_by_pos(word).values() for lemma in of_pos
    }
    governing = {lemma for lemma, kind in IMPLICATIONS if kind == implications.THAT}
    doubtful = framing.UNSETTLED | NEGATIVE_WORDS | hedges.CONDITIONS | MODALS
    is_finite = root < end and tree.is_clause(root) and predicates.is_finite(tree, root)
    is_whole = is_finite and (tree.tags[root] != "VERB" or tree.dependents(root, "obj", "obl"))
    return bool(is_whole) and (governing | doubtful).isdisjoint({*lemmas, *words})


def _is_a_field(tree: Dependencies, answer: range) -> bool:
    """Whether the words before a short answer are the name of a form field.

    "Airbag deployed" before a colon is a field, but the start of "We sold two things: ink, pens" is
    not.
    """
    if any(
        tree.tags[token] in ("NUM", "PROPN") and tree.words[token] not in framing.UNKNOWN
        for token in answer
    ):
        return False
    is_unknown = not framing.UNKNOWN.isdisjoint(tree.words[answer.start :])
    return is_unknown or (tree.words[answer.start - 1] == ":" and answer.start - 2 in tree.clauses)


def _has_a_remark(tree: Dependencies) -> bool:
    """Whether the sentence has a qualifying remark in brackets, such as "(unconfirmed)".

    A noun phrase or a number in brackets is not a remark, unless it has a word of doubt.
    """
    words = tree.words
    for start in (n for n, word in enumerate(words) if word in "(["):
        within = words[start + 1 : start + _LONGEST_REMARK + 2]
        size = next((n for n, word in enumerate(within) if word in ")]"), 0)
        tags = set(tree.tags[start + 1 : start + size + 1])
        is_last = not any(map(str.isalnum, words[start + size + 2 :]))
        is_qualifying = tags and tags.isdisjoint(("NOUN", "PROPN", "NUM", "X", "SYM", "PRON"))
        is_doubtful = not (framing.DOUBTFUL_NOUNS | framing.UNKNOWN).isdisjoint(within[:size])
        if is_doubtful or (is_qualifying and (is_last or not start)):
            return True
    return False


def _is_a_comment(tree: Dependencies, verb: int) -> bool:
    """Whether a verb is a parenthetical comment, like "hope" in "Tom passed, I hope".

    Such a verb normally takes a clause, but here has none and is set off by punctuation.
    """
    words, after = tree.words, tree.tags[verb + 1 : verb + 2]
    if tree.tags[verb] != "VERB" or (after not in ((), ("PUNCT",)) and "so" not in words):
        return False
    start, end = min([verb, *tree.dependents(verb, *SUBJECTS, "mark")]), verb + 1
    start = tree.extents[start][0] if start != verb else start
    is_set_off = start > 0 and not _PAUSES.isdisjoint(words[max(0, start - 3) : start + 1])
    if (
        not is_set_off
        or start == verb
        or any(end <= n for n in tree.dependents(verb, "ccomp", "xcomp", "obj"))
    ):
        return False
    lemmas = lemmas_by_pos(words[verb]).get("v", ())
    verb_implications = (IMPLICATIONS.get((lemma, implications.THAT)) for lemma in lemmas)
    is_already_handled = bool(tree.dependents(verb, "ccomp")) or any(
        own_source(tree, head)[1] in tree.children[verb] for head in tree.clauses if head != verb
    )
    is_hedge = any(i and i.affirmed != implications.SO for i in verb_implications)
    return not is_already_handled and (is_hedge or not framing.EVIDENTIAL.isdisjoint(lemmas))


def _is_a_frame(tree: Dependencies, child: int, head: int) -> bool:
    """Whether ``child`` is an adverbial that may put the clause at ``head`` in doubt.

    Examples are "in theory" and "judging by the noise". Any adverbial that is fronted or set off by
    a comma counts, unless it is known to preserve truth, like "yesterday" or "in Paris".
    """
    relation, word = tree.relations[child], tree.words[child]
    if relation not in ("obl", "nmod", "advmod", "advcl") or word in NEGATIVE_WORDS:
        return False
    marks = tree.marks(child, "case", "mark")
    if SOURCE in marks or (relation == "nmod" and child > head):
        return False
    lemmas = {word, *(lemma for of_pos in lemmas_by_pos(word).values() for lemma in of_pos)}
    if relation == "advcl":
        is_bare = not tree.dependents(child, "ccomp") and marks <= {"as", "to", "from", "by"}
        lemmas |= (
            {"judge"} if "far" in tree.words[max(0, tree.extents[child][0] - 1) : child] else set()
        )
        return (
            is_bare
            and not framing.EVIDENTIAL.isdisjoint(lemmas)
            and (child < head or "as" in marks)
        )
    if marks & framing.BEFORE_A_FRAME and not framing.UNREAL.isdisjoint(lemmas):
        return True
    first, last = tree.extents[child]
    subjects = tree.dependents(head, *SUBJECTS)
    is_fronted = bool(subjects) and last < subjects[0] < head
    is_set_off = "," in tree.words[max(0, first - 1) : first + 1] and last + 2 >= len(tree.words)
    if not (is_fronted or is_set_off):
        return "per" in marks and tree.is_definite(child)
    if relation == "advmod" and word == "far" and tree.dependents(child, "advcl"):
        return True  # "as far as the bank is concerned"
    if relation == "advmod":
        return word not in framing.HARMLESS_ADVERBS | framing.OF_CIRCUMSTANCE | hedges.HEDGES
    return not _is_a_circumstance(tree, child, marks, lemmas)


def _is_a_circumstance(tree: Dependencies, noun: int, marks: set[str], lemmas: set[str]) -> bool:
    """Whether a phrase is a time, a place, a cause or a connective such as "in fact".

    ``noun`` is the phrase's head, ``marks`` are its prepositions, and ``lemmas`` are the noun's
    possible lemmas.
    """
    if marks & framing.OF_CIRCUMSTANCE or not framing.CONNECTING_NOUNS.isdisjoint(lemmas):
        return True
    if not marks <= framing.OF_TIME_OR_PLACE:
        return tree.tags[noun] == "NUM" or word_classes.TIME in _classes(lemmas)
    is_named = tree.tags[noun] in ("PROPN", "NUM", "SYM", "PRON", "ADV")
    return is_named or bool(_classes(lemmas) & _OF_TIME_OR_PLACE)


def _classes(lemmas: set[str]) -> set[int]:
    return {kind for lemma in lemmas for kind in wordnet.first_classes(lemma, "n", 2)}


def _is_unfinished(tree: Dependencies, head: int) -> bool:
    """Whether a change of state is in the past progressive, and so may not have been completed.

    "The ship was sinking" does not imply that the ship sank.
    """
    is_change = not framing.CULMINATING.isdisjoint(lemmas_by_pos(tree.words[head]).get("v", ()))
    is_progressive = is_change and predicates.form(tree, head) == predicates.ING
    return is_progressive and predicates.is_finite(tree, head) and predicates.is_past(tree, head)


def _is_only_intended(tree: Dependencies, head: int) -> bool:
    """Whether a main clause describes an event that is only intended or promised.

    Either its verb has a marker such as "to" or "before", or the clause follows an imperative: "Pay
    and you will go".
    """
    if (first := tree.heads[head]) is None:
        is_marked = not tree.marks(head, "mark") <= hedges.GRANTING | {"so", "that", "as", "when"}
        return is_marked and not tree.outer_subjects(head)
    is_sequel = tree.relations[head] == "conj" and bool(tree.dependents(head, *SUBJECTS))
    return is_sequel and tree.syntax.moods[first] == ORDER and "will" in tree.marks(head, "aux")
