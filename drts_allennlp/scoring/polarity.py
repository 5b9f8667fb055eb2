"""The polarity score: whether a tree, in any dialect, negates the same verbs as the gold SBN."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from drts_allennlp.meaning import Box
from drts_allennlp.meaning.sbn import Sbn, to_tree
from drts_allennlp.meaning.sbn.reading import SYNSET
from drts_allennlp.meaning.sbn.sequence import ALTERNATION, CONDITION, CONSEQUENCE, PRECONDITION
from drts_allennlp.meaning.scopes import stances
from drts_allennlp.text import wordnet

GROUPS = NEGATION, QUESTIONS, REST = "negation", "questions", "rest"
_UNCOUNTED_VERBS = {"be", "do", "event"}
_UNCOUNTED_CONNECTORS = {CONDITION, PRECONDITION, CONSEQUENCE, ALTERNATION}
_WORD = re.compile(r"\w+(?:-\w+)*")


class Polarity(NamedTuple):
    """Which verbs of one gold item a predicted tree fails to affirm or negate correctly.

    Attributes:
        group: ``negation`` if the gold has a negation, otherwise ``questions`` if the text has a
            ``?``, otherwise ``rest``.
        wrong: The gold verbs that the tree lacks, or has only with the opposite polarity.
    """

    group: str
    wrong: list[str]


def verbs(tree: Box) -> Iterator[tuple[str, bool]]:
    """Yield the first word of each concept that may be a verb, and whether it is negated.

    A concept with a word sense is included only if the sense is a verb's. A GMB tree does not mark
    verbs, so all its concepts are included.
    """
    for atom, denied, _ in stances(tree):
        sense = SYNSET.fullmatch(atom.relation)
        if len(atom.arguments) == 1 and (not sense or sense["pos"] == "v"):
            yield (sense["lemma"] if sense else atom.relation).partition("_")[0], denied


def polarity(tree: Box | None, gold: Sbn, text: str) -> Polarity | None:
    """Check that a tree has each gold verb with the right polarity (affirmed or negated).

    ``tree`` is `None` for a failed parse. A gold verb is checked only if a form of it occurs in
    ``text``; "be", "do" and "event" are never checked. The result is `None` if there is no verb to
    check, or if the gold has a conditional or an alternation.

    Examples:
        >>> from drts_allennlp import read_sbn, read_tree
        >>> gold = read_sbn("NEGATION <1 person.n.01 call.v.03 Agent -1")
        >>> polarity(read_tree("DRS( nobody( X1 ) call( E1 ) )"), gold, "Nobody called.")
        Polarity(group='negation', wrong=['call'])
    """
    lemmas = {m for word in _WORD.findall(text.lower()) for m in wordnet.lemmas_of(word, "v")}
    gold_verbs = {pair for pair in verbs(to_tree(gold)) if pair[0] in lemmas - _UNCOUNTED_VERBS}
    connectors = {connector.name for connector in gold.connectors().values()}
    if not gold_verbs or connectors & _UNCOUNTED_CONNECTORS:
        return None
    group = NEGATION if "NEGATION" in connectors else QUESTIONS if "?" in text else REST
    return Polarity(
        group, sorted(verb for verb, _ in gold_verbs - set(verbs(tree) if tree else ()))
    )
