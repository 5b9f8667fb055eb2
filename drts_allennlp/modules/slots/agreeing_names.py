"""Keeps every word of the names that a passage's syntax has."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby
from typing import NamedTuple

from drts_allennlp.english.nouns import TITLES
from drts_allennlp.meaning.dialects import NAME
from drts_allennlp.meaning.sbn import Concept
from drts_allennlp.meaning.sbn.reading import is_constant
from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.text.senses import entries

TIME = "time.n.08"
_WHOLE = ("word", "inflected", "respelt", "unknown")  # the rules by which a lemma has all of a word


class Given(NamedTuple):
    """A constant, with the position of its concept, and the tokens that it is copied from."""

    position: int
    role: str
    value: str
    tokens: tuple[int, ...]


def names(tokens: Sequence[str], tree: Dependencies) -> Iterator[list[int]]:
    """Yield the tokens of each name: proper nouns in a row that have one head, less any title."""

    def head(token: int) -> int | None:
        is_proper = tree.tags[token] == "PROPN" and tokens[token][0].isalpha()
        return tree.owners[token] if is_proper else None

    for owner, run in groupby(range(len(tokens)), head) if "PROPN" in tree.tags else ():
        whole = list(run)
        name = list(dropwhile(lambda token: tree.words[token].rstrip(".") in TITLES, whole))
        if name and owner in whole and tokens[name[0]][0].isupper():
            yield name


def with_whole_names(
    constants: Sequence[Given],
    concepts: dict[int, Concept],
    tokens: Sequence[str],
    tree: Dependencies,
) -> list[Given]:
    """Return a sentence's constants, so that each word of a name is in one, or is a concept.

    A ``Name`` grows over the words beside it that would be lost. If there is none, the last
    concept at those words gets one. ``concepts`` are the sentence's, by their positions.
    """
    result = list(constants)
    copied = {token for constant in constants for token in constant.tokens}
    listed = {c.position for c in constants if c.role == NAME and not c.tokens}  # "america"
    said = (c for position, c in concepts.items() if position in listed or _is_spelt(c, tree))
    spelt = {token for concept in said for token in concept.tokens}
    for name in names(tokens, tree):
        for is_copied, run in groupby(name, copied.__contains__):
            if not is_copied and not spelt.issuperset(free := tuple(run)):
                _add_name(result, free, name, concepts, tokens)
    return result


def _add_name(
    constants: list[Given],
    free: tuple[int, ...],
    name: Sequence[int],
    concepts: dict[int, Concept],
    tokens: Sequence[str],
) -> None:
    named = {c.position: c for c in constants if c.role == NAME}
    sides = {free[0] - 1, free[-1] + 1}.intersection(name)
    grown = next((c for c in named.values() if not sides.isdisjoint(c.tokens)), None)
    bearers = [p for p, c in concepts.items() if p not in named and set(c.tokens) & set(name)]
    whole = tuple(sorted((*free, *(grown.tokens if grown else ()))))
    value = f'"{" ".join(tokens[token] for token in whole)}"'
    if is_constant(value) and grown:
        constants[constants.index(grown)] = grown._replace(value=value, tokens=whole)
    elif is_constant(value) and bearers:
        constants.append(Given(bearers[-1], NAME, value, whole))


def _is_spelt(concept: Concept, tree: Dependencies) -> bool:
    """Whether a concept stands for its words. A time does, for a day or a month."""
    if len(concept.tokens) != 1 or concept.synset == TIME:
        return True
    lemma, word = concept.synset.rsplit(".", 2)[0], tree.words[concept.tokens[0]]
    (own,) = entries([word], [word])
    return any(entry.lemma == lemma and entry.rule in _WHOLE for entry in own)
