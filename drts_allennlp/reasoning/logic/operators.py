"""The operators over a clause: negation, modals, conditions, sources and "or"."""

from collections import defaultdict
from collections.abc import Sequence

from drts_allennlp.english import hedges, inference, verbs
from drts_allennlp.reasoning.logic.discourse import Context, Discourse
from drts_allennlp.reasoning.logic.formulas import ACTUAL, Box, atom, constant
from drts_allennlp.reasoning.logic.states import States
from drts_allennlp.syntax import predicates
from drts_allennlp.syntax.clauses import sources
from drts_allennlp.syntax.clauses.judgement import DENIED, FACT
from drts_allennlp.syntax.conditions import conditions
from drts_allennlp.syntax.negations import negations
from drts_allennlp.text.values import expression_at

CAN, MAY, DOUBTED = POSSIBILITIES = ("can", "may", "doubted")  # Each holds of what is so, too.
_WORLDS = dict.fromkeys(verbs.FUTURE, "will") | dict.fromkeys(verbs.WOULD, "would")
_WORLDS |= {"must": "must", "shall": "must", "should": "should", "ought": "should"}


class Operators(States):
    """Opens the boxes and the worlds of a clause.

    Attributes:
        conditions: The head of each condition, with that of the clause that depends on it.
        negations: The negative words that deny each clause.
    """

    def __init__(self, discourse: Discourse, sentence: int, box: Box) -> None:
        super().__init__(discourse, sentence, box)
        self.conditions = conditions(self.tree)
        self.negations: dict[int, list[int]] = defaultdict(list)
        for word, head in negations(self.tree):
            self.negations[head].append(word)

    def has_operator(self, head: int) -> bool:
        """Return whether a clause is open by a word of its own, which gets an operator here."""
        tree = self.tree
        return (
            not tree.marks(head, "aux").isdisjoint(_WORLDS.keys() | verbs.POSSIBILITY)
            or not hedges.HEDGES.isdisjoint(tree.marks(head, "advmod"))
            or head in self.conditions.values()
            or sources.own_source(tree, head)[0]
            or bool(tree.outer_subjects(head))
            or any(tree.is_clause(n) and tree.is_disjunct(n) for n in tree.dependents(head, "conj"))
        )

    def denials(self, head: int) -> list[int]:
        """Return the negative words of a clause that are no quantifier's."""
        return list(filter(self._is_clausal, self.negations[head]))

    def sourced(self, head: int, at: Context) -> Context:
        """Return the context of a clause that a source says, or an adverb hedges: another world."""
        tree = self.tree
        is_said, source = sources.own_source(tree, head)
        self.used.update(child for child in tree.children[head] if child == source)
        adverbs = [n for n in tree.dependents(head, "advmod") if tree.words[n] in hedges.HEDGES]
        self.used.update(adverbs)
        outer = tree.outer_subjects(head)
        if outer and self.reading.judgement(self.sentence, head).status in (FACT, DENIED):
            outer = []
        if not (is_said or adverbs or outer):
            return at
        world = self.discourse.new(at.box)
        at.box.add(*(atom(f"'{tree.words[adverb]}", at.world, world) for adverb in adverbs))
        for subject in outer:  # "The plan is to sell", and "She is to sell".
            at.box.add(atom("'be", at.world, world))
            if subject != predicates.surface_subject(tree, head):
                self.relation(subject, [world], at, "be")
        if source is not None:
            self.relation(source, [world], at, "according to")
        return Context(at.box, world, None, at.is_negative)

    def supposing(self, head: int, at: Context) -> Context:
        """Add a clause's conditions, and return the context of what follows from them."""
        for condition in (n for n, main in self.conditions.items() if main == head):
            first, second = at.box.implication()
            supposed = at.within(first, is_negative=True)
            self.used.add(condition)
            self.clause(
                condition,
                supposed.negated() if "unless" in self.tree.marks(condition, "mark") else supposed,
            )
            at = at.within(second)
        return at

    def beside(
        self, conjuncts: Sequence[int], at: Context, later: list[tuple[int, Context]]
    ) -> Context:
        """Make room for some conjuncts, and return the context of the first clause."""
        tree = self.tree
        if not conjuncts or not tree.is_disjunct(conjuncts[-1]) or self.negations[conjuncts[-1]]:
            later += ((conjunct, at) for conjunct in conjuncts)
            return at
        first, *sides = map(at.within, at.box.alternatives(1 + len(conjuncts)))
        later += zip(conjuncts, sides, strict=True)
        return first

    def shares(self, head: int, conjunct: int) -> bool:
        """Return whether a conjunct is under the first verb's auxiliaries and its negation."""
        tree = self.tree
        is_contrast = "but" in tree.marks(conjunct, "cc") and self.negations[head]
        has_auxiliary = tree.dependents(head, "aux", "cop") or tree.is_disjunct(conjunct)
        is_own = self.negations[head] and self.negations[conjunct]
        return (
            bool(has_auxiliary)
            and predicates.leader(tree, conjunct) == head
            and not (is_contrast or is_own)
        )

    def _is_clausal(self, word: int) -> bool:
        """Whether a negative word is no quantifier's."""
        tree = self.tree
        if (value := expression_at(self.amounts.expressions, word)) and value.bound:
            return False
        is_of_verbs = tree.relations[word] == "cc" and tree.is_clause(tree.heads[word] or 0)
        return (
            tree.words[word] not in inference.NONE
            or tree.relations[word] == "advmod"
            or is_of_verbs
        )

    def denying(self, words: Sequence[int], at: Context) -> Context:
        """Return the context under some negative words."""
        self.used.update(words)
        self.used.update(n + 1 for n in words if self.tree.words[n : n + 2] == ["no", "longer"])
        return at.negated() if len(words) % 2 else at

    def modals(self, head: int, denials: list[int], at: Context) -> Context:
        """Return the context under a clause's modals and ``denials``. "Cannot" denies its modal."""
        tree = self.tree
        for adverb in tree.dependents(head, "advmod"):
            if tree.words[adverb] in hedges.NEARLY:
                self.keyed("almost", [head], ACTUAL, at)
                denials.append(adverb)
        for helper in (tree.words[n] for n in tree.dependents(head, "aux")):
            if helper in verbs.POSSIBILITY:
                if helper[0] == "c":
                    at, denials = self.denying(denials, at), []
                at = self.possibly(CAN if helper[0] == "c" else MAY, at)
            elif helper in _WORLDS and (
                helper.isalpha() or predicates.form(tree, head) != predicates.ED
            ):
                at = in_world(_WORLDS[helper], at)
        at = self.denying(denials, at)
        seldom = [n for n in tree.dependents(head, "advmod") if tree.words[n] in inference.SELDOM]
        if seldom:
            self.used.update(seldom)
            at = self.possibly("often", at.negated())
        return at

    def possibly(self, name: str, at: Context) -> Context:
        """Return the context of some world that is within reach by a relation."""
        at.box.add(box := Box(at.box))
        at = at.within(box)
        world = self.discourse.new(at.box)
        at.box.add(atom(name, at.world, world))
        return at._replace(world=world)


def in_world(name: str, at: Context) -> Context:
    """Return the context of the one world that has this name, such as that of "will"."""
    return at._replace(world=constant(f"{at.world} {name}"), home=at.home or at)
