"""The Seq2Seq baseline: the whole tree in one stage, with no copying."""

from collections.abc import Sequence
from typing import Any

from drts_allennlp.dataset_readers.namespaces import RELATION_NAMESPACES
from drts_allennlp.grammar import SKELETON_ACTIONS, Budget, Stages
from drts_allennlp.grammar.sequence import (
    SequenceTracker,
    from_sequence,
    sequence_slot,
    to_sequence,
)
from drts_allennlp.modules.stages.lstm_stage import LstmStage
from drts_allennlp.modules.stages.relations import known_relations
from drts_allennlp.modules.stages.stage import Parts, Stage
from drts_allennlp.modules.stages.variables import known_terms


@Stage.register("sequence")
class SequenceStage(LstmStage):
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
        super().__init__(actions, sequence_slot, parts, *sizes)

    def script(self, tree: Stages) -> list[tuple[Any, int]]:
        return [(action, 0) for action in to_sequence(tree)]

    def tracker(self, tree: Stages, budget: Budget) -> SequenceTracker:
        return SequenceTracker.start(budget)

    def extend(self, tree: Stages, actions: Sequence[Any]) -> Stages:
        return from_sequence(actions)
