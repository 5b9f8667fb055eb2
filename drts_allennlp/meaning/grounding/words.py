"""Which tokens of a sentence a condition may come from."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from typing import NamedTuple

from drts_allennlp.meaning.tree import Atom, Constant, to_symbol

# The concepts that the GMB gives to pronouns.
PRONOUNS = {
    "male": ("he", "him", "his", "himself"),
    "female": ("she", "her", "hers", "herself"),
    "neuter": ("it", "its", "itself"),
    "thing": ("it", "its", "they", "them", "their", "themselves", "this", "that", "those", "these"),
    "person": ("i", "me", "my", "we", "us", "our", "you", "your", "who"),
}
# The words for these constants and concepts of SBN.
_SBN_PRONOUNS = {
    "speaker": re.compile("i|me|my(self)?|we|us|our(selves)?"),
    "hearer": re.compile("you|your(self|selves)?"),
    "person.n.01": re.compile("(some|any|every|no)(one|body)|who(m|se)?|they|them|their"),
    "entity.n.01": re.compile("|".join([*PRONOUNS["thing"], "what|(some|any|every|no)thing"])),
}
# And the other words that give those concepts, or that of a question.
_INDEFINITES = {
    "person": re.compile(r"(some|any|every|no)(one|body)|(my|your|our)sel(f|ves)|whom|whose"),
    "thing": re.compile(r"(some|any|every|no)thing|none|what"),
    "location": re.compile("where"),
    "reason": re.compile("why"),
    "manner": re.compile("how"),
    "unit_of_time": re.compile("when"),
}
_CARDINAL = re.compile(
    r".*[0-9].*|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|.+teen"
    r"|(twen|thir|for|fif|six|seven|eigh|nine)ty.*|hundred|thousand|[mb]illion|dozen"
)
_DATE = re.compile(
    r".*[0-9].*|(jan|febr)uary|march|april|may|june|july|august|(septem|octo|novem|decem)ber"
)
_SENSE = re.compile(r"(?<=.)\.[nvar]\.[0-9]{2}$")  # of a concept in the tree view of SBN
_PLACEHOLDERS = {Constant("CARD_NUMBER"): _CARDINAL, Constant("TIME_NUMBER"): _DATE}


class Words(NamedTuple):
    """A sentence's tokens, in lower case, and its lemmas, both as symbols."""

    tokens: list[str]
    lemmas: list[str]

    @classmethod
    def of(cls, tokens: Sequence[str], lemmas: Sequence[str]) -> "Words":
        """Return the words of a sentence that has these tokens and lemmas."""
        return cls([to_symbol(token.lower()) for token in tokens], list(map(to_symbol, lemmas)))

    def spelling(self, symbol: str) -> list[int]:
        """Return the positions at which a word, or a name of several joined by ``_``, starts."""
        size = symbol.count("_") + 1
        return [
            position
            for position, (token, lemma) in enumerate(zip(self.tokens, self.lemmas, strict=True))
            if symbol in (token, lemma)
            or (size > 1 and symbol == "_".join(self.tokens[position : position + size]))
        ]

    def sources(self, atom: Atom) -> list[int]:
        """Return the positions of the tokens that a concept or a number may come from.

        For a concept, those are the words that spell it, or else its pronouns.
        """
        if pattern := _PLACEHOLDERS.get(atom.arguments[-1]):  # type: ignore[arg-type]
            return [place for place, token in enumerate(self.tokens) if pattern.fullmatch(token)]
        word, last = _SENSE.sub("", atom.relation), str(atom.arguments[-1])
        if forms := _SBN_PRONOUNS.get(last) or _SBN_PRONOUNS.get(atom.relation):
            places = [place for place, token in enumerate(self.tokens) if forms.fullmatch(token)]
            return self.spelling(word) or places
        if last[0] == '"' or last[0].isdigit():
            return self.spelling(name_of(atom))
        if is_synset(atom) and "_" in word:  # A phrase may be inflected or parted: its head counts.
            word = word.split("_")[0 if ".v." in atom.relation else -1]
        return self.spelling(word) or self.pronouns(word)

    def pronouns(self, concept: str) -> list[int]:
        """Return the positions of the pronouns that give a concept such as ``male``."""
        forms, others = PRONOUNS.get(concept.lower(), ()), _INDEFINITES.get(concept.lower())
        places = [
            position
            for position, token in enumerate(self.tokens)
            if token in forms or (others and others.fullmatch(token))
        ]
        return [p for p in places if not (self.tokens[p] == "who" and p - 1 in places)]


class Concordance:
    """Matches conditions to the sentences of a text that have their lemma.

    Args:
        lemmas: The lemmas of each sentence.
        tokens: If these are given, a condition also matches a token, and a name of several
            words matches wherever its first word does.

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
        """Return the numbers of the sentences that spell an atom's relation, in order."""
        symbol = atom.relation.partition("_")[0] if self._by_first_word else atom.relation
        return self._sentences.get(symbol, [])

    def aligned(self, atom: Atom) -> Atom:
        """Return the atom aligned to the first such sentence, or to none if there is none."""
        return replace(atom, sentence=next(iter(self.sentences(atom)), None))


def is_synset(atom: Atom) -> bool:
    """Return whether an atom is a concept in the tree view of SBN."""
    return bool(_SENSE.search(atom.relation))


def name_of(atom: Atom) -> str:
    """Return what an atom spells, with ``_`` between words: its constant, or else its relation."""
    last = atom.arguments[-1]
    if isinstance(last, Constant):
        return last.value.strip('"').replace("~", "_").lower()
    return atom.relation


def describes(atom: Atom) -> bool:
    """Return whether an atom is about one referent alone: a concept, or a number."""
    return len(atom.arguments) == 1 or isinstance(atom.arguments[1], Constant)
