"""Restates a parse so that two parses of the same thing agree, whatever their model's habits.

A concept is its lemma, since two parses of one word may differ in their sense. Roles keep only the
distinctions that a parser makes reliably.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace

from drts_allennlp.coreference.referring import names
from drts_allennlp.corpora import Document
from drts_allennlp.english.determiners import ARTICLES, PARTITIVES, SINGULAR_DEFINITES
from drts_allennlp.english.function_words import WITH_OPPOSITES
from drts_allennlp.english.pronouns import POSSESSIVE_DETERMINERS
from drts_allennlp.english.verbs import BE
from drts_allennlp.meaning import Atom, Box, Constant, Drs, Scope, Term, Variable, dialects
from drts_allennlp.meaning.dialects import (
    EQUAL,
    NAME,
    NOW,
    ROLE,
    SBN_EQUAL,
    concept_of,
    role_of,
    with_copulas_asserted,
)
from drts_allennlp.meaning.grounding.words import PRONOUNS, describes
from drts_allennlp.meaning.scopes import stances
from drts_allennlp.text.senses import lemmas_by_pos
from drts_allennlp.text.spans import with_values
from drts_allennlp.text.spelling import plain_tokens

SUBJECT, OBJECT, OF_A_STATE = "Subject", "Object", "Bearer"
_ANYTHING = ("entity", "thing", "neuter", "topic", "there", "event", "time", "quantity")
_SUBJECTS = ("Agent", "Causer", "Pivot", "Experiencer")
_OBJECTS = ("Theme", "Patient", "Result", "Stimulus", "Topic", dialects.CONTENT, "Experiencer")
_OF_A_STATE = (*dialects.STATE_BEARERS, "Experiencer", "Stimulus", "Theme")
_DETERMINERS = SINGULAR_DEFINITES | PARTITIVES | ARTICLES | POSSESSIVE_DETERMINERS


@dataclass
class Statement:
    """A tree for the prover, with what is known of its words.

    Attributes:
        tree: The restated tree.
        senses: For each concept of that tree, its part of speech and the senses that it was given.
        definite: The concepts of singular definite descriptions, names and pronouns.
        topics: The concepts of things that exist, and of which it denies something.
        nouns: How many referents each noun has. One with "some" or "another" counts as two.
    """

    tree: Box
    senses: dict[str, tuple[str, set[int]]] = field(default_factory=dict)
    definite: set[str] = field(default_factory=set)
    topics: set[str] = field(default_factory=set)
    nouns: Counter[str] = field(default_factory=Counter)


def statement(tree: Box, document: Document) -> Statement:
    """Return the statement of a well-formed tree of a document."""
    tree = with_copulas_asserted(with_values(tree, document))
    restating = _Restating(tree, document)
    return replace(restating.result, tree=tree.rebuild(restating.box))


class _Restating:
    def __init__(self, tree: Box, document: Document) -> None:
        self.result, self._words = Statement(tree), document.words
        runs = (names(plain_tokens(tokens)) for tokens in document.sentences)
        self._named = {
            (n, token) for n, of_sentence in enumerate(runs) for run in of_sentence for token in run
        }
        self._about: dict[Term, list[Atom]] = defaultdict(list)
        denied: set[Term] = set()
        inner: set[Term] = set()
        for atom, is_denied, operators in stances(tree):
            self._about[atom.arguments[0]].append(atom)
            denied.update(atom.arguments if is_denied and "IMP" not in operators else ())
            inner.update(
                atom.arguments if len(atom.arguments) == 1 and set(operators) - {"K"} else ()
            )
        self._topics = denied - inner

    def box(self, _: int, box: Box) -> Box:
        if not isinstance(box, Drs):
            return box
        atoms = tuple(
            dict.fromkeys(restated for atom in box.atoms for restated in self._restated(atom))
        )
        scopes = tuple(map(_without_question, box.scopes))
        truth = (Atom(SBN_EQUAL, (Constant(NOW),) * 2),)
        return replace(box, atoms=atoms if atoms or scopes else truth, scopes=scopes)

    def _restated(self, atom: Atom) -> Iterator[Atom]:
        first, *rest = atom.arguments
        if not rest:
            yield from self._concept(atom)
        elif self._lemma(first) == "be" and getattr(first, "sort", "") == "E":
            yield from self._copula(atom)
        elif dialects.is_tense(atom) or describes(atom):
            is_name = atom.relation == NAME and str(rest[0]) != "?"
            yield (
                Atom(SBN_EQUAL, (first, Constant(str(rest[0]).lower())))
                if is_name
                else self._constant(atom)
            )
        else:
            yield from self._role(atom)

    def _constant(self, atom: Atom) -> Atom:
        return atom if atom.relation == SBN_EQUAL else replace(atom, relation=role_of(atom))

    def _lemma(self, term: Term) -> str | None:
        lemmas = [concept_of(atom).lemma for atom in self._about[term] if len(atom.arguments) == 1]
        return "be" if "be" in lemmas else next(iter(lemmas), None)

    def _concept(self, atom: Atom) -> Iterator[Atom]:
        (lemma, pos, sense), term = concept_of(atom), atom.arguments[0]
        if lemma == "one" and self._determiner(atom, ("no",)):
            lemma = "person"
        if lemma == NOW:
            yield Atom(SBN_EQUAL, (term, Constant(NOW)))
        elif lemma not in (*_ANYTHING, "be") and not any(
            a.relation == NAME for a in self._about[term] if lemma in PRONOUNS
        ):
            sort, known = getattr(term, "sort", "X"), lemmas_by_pos(lemma)
            pos = pos or (
                "v" if sort == "E" else "a" if sort == "S" or set(known) == {"a"} else "n"
            )
            name = f"{lemma}.{pos}"
            self.result.senses.setdefault(name, (pos, set()))[1].add(sense or 1)
            if pos == "n" and self._is_definite(atom, lemma):
                self.result.definite.add(name)
            if pos == "n" and sort == "X":
                self.result.nouns[name] += 1 + (self._determiner(atom) in PARTITIVES)
                owners = (
                    a.arguments[0]
                    for described in self._about.values()
                    for a in described
                    if a.relation == ROLE and a.arguments[1] == term
                )
                if not self._topics.isdisjoint((term, *owners)):
                    self.result.topics.add(name)
            yield Atom(name, (term,))

    def _is_definite(self, atom: Atom, lemma: str) -> bool:
        if not atom.tokens:
            return False
        words = self._words[atom.sentence or 0].tokens
        word = words[atom.tokens[-1]]
        if lemma in ("male", "female"):
            return word in PRONOUNS[lemma]
        # In the GMB a name is a concept, and its capital tells.
        is_name = (
            concept_of(atom).sense is None and (atom.sentence or 0, atom.tokens[0]) in self._named
        )
        return is_name or (self._determiner(atom) in SINGULAR_DEFINITES and lemma.endswith(word))

    def _determiner(self, atom: Atom, among: Container[str] = _DETERMINERS) -> str | None:
        place = atom.tokens[0] if atom.tokens else 0
        before = self._words[atom.sentence or 0].tokens[max(0, place - 4) : place] if place else []
        return next((word for word in reversed(before) if word in among), None)

    def _by_position(self, atom: Atom) -> str | None:
        """What stands alone before a verb is its subject, or in the passive its object."""
        event, filler = atom.arguments
        verbs = [a for a in self._about[event] if len(a.arguments) == 1 and a.tokens]
        if len(verbs) > 1:  # The GMB has an adverb or a particle as a concept of the event too.
            verbs = [a for a in verbs if "v" in lemmas_by_pos(concept_of(a).lemma)]
        if not verbs:
            return None
        verb = min(verbs, key=lambda concept: concept.tokens)
        words, place = self._words[verb.sentence or 0].tokens, verb.tokens[0]
        roles = [a for a in self._about[event] if getattr(a.arguments[-1], "sort", "") == "X"]
        core = [a for a in roles if role_of(a) in (*_SUBJECTS, *_OBJECTS)]
        if atom not in core and roles != [atom]:
            return None
        fillers = (role.arguments[-1] for role in core or roles)
        before = {
            term
            for term in fillers
            for concept in self._about[term]
            if len(concept.arguments) == 1
            and concept.sentence == verb.sentence
            and concept.tokens[:1] < (place,)
        }
        if before != {filler}:
            return None
        if words[place].endswith("ing"):
            return SUBJECT
        is_passive = words[place - 1] in BE or words[place + 1 : place + 2] == ["by"]
        if is_passive:
            return OBJECT
        is_intransitive = core == [atom] and set(words[:place][-3:]).isdisjoint(BE)
        return SUBJECT if is_intransitive else None

    def _copula(self, atom: Atom) -> Iterator[Atom]:
        """ "A is B" is an equation, and "A is in B" a relation of A."""
        roles = [
            a
            for a in self._about[atom.arguments[0]]
            if not describes(a) and role_of(a) not in ("Time", EQUAL)
        ]
        sides = [a for a in roles if role_of(a) in ("Agent", "Theme", "Co-Theme")]
        sides.sort(key=lambda a: ("Agent", "Theme", "Co-Theme").index(role_of(a)))
        if role_of(atom) == "Time":
            yield Atom(SBN_EQUAL, (atom.arguments[1],) * 2)
        elif sides and atom is not sides[0] and atom in roles:
            subject = sides[0].arguments[1]
            relation = replace(atom, arguments=(subject, atom.arguments[1]))
            yield from (
                [replace(relation, relation=SBN_EQUAL)] if atom in sides else self._role(relation)
            )

    def _role(self, atom: Atom) -> Iterator[Atom]:
        (first, second), role = atom.arguments, role_of(atom)
        sort = getattr(first, "sort", "")
        others = {role_of(a) for a in self._about[first] if len(a.arguments) == 2}
        if role in (EQUAL, ROLE, dialects.INSTANCE):
            yield Atom(SBN_EQUAL, atom.arguments)
        elif (
            sort == "S"
            and role in _OF_A_STATE
            and role == next(r for r in _OF_A_STATE if r in others)
        ):
            yield Atom(OF_A_STATE, atom.arguments)
        elif role in dialects.BORNE_STATES and getattr(second, "sort", "") == "S":
            yield Atom(OF_A_STATE, (second, first))
        elif sort == "E" and (function := self._by_position(atom)):
            yield Atom(function, atom.arguments)
        elif sort == "E" and role == next((r for r in _SUBJECTS if r in others), None):
            yield Atom(SUBJECT, atom.arguments)
        else:
            name = OBJECT if sort == "E" and role in _OBJECTS else dialects.CONFUSED.get(role, role)
            yield Atom(self._place(second) or name, atom.arguments)

    def _place(self, term: Term) -> str | None:
        """The preposition before a referent's phrase, if it is one that must be told apart."""
        for atom in (a for a in self._about[term] if len(a.arguments) == 1 and a.tokens):
            before = self._words[atom.sentence or 0].tokens[: atom.tokens[0]]
            if (
                word := next((w for w in reversed(before) if w not in _DETERMINERS), None)
            ) in WITH_OPPOSITES:
                return word.capitalize()
        return None


def _without_question(scope: Scope) -> Scope:
    """A question asserts nothing, so it becomes a proposition."""
    if scope.kind != "DUP":
        return scope
    return Scope(Variable("P", id(scope)), scope.boxes[1:])
