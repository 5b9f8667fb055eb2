"""The determiners and modifiers of a noun phrase, which constrain what it may refer to."""

from typing import NamedTuple

from drts_allennlp.english.adverbs import DISTINGUISHING
from drts_allennlp.english.determiners import DEFINITES, INDEFINITES, UNIVERSALS
from drts_allennlp.syntax.dependencies import Dependencies

_OF_ALL = ("all", "each", "none", "neither", "any")
_WITHIN_A_PHRASE = ("compound", "amod", "nummod", "fixed", "goeswith", "det", "case")


class NounPhrase(NamedTuple):
    """A head noun with its determiners and preceding modifiers, in lower case.

    Attributes:
        noun: The head noun.
        determiners: Words such as "the", "every" and "some".
        modifiers: The adjectives and compound nouns before the head.
        is_owned: Whether the phrase has a possessor.
        is_counted: Whether the phrase has a numeral.
        is_quantified: Whether the phrase follows a quantifier such as "all", "each of" or "none
            of".
    """

    noun: str
    determiners: frozenset[str]
    modifiers: frozenset[str]
    is_owned: bool
    is_counted: bool
    is_quantified: bool

    @property
    def is_definite(self) -> bool:
        """Whether the phrase presupposes its referent, as "the plan" and "her plan" do."""
        is_known = self.is_owned or not self.determiners.isdisjoint(DEFINITES)
        return is_known and not self.is_quantified

    @property
    def is_indefinite(self) -> bool:
        """Whether the phrase introduces a new referent or quantifies. A bare noun does neither."""
        is_marked = (
            self.is_counted or self.is_quantified or self.determiners & (INDEFINITES | UNIVERSALS)
        )
        return bool(is_marked) and not self.is_definite

    @property
    def is_universal(self) -> bool:
        """Whether a quantified phrase covers a whole set: "every monk", "none of the monks"."""
        return self.is_owned or not self.determiners.isdisjoint(UNIVERSALS | DEFINITES)

    def differs_from(self, earlier: "NounPhrase") -> bool:
        """Return whether the modifiers rule out coreference with an earlier phrase.

        Both phrases must have the same head noun. "The interim government" is not "the government",
        and "the red car" is not "the blue car".
        """
        added = self.modifiers - earlier.modifiers
        conflicts = added and earlier.modifiers - self.modifiers
        return self.noun == earlier.noun and bool(conflicts or added & DISTINGUISHING)


def noun_phrase(tree: Dependencies, token: int) -> NounPhrase | None:
    """Return the determiners and modifiers of the noun phrase that a token heads.

    The result is `None` if the token only modifies a noun, like "brick" in "a brick wall".
    """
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
