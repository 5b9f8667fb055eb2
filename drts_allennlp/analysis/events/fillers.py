"""The words of a text for each referent of its tree."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from drts_allennlp.corpora import Document
from drts_allennlp.meaning import Atom, Box, Constant, Scope, Term, Variable
from drts_allennlp.meaning.dialects import (
    EQUAL,
    HEARER,
    LENDING_WORDS,
    MEMBER,
    NOW,
    NUMBER,
    SPEAKER,
    SUBSET,
    concept_of,
    is_equation,
    role_of,
)
from drts_allennlp.meaning.grounding.words import PRONOUNS, describes
from drts_allennlp.text.dependencies import dependencies_of
from drts_allennlp.text.spans import Extent, Span, span_at, token_offsets

_PRONOUNS = {form for forms in PRONOUNS.values() for form in forms} - {"who"}
_HELPERS = ("entity", "thing", "person", "time", "topic", "event", "quantity")  # concepts
_DEICTIC = (NOW, SPEAKER, HEARER)  # constants that need no word
_MOST_STEPS = 3  # from a helper to its word


class Fillers:
    """Finds the phrases of referents, in a tree whose atoms have their spans' tokens and values.

    Attributes:
        about: The atoms that each referent is the first argument of.
        trees: The syntax of each sentence, if the document has it.
    """

    def __init__(self, tree: Box, document: Document, chains: Iterable[Sequence[Span]]) -> None:
        self._document, self._offsets, self.words = (
            document,
            token_offsets(document),
            document.words,
        )
        self.trees = dependencies_of(document)
        self._antecedents: dict[Extent, str] = {}  # for the links that only a chain has
        for chain in chains:
            nouns = (span.words for span in chain if span.words.lower() not in _PRONOUNS)
            if noun := next(nouns, None):
                self._antecedents |= {(span.sentence, *span.tokens): noun for span in chain}
        self.about: dict[Term, list[Atom]] = defaultdict(list)
        self._towards: dict[Term, list[Atom]] = defaultdict(list)
        self._boxes: dict[object, Box] = {}
        for condition in tree.conditions():
            if isinstance(condition, Scope):
                self._boxes[condition.label] = condition.boxes[0]
            else:
                self.about[condition.arguments[0]].append(condition)
                if not describes(condition):
                    self._towards[condition.arguments[1]].append(condition)

    def atoms_of(self, term: Term) -> list[Atom]:
        """Return the atoms ``about`` a referent, and then the relations towards it."""
        return self.about[term] + self._towards[term]

    def links(self, term: Term) -> Iterator[tuple[Atom, Term]]:
        """Yield each relation between a referent and another, with that other."""
        yield from ((a, a.arguments[1]) for a in self.about[term] if not describes(a))
        yield from ((a, a.arguments[0]) for a in self._towards[term])

    def words_at(self, extent: Extent) -> dict[str, Any]:
        """Return the ``words`` and ``characters`` of some tokens."""
        span = span_at(self._document, self._offsets, extent)
        return {"words": span.words, "characters": span.characters and list(span.characters)}

    def filler(self, terms: Iterable[Term], near: Extent) -> dict[str, Any] | None:
        """Return what fills a role of the event at ``near``, or `None` if no word does."""
        members = (member for term in terms for member in self._members(term, near))
        phrases = dict(filter(None, (self._phrase(member, near) for member in members)))
        entries = [phrases[extent] for extent in sorted(phrases)]
        if len(entries) < 2:
            return entries[0] if entries else None
        first, last = min(phrases), max(e for e in phrases if e[0] == min(phrases)[0])
        return self.words_at((first[0], first[1], last[2])) | {"members": entries}

    def _members(self, term: Term, verb: Extent) -> list[Term]:
        """A group is given by its members, unless the verb has a pronoun for it."""
        parts = [a.arguments[0] for a in self._towards[term] if role_of(a) == MEMBER]
        parts += (
            a.arguments[1] for a in self.about[term] if a.relation == SUBSET and not describes(a)
        )
        if not parts and not any(map(self._extent, self.about[term])):  # SBN's "A or B"
            parts = [a.arguments[0] for a in self._towards[term] if role_of(a) == EQUAL]
        if len(parts) < 2:
            return [term]
        mentions = filter(None, map(self._extent, self.about[term]))
        return [term] if any(map(self._is_pronoun, self._of_verb(mentions, verb))) else parts

    def _phrase(self, term: Term, near: Extent) -> tuple[Extent, dict[str, Any]] | None:
        if term in self._boxes:
            held = (atom for box in self._boxes[term].boxes() for atom in box.atoms)
            terms = {
                argument
                for atom in held
                for argument in atom.arguments
                if isinstance(argument, Variable)
            }
            # A name in it is presupposed elsewhere. What stands before the verb is the verb's own.
            atoms = [
                atom
                for referent in terms
                for atom in self.about[referent]
                if self._extent(atom)
                and (referent.sort == "E" or self._is_within(atom, term, near))
            ]
            if tokens := [t for a in atoms if a.sentence == near[0] for t in a.tokens]:
                extent = self._clause(tokens, near) or (near[0], min(tokens), max(tokens) + 1)
                return extent, self.words_at(extent)
        same = self._aliases(term)
        mentions = [e for alias in same for atom in self.about[alias] if (e := self._extent(atom))]
        if not (own := self._of_verb(mentions, near)):
            restated = self._restated(same, near[0])
            own = self._of_verb(restated, near)
            is_elsewhere = all(e[0] != near[0] for e in mentions) and (mentions or not self.trees)
            mentions += restated if is_elsewhere else []
        if not (own or mentions):
            return None
        nearest = min(own or mentions, key=lambda e: (abs(e[0] - near[0]), abs(e[1] - near[1])))
        if getattr(term, "sort", "") == "E" and (clause := self._clause([nearest[1]], near)):
            return clause, self.words_at(clause)
        extent = nearest if self._is_pronoun(nearest) else self._grown(nearest, same)
        entry = self.words_at(extent)
        if self._is_pronoun(nearest):
            noun = min((e for e in mentions if not self._is_pronoun(e)), default=None)
            words = noun and self.words_at(self._grown(noun, same))["words"]
            entry["refers_to"] = words or self._antecedents.get(nearest)
        quantity = next((number for alias in same for number in self._quantities(alias)), None)
        return extent, entry if quantity is None else entry | {"quantity": quantity}

    def _clause(self, tokens: Sequence[int], verb: Extent) -> Extent | None:
        """Return the largest clause that depends on a verb and has one of the tokens as head."""
        if not self.trees:
            return None
        tree = self.trees[verb[0]]
        heads = (head for head in tree.children[verb[1]] if head in tokens and tree.is_clause(head))
        head = max(heads, key=tree.sizes.__getitem__, default=None)
        start, end = (0, 0) if head is None else tree.clause(head)
        return (verb[0], start, end) if end and not start <= verb[1] < end else None

    def _of_verb(self, mentions: Iterable[Extent], verb: Extent) -> list[Extent]:
        """Return the mentions that have the head of a phrase which depends on a verb."""
        heads = self.trees[verb[0]].phrases_of(verb[1]) if self.trees else set()
        return [e for e in mentions if e[0] == verb[0] and not heads.isdisjoint(range(*e[1:]))]

    def _is_within(self, atom: Atom, proposition: Term, verb: Extent) -> bool:
        held = (condition for box in self._boxes[proposition].boxes() for condition in box.atoms)
        return atom.tokens[0] >= verb[2] or any(condition is atom for condition in held)

    def _aliases(self, term: Term) -> list[Term]:
        """Return a referent and, if no word spells it, the referents whose words stand for it."""
        same = [term]
        for alias in same:
            is_worded = any(map(self._extent, self.about[alias]))
            links = [
                (LENDING_WORDS.index(role_of(atom)), other)
                for atom, other in self.links(alias)
                if role_of(atom) in (LENDING_WORDS[:1] if is_worded else LENDING_WORDS)
                and isinstance(other, Variable)
                and other.sort != "E"
                and other not in same
            ]
            if links and len(same) <= _MOST_STEPS:
                same.append(min(links)[1])
        return same

    def _extent(self, atom: Atom) -> Extent | None:
        """Return the tokens of a concept, name or number, or `None` if no word spells it."""
        if not atom.tokens or not describes(atom):
            return None
        extent = (atom.sentence or 0, atom.tokens[0], atom.tokens[-1] + 1)
        if str(atom.arguments[-1]) in _DEICTIC:
            return extent if self._is_pronoun(extent) else None
        lemma, words = concept_of(atom).lemma, self.words[extent[0]]
        if len(atom.arguments) == 1 and lemma in _HELPERS:
            forms = (*words.spelling(lemma), *words.pronouns("thing"), *words.pronouns("person"))
            is_phrase = self.trees and self.trees[extent[0]].stands_alone(extent[1])
            return extent if is_phrase or extent[1] in forms else None
        return extent

    def _restated(self, same: Iterable[Term], sentence: int) -> list[Extent]:
        """Find a referent's words in a later sentence. The tree has only their first use."""
        atoms = (atom for term in same for atom in self.about[term] if len(atom.arguments) == 1)
        return [
            (sentence, token, token + 1 + atom.relation.count("_"))
            for atom in atoms
            for token in self.words[sentence].sources(atom)
        ]

    def _is_pronoun(self, extent: Extent) -> bool:
        return extent[2] - extent[1] == 1 and self.words[extent[0]].tokens[extent[1]] in _PRONOUNS

    def _grown(self, head: Extent, same: list[Term]) -> Extent:
        """Extend a head noun to its phrase: its referent's words, and modifiers before it."""
        sentence, start, end = head
        if self.trees:
            tree = self.trees[sentence]
            noun = max(map(tree.owners.__getitem__, range(start, end)), key=tree.sizes.__getitem__)
            if tree.relations[noun] == "nummod" and (counted := tree.heads[noun]) is not None:
                own = {self._extent(atom) for term in same for atom in self.about[term]}
                noun = counted if (sentence, counted, counted + 1) in own else noun
            first, last = tree.core(noun if tree.tags[noun] != "VERB" else start)
            is_beside = first <= end and start <= last
            return (sentence, min(start, first), max(end, last)) if is_beside else head
        others = (other for term in same for _, other in self.links(term))
        modifiers = [
            other for other in others if isinstance(other, Variable) and other.sort in "XS"
        ]

        def tokens(terms: Iterable[Term]) -> set[int]:
            extents = (self._extent(atom) for term in terms for atom in self.about[term])
            nominal = (e for e in extents if e and e[0] == sentence and not self._is_pronoun(e))
            return {token for _, first, last in nominal for token in range(first, last)}

        head_words, before = tokens(same), tokens([*same, *modifiers])
        while start - 1 in before:
            start -= 1
        while end in head_words:
            end += 1
        return sentence, start, min(end, len(self.words[sentence].tokens))

    def _quantities(self, term: Term) -> Iterator[int | float]:
        for atom in (atom for atom in self.about[term] if role_of(atom) == NUMBER):
            last = atom.arguments[-1]
            values = (
                [last]
                if isinstance(last, Constant)
                else [a.arguments[-1] for a in self.about[last] if is_equation(a)]
            )
            for value in map(str, values):
                with suppress(ValueError):
                    yield float(value) if "." in value else int(value)
