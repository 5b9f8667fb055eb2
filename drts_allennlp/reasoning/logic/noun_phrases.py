"""The referents of noun phrases, with their quantifiers and their numbers."""

from collections.abc import Iterable

from drts_allennlp.analysis.events.entities import Key
from drts_allennlp.english import inference, pronouns
from drts_allennlp.english.quotation_marks import QUOTATION_MARKS
from drts_allennlp.reasoning.logic import times
from drts_allennlp.reasoning.logic.descriptions import Descriptions
from drts_allennlp.reasoning.logic.discourse import Context, Mention
from drts_allennlp.reasoning.logic.formulas import (
    ACTUAL,
    Box,
    Granted,
    Term,
    atom,
    constant,
    measure,
    number,
)
from drts_allennlp.reasoning.logic.quantifiers import (
    ANY,
    BARE,
    EVERY,
    FEW,
    NONE,
    SOME,
    THE,
    Quantifier,
)
from drts_allennlp.reasoning.logic.wording import FUNCTIONS, PERSON
from drts_allennlp.reasoning.readings import Concept
from drts_allennlp.syntax import predicates

TOOK_PLACE, DOER, UNDERGOER = "took place", "doer", "undergoer"  # of an event's noun
_PARADIGMS = {form: paradigm.subject for paradigm in pronouns.PARADIGMS for form in paradigm.forms}
_NOUNS = {"he": [PERSON, Concept("male", "n")], "she": [PERSON, Concept("female", "n")]}
_NOUNS |= {"i": [PERSON], "we": [PERSON], "you": [PERSON]}
_SEVERAL = 3.0  # or more
_QUANTIFYING = inference.ANY | inference.EVERY - {"all", "both"}


