"""Makes each proper name in an SBN one concept, with all the name's words and without a title."""

from collections.abc import Sequence
from itertools import groupby

from drts_allennlp.coreference.first_names import is_first_name
from drts_allennlp.meaning.dialects import NAME, PEOPLE
from drts_allennlp.meaning.sbn import Concept
from drts_allennlp.meaning.sbn.reading import is_constant
from drts_allennlp.modules.slots.constants import Given, is_spelt
from drts_allennlp.syntax.outline import Outline
from drts_allennlp.text import wordnet


def with_whole_names(
    constants: Sequence[Given], concepts: dict[int, Concept], outline: Outline
) -> list[Given]:
    """Return a sentence's constants, extended so that no word of a name is lost.

    Each word of a name should be part of a constant, or have its own concept. A ``Name`` constant
    is extended over the adjacent words that would be lost. If there is no such constant, a new
    ``Name`` goes on the last concept anchored in the name. A title that has its own concept
    separates two names, as in "U.S. President Barack Obama". ``concepts`` maps positions to the
    sentence's concepts.
    """
    covered = {t for c in concepts.values() if is_spelt(c, outline) for t in c.tokens}
    result, titles = list(constants), set()
    for number, constant in enumerate(constants):
        if (title := _title(constant, concepts, outline)) is not None:
            titles.add(title)
            tokens = tuple(token for token in constant.tokens if token > title)
            if tokens != constant.tokens:
                result[number] = constant._replace(value=_quoted(tokens, outline), tokens=tokens)
    copied = {token for constant in result for token in constant.tokens}
    parts = (run for name in outline.names for run in groupby(name, titles.__contains__))
    for name in (list(tokens) for is_title, tokens in parts if not is_title):
        for is_copied, run in groupby(name, copied.__contains__):
            if not is_copied and not covered.issuperset(uncopied := tuple(run)):
                _add_name(result, uncopied, name, concepts, outline)
    return result


def spare_concepts(
    constants: Sequence[Given], concepts: dict[int, Concept], outline: Outline
) -> dict[int, int]:
    """Find the duplicate concepts that the decoder predicted inside multiword names.

    A decoder may predict an organization at both words of "Reform Party", which would make two
    entities. The result maps each duplicate's position to that of the concept with the ``Name``.
    A concept that is a sense of its word, or has a constant, is no duplicate. Nor is the person in
    "South African", where the lower-case ``Name`` belongs to the country.
    """
    names = (c for c in constants if c.role == NAME and c.tokens[1:] and not c.value.islower())
    bearers = {token: name.position for name in names for token in name.tokens}
    with_constants = {constant.position for constant in constants}
    return {
        position: bearer
        for position, concept in concepts.items()
        if position not in with_constants
        and (bearer := bearers.get(concept.tokens[0])) is not None
        and all(p in concepts for p in range(*sorted((position, bearer))))  # in the same box
        and not is_spelt(concept, outline)
    }


def _title(name: Given, concepts: dict[int, Concept], outline: Outline) -> int | None:
    """Return the token of the last title in or just before a person's name, or `None`.

    A title is a noun for a person, such as "Senator", that has its own concept. No word after a
    first name counts, so "Martin Luther King Jr." has none.
    """
    if name.role != NAME or not name.tokens or concepts[name.position].synset not in PEOPLE:
        return None
    others = (c for position, c in concepts.items() if position != name.position)
    spelt, title = {c.tokens for c in others if is_spelt(c, outline)}, None
    for token in range(max(name.tokens[0] - 1, 0), name.tokens[-1]):
        word = outline.tree.words[token]
        if (token,) in spelt and wordnet.is_person(word):
            title = token
        elif token in name.tokens and is_first_name(word):
            break
    return title


def _quoted(tokens: Sequence[int], outline: Outline) -> str:
    return f'"{" ".join(outline.tokens[token] for token in tokens)}"'


def _add_name(
    constants: list[Given],
    uncopied: tuple[int, ...],
    name: Sequence[int],
    concepts: dict[int, Concept],
    outline: Outline,
) -> None:
    named = {c.position: c for c in constants if c.role == NAME}
    sides = {uncopied[0] - 1, uncopied[-1] + 1}.intersection(name)
    grown = next(
        (c for c in named.values() if sides & set(c.tokens) and not c.value.islower()), None
    )
    bearers = [
        p for p, c in concepts.items() if p not in named and not set(c.tokens).isdisjoint(name)
    ]
    whole = tuple(sorted((*uncopied, *(grown.tokens if grown else ()))))
    value = _quoted(whole, outline)
    if is_constant(value) and grown:
        constants[constants.index(grown)] = grown._replace(value=value, tokens=whole)
    elif is_constant(value) and bearers:
        constants.append(Given(bearers[-1], NAME, value, whole))
