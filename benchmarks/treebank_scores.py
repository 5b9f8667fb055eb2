"""Rows of events against a treebank: their arguments, their negation, and which are facts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from drts_allennlp.corpora.treebank import TreebankSentence
from drts_allennlp.corpora.treebank_clauses import (
    NOMINAL_TAGS,
    NUMBERED,
    UNNUMBERED,
    Participant,
    is_clause_verb,
    participants,
)
from drts_allennlp.english.lists import words

# These lists are separate from the package's, so that changes there do not change the metric.
DENYING = words("not never")
NEGATIVE = DENYING | words(
    "no nor neither none nobody nothing nowhere without hardly barely unless"
)
FOCUSING = words("only just")
SURE_RATING = 1.5
ADVERBIALS = {"when": ("ARGM-TMP",), "where": ("ARGM-LOC",), "why": ("ARGM-CAU", "ARGM-PRP")}
NOT_COUNTED = ("ARG2", "ARG3", "ARG4", "ARG5", "ARGM-DIR", "ARGM-GOL")


def tally(sentence: TreebankSentence, rows: Sequence[dict]) -> Counter[str]:
    """Count the outcomes of all checks on one sentence's event rows, as input for `figures`."""
    by_word = defaultdict(list)
    for row in rows:
        for word in sentence.words_at(row["characters"] or (0, 0)):
            by_word[word].append(row)
    return Counter(
        outcome
        for number, word in enumerate(sentence.words)
        if word.tag == "VERB"
        for judge in (judge_arguments, judge_negation, judge_fact, judge_adverbials)
        for outcome in judge(sentence, number, by_word[number])
    )


def figures(counts: Counter[str]) -> dict[str, float | None]:
    def share(good: str, bad: str) -> float | None:
        total = counts[good] + counts[bad]
        return counts[good] / total if total else None

    def f1(prefix: str) -> float:
        precision = share(f"{prefix}right", f"{prefix}wrong") or 0
        recall = share(f"{prefix}found", f"{prefix}missed") or 0
        return 2 * precision * recall / (precision + recall or 1)

    return {
        "arguments": f1(""),
        "denied": share("denied", "not denied"),
        "bystanders": share("spared", "not spared"),
        "fact precision": share("fact", "false fact"),
        "fact recall": share("fact", "missed fact"),
        **{key: f1(f"{key} ") or None for key in ADVERBIALS},
    }


def is_wanted(sentence: TreebankSentence, participant: Participant) -> bool:
    label, head, span = participant
    is_clause = any(word in span for word in sentence.dependents(head, "cop", "nsubj"))
    is_nominal = sentence.words[head].tag in NOMINAL_TAGS and not is_clause
    return label in (*NUMBERED, UNNUMBERED) and is_nominal


def judge_arguments(sentence: TreebankSentence, verb: int, rows: Sequence[dict]) -> Iterator[str]:
    """Yield "right" or "wrong" for a verb's fillers, and "found" or "missed" for gold arguments.

    A filler that lies mostly in an unscored argument, such as a clause, yields nothing.
    """
    if not is_clause_verb(sentence, verb) or sentence.words[verb].lemma == "be":
        return
    everyone = participants(sentence, verb)
    wanted = [one for one in everyone if is_wanted(sentence, one)]
    if not wanted:
        return
    # The graph gives each conjunct an arc, and the first has the others in its span.
    wanted = [one for one in wanted if not any(_is_conjunct(sentence, one, o) for o in wanted)]
    others = [set(one.words) for one in everyone if not is_wanted(sentence, one)]
    agents = [one for one in wanted if one.label == "ARG0"]
    found: list[Participant] = []
    for role, filler in (pair for row in rows for pair in row["roles"].items()):
        allowed = agents if role == "Agent" and agents else wanted
        for member in filler.get("members") or [filler]:
            span = set(sentence.words_at(member["characters"] or (0, 0)))
            if matches := [one for one in allowed if _fills(sentence, span, one)]:
                allowed = matches[:1]
                found += allowed
                yield "right"
            elif not any(2 * len(span & other) > len(span) for other in others):
                yield "wrong"
    yield from ("found" if one in found else "missed" for one in wanted)


def judge_adverbials(sentence: TreebankSentence, verb: int, rows: Sequence[dict]) -> Iterator[str]:
    """Yield outcomes such as "when right" for a verb's `when`, `where` and `why` values.

    A value is right if it covers half of a gold span, and half of its words are in gold spans.
    """
    is_scored = is_clause_verb(sentence, verb) and sentence.words[verb].lemma != "be"
    everyone = participants(sentence, verb) if is_scored else []
    if not any(is_wanted(sentence, one) for one in everyone):
        return
    spared = [set(one.words) for one in everyone if one.label in NOT_COUNTED]
    for key, labels in ADVERBIALS.items():
        spans = [set(one.words) for one in everyone if one.label in labels]
        parts = [part for row in rows[:1] for part in (row.get(key) or "").split("; ") if part]
        cell = {word for part in parts for word in _words_of(sentence, part, verb)}
        has_span = any(2 * len(cell & span) >= len(span) for span in spans)
        is_right = has_span and 2 * len(cell & set().union(*spans)) >= len(cell)
        if cell and (is_right or not any(cell <= span for span in spared)):
            yield f"{key} right" if is_right else f"{key} wrong"
        if spans:
            yield f"{key} found" if is_right else f"{key} missed"


def _words_of(sentence: TreebankSentence, part: str, verb: int) -> Sequence[int]:
    """Return the word indices of the occurrence of the string ``part`` nearest to the verb."""
    matches = re.finditer(r"\s+".join(map(re.escape, part.split())), sentence.text)
    places = (list(sentence.words_at(match.span())) for match in matches)
    return min(filter(None, places), key=lambda words: abs(words[0] - verb), default=[])


def _is_conjunct(sentence: TreebankSentence, one: Participant, other: Participant) -> bool:
    return one.head in sentence.subtree(other.head, "conj")[1:] and one.head in other.words


def _fills(sentence: TreebankSentence, span: set[int], argument: Participant) -> bool:
    heads = sentence.subtree(argument.head, "flat", "conj", "appos", "nummod")
    return span.issubset(argument.words) and not span.isdisjoint(heads)


def judge_negation(sentence: TreebankSentence, verb: int, rows: Sequence[dict]) -> Iterator[str]:
    """Yield whether a verb's polarity is right, if its sentence has a negative word.

    A verb with "not" should be negated ("denied"). A verb with no negative word among its
    dependents should not be ("spared").
    """
    lemmas = [word.lemma for word in sentence.words] + [""]
    if NEGATIVE.isdisjoint(lemmas):
        return
    children = sentence.children[verb]
    below = children + [word for child in children for word in sentence.children[child]]
    negative = [word for word in below if lemmas[word] in NEGATIVE]
    denying = [n for n in children if lemmas[n] in DENYING and lemmas[n + 1] not in FOCUSING]
    is_negated = any(row["negated"] for row in rows)
    if not negative and sentence.dependents(verb, "nsubj"):
        yield "not spared" if is_negated else "spared"
    elif len(negative) == 1 and negative[0] in denying:
        yield "denied" if is_negated else "not denied"


def judge_fact(sentence: TreebankSentence, verb: int, rows: Sequence[dict]) -> Iterator[str]:
    rating = sentence.factuality.get(verb, 0)
    if is_clause_verb(sentence, verb) and abs(rating) >= SURE_RATING:
        if any(row.get("status") == "fact" for row in rows):
            yield "fact" if rating > 0 else "false fact"
        elif rating > 0:
            yield "missed fact"
