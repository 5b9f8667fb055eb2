"""Writes a plain meaning with the habits of the GMB's sentence files, or of GMB 1.0.0."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from itertools import count

from drts_allennlp.english import verbs
from drts_allennlp.english.determiners import UNIVERSAL_WORD
from drts_allennlp.english.lists import words
from drts_allennlp.meaning import Atom, Box, Constant, Drs, Scope, Sdrs, Term, Variable, dialects
from drts_allennlp.meaning.grounding.corrections import enclosed
from drts_allennlp.meaning.grounding.presupposition import put_together
from drts_allennlp.meaning.grounding.words import describes
from recipes import plain_meanings as plain
from recipes.plain_meanings import Meaning, Unconvertible, kind_of

DIALECTS = (dialects.SENTENCES, dialects.DOCUMENTS)
SHARED_ROLES = "Agent Theme Patient Experiencer Stimulus Topic Recipient Beneficiary Location"
SHARED_ROLES += " Source Destination Instrument Attribute"
ROLES = {role: (role.upper(), role) for role in SHARED_ROLES.split()} | {
    "Causer": ("CAUSE", "Cause"),
    "Result": ("RESULT", "Product"),
    "Co-Theme": ("CO-THEME", "Theme2"),
    "Co-Agent": ("CO-AGENT", "Actor2"),
    "Pivot": ("AGENT", "Agent"),
    "Proposition": ("TOPIC", "Topic"),
    "Time": ("ON", "Rel"),
    dialects.SBN_EQUAL: (dialects.SENTENCES_EQUAL, dialects.GMB_EQUAL),
    plain.POSSESSOR: ("OF", "Of"),
    plain.MEMBER: ("SUBSET_OF", "Of"),
    plain.NUMBER: ("CARD", "Card"),
}
CONNECTIVES = {
    "CONTINUATION": ("CONTINUATION", "PARALLEL"),
    "CONTRAST": ("CONTINUATION", "CONTRAST"),
}
SUBORDINATING = {"EXPLANATION": "because", "RESULT": "so", "CONTRAST": "although"}
# The GMB has a necessity for these, also where the PMB has only a future.
NECESSITIES = verbs.FUTURE | words("would shall")
NOW = Variable("T", 999)


def in_dialect(meaning: Meaning, dialect: str) -> Box:
    writer = Writer(deepcopy(meaning), dialect == dialects.DOCUMENTS)
    for step in (writer.complements, writer.future, writer.modifiers, writer.copulas):
        step()
    return writer.tree()


class Writer:
    """Converts a `Meaning` to a GMB tree: as in GMB 1.0.0 if ``is_document``, else as a sentence.

    The steps that `in_dialect` calls change the meaning in place, and `tree` returns the result.
    """

    def __init__(self, meaning: Meaning, is_document: bool) -> None:
        self.meaning, self.is_document, self.words = meaning, is_document, meaning.words
        self.numbers = count(500)
        self.tenses = {
            a.arguments[0]: a for a in meaning.atoms() if a.relation.startswith(plain.TENSE)
        }
        self.tensed = {a.arguments[0]: a for a in meaning.atoms() if a.arguments[-1] in self.tenses}

    def tense_of(self, time: Term) -> str | None:
        return dialects.SBN_TENSES.get(self.tenses[time].relation.rpartition(" ")[2])

    def new(self, sort: str) -> Variable:
        return Variable(sort, next(self.numbers))

    def enclose(self, event: Term, start: int, label: str | Variable) -> None:
        tree, concept = self.meaning.tree, self.meaning.concepts()[event]
        self.meaning.tree = tree.rebuild(
            lambda _, box: enclosed(box, event, start, label, tree) if concept in box.atoms else box
        )

    def complements(self) -> None:
        """Put each complement verb, like "leave" in "tried to leave", into a proposition box."""
        concepts = self.meaning.concepts()
        pairs = [a for a in self.meaning.atoms() if not describes(a) and a.arguments[1].sort == "E"]
        for atom in sorted(pairs, key=lambda atom: -concepts[atom.arguments[1]].tokens[0]):
            first, second = atom.arguments
            if (
                first in concepts
                and (concepts[first].tokens or (0,))[0] < concepts[second].tokens[0]
            ):
                label = self.new("P")
                self.meaning.change({atom: [Atom("Theme", (first, label))]})
                self.enclose(second, concepts[second].tokens[0], label)

    def future(self) -> None:
        concepts = self.meaning.concepts()
        for term, role in self.tensed.items():
            end = concepts[term].tokens[0] if term in concepts and concepts[term].tokens else 0
            modals = [token for token in range(end) if self.words[token] in NECESSITIES]
            if modals and self.tense_of(role.arguments[1]) == dialects.FUTURE:
                self.enclose(term, modals[-1] + 1 if modals[-1] else end, "NEC")

    def modifiers(self) -> None:
        """Make each adverb a condition on its verb's referent.

        In GMB 1.0.0, an adjective likewise becomes a condition on its noun's referent.
        """
        for kind in ("r", "a"):
            for concept in self.meaning.atoms():
                term = concept.arguments[0]
                if len(concept.arguments) > 1 or kind_of(concept) != kind or term.sort != "S":
                    continue
                links = [
                    a for a in self.meaning.atoms() if len(a.arguments) == 2 and term in a.arguments
                ]
                links = [
                    a
                    for a in links
                    if not describes(a)
                    and a.relation != plain.PREPOSITION
                    and a.arguments[1] not in self.tenses
                ]
                if not links:
                    raise Unconvertible("a modifier of nothing")
                (other,) = (t for t in links[0].arguments if t != term)
                if kind == "a" and not self.is_document:
                    self.meaning.change({links[0]: [Atom("Topic", (term, other))]})
                    continue
                self.meaning.change({links[0]: []})
                if kind == "a" and term in self.tensed:
                    self.as_proposition(
                        term, [a for a in self.meaning.atoms() if a.arguments[0] == term]
                    )
                self.meaning.merge(term, other)

    def as_proposition(self, term: Term, atoms: list[Atom]) -> None:
        """Move a copula's ``atoms`` into a proposition that takes its tense, as GMB 1.0.0 does."""
        label, tense = self.new("P"), self.tensed.pop(term, None)
        inner = tuple(atom for atom in atoms if atom != tense)

        def change(_: int, box: Box) -> Box:
            if inner[0] not in box.atoms:
                return box
            kept = tuple(atom for atom in box.atoms if atom not in inner)
            return replace(box, atoms=kept, scopes=(*box.scopes, Scope(label, (Drs(inner),))))

        self.meaning.tree = self.meaning.tree.rebuild(change)
        if tense:
            self.tensed[label] = replace(tense, arguments=(label, tense.arguments[1]))
            self.meaning.change({tense: [self.tensed[label]]})

    def copulas(self) -> None:
        for term, concept in self.meaning.concepts().items():
            if concept.relation not in ("be v", "have v"):
                continue
            candidates = [
                a
                for a in self.meaning.atoms()
                if a.arguments[0] == term and a != self.tensed.get(term)
            ]
            roles = [
                a for a in candidates if len(a.arguments) == 2 and a.relation != plain.PREPOSITION
            ]
            names = ("Agent", "Patient" if concept.relation == "have v" else "Theme")
            if concept.relation == "have v" or not self.is_document:
                self.meaning.change(
                    {a: [replace(a, relation=n)] for a, n in zip(roles, names, strict=False)}
                )
                continue
            if not roles or len(candidates) < 3:
                raise Unconvertible("a copula without its two sides")
            subject = roles[0].arguments[1]
            self.meaning.change(
                {concept: [], roles[0]: []}
                | {a: [replace(a, relation=dialects.SBN_EQUAL)] for a in roles[1:]}
            )
            inner = [a for a in self.meaning.atoms() if a.arguments[0] == term]
            nouns = {a.arguments[-1] for a in inner} - {subject, term} - self.presupposed()
            box = next(
                b
                for b in self.meaning.tree.boxes()
                if set(inner) - set(self.tensed.values()) & set(b.atoms)
            )
            self.as_proposition(
                term, inner + [a for a in box.atoms if a.arguments[0] in nouns - set(self.tenses)]
            )
            self.meaning.merge(term, subject)

    def presupposed(self) -> set[Term]:
        """Return the referents of names, pronouns, definite phrases and their noun modifiers."""
        terms = set()
        for atom in self.meaning.atoms():
            if (
                len(atom.arguments) == 1
                and atom.tokens
                and kind_of(atom) in ("name", "pronoun", "n")
            ):
                term, token = atom.arguments[0], atom.tokens[0]
                start = (
                    self.meaning.phrase_start(term)
                    if self.meaning.concepts()[term].tokens
                    else token
                )
                before = self.words[start:token]
                is_bound = self.words[token].startswith(("some", "any", "every", "no", "wh", "how"))
                is_quantified = any(
                    map(UNIVERSAL_WORD.fullmatch, self.words[max(0, start - 2) : token])
                )
                if (
                    kind_of(atom) == "name"
                    or (kind_of(atom) == "pronoun" and not is_bound)
                    or (not plain.DEFINITE.isdisjoint(before) and not is_quantified)
                ):
                    terms.add(term)
        bound = [
            s.boxes[0]
            for b in self.meaning.tree.boxes()
            for s in b.scopes
            if s.kind in ("IMP", "OR")
        ]
        indefinite = {a.arguments[0] for b in bound for a in b.atoms if a.relation.endswith(" n")}
        return terms - indefinite

    def tree(self) -> Box:
        presupposed = self.presupposed() if self.is_document else set()
        alternatives = {
            a
            for b in self.meaning.tree.boxes()
            for s in b.scopes
            if s.kind == "OR"
            for h in s.boxes
            for a in h.atoms
        }
        lifted = [
            atom
            for atom in self.meaning.atoms()
            if presupposed.issuperset(t for t in atom.arguments if not isinstance(t, Constant))
            and (describes(atom) or atom.relation in (plain.POSSESSOR, plain.COMPOUND))
            and atom not in alternatives
            and not any(
                atom in s.boxes[0].atoms
                for b in self.meaning.tree.boxes()
                for s in b.scopes
                if s.kind == "P" and kind_of(atom) in ("a", "r")
            )
        ]
        self.meaning.change({atom: [] for atom in lifted})
        main = self.named(self.question(self.meaning.tree))
        atoms = [named for atom in lifted for named in self.atoms(atom)]
        if NOW in main.referents():
            atoms.insert(0, Atom("now", (NOW,)))
        return put_together(Drs(tuple(atoms)), [main])

    def question(self, box: Box) -> Box:
        """Turn a wh-question into a ``DUP`` whose first box describes the questioned referent."""
        asked = tuple(a for a in box.atoms if describes(a) and a.arguments[0] in self.meaning.asked)
        if not asked:
            return box
        rest = replace(box, atoms=tuple(atom for atom in box.atoms if atom not in asked))
        return Drs((), (Scope("DUP", (Drs(asked), rest)),))

    def named(self, box: Box) -> Box:
        scopes = [n for scope in box.scopes for n in self.scopes(scope)]
        if isinstance(box, Sdrs):
            return self.segments(box.atoms, scopes)
        atoms = tuple(named for atom in box.atoms for named in self.atoms(atom))
        has_event = any(atom.arguments[0].sort == "E" for atom in atoms)
        if (
            not self.is_document
            and not has_event
            and [s.kind for s in scopes] in (["POS"], ["NEC"])
        ):
            held = scopes[0].boxes[0]  # The sentence files put a subject under its modal.
            if isinstance(held, Drs) and not held.scopes:
                return Drs(
                    (), (Scope(scopes[0].label, (replace(held, atoms=atoms + held.atoms),)),)
                )
        return Drs(atoms, tuple(scopes))

    def scopes(self, scope: Scope) -> Iterator[Scope]:
        """Yield a converted scope. GMB 1.0.0 writes "no dog barks" as "every dog does not bark"."""
        box = scope.boxes[0]
        nouns = [
            a
            for a in box.atoms
            if a.relation.endswith(" n")
            and "no" in self.words[max(0, a.tokens[0] - 1) : a.tokens[0]]
        ]
        rest = replace(box, atoms=tuple(atom for atom in box.atoms if atom not in nouns))
        if self.is_document and scope.kind == "NOT" and nouns and (rest.atoms or rest.scopes):
            negation = Drs((), (Scope("NOT", (self.named(rest),)),))
            yield Scope("IMP", (self.named(Drs(tuple(nouns))), negation))
        else:
            yield Scope(scope.label, tuple(map(self.named, scope.boxes)))

    def segments(self, relations: tuple[Atom, ...], scopes: list[Scope]) -> Box:
        if len(scopes) != 2:
            raise Unconvertible("three clauses")
        name, labels = relations[0].relation, relations[0].arguments
        boxes = [scope.boxes[0] for scope in scopes]
        if (word := SUBORDINATING.get(name)) in self.words:
            labels = labels[::-1] if self.words[0] == word else labels
            return Sdrs((Atom(word.upper() if self.is_document else word, labels),), tuple(scopes))
        if name not in CONNECTIVES or not all(isinstance(box, Drs) for box in boxes):
            raise Unconvertible("another discourse relation")
        if self.is_document:  # GMB 1.0.0 has coordinated clauses in one box.
            return Drs(boxes[0].atoms + boxes[1].atoms, boxes[0].scopes + boxes[1].scopes)
        return Sdrs(tuple(Atom(relation, labels) for relation in CONNECTIVES[name]), tuple(scopes))

    def atoms(self, atom: Atom) -> Iterator[Atom]:
        relation, terms = atom.relation, tuple(self.sorted(term) for term in atom.arguments)
        if relation.startswith(plain.TENSE):
            return
        if atom.arguments[-1] in self.tenses:
            yield from self.tense(atom) if self.is_document else ()
        elif len(terms) == 1:
            yield from self.concept(atom, terms[0])
        elif relation == plain.PREPOSITION:
            word = self.words[atom.tokens[0]]
            yield Atom(word.capitalize() if self.is_document else word, terms)
        elif relation == plain.COMPOUND:
            yield Atom("Nn", terms[::-1]) if self.is_document else Atom("OF", terms)
        else:
            otherwise = ("THEME", "Theme") if terms[0].sort in "ES" else ("OF", "Of")
            yield Atom(ROLES.get(relation, otherwise)[self.is_document], terms)

    def sorted(self, term: Term) -> Term:
        """Return a term with its GMB sort: times, and in GMB 1.0.0 states, become entities."""
        is_entity = isinstance(term, Variable) and term.sort in ("TS" if self.is_document else "T")
        return Variable("X", 200 + 100 * (term.sort == "S") + term.number) if is_entity else term

    def concept(self, atom: Atom, term: Term) -> Iterator[Atom]:
        name, _, kind = atom.relation.rpartition(" ")
        if kind == "pronoun":
            is_neuter = self.is_document and self.words[atom.tokens[0]].startswith("it")
            yield Atom(
                "neuter" if is_neuter else name if self.is_document else name.upper(), (term,)
            )
        elif kind == "name" and not self.is_document:
            *earlier, last = (self.words[token] for token in atom.tokens)
            for word in earlier:
                part = self.new("X")
                yield from (Atom(word, (part,)), Atom(dialects.SENTENCES_EQUAL, (term, part)))
            yield Atom(last, (term,))
        elif kind != "silent" and (name != "there" or self.is_document):
            yield Atom(name, (term,))

    def tense(self, role: Atom) -> Iterator[Atom]:
        event, time = role.arguments
        concept = self.meaning.concepts().get(event)
        if event.sort not in "EP":
            return
        token = concept.tokens[0] if concept and concept.tokens else 0
        before = set(self.words[max(0, token - 4) : token])
        when = self.tense_of(time)
        if before & {"has", "have", "'ve"} and when == dialects.PAST:
            extra = self.new("X")
            yield from (
                Atom(dialects.GMB_EQUAL, (extra, NOW)),
                Atom(dialects.INCLUDED, (extra, time)),
            )
            yield Atom(dialects.ABUT, (event, time))
            return
        if concept and self.words[token].endswith("ing") and not concept.relation.endswith("ing v"):
            extra = self.new("E")
            yield from (Atom(dialects.OVERLAP, (extra, time)), Atom(dialects.ABUT, (extra, event)))
        else:
            yield Atom(dialects.INCLUDED, (event, time))
        order = {dialects.PAST: (time, NOW), dialects.FUTURE: (NOW, time)}.get(when)
        yield Atom(dialects.BEFORE, order) if order else Atom(dialects.GMB_EQUAL, (time, NOW))
