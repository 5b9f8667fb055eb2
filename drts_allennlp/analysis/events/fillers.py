"""The words of a text for each referent of its tree."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from drts_allennlp.corpora.syntax import DOER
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
from drts_allennlp.meaning.grounding.words import PRONOUNS, Words, describes
from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.text.spans import Extent
from drts_allennlp.text.values import Expression

_PRONOUNS = {form for forms in PRONOUNS.values() for form in forms} - {"who"}
_HELPERS = ("entity", "thing", "person", "time", "topic", "event", "quantity")  # concepts
_DEICTIC = (NOW, SPEAKER, HEARER)  # constants that need no word
_MOST_STEPS = 3  # from a helper to its word


class Filler(NamedTuple):
    """The words of a referent at its verb.

    Attributes:
        extent: Their tokens.
        noun: Those of the referent's first noun, if that is another mention.
        quantity: The number that the tree gives it.
        is_clause: Whether it is an event or a proposition.
        amount: The value of its words.
    """

    extent: Extent
    noun: Extent | None = None
    quantity: int | float | None = None
    is_clause: bool = False
    amount: Expression | None = None


class Fillers:
    """Finds the words of referents, in a tree whose atoms have their spans' tokens and values.

    Attributes:
        about: The atoms that each referent is the first argument of.
        words: Those of each sentence.
        trees: The syntax of each sentence, if the document has it.
    """

    def __init__(self, tree: Box, words: Sequence[Words], trees: Sequence[Dependencies]) -> None:
        self.words, self.trees = words, trees
        self.about: dict[Term, list[Atom]] = defaultdict(list)
        self._towards: dict[Term, list[Atom]] = defaultdict(list)
        self._boxes: dict[object, Box] = {}
        # A referent may have a role in every sentence, so nothing about it is found twice.
        self._mentions, self._aliases = cache(self._find_mentions), cache(self._find_aliases)
        self._parts = cache(self._find_parts)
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

    def of(self, terms: Iterable[Term], near: Extent, taken: Sequence[Filler] = ()) -> list[Filler]:
        """Return the words of what fills a role of the event at ``near``: of each member of it.

        A referent that the verb has twice, as in "Ann hurt herself", gets its first mention that
        no other role has ``taken``.
        """
        members = (member for term in terms for member in self._members(term, near))
        return list(filter(None, (self._phrase(member, near, taken) for member in members)))

    def _members(self, term: Term, verb: Extent) -> list[Term]:
        """A group is given by its members, unless the verb has a pronoun for it."""
        if len(parts := self._parts(term)) < 2:
            return [term]
        is_pronoun = any(map(self._is_pronoun, self._of_verb(self._mentions(term), verb)))
        return [term] if is_pronoun else parts

    def _find_parts(self, term: Term) -> list[Term]:
        parts = [a.arguments[0] for a in self._towards[term] if role_of(a) == MEMBER]
        parts += (
            a.arguments[1] for a in self.about[term] if a.relation == SUBSET and not describes(a)
        )
        if not parts and not self._mentions(term):  # SBN's "A or B"
            return [a.arguments[0] for a in self._towards[term] if role_of(a) == EQUAL]
        return parts

    def _phrase(self, term: Term, near: Extent, taken: Sequence[Filler]) -> Filler | None:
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
                return Filler(extent, is_clause=True)
        same = self._aliases(term)
        mentions = [extent for alias in same for extent in self._mentions(alias)]
        if not (own := self._of_verb(mentions, near) or self._at_function_words(same, near)):
            restated = self._restated(same, near[0])
            own = self._of_verb(restated, near)
            is_elsewhere = all(e[0] != near[0] for e in mentions) and (mentions or not self.trees)
            mentions += restated if is_elsewhere else []
        if not (own or mentions):
            return None
        free = [e for e in own if not any(_holds(other.extent, e) for other in taken)]
        nearest = min(
            free[:1] or own or mentions, key=lambda e: (abs(e[0] - near[0]), abs(e[1] - near[1]))
        )
        if getattr(term, "sort", "") == "E" and (clause := self._clause([nearest[1]], near)):
            return Filler(clause, is_clause=True)
        extent = nearest if self._is_pronoun(nearest) else self._grown(nearest, same)
        quantity = next((number for alias in same for number in self._quantities(alias)), None)
        noun = min((e for e in mentions if not self._is_pronoun(e)), default=None)
        is_other = noun and (noun[0] != extent[0] or self._is_pronoun(nearest))
        return Filler(extent, self._grown(noun, same) if noun and is_other else None, quantity)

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
        """Return the mentions that have the head of one of a verb's phrases, a doer's first."""
        if not self.trees:
            return []
        tree = self.trees[verb[0]]
        clause = tree.owners[verb[1]] if tree.relations[verb[1]] == "cop" else verb[1]
        heads = tree.phrases_of(clause) | ({clause} - {verb[1]})
        doers = {arc.argument for arc in tree.participants.get(clause, ()) if arc.label == DOER}
        own = [e for e in mentions if e[0] == verb[0] and not heads.isdisjoint(range(*e[1:]))]
        return sorted(own, key=lambda e: (doers.isdisjoint(range(*e[1:])), e))

    def _at_function_words(self, same: Iterable[Term], verb: Extent) -> list[Extent]:
        """Return the verb's nouns that have the referent at a preposition or a determiner."""
        if not self.trees:
            return []
        sentence, tree = verb[0], self.trees[verb[0]]
        atoms = (a for term in same for a in self.about[term] if len(a.arguments) == 1)
        tokens = (t for a in atoms if (a.sentence or 0) == sentence for t in a.tokens)
        nouns = [tree.owners[t] for t in tokens if tree.relations[t] in ("case", "det")]
        return self._of_verb(((sentence, noun, noun + 1) for noun in nouns), verb)

    def _is_within(self, atom: Atom, proposition: Term, verb: Extent) -> bool:
        held = (condition for box in self._boxes[proposition].boxes() for condition in box.atoms)
        return atom.tokens[0] >= verb[2] or any(condition is atom for condition in held)

    def _find_aliases(self, term: Term) -> list[Term]:
        """Return a referent and, if no word spells it, the referents whose words stand for it."""
        same = [term]
        for alias in same:
            roles = LENDING_WORDS[:1] if self._mentions(alias) else LENDING_WORDS
            links = [
                (roles.index(role), other)
                for atom, other in self.links(alias)
                if (role := role_of(atom)) in roles
                and isinstance(other, Variable)
                and other.sort != "E"
                and other not in same
            ]
            if links and len(same) <= _MOST_STEPS:
                same.append(min(links)[1])
        return same

    def _find_mentions(self, term: Term) -> list[Extent]:
        return list(filter(None, map(self._extent, self.about[term])))

    def _extent(self, atom: Atom) -> Extent | None:
        """Return the tokens of a concept, name or number, or `None` if no word spells it."""
        if not atom.tokens or not describes(atom):
            return None
        extent = (atom.sentence or 0, atom.tokens[0], atom.tokens[-1] + 1)
        if str(atom.arguments[-1]) in _DEICTIC:
            return extent if self._is_pronoun(extent) else None
        lemma, words = concept_of(atom).lemma, self.words[extent[0]]
        if len(atom.arguments) == 1 and lemma in _HELPERS:
            if self.trees and self.trees[extent[0]].stands_alone(extent[1]):
                return extent
            word = Words(
                words.tokens[extent[1] : extent[1] + 1], words.lemmas[extent[1] : extent[1] + 1]
            )
            return (
                extent
                if word.spelling(lemma) or word.pronouns("thing") or word.pronouns("person")
                else None
            )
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


def _holds(outer: Extent, inner: Extent) -> bool:
    return outer[0] == inner[0] and outer[1] <= inner[1] < outer[2]
