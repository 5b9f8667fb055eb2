"""Derives the form and agreement features of pronouns, names and nouns from their words."""

from collections.abc import Container, Sequence
from enum import Enum, IntFlag, auto
from functools import lru_cache

from drts_allennlp.english import nouns, pronouns
from drts_allennlp.english.determiners import (
    BEFORE_A_DEFINITE,
    DEFINITES,
    INDEFINITES,
    POSSESSIVES,
    UNIVERSAL_PERSONS,
    UNIVERSALS,
)
from drts_allennlp.english.function_words import CLOSED, FUNCTION_WORDS
from drts_allennlp.english.numbers import DAYS
from drts_allennlp.text import wordnet
from drts_allennlp.text.senses import lemmas_by_pos, plain_form

_CACHED_WORDS = 20_000
_GROUP, _LOCATION, _PERSON = 14, 15, 18  # WordNet's classes
_USUAL_SENSES = 3
_FREQUENT = 3  # uses in SemCor


class Agreement(IntFlag):
    """The genders, numbers and persons that a mention is compatible with.

    All mentions of a chain must have at least one flag in common.
    """

    MALE = auto()
    FEMALE = auto()
    NEUTER = auto()
    PLURAL = auto()
    GROUP = auto()  # both "it" and "they"
    SOMEONE = auto()  # a singular "they"
    SPEAKER = auto()
    SPEAKERS = auto()
    HEARER = auto()


class Form(Enum):
    """The type of a referring expression. Every type but an indefinite may have an antecedent."""

    PRONOUN = auto()
    POSSESSIVE = auto()
    REFLEXIVE = auto()
    NAME = auto()
    DEFINITE = auto()
    BARE = auto()  # a noun without a determiner, which may name its kind
    INDEFINITE = auto()


PRONOMINAL = (Form.PRONOUN, Form.POSSESSIVE, Form.REFLEXIVE)
DEICTIC = Agreement.SPEAKER | Agreement.SPEAKERS | Agreement.HEARER
SINGULAR = Agreement.MALE | Agreement.FEMALE | Agreement.NEUTER
MANY = Agreement.PLURAL | Agreement.GROUP
PRONOUNS = {
    word: (form, agreement)
    for paradigm, agreement in {
        pronouns.HE: Agreement.MALE,
        pronouns.SHE: Agreement.FEMALE,
        pronouns.IT: Agreement.NEUTER | Agreement.GROUP,
        pronouns.THEY: MANY | Agreement.SOMEONE,
        pronouns.I: Agreement.SPEAKER,
        pronouns.WE: Agreement.SPEAKERS,
        pronouns.YOU: Agreement.HEARER,
    }.items()
    for form, words in (  # "Her" is listed twice, and the later entry, PRONOUN, wins.
        (Form.POSSESSIVE, (paradigm.determiner, paradigm.possessive)),
        (Form.PRONOUN, (paradigm.subject, paradigm.object)),
        (Form.REFLEXIVE, paradigm.reflexives),
    )
    for word in words
}
GENDERED = dict.fromkeys(nouns.MALE, Agreement.MALE) | dict.fromkeys(nouns.FEMALE, Agreement.FEMALE)
_MOST_MODIFIERS = 6


def pronoun(token: str) -> tuple[Form, Agreement] | None:
    """Return the form and the agreement of a personal pronoun, or `None` for any other token."""
    return PRONOUNS.get(token.lower()) if token not in pronouns.ALSO_NAMES else None


def names(tokens: Sequence[str], known: Container[str] = ()) -> list[range]:
    """Return the token ranges of the names in a sentence, found as runs of capitalised words.

    The first word of the sentence counts as a name if it is ``known`` as a name from elsewhere, or
    is not a common word.

    Examples:
        >>> names("On Monday President Ana Lee met Tom".split()), names("Prices fell".split())
        ([range(1, 2), range(2, 5), range(6, 7)], [])
    """
    runs: list[range] = []
    is_first = True
    for place, token in enumerate(tokens):
        if token[0].isupper() and (token.lower() not in CLOSED or token == "US"):
            goes_on = runs and runs[-1].stop == place
            if goes_on and DAYS.isdisjoint((token.lower(), tokens[place - 1].lower())):
                runs[-1] = range(runs[-1].start, place + 1)
            elif (
                not is_first
                or token in known
                or _is_name(token)
                or _is_title(token, tokens[place + 1 : place + 2])
            ):
                runs.append(range(place, place + 1))
        is_first = token in '"“' or (is_first and not token[0].isalnum())
    return runs


