"""The logic of a verb: its event, with its roles, its adverbials and its complements."""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import product

from drts_allennlp.english import inference
from drts_allennlp.english.implications import IMPLICATIONS, ING, NOT_SO, SAID_NOT, THAT, TO
from drts_allennlp.reasoning.logic import times
from drts_allennlp.reasoning.logic.discourse import Context
from drts_allennlp.reasoning.logic.formulas import Granted, Term, atom
from drts_allennlp.reasoning.logic.noun_phrases import NounPhrases
from drts_allennlp.reasoning.logic.wording import OBJECT, SUBJECT, role
from drts_allennlp.syntax import predicates

_HANDLED = frozenset("nsubj csubj expl aux cop mark cc conj punct obj iobj parataxis".split())
_PLACES = frozenset("in on at with for near into from".split())


class Verbs(NounPhrases):
    """Adds events, once their subject and their operators are there."""

    @abstractmethod
    def predicate(self, head: int, subjects: Sequence[Term], at: Context, tense: str = "") -> None:
        """Add what an adjective, a noun or a place says of some referents."""

    def event(
        self,
        head: int,
        subjects: Sequence[Term],
        at: Context,
        tense: str | None,
        granted: Sequence[str] = (),
    ) -> tuple[Term, Context]:
        """Add a verb's event, and return it with its context.

        Args:
            head: The verb.
            subjects: The referents of its subject, which in the passive is the event's object.
            at: Where it goes.
            tense: Its tense, if it has one of its own.
            granted: The tenses that are only granted of it.
        """
        tree, verb = self.tree, self.concept(head)
        is_passive = predicates.is_passive(tree, head)
        roles = [(OBJECT if is_passive else SUBJECT, subjects)]
        for name, noun in self._arguments(head, is_passive):
            terms, at = self.phrase(noun, at)
            if name == OBJECT and is_passive:  # "She was given a book."
                roles[0] = ("to", subjects)
            roles.append((name, terms))
        at = self._scoped(head, at)
        event = self.discourse.new(at.box)
        at.box.add(self.said(verb, event, at))
        at.box.add(*(role(verb, name, at.world, event, t) for name, terms in roles for t in terms))
        if len(roles) == 1 and not is_passive:
            at.box.add(*(Granted(atom(f"{verb} alone", event, t)) for t in subjects))
        at.box.add(
            atom(tense, event) if tense else "true", *(Granted(atom(t, event)) for t in granted)
        )
        self.circumstances(head, event, at)
        self._either_attachment(head, event, at)
        return event, at

    def circumstances(
        self, head: int, event: Term, at: Context, among: Sequence[int] | None = None
    ) -> None:
        """Add what the adverbials and the complements of a clause say of its event."""
        tree = self.tree
        for child in tree.children[head] if among is None else among:
            relation, word = tree.relations[child], tree.words[child]
            is_part = tree.syntax.relations[child] == "compound:prt" or self._is_agent(child)
            if child in self.used or is_part or (relation in _HANDLED and among is None):
                continue
            if relation in ("obl", "nmod", "obj", "iobj"):
                self.relation(child, [event], at)
            elif relation in ("xcomp", "ccomp", "csubj"):
                self._complement(child, head, event, at)
            elif relation == "advcl" and tree.is_clause(child):
                self._adverbial(child, head, event, at)
            elif word in inference.IDLE or (relation == "discourse" and tree.tags[child] == "INTJ"):
                self.covered.add(child)
            elif word in inference.FOCUSING:
                self.keyed(word, tree.subtree(head), event, at)
            elif relation == "advmod":
                self.quality(child, event, at)
            else:
                self.opaque(tree.subtree(child), event, at)

    def _arguments(self, head: int, is_passive: bool) -> list[tuple[str, int]]:
        tree = self.tree
        found = [(OBJECT, n) for n in tree.dependents(head, "obj")]
        if not (found or is_passive):  # It may be shared, or be the noun of a relative clause.
            thing = predicates.subject_and_object(tree, head)[1]
            is_shared = (
                thing is not None
                and tree.relations[thing] == "obj"
                and "conj" in (tree.relations[head], tree.relations[tree.heads[thing] or 0])
            )
            if thing is not None and (is_shared or thing == tree.heads[head]):
                found.append((OBJECT, thing))
        name = "to" if found else OBJECT
        found = [(name, n) for n in tree.dependents(head, "iobj")] + found
        return found + [(SUBJECT, n) for n in tree.children[head] if self._is_agent(n)]

    def _is_agent(self, noun: int) -> bool:
        tree = self.tree
        if tree.relations[noun] != "obl" or tree.marks(noun, "case") != {"by"}:
            return False
        amount = self.amounts.of(noun, noun, noun + 1)
        is_measure = amount and (amount.unit or amount.is_moment)
        return not is_measure and predicates.is_passive(tree, tree.heads[noun] or 0)

    def _scoped(self, head: int, at: Context) -> Context:
        """An adverbial's quantifier has the event in its scope."""
        for noun in self.tree.dependents(head, "obl"):
            is_own = noun not in self.used and not self._is_agent(noun)
            if is_own and self.preposition(noun) != "without" and not self.date(noun):
                at = self.phrase(noun, at)[1]
        return at

    def _either_attachment(self, head: int, event: Term, at: Context) -> None:
        """A place right after an object may be said of that or of the event: both are granted."""
        tree = self.tree
        things = tree.dependents(head, "obj") or tree.dependents(
            head, "nsubj"
        ) * predicates.is_passive(tree, head)
        for thing in things[:1]:
            after = [
                n for n in tree.dependents(head, "obl") if n > thing and not self._is_agent(n)
            ][:1]
            after += (n for n in tree.dependents(thing, "nmod") if n > thing)
            for noun in (noun for noun in after if self.preposition(noun) in _PLACES):
                for pair in product([event, *self.known(thing, at)], self.known(noun, at)):
                    at.box.add(Granted(atom(self.preposition(noun), at.world, *pair)))

    def _complement(
        self, child: int, head: int, event: Term, at: Context, name: str = "content"
    ) -> None:
        """It holds in a world of its own. What "refuse" takes does not hold there."""
        tree, world = self.tree, self.discourse.new(at.box)
        at.box.add(atom(name, at.world, event, world))
        inner = Context(at.box, world, None, at.is_negative)
        lemma = self.lemma(head)
        keys = (lemma, f"{lemma}+{self.preposition(child)}")
        found = (IMPLICATIONS.get((key, kind)) for key in keys for kind in (TO, THAT, ING))
        if lemma == "doubt" or any(i and i.affirmed in (NOT_SO, SAID_NOT) for i in found):
            inner = inner.negated()
        if tree.is_clause(child):
            self.clause(child, inner)
        else:
            owner = [*tree.dependents(head, "obj"), predicates.surface_subject(tree, head)][0]
            terms = [] if owner is None else self.known(owner, at)
            self.predicate(child, terms or [event], inner)

    def _adverbial(self, child: int, head: int, event: Term, at: Context) -> None:
        tree, name = self.tree, self.preposition(child)
        is_finite = predicates.is_finite(tree, child)
        if not is_finite and name not in ("", "while", "without", "before", "after"):
            return self._complement(child, head, event, at, name)
        other = self.clause(child, at)
        if other and name in ("before", "after"):
            moments = [self.discourse.new(at.box) for _ in range(2)]
            self.discourse.ordered.update(map(self.concept, (head, child)))
            at.box.add(*map(times.at, (event, other), moments))
            at.box.add(times.earlier(*moments[:: 1 if name == "before" else -1]))
        elif other and name:
            at.box.add(atom(name, at.world, event, other))
        elif name and name != "without":
            self.keyed(name, tree.subtree(child), event, at)
        return None
