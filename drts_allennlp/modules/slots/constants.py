"""Makes the names and numbers of an SBN match its text, and adds any that the decoder missed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from drts_allennlp.coreference.first_names import is_first_name
from drts_allennlp.english.inference import PRECISIONS
from drts_allennlp.english.numbers import IMPLYING_A_NUMBER
from drts_allennlp.meaning.dialects import (
    CLOCK_TIME,
    NAME,
    NOW,
    NUMBER,
    SBN_EQUAL,
    SBN_TENSES,
    UNKNOWN,
)
from drts_allennlp.meaning.sbn import Concept
from drts_allennlp.meaning.sbn.reading import is_constant
from drts_allennlp.syntax.outline import Outline
from drts_allennlp.syntax.words import WordKind
from drts_allennlp.text.constants import homeland
from drts_allennlp.text.senses import plain_form, word_entries
from drts_allennlp.text.values import expression_at
from drts_allennlp.text.values.numbers import read_ordinal

TIME, QUANTITY = "time.n.08", "quantity.n.01"
DATE_FIELDS = ("YearOfCentury", "MonthOfYear", "DayOfMonth")
# The rules that derive a lemma from a whole word, and not from a part of the word.
WHOLE_WORD = ("word", "inflected", "respelt", "unknown", "other use")
_ORDER, _COUNTRY = "Order", "country.n.02"
_NAMELESS = (WordKind.NOUN, WordKind.CITATION)


class Given(NamedTuple):
    """A role whose value is a constant, such as ``Name "Tom"``.

    ``position`` is the index of the concept that has the role, and ``tokens`` are the tokens that
    the value is copied from, if any.
    """

    position: int
    role: str
    value: str
    tokens: tuple[int, ...]


def constrained_constants(
    constants: Sequence[Given], concepts: dict[int, Concept], outline: Outline
) -> list[Given]:
    """Return a sentence's constants, corrected to agree with its words and its syntax.

    Constants that the text does not support and repeated tenses are dropped. Missing names,
    ordinals and numbers are added. ``constants`` must list the likeliest first, and ``concepts``
    maps node positions to the sentence's concepts.
    """
    tensed: set[int] = set()
    corrected = []
    for constant in constants:
        is_tense = constant.value == NOW and constant.role in SBN_TENSES
        if not (is_tense and constant.position in tensed) and _is_supported(
            constant, concepts, outline
        ):
            corrected.append(constant)
            tensed.update([constant.position] * is_tense)
    corrected = [_with_homeland(constant, outline) for constant in corrected]
    corrected += _nationalities(corrected, concepts, outline)
    corrected += _ordinals_and_citations(corrected, concepts, outline)
    corrected += list(_numbers(corrected, concepts, outline))
    return [_with_precision(constant, concepts, outline) for constant in corrected]


def _with_precision(constant: Given, concepts: dict[int, Concept], outline: Outline) -> Given:
    """Turn ``EQU`` into ``APX`` for a number such as "about $5", unless "about" has a concept."""
    if constant.role != SBN_EQUAL or concepts[constant.position].synset != QUANTITY:
        return constant
    tree = outline.tree
    symbols = (head for n in constant.tokens if (head := tree.heads[n]) is not None)
    heads = (*constant.tokens, *(head for head in symbols if tree.tags[head] == "SYM"))
    hedges = {
        adverb
        for head in heads
        for adverb in tree.dependents(head, "advmod")
        if PRECISIONS.get(tree.words[adverb]) == "about"
    }
    is_lost = hedges.difference(*(concept.tokens for concept in concepts.values()))
    return constant._replace(role="APX") if is_lost else constant


def _is_supported(constant: Given, concepts: dict[int, Concept], outline: Outline) -> bool:
    """Whether the text supports a constant.

    A name or a number must be copied from the text, or implied by a word such as "twice".
    """
    if constant.role == NAME and constant.tokens:  # A common noun is no name.
        words = {n: outline.tokens[n] for n in constant.tokens}
        is_person = any(word.istitle() and is_first_name(word.lower()) for word in words.values())
        return is_person or any(outline.words.get(n) not in _NAMELESS for n in words)
    if constant.tokens or constant.value == UNKNOWN or constant.role == CLOCK_TIME:
        return True
    if constant.role == NAME or not constant.value[0].isdigit():
        return constant.role != NAME and not constant.value.startswith('"')
    token = concepts[constant.position].tokens[0]
    is_implied = not IMPLYING_A_NUMBER.isdisjoint(outline.tree.words[max(token - 2, 0) : token + 2])
    return is_implied or expression_at(outline.values, token) is not None


def _with_homeland(constant: Given, outline: Outline) -> Given:
    """Correct a place name that comes from a nationality word: "Chinese" gives "china".

    WordNet links such a word to several places, and the decoder can copy only the first. The place
    whose spelling is closest to the word is used instead. Other constants are returned unchanged.
    """
    token = outline.tokens[constant.tokens[0]] if len(constant.tokens) == 1 else ""
    is_place = token.istitle() and constant.role == NAME and constant.value.islower()
    return (
        constant._replace(value=f'"{place}"')
        if is_place and (place := homeland(token))
        else constant
    )


def _nationalities(
    constants: Sequence[Given], concepts: dict[int, Concept], outline: Outline
) -> Iterator[Given]:
    """Yield the missing place name for each nationality word, such as "Swedish" or "Swedes"."""
    copied = {token for constant in constants for token in constant.tokens}
    named = {constant.position for constant in constants if constant.role == NAME}
    last = {c.tokens[0]: p for p, c in concepts.items() if ".n." in c.synset and p not in named}
    for token, position in last.items():
        concept, word = concepts[position], outline.tokens[token]
        is_place = outline.tree.tags[token] == "ADJ" or concept.synset == _COUNTRY
        is_free = token not in copied and word[0].isupper() and not is_spelt(concept, outline)
        if is_place and is_free and (place := homeland(word)):
            yield Given(position, NAME, f'"{place}"', (token,))


def _ordinals_and_citations(
    constants: Sequence[Given], concepts: dict[int, Concept], outline: Outline
) -> Iterator[Given]:
    """Yield the constants for citation marks, and for ordinals that have no node.

    A mark such as "[17]" becomes a ``Name``. In "the third day", the concept of "day" gets ``Order
    3``.
    """
    concept_at = {
        token: position for position, concept in concepts.items() for token in concept.tokens
    }
    copied = {token for constant in constants for token in constant.tokens}
    ordered = {constant.position for constant in constants if constant.role == _ORDER}
    for token, kind in outline.words.items():
        if kind is WordKind.CITATION and token in concept_at:
            yield Given(concept_at[token], NAME, f'"{outline.tokens[token]}"', (token,))
        elif kind is WordKind.PROPERTY and token not in concept_at and token not in copied:
            noun, rank = outline.tree.heads[token], read_ordinal(outline.tree.words[token])
            has_order = any(concepts[position].tokens[0] == noun for position in ordered)
            if rank and noun in concept_at and not has_order:
                yield Given(concept_at[noun], _ORDER, str(rank), (token,))


def _numbers(
    constants: Sequence[Given], concepts: dict[int, Concept], outline: Outline
) -> Iterator[Given]:
    """Yield a constant for each number or date that the decoder left without a constant.

    The constant goes on the number's own node, or else on the node of the noun that it counts.
    """
    used = {t for c in constants if c.value != NOW for t in c.tokens or concepts[c.position].tokens}
    concept_at = {
        token: position for position, concept in concepts.items() for token in concept.tokens
    }
    for token in (token for token, kind in outline.words.items() if kind is WordKind.NUMBER):
        expression = expression_at(outline.values, token)
        part = expression and expression.part_at(token)
        tokens = tuple(range(part.start, part.end)) if part else (token,)
        number_node = next((concept_at[n] for n in tokens if n in concept_at), None)
        is_time = number_node is not None and concepts[number_node].synset == TIME
        if not used.isdisjoint(tokens) or (
            number_node is not None and not is_time and is_spelt(concepts[number_node], outline)
        ):
            continue
        value = str(part.value) if part else f'"{outline.tokens[token]}"'
        if (
            number_node is not None
            and is_time
            and expression
            and (expression.is_moment or expression.may_be_years())
        ):
            yield from (
                Given(number_node, role, field, tokens)
                for role, field in time_fields(value).items()
            )
        elif is_constant(value) and number_node is not None:
            yield Given(number_node, SBN_EQUAL, value, tokens)
        elif is_constant(value) and (noun := outline.counted(token)) in concept_at:
            yield Given(concept_at[noun], NUMBER, value, tokens)


def time_fields(value: str) -> dict[str, str]:
    """Split a date, a year or a time of day into roles of ``time.n.08`` and their values."""
    if ":" in value:
        return {CLOCK_TIME: value}
    fields = zip(DATE_FIELDS, value.split("-"), strict=False)
    return {role: str(int(field)) for role, field in fields if field.isdecimal()}


def is_spelt(concept: Concept, outline: Outline) -> bool:
    """Whether a concept is a sense of the word that it is anchored at.

    ``dog.n.01`` at "dogs" is, and ``male.n.02`` at "Tom" is not. A multiword concept always counts.
    So does a time concept, since it stands for the name of a day or a month.
    """
    if len(concept.tokens) != 1 or concept.synset == TIME:
        return True
    lemma, word = concept.synset.rsplit(".", 2)[0], outline.tree.words[concept.tokens[0]]
    entries = word_entries(plain_form(word), word)
    return any(entry.lemma == lemma and entry.rule in WHOLE_WORD for entry in entries)
