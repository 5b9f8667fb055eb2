"""The logic of what follows "be": an adjective, a comparison, a noun or a place."""

from collections.abc import Sequence

from drts_allennlp.corpora.treebank_clauses import NOMINAL_TAGS
from drts_allennlp.english import inference, verbs
from drts_allennlp.meaning.dialects import PAST, PRESENT
from drts_allennlp.reasoning.logic.discourse import Context
from drts_allennlp.reasoning.logic.formulas import ACTUAL, Granted, Term, atom, constant, measure
from drts_allennlp.reasoning.logic.verbs import Verbs
from drts_allennlp.reasoning.logic.wording import FUNCTIONS
from drts_allennlp.reasoning.readings import Concept
from drts_allennlp.text.senses import lemmas_by_pos

_CIRCUMSTANCES = "obl advmod advcl xcomp ccomp csubj discourse vocative obj iobj".split()
_DEGREE_REACH = 2  # tokens before an adjective


class States(Verbs):
    """Adds predicates. What holds now, and without any condition, excludes its opposite."""

    def predicate(self, head: int, subjects: Sequence[Term], at: Context, tense: str = "") -> None:
        """Add what an adjective, a noun or a place after "be" says of some referents."""
        tree = self.tree
        others = [n for n in tree.dependents(head, "conj") if not tree.is_clause(n)]
        is_choice = bool(others) and tree.is_disjunct(others[-1])
        boxes = at.box.alternatives(1 + len(others)) if is_choice else [at.box] * (1 + len(others))
        for word, box in zip((head, *others), boxes, strict=True):
            inner = at.within(box) if is_choice else at
            denials = [n for n in tree.children[word] if word != head and tree.words[n] == "not"]
            self.used.update(denials)
            self._one_predicate(word, subjects, inner.negated() if denials else inner, tense)

    def in_its_time(self, at: Context, tense: str, is_denied: bool) -> Context:
        """A state of another time than the claim's is in a world of its own."""
        of_claim, is_state = self.discourse.tense
        is_apart = tense in (PAST, PRESENT) and tense != of_claim and (is_state or is_denied)
        return (
            at._replace(world=constant(tense), home=at.home or at)
            if is_apart and at.world == ACTUAL
            else at
        )

    def _one_predicate(self, head: int, subjects: Sequence[Term], at: Context, tense: str) -> None:
        tree = self.tree
        is_phrase = tree.tags[head] in NOMINAL_TAGS or bool(tree.dependents(head, "det", "case"))
        outer = [n for n in tree.dependents(head, *_CIRCUMSTANCES) if n not in self.used]
        outer = [
            n
            for n in outer
            if is_phrase or self._is_measure(n, head) or not self._tells_degree(n, head)
        ]
        apart = {*outer, *tree.dependents(head, "nsubj", "parataxis")} - self.used
        self.used |= apart  # These are no modifiers of the predicate itself.
        self.covered.update(idle := [n for n in outer if tree.words[n] in inference.IDLE])
        outer = [n for n in outer if n not in idle]
        if is_phrase and tree.dependents(head, "case"):
            self.relation(head, subjects, at)
        elif is_phrase:
            terms, scope = self.phrase(head, at)
            scope.box.add(*(f"(= {subject} {term})" for subject in subjects for term in terms))
        elif compared := self._compare(head, subjects, at):
            outer = [n for n in outer if n not in compared]
        elif not any(self._is_measure(n, head) for n in outer):  # What is 2 cm long is not long.
            others = (n for n in tree.children[head] if tree.relations[n] not in FUNCTIONS)
            is_now = tense == PRESENT and not outer and self.used.issuperset(others)
            for subject in subjects or [constant("it")]:
                self.quality(head, subject, at)
                if is_now:
                    at.box.add(Granted(atom(f"{self.concept(head)} now", at.world, subject)))
        self.used -= apart
        if outer:
            state = self.discourse.new(at.box)
            name = "state" if is_phrase else f"{self.concept(head)} state"
            at.box.add(*(atom(name, at.world, state, subject) for subject in subjects))
            self.circumstances(head, state, at, outer)

    def _is_measure(self, noun: int, adjective: int) -> bool:
        return noun == adjective - 1 and self.quantifier(noun).unit is not None

    def _tells_degree(self, word: int, adjective: int) -> bool:
        tree = self.tree
        first = max([adjective - _DEGREE_REACH, *tree.dependents(adjective, "cop")])
        return first <= word < adjective and tree.words[word] not in inference.IDLE - {"too"}

    def _compare(self, head: int, subjects: Sequence[Term], at: Context) -> set[int]:
        """Add "taller than" or "as tall as" by degrees, and return the tokens that this takes."""
        tree = self.tree
        adverbs = {tree.words[n]: n for n in tree.dependents(head, "advmod") if n not in self.used}
        degrees = [adverbs[word] for word in ("more", "less", "as") if word in adverbs]
        standards = (n for word in (head, *degrees) for n in tree.dependents(word, "obl", "advcl"))
        mark = "as" if "as" in adverbs else "than"
        standard = next((n for n in standards if self.preposition(n) == mark), None)
        if standard is None or not adverbs.keys() <= {"more", "less", "as", "much", "far"}:
            return set()
        if tree.is_clause(standard) and tree.words[standard] not in verbs.BE:
            return set()
        adjective = self.concept(head)
        if not degrees:
            adjective = Concept(lemmas_by_pos(tree.words[head]).get("a", adjective[:1])[-1], "a")
        self.discourse.graded.add(adjective)
        self.discourse.senses[adjective].add(1)
        self.covered.update(adverbs.values())
        terms, scope = self.phrase((tree.dependents(standard, "nsubj") or [standard])[0], at)
        sign = ">=" if "as" in adverbs else "<" if "less" in adverbs else ">"
        for subject in subjects:
            if len(adverbs) > len(degrees):
                self.keyed("much", [head, *tree.subtree(standard)], subject, at)
            ours, *theirs = (measure(str(adjective), at.world, t) for t in (subject, *terms))
            scope.box.add(*(f"({sign} {ours} {other})" for other in theirs))
        return {standard, *adverbs.values()}
