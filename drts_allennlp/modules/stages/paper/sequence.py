"""The Seq2Seq baseline: the whole tree in one stage, with no copying."""

from collections.abc import Sequence
from typing import Any

from drts_allennlp.dataset_readers.namespaces import RELATION_NAMESPACES
from drts_allennlp.grammar import SKELETON_ACTIONS, Budget, Stages
from drts_allennlp.grammar.sequence import (
    SequenceTracker,
    from_sequence,
    sequence_class,
    to_sequence,
)
from drts_allennlp.modules.copying import NoCopying
from drts_allennlp.modules.stages.known_relations import known_relations
from drts_allennlp.modules.stages.paper.lstm_stage import LstmStage
from drts_allennlp.modules.stages.paper.variables import known_terms
from drts_allennlp.modules.stages.stage import Parts, Stage


@Stage.register("sequence")
class SequenceStage(LstmStage):
    """Generates a whole tree's brackets, relations and arguments in written order.

    It takes the size arguments of `LstmStage`.
    """

    has_parents = False

    def __init__(
        self,
        parts: Parts,
        parent_dim: int,
        embedding_dim: int = 128,
        hidden_dim: int = 256,
        num_layers: int = 1,
    ) -> None:
        relations = known_relations(parts.vocab, RELATION_NAMESPACES)
        actions = [*SKELETON_ACTIONS, *relations, *known_terms(parts.vocab)]
        sizes = (parent_dim, embedding_dim, hidden_dim, num_layers)
        super().__init__(actions, sequence_class, parts, *sizes)

    def used_parts(self) -> set[str]:
        """Return the config keys of the optional components that this stage honours.

        The stage cannot copy, so ``copy`` is included only if it is ``none``, which needs no
        warning.
        """
        never_copies = isinstance(self._parts.copying, NoCopying)
        return super().used_parts() | ({"copy"} if never_copies else set())

    def script(self, tree: Stages) -> list[tuple[Any, int]]:
        """Return all actions of a tree in written order. Their parent is the text as a whole."""
        return [(action, 0) for action in to_sequence(tree)]

    def tracker(self, tree: Stages, budget: Budget) -> SequenceTracker:
        """Return the initial grammar state, which keeps the generated tree well-formed."""
        return SequenceTracker.start(budget)

    def extend(self, tree: Stages, actions: Sequence[Any]) -> Stages:
        """Return the decoded sequence split into its skeleton, relations and arguments."""
        return from_sequence(actions)
