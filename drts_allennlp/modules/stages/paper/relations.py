"""Stage 2: the relations of each box, generated or copied."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import Tensor

from drts_allennlp.grammar import (
    END_OF_BOX,
    Budget,
    Relation,
    RelationTracker,
    Stages,
    relation_class,
)
from drts_allennlp.modules.copying import Candidates
from drts_allennlp.modules.encoding.encoder import Encoding
from drts_allennlp.modules.stages.known_relations import DEFAULT_CONCEPT, known_relations
from drts_allennlp.modules.stages.paper.lstm_stage import Context, LstmStage
from drts_allennlp.modules.stages.stage import Nodes, Parts, Stage
from drts_allennlp.modules.tensors import pad, pick


@dataclass(frozen=True, slots=True)
class _CopyContext(Context):
    candidates: Candidates
    embedded: Tensor  # (batch, candidates, embedding_dim)
    sources: list[list[int]]  # the sentence that each box may copy from
    visible: Tensor  # (batch, boxes, candidates)


@Stage.register("relations")
class RelationStage(LstmStage):
    """The paper's stage 2, which generates or copies the relations of each box.

    A relation that its box can copy is always trained as a copy. In the scores, the copies follow
    the generated relations. The stage takes the size arguments of `LstmStage`.
    """

    def __init__(
        self,
        parts: Parts,
        parent_dim: int,
        embedding_dim: int = 128,
        hidden_dim: int = 256,
        num_layers: int = 1,
    ) -> None:
        relations = known_relations(parts.vocab, parts.copying.generated(parts.alignment))
        sizes = (parent_dim, embedding_dim, hidden_dim, num_layers)
        super().__init__([END_OF_BOX, *relations], relation_class, parts, *sizes)
        self.copy_query = torch.nn.Linear(hidden_dim, parts.encoding_dim)
        self.copy_embedding = torch.nn.Linear(parts.encoding_dim, embedding_dim)

    def used_parts(self) -> set[str]:
        """Return the config keys of all optional components, including ``copy``."""
        return super().used_parts() | {"copy"}

    def script(self, tree: Stages) -> list[tuple[Any, int]]:
        """Return the relations and the end of each box, each with the box's number."""
        return [
            (r, box) for box, of_box in enumerate(tree.relations) for r in (*of_box, END_OF_BOX)
        ]

    def tracker(self, tree: Stages, budget: Budget) -> RelationTracker:
        """Return the grammar state that says which relations may come next in each box."""
        return RelationTracker.start(tree.skeleton, budget)

    def extend(self, tree: Stages, actions: Sequence[Any]) -> Stages:
        """Return the tree with the relations of each box."""
        boxes: list[list[Relation]] = [[] for _ in tree.alignments]
        current = 0
        for action in actions:
            if action == END_OF_BOX:
                current += 1
            else:
                boxes[current].append(action)
        return replace(tree, relations=tuple(map(tuple, boxes)))

    def gold_for_next_stage(self, gold: Stages) -> Stages:
        """Return the gold tree without its atoms' tokens, which this stage does not predict."""
        return replace(gold, anchors=())

    def node_spans(self, tree: Stages) -> list[tuple[int, int]]:
        """Return ``(step, step)`` for each relation, since one decoding step generates it."""
        return [(step, step) for step, (r, _) in enumerate(self.script(tree)) if r != END_OF_BOX]

    def context(self, encoding: Encoding, parents: Nodes, trees: Sequence[Stages]) -> Context:
        """Return the stage's fixed inputs for a batch, including what each box may copy."""
        sources = [self._parts.alignment.copy_sources(tree) for tree in trees]
        candidates = self._parts.copying.candidates(encoding, sources)
        visible = pad(sources, parents.states.device)[..., None] == candidates.sources[:, None]
        parents = super().context(encoding, parents, trees).parents
        embedded = self.copy_embedding(candidates.states)
        return _CopyContext(encoding, parents, candidates, embedded, sources, visible)

    def number(self, context: Any, row: int, action: Any, parent: int) -> int:
        """Return a relation's column in the scores.

        If the box ``parent`` can copy the relation, this is the column of the copy.
        """
        copy = context.candidates.numbers[row].get((context.sources[row][parent], action))
        if copy is None:
            return super().number(context, row, action, parent)
        return len(self._actions) + copy

    def action(self, context: Any, row: int, number: int) -> Any:
        """Return the generated or copied relation at index ``number`` of the output scores."""
        copy = number - len(self._actions)
        return self._actions[number] if copy < 0 else context.candidates.relations[row][copy]

    def all_classes(self, context: Any) -> Tensor:
        """Return (actions, 2): the `ActionClass` of each generated relation, then of each copy.

        The search uses these classes to mask invalid actions. Every copy counts as a concept.
        """
        classes = super().all_classes(context)
        copies = classes.new_tensor(relation_class(DEFAULT_CONCEPT)).expand(
            context.visible.size(2), 2
        )
        return torch.cat([classes, copies])

    def embed(self, context: Any, numbers: Tensor) -> Tensor:
        """Return the embeddings of relations. A copy is embedded from the states of its words."""
        copies = numbers - len(self._actions)
        generated = super().embed(context, numbers.masked_fill(copies >= 0, 0))
        return torch.where(
            copies[..., None] < 0, generated, pick(context.embedded, copies.clamp(min=0))
        )

    def read(self, context: Context, states: Tensor, sentences: Tensor) -> Tensor:
        """Attend to the text, and return the vector from which each step's relation is scored.

        The LSTM's state is appended to the vector if `Wiring.copies_from_state` is set.
        """
        features = super().read(context, states, sentences)
        return (
            torch.cat([features, states], -1) if self._parts.wiring.copies_from_state else features
        )

    def score(self, context: Any, features: Tensor, parents: Tensor) -> Tensor:
        """Return the scores of the generated relations, and then those of the copies."""
        # (batch, steps, candidates); Eq. 3.
        size = self.lstm.hidden_size
        copying = self.copy_query(features[..., -size:]) @ context.candidates.states.transpose(1, 2)
        copying = copying.masked_fill(~pick(context.visible, parents), -torch.inf)
        return torch.cat([self.output(features[..., :size]), copying], -1)