def proper_part(name: Sequence[str]) -> tuple[str, ...]:
    """Return the words of a name in lower case, without the titles before it."""
    words = [word.lower().replace(".", "") or word for word in name]
    titles = [n for n, word in enumerate(words[:-1]) if word in nouns.TITLES or _is_office(word)]
    return tuple(words[max(titles, default=-1) + 1 :])


def may_name_one_thing(one: Sequence[str], other: Sequence[str]) -> bool:
    """Return whether two names, each a `proper_part`, may refer to the same entity.

    The shorter name must be the start, the end or the initials of the longer name. Place names are
    an exception: "Boston" is not short for "Boston University", nor "Africa" for "South Africa".

    Examples:
        >>> may_name_one_thing(["lee"], ["ana", "lee"]), may_name_one_thing(["lee"], ["kim"])
        (True, False)
    """
    shorter, longer = (one, other) if len(one) <= len(other) else (other, one)
    if all(word in longer for word in shorter):
        if longer[-1] in shorter:
            return len(shorter) == len(longer) or not is_place("_".join(longer))
        return longer[0] in shorter and not is_place("_".join(shorter))
    return len(shorter) == 1 < len(longer) and shorter[0] == "".join(word[0] for word in longer)


def name_agreement(name: Sequence[str]) -> Agreement:
    """Return the agreement features of a name. Only a title such as "Mrs" narrows them."""
    title = name[0].lower().rstrip(".")
    return (
        GENDERED[title]
        if len(name) > 1 and title in nouns.TITLES & GENDERED.keys()
        else SINGULAR | MANY
    )


@lru_cache(_CACHED_WORDS)
def noun_agreement(token: str) -> Agreement | None:
    """Return the agreement features of a noun, or `None` if the word cannot be a noun."""
    word = plain_form(token)
    if word in pronouns.INDEFINITES:
        return SINGULAR if word.endswith("thing") else SINGULAR | Agreement.SOMEONE
    if word in nouns.PLURAL_WITHOUT_AN_S:
        return MANY
    if word in pronouns.SINGULAR_DEMONSTRATIVES:
        return Agreement.NEUTER
    lemmas = lemmas_by_pos(word) or lemmas_by_pos(word.rpartition("-")[2])
    if word in FUNCTION_WORDS or word in DEFINITES or (lemmas and "n" not in lemmas):
        return None
    if not lemmas:
        return SINGULAR | MANY | Agreement.SOMEONE if word[0].isalnum() else None
    agreement = Agreement(0)
    for lemma in lemmas["n"]:
        classes = _classes(lemma)
        if not word.endswith(lemma):
            agreement |= Agreement.PLURAL
        elif len(lemmas["n"]) == 1 or wordnet.frequency(lemma, "n") >= _FREQUENT:
            agreement |= GENDERED.get(lemma) or (
                SINGULAR
                | Agreement.SOMEONE * (_PERSON in classes)
                | Agreement.GROUP * (_GROUP in classes or _LOCATION in classes)
            )
    return agreement or SINGULAR | MANY


