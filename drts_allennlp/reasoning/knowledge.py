"""What WordNet knows about the words of two statements, as axioms."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from drts_allennlp.export.provers import ACTUAL, predicate_symbol
from drts_allennlp.reasoning.statements import OF_A_STATE, Statement
from drts_allennlp.text import wordnet


class Axiom(NamedTuple):
    """A formula of SMT-LIB, and what it says in words."""

    text: str
    formula: str


def axioms(premise: Statement, hypothesis: Statement) -> Iterator[Axiom]:
    """Yield the synonyms, hypernyms and antonyms among the concepts of two statements.

    Two texts that are compared are taken to be about one scene. So a noun that each has once names
    one thing, if it is definite in both, or if one of them denies something of it.
    """
    synsets: dict[str, set[int]] = {}
    for name, (pos, senses) in (*premise.senses.items(), *hypothesis.senses.items()):
        known = wordnet.senses(name.rpartition(".")[0], pos)
        chosen = (known[sense - 1] for sense in senses | {1} if sense <= len(known))
        synsets.setdefault(name, set()).update(
            wordnet.table().synsets.item(sense) for sense in chosen
        )
    by_states = _has_states(premise, hypothesis)
    for one, other in permutations(sorted(synsets), 2):
        yield from _related(one, other, synsets[one], synsets[other], by_states and one[-1] == "a")
    shared = premise.definite & hypothesis.definite | premise.topics | hypothesis.topics
    for name in sorted(
        name for name in shared if premise.nouns[name] == hypothesis.nouns[name] == 1
    ):
        symbol = predicate_symbol(name, 1)
        formula = (
            f"(forall ((x U) (y U)) (=> (and ({symbol} {ACTUAL} x) ({symbol} {ACTUAL} y)) (= x y)))"
        )
        yield Axiom(f"both texts speak of the same {_word(name)}", formula)


def _has_states(*statements: Statement) -> bool:
    return any(
        a.relation == OF_A_STATE for s in statements for box in s.tree.boxes() for a in box.atoms
    )


def _related(
    one: str, other: str, ours: set[int], theirs: set[int], by_states: bool
) -> Iterator[Axiom]:
    first, second = predicate_symbol(one, 1), predicate_symbol(other, 1)
    above = {n for synset in ours for n in wordnet.table().ancestors[synset].tolist()}
    # Beside "violin", the noun "instrument" has the sense that is above it, however rare that is.
    nouns = wordnet.senses(other[:-2], "n") if other[-1] == "n" else ()
    is_above = any(wordnet.table().synsets.item(sense) in above - ours for sense in nouns)
    if is_above or not above.isdisjoint(theirs):
        relation = "is a kind of" if ours.isdisjoint(theirs) else "means"
        formula = f"(forall ((w U) (x U)) (=> ({first} w x) ({second} w x)))"
        yield Axiom(f"{_word(one)} {relation} {_word(other)}", formula)
    elif (
        one < other
        and one[-1] != "v"
        and any(wordnet.are_antonyms(a, b) for a in ours for b in theirs)
    ):
        bearer = predicate_symbol(OF_A_STATE, 2)
        formula = f"(forall ((w U) (x U)) (not (and ({first} w x) ({second} w x))))"
        if by_states:
            both = f"({first} w s) ({bearer} w s x) ({second} w t) ({bearer} w t x)"
            formula = f"(forall ((w U) (s U) (t U) (x U)) (not (and {both})))"
        yield Axiom(f"{_word(one)} is the opposite of {_word(other)}", formula)


def _word(name: str) -> str:
    return name.rpartition(".")[0].replace("_", " ")
