"""Translates a premise or a claim into logic, and collects the words that need axioms."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from drts_allennlp.analysis import drs
from drts_allennlp.analysis.drs import Concept, Condition, Mention, Operator, Statement
from drts_allennlp.logic.translation import Translation, Variables, Viewpoint
from drts_allennlp.meaning import Variable


class Side:
    """One of the two texts in a proof, the premise or the claim, and what its statements contain.

    ``sort`` is the letter of the text's logical variables, and ``viewpoint`` sets how its tenses
    and presuppositions are translated.

    Attributes:
        senses: The sense numbers that the tree gives each concept. 0 means no stated sense.
        supposed: The concepts under a negation or in a conditional.
        graded: The adjectives that are used in comparisons.
        names: Maps the words of each name to whether it is a person's name.
        mentions: The phrases that refer to particular entities, each with its variable.
        free: The variables of the outermost boxes.
        has_exception: Whether the text has an "except", so that a proof needs to know that two
            names differ.
    """

    def __init__(self, sort: str, viewpoint: Viewpoint) -> None:
        self._variables, self._viewpoint = Variables(sort), viewpoint
        self.senses: dict[Concept, set[int]] = defaultdict(set)
        self.supposed: set[Concept] = set()
        self.graded: set[Concept] = set()
        self.names: dict[tuple[str, ...], bool] = {}
        self.mentions: list[tuple[Mention, Variable]] = []
        self.free: list[Variable] = []
        self.has_exception = False

    def add(self, statements: Sequence[Statement]) -> Translation:
        """Record the concepts, names and mentions of statements, and return their translation."""
        conditions = [condition for statement in statements for condition in statement.conditions]
        translation = Translation(conditions, self._variables, self._viewpoint)
        self._note(conditions, False)
        self.free += translation.free
        mentions = ((m, self._variables[m.referent]) for s in statements for m in s.mentions)
        self.mentions += (pair for pair in mentions if pair[1] in translation.free)
        return translation

    def _note(self, conditions: Iterable[Condition], is_supposed: bool) -> None:
        for condition in conditions:
            match condition:
                case drs.Scope(operator, held, label):
                    is_negative = operator in (Operator.NOT, Operator.IF) or label == "against"
                    self._note(held, is_supposed or is_negative)
                case drs.Predicate(_, _, Concept() as concept, sense):
                    self.senses[concept].add(sense or 0)
                    self.supposed.update([concept] * is_supposed)
                case drs.Name(words, _, is_person):
                    self.names[words] = is_person
                case drs.Comparison(_, _, adjective):
                    self.graded.add(adjective)
                    self.senses[adjective].add(0)
                case drs.Equation():
                    self.has_exception |= is_supposed