def determined(words: Sequence[str], head: int, verbs: Container[int]) -> Form:
    """Return whether the noun at ``head`` is definite, indefinite or bare, by its determiner.

    ``words`` is the sentence in lower case, and ``verbs`` has the positions of its verbs.
    """
    if words[head] in pronouns.INDEFINITES:
        return Form.INDEFINITE
    if words[head] in DEFINITES:  # A lone "that" refers to a clause, so it gets no antecedent.
        return Form.BARE
    is_counted = False
    for place in range(head - 1, max(-1, head - 1 - _MOST_MODIFIERS), -1):
        word = words[place]
        if word in DEFINITES:
            is_quantified = BEFORE_A_DEFINITE.fullmatch(" ".join(words[max(0, place - 2) : place]))
            return Form.INDEFINITE if is_quantified else Form.DEFINITE
        if word in INDEFINITES or word in UNIVERSALS:
            return Form.INDEFINITE
        if place in verbs or (word in CLOSED and word != "other") or not word[0].isalnum():
            break
        is_counted |= word[0].isdigit()
    return Form.INDEFINITE if is_counted else Form.BARE


def is_adverbial(words: Sequence[str], head: int) -> bool:
    """Return whether the noun at ``head`` is an adverbial without an article, like "last week"."""
    *before, modifier = ("", "", *words[max(0, head - 2) : head])
    return modifier in nouns.ADVERBIAL_MODIFIERS and before[-1] not in DEFINITES


def is_owned(words: Sequence[str], head: int) -> bool:
    """Return whether the noun at ``head`` has a possessive determiner, as in "his hat"."""
    return _determiner(words, head) in POSSESSIVES


def is_universal(words: Sequence[str], head: int) -> bool:
    """Return whether the quantified noun at ``head`` ranges over a whole set.

    This is true of "every monk", "everybody" and "none of the monks", but not of "no monk".
    """
    is_pronominal = words[head].lower() in UNIVERSAL_PERSONS
    return is_pronominal or _determiner(words, head) in UNIVERSALS | DEFINITES


def _determiner(words: Sequence[str], head: int) -> str:
    before = (word.lower() for word in reversed(words[max(0, head - _MOST_MODIFIERS) : head]))
    return next((word for word in before if word in CLOSED), "")


@lru_cache(_CACHED_WORDS)
def is_place(lemma: str) -> bool:
    """Return whether a noun's common WordNet senses include a location but no person."""
    classes = _classes(lemma)
    return _LOCATION in classes and _PERSON not in classes


def is_adjective(token: str) -> bool:
    """Return whether WordNet lists a word as an adjective, such as "Iranian"."""
    return "a" in lemmas_by_pos(plain_form(token))


def _classes(lemma: str) -> list[int]:
    table, senses = wordnet.table(), wordnet.senses(lemma, "n")[:_USUAL_SENSES]
    return [table.classes.item(table.synsets.item(sense)) for sense in senses]


@lru_cache(_CACHED_WORDS)
def _is_office(word: str) -> bool:
    """Whether a word is a frequent noun for a person, such as "president"."""
    return _classes(word)[:1] == [_PERSON] and wordnet.frequency(word, "n") >= _FREQUENT


def _is_title(token: str, following: Sequence[str]) -> bool:
    """Whether a sentence's first word starts a multi-word name, as "President" or "North" may."""
    is_joined = bool(following) and following[0][0].isupper() and following[0].lower() not in CLOSED
    lemmas = lemmas_by_pos(plain_form(token))
    if lemmas.keys() == {"r"}:
        return False
    uses = {pos: sum(wordnet.frequency(lemma, pos) for lemma in lemmas[pos]) for pos in lemmas}
    return is_joined and uses.get("v", 0) + uses.get("r", 0) <= uses.get("n", 0) + uses.get("a", 0)


@lru_cache(_CACHED_WORDS)
def _is_name(token: str) -> bool:
    """Whether the capitalised first word of a sentence is a name, rather than a common word."""
    import simplemma

    word = plain_form(token)
    lemmas = lemmas_by_pos(word)
    if not lemmas or not token[1:].islower():
        return True
    if word not in lemmas.get("n", ()) or (len(lemmas["n"]) > 1 and word.endswith("s")):
        return False
    is_proper = simplemma.lemmatize(token, "en")[0].isupper() and not _is_office(word)
    return is_proper or _classes(word)[0] == _LOCATION or wordnet.frequency(word, "n") < _FREQUENT
