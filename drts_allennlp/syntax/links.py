"""The dependencies between a sentence's content words. Each needs a relation in the DRS."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.syntax.words import NOMINAL, TITLE, WordKind


class LinkKind(Enum):
    """How a word depends on its head. The examples show the dependent in capitals."""

    ADJECTIVE = auto()  # a RED car
    ADVERB = auto()  # left QUICKLY
    NUMBER = auto()  # THREE cars
    COMPOUND = auto()  # a BRICK wall
    POSSESSOR = auto()  # ANN's car
    APPOSITION = auto()  # Ann, a NURSE
    PHRASE = auto()  # left on MONDAY; the roof of the CAR
    SUBJECT = auto()  # the CAR is red; ANN is a nurse
    COMPLEMENT = auto()  # wants to LEAVE; says that it RAINS; it costs $5 to ENTER
    CLAUSE = auto()  # left before it RAINED; left, SMILING; a plan to LEAVE


class Link(NamedTuple):
    """A dependency between two content words. ``marker`` is its preposition or conjunction."""

    kind: LinkKind
    head: int
    dependent: int
    marker: str = ""


_KINDS = {
    "amod": LinkKind.ADJECTIVE,
    "advmod": LinkKind.ADVERB,
    "nummod": LinkKind.NUMBER,
    "compound": LinkKind.COMPOUND,
    "appos": LinkKind.APPOSITION,
    "flat": LinkKind.APPOSITION,
    **dict.fromkeys(("nmod", "obl", "obj", "iobj"), LinkKind.PHRASE),
    "nsubj": LinkKind.SUBJECT,
    **dict.fromkeys(("xcomp", "ccomp", "csubj"), LinkKind.COMPLEMENT),
    **dict.fromkeys(("advcl", "acl"), LinkKind.CLAUSE),
}
_CONNECTING_ADVERBS = ("when", "whenever", "once", "where")


def links_of(tree: Dependencies, words: Mapping[int, WordKind]) -> Iterator[Link]:
    """Yield each dependency between two content words, heads before their dependents.

    ``words`` maps the position of each content word to its kind. A verb's arguments are included if
    they are its dependents in the tree. A conjunct inherits the link of the first conjunct ("dogs"
    in "fed cats and dogs"), unless it is a clause with its own subject.
    """
    for token in tree.order:
        first = token
        while tree.relations[first] == "conj" and (above := tree.heads[first]) is not None:
            first = above
        head, kind = tree.heads[first], _KINDS.get(tree.relations[first])
        if (
            head is None
            or kind is None
            or (first != token and not _inherits_link(tree, first, token))
        ):
            continue
        dependent = tree.antecedent(token)
        head = _number_head(tree, words, head)
        if head in words and _is_linked(tree, words, dependent) and head != dependent:
            word = marker(tree, token) or marker(tree, first)
            if kind is LinkKind.SUBJECT:  # Its marker is the predicate's: "The key is in the box."
                word = "_".join(tree.words[n] for n in tree.dependents(head, "case"))
            yield Link(_refined(tree, words, kind, first, dependent), head, dependent, word)


def _is_linked(tree: Dependencies, words: Mapping[int, WordKind], token: int) -> bool:
    return token in words or (
        tree.tags[token] in ("PRON", "SYM") and tree.relations[token] != "expl"
    )


def _inherits_link(tree: Dependencies, first: int, conjunct: int) -> bool:
    is_adjective = tree.tags[first] == tree.tags[conjunct] and tree.tags[first] in ("ADJ", "ADV")
    is_bare_verb = tree.tags[conjunct] == "VERB" and not tree.dependents(conjunct, "nsubj", "aux")
    if is_bare_verb and tree.relations[first] in ("acl", "advcl", "xcomp"):
        return not tree.dependents(first, "nsubj")
    return tree.leaders[conjunct] == first or (is_adjective and not tree.is_clause(conjunct))


def _number_head(tree: Dependencies, words: Mapping[int, WordKind], head: int) -> int:
    """Return the main token of the number that ``head`` is part of, or else ``head`` itself.

    For example, "5" is part of the number "5 million".
    """
    above = tree.heads[head]
    is_part = head not in words and above is not None and words.get(above) is WordKind.NUMBER
    return above if is_part and above is not None else head


def marker(tree: Dependencies, token: int) -> str:
    """Return a word's preposition or conjunction, joining several words as in ``because_of``."""
    marks = tree.dependents(token, "mark") or tree.dependents(token, "case")
    if not marks and tree.is_clause(token):
        marks = [
            n for n in tree.dependents(token, "advmod") if tree.words[n] in _CONNECTING_ADVERBS
        ]
    tokens = sorted(n for mark in marks for n in (mark, *tree.dependents(mark, "fixed")))
    return "_".join(word for word in map(tree.words.__getitem__, tokens) if word.isalpha())


def _refined(
    tree: Dependencies, words: Mapping[int, WordKind], kind: LinkKind, first: int, dependent: int
) -> LinkKind:
    if tree.syntax.relations[first] == "nmod:poss":
        return LinkKind.POSSESSOR
    if tree.syntax.relations[first] == TITLE:
        return LinkKind.APPOSITION
    if kind is LinkKind.COMPOUND and words.get(dependent) is WordKind.PROPERTY:
        return LinkKind.ADJECTIVE
    is_nominal = words.get(dependent) in NOMINAL and tree.tags[dependent] != "ADJ"
    return LinkKind.COMPOUND if kind is LinkKind.ADJECTIVE and is_nominal else kind
