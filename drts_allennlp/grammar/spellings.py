"""Spelling rules, which derive a relation's name by copying from the tokens of a sentence."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from drts_allennlp.grammar.stages import Relation
from drts_allennlp.meaning import to_symbol


class Spelling(NamedTuple):
    """A rule that derives a relation from a token.

    Attributes:
        lemma: Whether the name is the token's lemma. Otherwise the name is ``length`` tokens in
            lower case, joined by ``_``.
        arity: The relation's number of arguments.
        discourse: Whether the relation joins two segments.
        case: Sets the letter case of the name.
        length: The number of tokens that are copied.
    """

    lemma: bool
    arity: int = 1
    discourse: bool = False
    case: Callable[[str], str] = str
    length: int = 1

    def spell(self, tokens: Sequence[str], lemmas: Sequence[str], position: int) -> Relation:
        """Return the relation that this rule derives from the token at ``position``."""
        name = "_".join(tokens[position : position + self.length]).lower()
        name = self.case(lemmas[position] if self.lemma else name)
        return Relation(to_symbol(name), self.arity, self.discourse)


_LONGEST_NAME = 7  # tokens
# Archives refer to these by their order.
SPELLINGS = (
    Spelling(True),
    Spelling(False),
    *(Spelling(lemma, 2, False, case) for case in (str, str.capitalize) for lemma in (True, False)),
    *(Spelling(True, 2, True, case) for case in (str, str.upper)),
    *(Spelling(False, length=length) for length in range(2, _LONGEST_NAME + 1)),
)
NAME_SPELLING = SPELLINGS.index(Spelling(False))  # a token's own form, as a concept


def spelling_of(
    relation: Relation, tokens: Sequence[str], lemmas: Sequence[str], position: int
) -> int | None:
    """Return the index of the first spelling rule that derives ``relation`` at ``position``.

    Returns `None` if no rule does. For a capitalised token, the rule that copies the word form is
    preferred to the rule that copies the lemma.
    """
    if relation.name[:1].lower() not in (tokens[position][:1].lower(), lemmas[position][:1], "-"):
        return None
    first = [NAME_SPELLING] if tokens[position][:1].isupper() else []
    for number in (*first, *range(len(SPELLINGS))):
        spelling = SPELLINGS[number]
        fits = spelling.arity == relation.arity and position + spelling.length <= len(tokens)
        if fits and spelling.spell(tokens, lemmas, position) == relation:
            return number
    return None
