"""Stage 2, in which each relation is generated at a token or copied from it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from torch import Tensor

from drts_allennlp.dataset_readers.namespaces import UNSPELT
from drts_allennlp.grammar import (
    END_OF_BOX,
    Budget,
    Relation,
    RelationTracker,
    Stages,
    relation_class,
)
from drts_allennlp.grammar.spellings import SPELLINGS, spelling_of
from drts_allennlp.grammar.stages import Place
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.stages.anchored.stage import AnchoredStage
from drts_allennlp.modules.stages.anchored.state import Context, Prefix, Step
from drts_allennlp.modules.stages.known_relations import known_relations
from drts_allennlp.modules.stages.stage import Parts, Stage


class _Tracker(NamedTuple):
    relations: RelationTracker

    @property
    def done(self) -> bool:
        return self.relations.done

    @property
    def parent(self) -> int:
        return self.relations.parent

    def max_ranks(self) -> tuple[int, ...]:
        return self.relations.max_ranks()

    def advance(self, action: Step) -> "_Tracker":
        return _Tracker(self.relations.advance(action.action))


@Stage.register("token_relations")
class TokenRelationStage(AnchoredStage):
    """Stage 2 of the anchored decoder, which predicts each box's relations at their tokens.

    It takes the size arguments of `AnchoredNetwork`. Its labels are the vocabulary's relations,
    which are not copied from a token, followed by the `SPELLINGS`: the rules that make a relation
    from a token, such as copying its lemma.

    Args:
        most_uses: The maximum number of conditions per token. Coordination repeats a word's
            conditions, and a decoder that starts to repeat them may not stop.
    """

    breadth = 2

    def __init__(
        self,
        parts: Parts,
        parent_dim: int,
        embedding_dim: int = 128,
        hidden_dim: int = 256,
        most_uses: int = 12,
    ) -> None:
        relations = [END_OF_BOX, *known_relations(parts.vocab, [UNSPELT])]
        copies = [Relation("", spelling.arity, spelling.discourse) for spelling in SPELLINGS]
        classes = list(map(relation_class, relations + copies))
        lengths = [0] * len(relations) + [spelling.length for spelling in SPELLINGS]
        super().__init__(classes, lengths, parts, parent_dim, embedding_dim, hidden_dim)
        self.most_uses = most_uses
        self._relations = relations
        self._numbers = {relation: number for number, relation in enumerate(relations)}

    def heads(self, tree: Stages, passage: Passage) -> list[int]:
        """Return the position of the token at which each box is anchored."""
        return list(map(passage.position, tree.box_anchors or [None] * len(tree.alignments)))

    def steps(self, tree: Stages, passage: Passage) -> list[Step]:
        """Return a step for each relation at its token, and a step that ends each box.

        The step that ends a box points at the end of the text.
        """
        anchors = iter(tree.anchors)
        steps: list[Step] = []
        for relations in tree.relations:
            steps += (Step(relation, passage.position(next(anchors))) for relation in relations)
            steps.append(Step(END_OF_BOX, passage.boundaries[-1]))
        return steps

    def parents(self, tree: Stages) -> list[int]:
        """Return, for each step, the index of the box that the step adds a relation to or ends."""
        return [box for box, of_box in enumerate(tree.relations) for _ in range(len(of_box) + 1)]

    def label(self, step: Step, passage: Passage) -> int | None:
        """Return the index of the spelling rule that produces a step's relation from its token.

        If no rule does, return the relation's vocabulary index, or `None` if it is unknown.
        """
        if place := passage.place(step.position):
            sentence, token = place
            words = passage.tokens[sentence], passage.lemmas[sentence]
            if (spelling := spelling_of(step.action, *words, token)) is not None:
                return len(self._relations) + spelling
        return self._numbers.get(step.action)

    def action(self, label: int, position: int, passage: Passage) -> Any:
        """Return the relation that a label stands for.

        If the label is a spelling rule, the rule is applied to the token at ``position``.
        """
        if label < len(self._relations):
            return self._relations[label]
        sentence, token = passage.place(position) or (0, 0)
        spelling = SPELLINGS[label - len(self._relations)]
        return spelling.spell(passage.tokens[sentence], passage.lemmas[sentence], token)

    def tracker(self, tree: Stages, budget: Budget) -> _Tracker:
        """Return the grammar state that says which relations may come next in each box."""
        return _Tracker(RelationTracker.start(tree.skeleton, budget))

    def extend(self, tree: Stages, steps: Sequence[Step], passage: Passage) -> Stages:
        """Return the tree with the relations of each box, and their tokens."""
        boxes: list[list[Relation]] = [[] for _ in tree.alignments]
        anchors: list[Place] = []
        current = 0
        for action, position in steps:
            if action == END_OF_BOX:
                current += 1
            else:
                boxes[current].append(action)
                anchors.append(passage.place(position))
        return replace(tree, relations=tuple(map(tuple, boxes)), anchors=tuple(anchors))

    def node_spans(self, tree: Stages) -> list[tuple[int, int]]:
        """Return ``(step, step)`` for each relation, since one decoding step generates it."""
        boxes = [box for box, of_box in enumerate(tree.relations) for _ in of_box]
        return [(atom + box, atom + box) for atom, box in enumerate(boxes)]

    def open_nodes(
        self, context: Context, prefix: Prefix, parents: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Return the index of the box that each step fills, and that box's token position."""
        return parents, context.homes.gather(1, parents)
