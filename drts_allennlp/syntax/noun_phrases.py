"""The determiners and the modifiers of a noun phrase, which say what it may refer to."""

from typing import NamedTuple

from drts_allennlp.english.adverbs import DISTINGUISHING
from drts_allennlp.english.determiners import DEFINITES, INDEFINITES, UNIVERSALS
from drts_allennlp.syntax.dependencies import Dependencies

_OF_ALL = ("all", "each", "none", "neither", "any")
_WITHIN_A_PHRASE = ("compound", "amod", "nummod", "fixed", "goeswith", "det", "case")


class NounPhrase(NamedTuple):
    """A noun with the words before it, in lower case.

    Attributes:
        noun: Its head.
        determiners: Such as "the", "every" and "some".
        modifiers: Its adjectives, and the nouns of a compound.
        is_owned: Whether it has a possessor.
        is_counted: Whether it has a number.
        is_quantified: Whether it follows "all", "each of", "none of" or their like.
    """

    noun: str
    determiners: frozenset[str]
    modifiers: frozenset[str]
    is_owned: bool
    is_counted: bool
    is_quantified: bool

    @property
    def is_definite(self) -> bool:
        """Whether it takes its referent as known, as "the plan" and "her plan" do."""
        is_known = self.is_owned or not self.determiners.isdisjoint(DEFINITES)
        return is_known and not self.is_quantified

    @property
    def is_indefinite(self) -> bool:
        """Whether it brings up something new or ranges over things. A bare noun does neither."""
        is_marked = (
            self.is_counted or self.is_quantified or self.determiners & (INDEFINITES | UNIVERSALS)
        )
        return bool(is_marked) and not self.is_definite

    @property
    def is_universal(self) -> bool:
        """Whether it ranges over all of some things, as "every monk" and "none of the monks" do."""
        return self.is_owned or not self.determiners.isdisjoint(UNIVERSALS | DEFINITES)

    def differs_from(self, earlier: "NounPhrase") -> bool:
        """Return whether its modifiers show that it is of another thing than an earlier phrase.

        "The interim government" is not "the government", and "the red car" is not "the blue car".
        """
        added = self.modifiers - earlier.modifiers
        conflicts = added and earlier.modifiers - self.modifiers
        return self.noun == earlier.noun and bool(conflicts or added & DISTINGUISHING)


def noun_phrase(tree: Dependencies, token: int) -> NounPhrase | None:
    """Return the phrase that a word heads, or `None` if the word only modifies a noun."""
    head = tree.owners[token] if tree.relations[token] == "flat" else token
    if tree.relations[head] in _WITHIN_A_PHRASE:
        return None
    before = {tree.words[n] for n in tree.dependents(head, "amod", "compound") if n < head}
    determiners, is_owned = tree.marks(head, "det"), tree.possessor(head) is not None
    above = tree.heads[head]
    is_whole = tree.relations[head] == "nmod" and tree.marks(head, "case") == {"of"}
    is_quantified = is_whole and above is not None and tree.words[above] in _OF_ALL
    return NounPhrase(
        tree.words[head],
        frozenset(determiners | (before & INDEFINITES)),
        frozenset(before - INDEFINITES),
        is_owned,
        bool(tree.dependents(head, "nummod")),
        is_quantified or ("all" in determiners and (is_owned or len(determiners) > 1)),
    )
