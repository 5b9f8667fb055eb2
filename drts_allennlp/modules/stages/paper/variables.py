"""Stage 3: the arguments of each atom, by name."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from allennlp.data import Vocabulary

from drts_allennlp.dataset_readers.namespaces import TERMS, labels
from drts_allennlp.grammar import Budget, Stages, VariableTracker, term_slot
from drts_allennlp.meaning import Term
from drts_allennlp.meaning.reading import read_term
from drts_allennlp.modules.stages.paper.lstm_stage import LstmStage
from drts_allennlp.modules.stages.stage import Parts, Stage


def known_terms(vocab: Vocabulary) -> list[Term]:
    """Return the arguments of the training data, and those that it takes to complete any atom."""
    return [read_term(label) for label in (*labels(vocab, TERMS), "X1", "K1", "K2")]


@Stage.register("variables")
class VariableStage(LstmStage):
    """The paper's stage 3, which generates names like ``X1``. It takes an `LstmStage`'s sizes."""

    def __init__(
        self,
        parts: Parts,
        parent_dim: int,
        embedding_dim: int = 128,
        hidden_dim: int = 256,
        num_layers: int = 1,
    ) -> None:
        sizes = (parent_dim, embedding_dim, hidden_dim, num_layers)
        super().__init__(known_terms(parts.vocab), term_slot, parts, *sizes)

    def script(self, tree: Stages) -> list[tuple[Any, int]]:
        """Return the arguments of all atoms, each with its atom's number."""
        return [(term, atom) for atom, terms in enumerate(tree.arguments) for term in terms]

    def tracker(self, tree: Stages, budget: Budget) -> VariableTracker:
        """Return the tracker for the atoms of a tree."""
        return VariableTracker.start(tree)

    def extend(self, tree: Stages, actions: Sequence[Any]) -> Stages:
        """Return the tree with the arguments of each atom."""
        terms = iter(actions)
        arguments = (tuple(islice(terms, r.arity)) for box in tree.relations for r in box)
        return replace(tree, arguments=tuple(arguments))
