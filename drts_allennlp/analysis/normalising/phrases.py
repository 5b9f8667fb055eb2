"""Extracts the text of token spans, sentences and whole noun phrases from a document."""

import re
from collections.abc import Mapping, Sequence

from drts_allennlp.corpora import Document
from drts_allennlp.syntax.clauses.judgement import Place
from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.syntax.outline import outlines_of
from drts_allennlp.text.spans import Extent, token_offsets

_NUMBERED = re.compile(r"\(?\w{1,2}[.)]\s")
_OF_A_CLAUSE = frozenset("nsubj csubj expl cop aux obl advcl advmod discourse vocative".split())
_NEVER_IN_A_PHRASE = frozenset("parataxis list reparandum dislocated".split())
_GENITIVES = ("'s", "'")
_SETS_OFF = frozenset(", ( [ ; : – — --".split())
_PAIRS = {"(": ")", "[": "]", "“": "”", "‘": "’", '"': '"', "'": "'", "``": "''"}
_MARKS = frozenset((*_PAIRS, *_PAIRS.values()))


class Phrases:
    """Extracts the text of spans and noun phrases from a document.

    Attributes:
        offsets: The character offsets of each token, if the document has a raw text.
        outlines: The syntactic analysis of each sentence, if the document has syntax.
        trees: The dependency tree of each sentence, if the document has syntax.
    """

    def __init__(self, document: Document) -> None:
        self._document = document
        self.offsets, self.outlines = token_offsets(document), outlines_of(document)
        self.trees = [outline.tree for outline in self.outlines]
        self._texts: dict[tuple[Place, bool], str] = {}

    def located(self, extent: Extent) -> tuple[str, tuple[int, int] | None]:
        """Return the text of a token span, and its character offsets if there is a raw text."""
        sentence, start, end = extent
        if self.offsets is None or self._document.text is None:
            return " ".join(self._document.sentences[sentence][start:end]), None
        first, last = self.offsets[sentence][start][0], self.offsets[sentence][end - 1][1]
        return self._document.text[first:last], (first, last)

    def plain(self, extent: Extent) -> str:
        """Return the text of a token span, with each run of whitespace reduced to one space."""
        return " ".join(self.located(extent)[0].split())

    def sentence(self, number: int) -> str:
        """Return the text of a sentence, as it was given."""
        return self.located((number, 0, len(self._document.sentences[number])))[0]

    def gap_before(self, number: int) -> str:
        """Return the text between a sentence and the one before it."""
        if not (self.offsets and number and self._document.text):
            return ""
        return self._document.text[self.offsets[number - 1][-1][1] : self.offsets[number][0][0]]

    def follows_a_bullet(self, number: int) -> bool:
        """Return whether a sentence starts with the number or the letter of an item in a list."""
        return bool(_NUMBERED.match(self.sentence(number)))

    def head(self, extent: Extent) -> Place:
        """Return the sentence and token of a span's head. Without syntax, use the last token."""
        sentence, start, end = extent
        if not self.trees:
            return sentence, end - 1
        tree = self.trees[sentence]
        top = start if end == start + 1 else max(range(start, end), key=tree.sizes.__getitem__)
        is_modifier = tree.relations[top] == "amod" and tree.tags[top] != "PROPN"
        noun = tree.heads[top]
        top = noun if is_modifier and noun is not None and not tree.is_clause(noun) else top
        return sentence, tree.owners[top] if tree.relations[top] in ("flat", "compound") else top

    def whole(self, place: Place, is_list: bool = False, names: Mapping[int, str] = {}) -> str:
        """Return the text of the noun phrase that a token heads.

        Dependent clauses, and material that commas set off, are left out.

        Args:
            place: The position of the head token.
            is_list: Whether the nouns that are coordinated with the head belong to the phrase.
            names: Replacement text for some tokens.
        """
        if names or (place, is_list) not in self._texts:
            tree = self.trees[place[0]]
            tokens = _trimmed(tree, sorted(_phrase_tokens(tree, place[1], is_list)))
            text = self._joined(place[0], tokens, names)
            if names:
                return text
            self._texts[place, is_list] = text
        return self._texts[place, is_list]

    def _joined(self, sentence: int, tokens: Sequence[int], names: Mapping[int, str]) -> str:
        parts, start = [], tokens[0]
        for token, following in zip(tokens, [*tokens[1:], -1], strict=True):
            if following != token + 1 or token in names or following in names:
                parts.append(names.get(token) or self.plain((sentence, start, token + 1)))
                start = following
        return " ".join(parts).replace(" ,", ",") if len(parts) > 1 else parts[0]


def needs_its_clause(tree: Dependencies, noun: int) -> bool:
    """Return whether a noun is uninformative without its relative clause: "those who left"."""
    return tree.tags[noun] in ("PRON", "DET", "ADJ") or tree.words[noun] in ("one", "ones")


def _phrase_tokens(tree: Dependencies, head: int, is_list: bool) -> list[int]:
    if tree.relations[head] == "csubj":
        return list(range(*tree.clause(head)))
    is_predicate, tokens = tree.is_clause(head), [head]
    for token in tokens:
        for child in tree.children[token]:
            relation = tree.relations[child]
            if token == head and (
                relation == "mark"
                or (
                    relation == "cc"
                    and not (is_list and tree.words[child] in ("neither", "either"))
                )
                or (relation == "case" and (child < head or tree.words[child] in _GENITIVES))
                or (relation == "conj" and not (is_list and tree.leaders[child] == head))
                or (is_predicate and relation in _OF_A_CLAUSE)
            ):
                continue
            if child < token or not _is_aside(tree, token, child):
                tokens.append(child)
    return tokens


def _is_aside(tree: Dependencies, noun: int, child: int) -> bool:
    """Whether ``child``, a dependent after a noun, is left out of the noun's phrase.

    Examples are a parenthesis, an apposition between commas, and most relative clauses.
    """
    relation, start = tree.relations[child], tree.extents[child][0]
    if relation in ("conj", "flat", "nummod", "punct") or tree.tags[child] == "NUM":
        return relation == "conj" and tree.is_clause(child) and not tree.is_clause(noun)
    is_set_off = not _SETS_OFF.isdisjoint(tree.words[start - 1 : start + 1])
    is_set_off |= relation == "appos" and "-" in tree.words[start - 1 : start + 1]
    return (
        is_set_off
        or relation in _NEVER_IN_A_PHRASE
        or (relation == "acl" and not needs_its_clause(tree, noun))
    )


def _trimmed(tree: Dependencies, tokens: list[int]) -> list[int]:
    """Return a phrase's tokens without punctuation at its edges or next to omitted words.

    Paired brackets and quotation marks are kept, unless they enclose the whole phrase.
    """
    words = tree.words
    if all(tree.tags[token] != "PUNCT" for token in tokens):
        return tokens
    for _ in tokens:
        present = set(tokens)
        marks = [words[token] for token in tokens if words[token] in _MARKS]
        loose = {
            token
            for token in tokens
            if tree.tags[token] == "PUNCT" and not {token - 1, token + 1} <= present
            if not (
                words[token] == ","
                and token + 1 in present
                and token != tokens[0]
                and tree.relations[tree.heads[token] or 0] == "conj"
            )
            if words[token] not in _MARKS or len(marks) % 2 or _encloses(words, tokens, token)
        }
        if not loose or loose == present:
            break
        tokens = [token for token in tokens if token not in loose]
    return tokens


def _encloses(words: Sequence[str], tokens: Sequence[int], mark: int) -> bool:
    return mark in (tokens[0], tokens[-1]) and _PAIRS.get(words[tokens[0]]) == words[tokens[-1]]