class NounPhrases(Descriptions):
    """A group is one referent, which has a ``size``. What is definite is said further out."""

    def phrase(self, head: int, at: Context) -> tuple[list[Term], Context]:
        """Return the referents of a noun phrase, and the context for the rest of its clause."""
        tree = self.tree
        self.covered.add(head)
        if known := self.known(head, at) or self.known(tree.antecedent(head), at):
            return known, at
        members = [n for n in tree.members(head) if n == head or not self.is_exception(n)]
        found = self.quantifier(head)
        if "neither" in tree.marks(head, "cc"):
            self.used.update(n for member in members for n in tree.dependents(member, "cc"))
            at = at.negated()
        is_shared = found.kind in (NONE, EVERY) and all(
            self.quantifier(n).kind == BARE for n in members[1:]
        )
        terms: list[Term] = []
        if len(members) > 1 and (is_shared or tree.is_disjunct(members[-1])):
            terms, at = self._one_of(members, found if is_shared else Quantifier(SOME, head), at)
        for member in () if terms else members:
            own, at = self._single(member, at)
            terms += own
        self.terms[head] = (terms, at)
        if len(members) > 1:
            self.discourse.referents[self._entity(head, is_list=True)] = (terms, at.box)
        return terms, at

    def relation(self, noun: int, sources: Iterable[Term], at: Context, name: str = "") -> None:
        """Add what a phrase says of some referents, by its preposition or by this ``name``."""
        name = name or self.preposition(noun)
        if date := self.date(noun):
            moment = self.discourse.new(at.box)
            at.box.add(*(times.bounds(moment, name, date) or [atom(f"'{name} {date}", moment)]))
            at.box.add(*(times.at(source, moment) for source in sources))
            self.covered.update(self.tree.subtree(noun))
            return
        if name == "without":
            self.used.update(self.tree.dependents(noun, "case"))
            at, name = at.negated(), "with"
        terms, scope = self.phrase(noun, at)
        scope.box.add(*(atom(name or "on", at.world, s, term) for s in sources for term in terms))

    def _entity(self, head: int, is_list: bool = False) -> int:
        return self.reading.entities.number(Key((self.sentence, head), is_list))

    def _one_of(
        self, members: list[int], found: Quantifier, at: Context
    ) -> tuple[list[Term], Context]:
        """One referent for "A or B", and for "no A or B"."""
        self.used |= found.used
        restrictor, scope = _opened(found, at)
        term = self.discourse.new(restrictor.box)
        for member, box in zip(members, restrictor.box.alternatives(len(members)), strict=True):
            side = restrictor.within(box)
            if found.used:
                self.describe(member, term, side)
            else:
                terms, side = self._single(member, side._replace(home=None))
                side.box.add(*(f"(= {term} {own})" for own in terms))
        return [term], scope

    def _single(self, head: int, at: Context) -> tuple[list[Term], Context]:
        tree, discourse, found = self.tree, self.discourse, self.quantifier(head)
        self.used |= found.used
        terms, box = discourse.referents.get(self._entity(head), ([], at.box))
        terms = terms if box.outer is None or box in at.box.outwards() else []
        if tree.tags[head] == "PRON" and tree.words[head] in _PARADIGMS:
            return self._pronoun(head, terms, at), at
        if self.is_name(head):
            return [self._named(head, terms, at)], at
        is_definite = found.kind == THE and not found.is_negative
        if is_definite and at.home and self._is_presupposed(head, found):
            restrictor, scope = at.home, at
        else:
            restrictor, scope = _opened(found, at)
        term = terms[0] if is_definite and len(terms) == 1 else discourse.new(restrictor.box)
        discourse.referents[self._entity(head)] = ([term], restrictor.box)
        self.describe(found.noun, term, restrictor)
        # In "some of the men in the room", a modifier may hang on the quantifier.
        for child in tree.dependents(head, "nmod", "acl", "appos", "advmod") * (found.noun != head):
            if child not in self.used:
                self.modifier(child, head, term, restrictor)
        self._counted(head, found, term, restrictor)
        if is_definite and at.is_asserted:
            self._taking_place(head, term, at)
        if found.kind == EVERY and at.is_asserted and tree.tags[found.noun] != "PRON":
            some = at.box.granted()  # "All the guests left" says that there were some.
            some.referents, some.conditions = restrictor.box.referents, restrictor.box.conditions
        if restrictor.is_asserted and tree.tags[head] == "NOUN" and found.noun == head:
            self._note(head, found, term)
        return [term], scope

    def _named(self, head: int, terms: list[Term], at: Context) -> Term:
        """An apposition to a name is the writer's own, even in a report, unless that is quoted."""
        is_writers = self.tree.dependents(head, "appos") and QUOTATION_MARKS.isdisjoint(
            self.tree.words
        )
        is_stated = (
            self.reading.judge.above((self.sentence, self.tree.children[None][0])).status == "fact"
        )
        home = (
            Context(self.box) if is_writers and is_stated and not at.is_negative else at.home or at
        )
        name, _ = self.name(head, home)
        home.box.add(*(Granted(f"(= {term} {name})") for term in terms))
        self.describe(head, name, home)
        self.discourse.referents[self._entity(head)] = ([name], home.box)
        return name

    def _pronoun(self, head: int, terms: list[Term], at: Context) -> list[Term]:
        tree, discourse, entities = self.tree, self.discourse, self.reading.entities
        form, entity = _PARADIGMS[tree.words[head]], self._entity(head)
        if not terms:  # It may stand for several people, or for what is out of reach.
            keys = entities.antecedents(Key((self.sentence, head)))
            known = filter(None, map(discourse.referents.get, map(entities.number, keys)))
            terms = [term for own, box in known if box.outer is None for term in own]
            terms = terms or [constant(f"{discourse.side}Pronoun{entity}")]
            discourse.referents[entity] = (terms, Box())
        if discourse.referents[entity][1].outer is None:
            outright = Context(self.box)
            nouns = _NOUNS.get(form, ())
            self.box.add(*(Granted(self.said(noun, t, outright)) for noun in nouns for t in terms))
            discourse.mentions.append(Mention(terms[0], form, frozenset(), is_definite=True))
        for child in tree.children[head]:
            if tree.relations[child] not in FUNCTIONS and child not in self.used:
                self.modifier(child, head, terms[0], at)
        return terms

    def _is_presupposed(self, head: int, found: Quantifier) -> bool:
        """Whether a definite phrase is familiar, and has no bound pronoun or quantifier in it."""
        tree, familiar = self.tree, self.discourse.familiar
        if familiar is not None and self.lemma(found.noun) not in familiar:
            return False
        tokens = tree.subtree(head)
        entities = (self._entity(token) for token in tokens if tree.words[token] in _PARADIGMS)
        boxes = (box for _, box in filter(None, map(self.discourse.referents.get, entities)))
        is_bound = any(box.outer is not None for box in boxes)
        return not is_bound and _QUANTIFYING.isdisjoint(tree.words[token] for token in tokens)

    def _counted(self, head: int, found: Quantifier, term: Term, at: Context) -> None:
        tree, size = self.tree, measure("size", term)
        for mark in found.marks:
            if mark in inference.SHARES:
                self.keyed(mark, tree.subtree(found.noun), term, at)
            else:
                is_enough = f"(>= {size} {_SEVERAL})" if mark in ("few", "several") else "false"
                said = atom(f"'{mark}", at.world, term)
                at.box.add(f"(or {said} {is_enough})", Granted(said))
        if found.kind == FEW:
            at.box.add(atom("not few", at.world, term))
        if found.size is None:
            at.box.add(Granted(f"(>= {size} 1.0)" if found.kind == SOME else "true"))
            return
        value = number(found.size)
        if found.bound in ("about", "nearly"):
            rough = f"(= {measure(found.bound, term)} {value})"
            is_about = f"(or {rough} (= {size} {value}))" if found.bound == "about" else rough
            at.box.add(is_about, Granted(rough))
        else:  # "Fewer than ten" is that no group has ten or more.
            sign = {"<": ">=", "<=": ">", "exactly": "="}.get(found.bound, found.bound)
            at.box.add(f"({sign} {size} {value})")
        if found.bound == "exactly" or found.unit == "percent":
            top = head if found.unit == "percent" else self.clause_of(head)
            self.keyed("share", set(tree.subtree(top)) - found.used, term, at)

    def _taking_place(self, noun: int, term: Term, at: Context) -> None:
        """An event's noun tells of a past event if that has had effects or a sequel."""
        tree, verb = self.tree, self.tree.heads[noun]
        if verb is None or tree.tags[verb] != "VERB" or self.lemma(verb) in inference.CALLING_OFF:
            return
        has_acted = tree.syntax.relations[noun] == "nsubj" and predicates.is_past(tree, verb)
        if (has_acted and tree.dependents(verb, "obj")) or self.preposition(
            noun
        ) in inference.AFTER:
            at.box.add(Granted(atom(TOOK_PLACE, term)))
            owners = [n for n in tree.dependents(noun, "nmod") if self.preposition(n) == "of"]
            for owner in (owner for owner in owners if owner > noun or len(owners) > 1):
                name = UNDERGOER if owner > noun else DOER
                at.box.add(*(Granted(atom(name, ACTUAL, term, t)) for t in self.known(owner, at)))

    def _note(self, head: int, found: Quantifier, term: Term) -> None:
        tree = self.tree
        if not found.marks and "some" not in tree.marks(head, "det"):
            concepts = self.reading.content(self.sentence, set(tree.subtree(head)) - found.used)
            lemmas = frozenset(concept.lemma for concept in concepts.values())
            is_topic = self.reading.judgement(self.sentence, self.clause_of(head)).negated
            self.discourse.mentions.append(
                Mention(term, self.lemma(head), lemmas, found.kind == THE, is_topic)
            )


def _opened(found: Quantifier, at: Context) -> tuple[Context, Context]:
    """The contexts of a quantifier's noun, and of the rest of its clause."""
    if found.kind == EVERY or (found.kind == ANY and not at.is_negative):
        first, second = at.box.implication()
        return at.within(first, is_negative=True), at.within(second)
    at = at.negated() if found.is_negative else at
    return at, at
