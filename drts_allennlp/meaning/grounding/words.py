"""Finds the tokens and sentences that a condition may come from."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from typing import NamedTuple

from drts_allennlp.english import pronouns
from drts_allennlp.english.lists import any_of
from drts_allennlp.english.numbers import CARDINAL, MONTHS
from drts_allennlp.meaning.dialects import HEARER, SPEAKER
from drts_allennlp.meaning.tree import Atom, Constant, to_symbol

_SPEAKER = (pronouns.I.forms | pronouns.WE.forms) - pronouns.ALSO_NOUNS
_THINGS = pronouns.INDEFINITE_THINGS | {"what"}
# The concepts that the GMB gives to pronouns.
PRONOUNS = {
    "male": pronouns.HE.forms,
    "female": pronouns.SHE.forms,
    "neuter": pronouns.IT.forms,
    "thing": pronouns.IT.forms | pronouns.THEY.forms | pronouns.DEMONSTRATIVES,
    "person": _SPEAKER | pronouns.YOU.forms | {"who"},
}
# Indefinite pronouns and question words, by the concept that they express.
_INDEFINITES = {
    "person": pronouns.INDEFINITE_PERSONS | pronouns.WHO,
    "thing": _THINGS | {"none"},
    **{
        "unit_of_time" if concept == "time" else concept: {word}
        for word, concept in pronouns.ASKING_ADVERBS.items()
    },
}
# The words for these constants and concepts of SBN.
_SBN_PRONOUNS = {
    SPEAKER: _SPEAKER,
    HEARER: pronouns.YOU.forms,
    "person.n.01": _INDEFINITES["person"] | pronouns.THEY.forms,
    "entity.n.01": PRONOUNS["thing"] | _THINGS,
}
_CARDINAL = re.compile(f".*[0-9].*|{CARDINAL.pattern}")
_DATE = re.compile(f".*[0-9].*|{any_of(MONTHS)}")
_SENSE = re.compile(r"(?<=.)\.[nvars]\.[0-9]{2}$")  # of a concept in the tree view of SBN
_PLACEHOLDERS = {Constant("CARD_NUMBER"): _CARDINAL, Constant("TIME_NUMBER"): _DATE}


class Words(NamedTuple):
    """A sentence's lower-cased tokens and its lemmas, both escaped like relation names."""

    tokens: list[str]
    lemmas: list[str]

    @classmethod
    def of(cls, tokens: Sequence[str], lemmas: Sequence[str]) -> "Words":
        """Build the words of a sentence: lower-case the tokens, and escape tokens and lemmas."""
        return cls([to_symbol(token.lower()) for token in tokens], list(map(to_symbol, lemmas)))

    def spelling(self, symbol: str) -> list[int]:
        """Return the positions at which ``symbol`` matches a token or a lemma.

        A multiword name, joined by ``_``, matches at the position of its first token.
        """
        size = symbol.count("_") + 1
        return [
            position
            for position, (token, lemma) in enumerate(zip(self.tokens, self.lemmas, strict=True))
            if symbol in (token, lemma)
            or (size > 1 and symbol == "_".join(self.tokens[position : position + size]))
        ]

    def sources(self, atom: Atom) -> list[int]:
        """Return the positions of the tokens that a concept or a number may come from.

        For a concept, these are the words that match its name, or else the pronouns that express
        it.
        """
        if pattern := _PLACEHOLDERS.get(atom.arguments[-1]):  # type: ignore[arg-type]
            return [place for place, token in enumerate(self.tokens) if pattern.fullmatch(token)]
        word, last = _SENSE.sub("", atom.relation), str(atom.arguments[-1])
        if forms := _SBN_PRONOUNS.get(last) or _SBN_PRONOUNS.get(atom.relation):
            places = [place for place, token in enumerate(self.tokens) if token in forms]
            return self.spelling(word) or places
        if last[0] == '"' or last[0].isdigit():
            return self.spelling(name_of(atom))
        if is_synset(atom) and "_" in word:  # A phrase may be inflected or split: match its head.
            word = word.split("_")[0 if ".v." in atom.relation else -1]
        return self.spelling(word) or self.pronouns(word)

    def pronouns(self, concept: str) -> list[int]:
        """Return the positions of the pronouns for a concept, such as "he" for ``male``."""
        forms, others = PRONOUNS.get(concept.lower(), ()), _INDEFINITES.get(concept.lower(), ())
        places = [
            position
            for position, token in enumerate(self.tokens)
            if token in forms or token in others
        ]
        return [p for p in places if not (self.tokens[p] == "who" and p - 1 in places)]


class Concordance:
    """An index from lemmas to sentences, for finding the sentences that a condition may come from.

    Args:
        lemmas: The lemmas of each sentence.
        tokens: The tokens of each sentence. If given, a condition may also match a token, and a
            multiword name matches wherever its first word does.

    Examples:
        >>> from drts_allennlp.meaning import Atom, Variable
        >>> concordance = Concordance([["max", "fall"], ["john", "fall"]])
        >>> concordance.sentences(Atom("fall", (Variable("E", 1),)))
        [0, 1]
    """

    def __init__(
        self, lemmas: Sequence[Sequence[str]], tokens: Sequence[Sequence[str]] = ()
    ) -> None:
        self._by_first_word = bool(tokens)
        self._sentences: dict[str, list[int]] = {}
        for number, words in enumerate(zip_longest(lemmas, tokens, fillvalue=())):
            for symbol in set(map(to_symbol, chain(*words))):
                self._sentences.setdefault(symbol, []).append(number)

    def sentences(self, atom: Atom) -> list[int]:
        """Return the indices of the sentences with a word that matches an atom's name, in order."""
        symbol = atom.relation.partition("_")[0] if self._by_first_word else atom.relation
        return self._sentences.get(symbol, [])

    def aligned(self, atom: Atom) -> Atom:
        """Return the atom aligned to the first matching sentence, or unaligned if none matches."""
        return replace(atom, sentence=next(iter(self.sentences(atom)), None))


def is_synset(atom: Atom) -> bool:
    """Return whether an atom's name is a synset such as ``bow.v.03``, as in SBN's tree view."""
    return bool(_SENSE.search(atom.relation))


def name_of(atom: Atom) -> str:
    """Return the text that an atom should match: its constant, or else its relation name.

    The words of a multiword name are joined by ``_``.
    """
    last = atom.arguments[-1]
    if isinstance(last, Constant):
        return last.value.strip('"').replace("~", "_").lower()
    return atom.relation


def describes(atom: Atom) -> bool:
    """Return whether an atom describes a single referent.

    Such an atom is a concept, or a relation to a constant such as a number.
    """
    return len(atom.arguments) == 1 or isinstance(atom.arguments[1], Constant)
