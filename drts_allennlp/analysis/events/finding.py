"""Finds the events and states of a tree, in any dialect."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from drts_allennlp.analysis.events.fillers import Fillers
from drts_allennlp.analysis.standing import Standing, standings
from drts_allennlp.english.verbs import PAST_AUXILIARIES, PRESENT_AUXILIARIES
from drts_allennlp.meaning import Atom, Box, Scope, Term, Variable
from drts_allennlp.meaning.dialects import (
    CONTENT,
    EQUAL,
    FUTURE,
    PAST,
    PRESENT,
    STATE_BEARERS,
    TIME,
    concept_of,
    copulas,
    is_tense,
    role_of,
    sbn_tense,
    tense_of,
)
from drts_allennlp.meaning.grounding.operators import ScopeAnchors
from drts_allennlp.meaning.grounding.words import describes
from drts_allennlp.syntax.conditions import is_conjunction
from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.text import wordnet
from drts_allennlp.text.senses import lemmas_by_pos
from drts_allennlp.text.spans import Extent

SUBJECTS = ("Agent", "Causer", "Experiencer", "Pivot", "Theme", "Patient")
_CONTENTS = ("Theme", "Topic", "Stimulus", "Goal")
_FINITE = dict.fromkeys(PRESENT_AUXILIARIES, PRESENT) | dict.fromkeys(PAST_AUXILIARIES, PAST)
_AUXILIARY_REACH = 4  # tokens


@dataclass
class Event:
    """An event or a state.

    Attributes:
        concept: Its verb or adjective.
        standing: Where that stands in the tree.
        extent: The tokens of its word.
        head: The head of its clause, if the syntax is known.
        terms: A referent for each time that coordination repeats it.
        roles: The referents in each of its roles.
        tense: Its tense, if it has one.
    """

    concept: Atom
    standing: Standing
    extent: Extent
    head: int | None = None
    terms: list[Term] = field(default_factory=list)
    roles: dict[str, list[Term]] = field(default_factory=lambda: defaultdict(list))
    tense: str | None = None


class Events:
    """The events and states of a tree whose atoms have their spans' tokens.

    Where the syntax is known, a clause has one event, and nothing else has any.
    """

    def __init__(self, tree: Box, fillers: Fillers) -> None:
        self._fillers, self._words = fillers, fillers.words
        conditions = list(standings(tree, self._words, fillers.trees))
        self._standings = {id(condition): standing for condition, standing in conditions}
        self._events: dict[object, Event] = {}
        self._by_term: dict[Term, Event] = {}
        for term in [term for term in fillers.about if getattr(term, "sort", "X") in "ES"]:
            if concept := self._predicate(term):
                self._add(term, concept, self._standings[id(concept)], self._roles(term))
        asserted = copulas(tree)
        for scope, standing in conditions:
            if isinstance(scope, Scope) and scope.label in asserted:
                self._add_copula(scope, standing)
        for event in self._events.values():
            event.tense = self._tense(event)

    def in_order(self) -> list[Event]:
        """Return them in the order of the text."""
        return sorted(self._events.values(), key=lambda event: event.extent)

    def _add(
        self, term: Term, concept: Atom, standing: Standing, roles: list[tuple[str, Term]]
    ) -> None:
        tokens, sentence = concept.tokens or (0,), concept.sentence or 0
        event = Event(concept, standing, (sentence, tokens[0], tokens[-1] + 1))
        key: object = (sentence, concept.tokens or term, concept.relation, standing[:3])
        if self._fillers.trees:
            event.head = _clause_of(self._fillers.trees[sentence], concept.tokens)
            if event.head is None:
                return
            key, known = (sentence, event.head), self._events.get((sentence, event.head))
            if known and known.extent != event.extent:  # a copula, and its predicate
                if event.head in known.concept.tokens or event.head not in tokens:
                    return
                del self._events[key]
        event = self._by_term[term] = self._events.setdefault(key, event)
        event.terms.append(term)
        for role, filler in roles:
            event.roles[role].append(filler)

    def _predicate(self, term: Term) -> Atom | None:
        """An event's verb rather than its adverbs, or the adjective of a state that is said."""
        concepts = [atom for atom in self._fillers.about[term] if len(atom.arguments) == 1]
        if not isinstance(term, Variable) or not concepts:
            return None
        if term.sort == "E":
            concepts = [atom for atom in concepts if self._heads_a_clause(atom)] or concepts
            return max(concepts, key=_verb_share) if len(concepts) > 1 else concepts[0]
        is_said = term.sort == "S" and concepts[0].tokens and self._is_predicate(concepts[-1])
        is_tensed = term.sort == "S" and self._stated_tense(term)
        adjectives = [atom for atom in concepts if concept_of(atom).pos != "r"]
        return (
            max(adjectives, key=lambda a: a.tokens)
            if adjectives and (is_said or is_tensed)
            else None
        )

    def _heads_a_clause(self, concept: Atom) -> bool:
        trees = self._fillers.trees
        return bool(trees) and any(map(trees[concept.sentence or 0].is_clause, concept.tokens))

    def _is_predicate(self, adjective: Atom) -> bool:
        """The sentence files give every adjective a state, also one before its noun."""
        if self._fillers.trees:
            return self._heads_a_clause(adjective)
        term, place = adjective.arguments[0], (adjective.tokens or (0,))[0]
        nouns = (a for _, other in self._fillers.links(term) for a in self._fillers.about[other])
        follows = any(a.tokens and a.tokens[0] < place and len(a.arguments) == 1 for a in nouns)
        lemmas = self._words[adjective.sentence or 0].lemmas[
            max(0, place - _AUXILIARY_REACH) : place
        ]
        return follows and "be" in lemmas and concept_of(adjective).pos is None

    def _roles(self, term: Term) -> list[tuple[str, Term]]:
        atoms = (a for a in self._fillers.about[term] if not describes(a))
        roles = [
            (role_of(a), a.arguments[1]) for a in atoms if not is_tense(a) or role_of(a) == TIME
        ]
        roles = [(r, other) for r, other in roles if r != EQUAL and not self._is_tense_time(other)]
        if getattr(term, "sort", "") == "S":
            return [("Theme" if role in STATE_BEARERS else role, other) for role, other in roles]
        is_be = any(
            concept_of(a).lemma == "be" for a in self._fillers.about[term] if len(a.arguments) == 1
        )
        if is_be and "Agent" in dict(roles):  # as the sentence files have it
            return [
                ({"Agent": "Theme", "Theme": "Co-Theme"}.get(r, r), other) for r, other in roles
            ]
        return [("Topic" if role == CONTENT else role, other) for role, other in roles]

    def _add_copula(self, scope: Scope, standing: Standing) -> None:
        """GMB 1.0.0 has no event for "be": its box equates, places or describes the subject."""
        assert isinstance(scope.label, Variable)
        box = scope.boxes[0]
        atoms = [atom for within in box.boxes() for atom in within.atoms]
        sentence = min(box.sentence or 0, len(self._words) - 1)
        token = ScopeAnchors(self._words[sentence]).copula(box) if self._words else None
        be = Atom("be", (scope.label,), sentence, () if token is None else (token,))
        equation = next(
            (atom for atom in atoms if role_of(atom) == EQUAL and not describes(atom)), None
        )
        first = (
            equation
            or next((a for a in atoms if len(a.arguments) == 1), None)
            or next(iter(atoms), None)
        )
        if first is None or getattr(first.arguments[0], "sort", "") == "E":
            return
        roles = [("Theme", first.arguments[0]), *self._roles(scope.label)]
        if len(first.arguments) == 2:
            roles.append(("Co-Theme" if equation else role_of(first), first.arguments[1]))
            self._add(scope.label, be, self._standings[id(first)] if equation else standing, roles)
        else:
            concepts = [a for a in box.atoms if a.arguments == first.arguments] or [first]
            self._fillers.about[first.arguments[0]] = [
                a
                for a in self._fillers.about[first.arguments[0]]
                if not any(a is b for b in concepts)
            ]
            self._add(scope.label, max(concepts, key=lambda atom: atom.tokens), standing, roles)

    def governor(self, event: Event) -> tuple[Event, list[Term]] | None:
        """Return the event that takes this one as its content, if any, and that one's subject."""
        content = event.standing.proposition or self._complement(event)
        links = self._fillers.links(content) if content else ()
        takers = (other for atom, other in links if atom.arguments[1] == content)
        for taker in filter(None, map(self._by_term.get, takers)):
            terms = (term for role in SUBJECTS for term in taker.roles.get(role, ()))
            return taker, [term for term in terms if term != content][:1]
        return None

    def _complement(self, event: Event) -> Term | None:
        """SBN has no proposition for "wants to leave": one event is the theme of the other."""
        term = event.terms[0]
        takers = (a for a, other in self._fillers.links(term) if other in self._by_term)
        is_taken = any(a.arguments[1] == term and role_of(a) in _CONTENTS for a in takers)
        return term if is_taken and not self._stated_tense(term) else None

    def _is_tense_time(self, term: Term) -> bool:
        return any(map(sbn_tense, self._fillers.about[term]))

    def _stated_tense(self, term: Term) -> str | None:
        return tense_of(term, self._fillers.atoms_of)

    def _tense(self, event: Event) -> str | None:
        """Return an event's tense. The sentence files have no tense, so there the words tell."""
        if event.standing.future or event.standing.modality:
            return FUTURE if event.standing.future else None
        if (stated := self._stated_tense(event.terms[0])) or not event.concept.tokens:
            return stated
        (sentence, place, _), lemma = event.extent, concept_of(event.concept)
        if lemma.sense:
            return None
        *before, word = self._words[sentence].tokens[max(0, place - _AUXILIARY_REACH) : place + 1]
        is_participle = word != lemma.lemma and not word.endswith(("ing", "s"))
        for auxiliary in reversed([*before, word]):
            if auxiliary in _FINITE:
                return (
                    PAST
                    if auxiliary.startswith("ha") and is_participle and auxiliary != word
                    else _FINITE[auxiliary]
                )
        if word.endswith("ing") or before[-1:] == ["to"]:
            return None
        return PAST if is_participle else PRESENT


def _clause_of(tree: Dependencies, tokens: Sequence[int]) -> int | None:
    """The head of a clause, if one of the tokens is that or its copula, and it tells of an event.

    "Have to" does not, nor "provided" before a condition.
    """
    for token in tokens:
        head = tree.owners[token] if tree.relations[token] == "cop" else token
        if tree.is_clause(head):
            is_event = tree.tags[head] != "VERB" or head in tree.participants
            return head if is_event and not is_conjunction(tree, head) else None
    return None


def _verb_share(atom: Atom) -> float:
    lemma, pos, _ = concept_of(atom)
    uses = {part: 1 + wordnet.frequency(lemma, part) for part in lemmas_by_pos(lemma)}
    return float(pos == "v") if pos else uses.get("v", 0) / sum(uses.values()) if uses else 1 / 2
