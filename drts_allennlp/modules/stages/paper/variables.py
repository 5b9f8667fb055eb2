"""Stage 3: the arguments of each atom, by name."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import Any

from allennlp.data import Vocabulary

from drts_allennlp.dataset_readers.namespaces import TERMS, labels
from drts_allennlp.grammar import Budget, Stages, Tracker, VariableTracker
from drts_allennlp.grammar.variables import END_OF_ATOM, EndedVariableTracker, argument_class
from drts_allennlp.meaning import Term
from drts_allennlp.meaning.reading import read_term
from drts_allennlp.modules.stages.paper.lstm_stage import LstmStage
from drts_allennlp.modules.stages.stage import Parts, Stage


def known_terms(vocab: Vocabulary) -> list[Term]:
    """Return the arguments seen in training, plus the variables needed to complete any atom."""
    return [read_term(label) for label in (*labels(vocab, TERMS), "X1", "K1", "K2")]


def _is_argument(action: Term | None) -> bool:
    return action is not END_OF_ATOM


@Stage.register("variables")
class VariableStage(LstmStage):
    """The paper's stage 3, which generates each atom's arguments as names such as ``X1``.

    It takes the size arguments of `LstmStage`.
    """

    def __init__(
        self,
        parts: Parts,
        parent_dim: int,
        embedding_dim: int = 128,
        hidden_dim: int = 256,
        num_layers: int = 1,
    ) -> None:
        sizes = (parent_dim, embedding_dim, hidden_dim, num_layers)
        ends = [END_OF_ATOM] * parts.wiring.ends_atoms
        super().__init__([*known_terms(parts.vocab), *ends], argument_class, parts, *sizes)
        self._ends = ends

    def script(self, tree: Stages) -> list[tuple[Any, int]]:
        """Return the arguments of each atom, each paired with the atom's index.

        If the wiring uses an end symbol, the symbol follows each atom's arguments.
        """
        atoms = enumerate(tree.arguments)
        return [(action, atom) for atom, terms in atoms for action in (*terms, *self._ends)]

    def tracker(self, tree: Stages, budget: Budget) -> Tracker:
        """Return the grammar state that says which arguments are valid for each atom in turn."""
        tracker = VariableTracker.start(tree)
        return EndedVariableTracker(tracker) if self._ends else tracker

    def extend(self, tree: Stages, actions: Sequence[Any]) -> Stages:
        """Return the tree with the arguments of each atom."""
        terms = iter(actions)
        arguments = (
            tuple(takewhile(_is_argument, terms) if self._ends else islice(terms, relation.arity))
            for box in tree.relations
            for relation in box
        )
        return replace(tree, arguments=tuple(arguments))
