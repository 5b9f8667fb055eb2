"""The conditions that single words give, and what all the rules for a sentence keep track of."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from drts_allennlp.english import inference
from drts_allennlp.reasoning.logic import quantifiers
from drts_allennlp.reasoning.logic.discourse import Context, Discourse
from drts_allennlp.reasoning.logic.formulas import ACTUAL, Box, Term, atom
from drts_allennlp.reasoning.logic.quantifiers import Quantifier
from drts_allennlp.reasoning.readings import Concept

SUBJECT, OBJECT = "subject", "object"
PERSON = Concept("person", "n")
# Dependents that say nothing of their head's referent.
FUNCTIONS = frozenset("case cc conj mark punct cop aux expl fixed goeswith".split())


class Wording(ABC):
    """A sentence of a discourse, on its way into a ``box``.

    Attributes:
        terms: The referents of each phrase so far, by its head, with their context.
        used: The tokens that a quantifier or an operator has taken, so that no other rule does.
        covered: The other tokens that have gone into a condition.
        universals: The subjects that an "all" before the verb quantifies.
    """

    def __init__(self, discourse: Discourse, sentence: int, box: Box) -> None:
        self.discourse, self.sentence, self.box = discourse, sentence, box
        self.reading = discourse.reading
        self.tree, self.amounts = self.reading.trees[sentence], self.reading.amounts[sentence]
        self.terms: dict[int, tuple[list[Term], Context]] = {}
        self.used: set[int] = set()
        self.covered: set[int] = set()
        self.universals: set[int] = set()
        self._quantifiers: dict[int, Quantifier] = {}

    @abstractmethod
    def phrase(self, head: int, at: Context) -> tuple[list[Term], Context]:
        """Return the referents of a noun phrase, and the context for the rest of its clause."""

    @abstractmethod
    def relation(self, noun: int, sources: Iterable[Term], at: Context, name: str = "") -> None:
        """Add what a phrase says of some referents, by its preposition or by this ``name``."""

    @abstractmethod
    def relative(self, head: int, noun: int, term: Term, at: Context) -> None:
        """Add what a noun's clause or participle says of its referent."""

    @abstractmethod
    def clause(self, head: int, at: Context) -> Term | None:
        """Add a clause, and return its event if that is accessible."""

    def known(self, head: int, at: Context) -> list[Term]:
        """Return the referents that a phrase has been given, if they are accessible."""
        terms, there = self.terms.get(head, ([], at))
        is_said = there.world == ACTUAL or at.world != ACTUAL
        return terms if is_said and there.box in at.box.outwards() else []

    def quantifier(self, head: int) -> Quantifier:
        """Return how a noun phrase is quantified."""
        if head not in self._quantifiers:
            self._quantifiers[head] = quantifiers.quantifier(self.tree, self.amounts, head)
        found = self._quantifiers[head]
        return found._replace(kind=quantifiers.EVERY) if head in self.universals else found

    def preposition(self, head: int) -> str:
        """Return the words that tie a phrase or a clause to what it depends on."""
        tree = self.tree
        if tree.syntax.relations[head] == "nmod:poss":
            return "of"
        tokens = {n for case in tree.dependents(head, "case", "mark") for n in tree.subtree(case)}
        words = " ".join(tree.words[n] for n in sorted(tokens - self.quantifier(head).used))
        return inference.SAME_PREPOSITIONS.get(words, words)

    def date(self, noun: int) -> str | None:
        """Return the date or the time of day that a phrase is, if it is nothing else."""
        tree, amount = self.tree, self.amounts.of(noun, noun, noun + 1)
        if not amount or not isinstance(amount.value, str):
            return None
        rest = {tree.relations[n] for n in tree.subtree(noun) if not amount.start <= n < amount.end}
        return amount.value if rest <= {"case", "punct", "det"} else None

    def clause_of(self, token: int) -> int:
        """Return the head of the nearest clause that has a token, or else the root."""
        while not self.tree.is_clause(token) and (head := self.tree.heads[token]) is not None:
            token = head
        return token

    def lemma(self, token: int) -> str:
        """Return a word's lemma."""
        return self.reading.concept(self.sentence, token).lemma

    def concept(self, token: int) -> Concept:
        """Return a word's concept, which is to go into a condition, and note its sense."""
        concept = self.reading.concept(self.sentence, token)
        self.covered.add(token)
        self.discourse.senses[concept].add(self.reading.sense(self.sentence, token, concept))
        return concept

    def said(self, word: int | Concept, term: Term, at: Context) -> str:
        """Return that a word or a concept holds of a referent."""
        concept = self.concept(word) if isinstance(word, int) else word
        self.discourse.senses[concept].add(1)
        if at.is_negative:
            self.discourse.supposed.add(concept)
        return atom(str(concept), at.world, term)

    def opaque(self, tokens: Iterable[int], term: Term, at: Context) -> None:
        """Add a predicate that only these very words give."""
        self.covered.update(tokens := sorted(tokens))
        words = (self.tree.words[n] for n in tokens if self.tree.tags[n] != "PUNCT")
        at.box.add(atom(f"'{' '.join(words)}", at.world, term))

    def keyed(self, mark: str, tokens: Iterable[int], term: Term, at: Context) -> None:
        """Add a predicate that needs all these concepts and no others, so it is not monotone."""
        concepts = self.reading.content(self.sentence, tokens)
        self.covered.update(concepts)
        lemmas = sorted({concept.lemma for concept in concepts.values()})
        at.box.add(atom(f"{mark}: {' '.join(lemmas)}", at.world, term))


def role(verb: Concept, name: str, world: Term, event: Term, term: Term) -> str:
    """Return that an event has a referent in a role. Each verb has its own subject and object."""
    return atom(f"{verb} {name}" if name in (SUBJECT, OBJECT) else name, world, event, term)
