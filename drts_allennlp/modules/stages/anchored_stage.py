"""A stage whose every action is taken at a token: it points, and then says what stands there."""

import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from drts_allennlp.grammar import Budget, Slot, Stages, Tracker
from drts_allennlp.modules.attention import match
from drts_allennlp.modules.dropout import Dropout
from drts_allennlp.modules.encoder import Encoding
from drts_allennlp.modules.offsets import OFFSET_GROUPS, FeatureScores, offset_groups
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.search import Search
from drts_allennlp.modules.stages.anchored_state import (
    START,
    UNKNOWN,
    Context,
    Step,
    Trail,
    whole_trail,
)
from drts_allennlp.modules.stages.anchored_stepper import AnchoredStepper, Taken
from drts_allennlp.modules.stages.stage import Loss, Nodes, Parts, Stage, node_steps, noting
from drts_allennlp.modules.tensors import Lookup, keep_rows, pad, pick


class _Script(NamedTuple):
    """Trees as they are taught. Tensors are (batch, steps), and `UNKNOWN` in the padding."""

    labels: Tensor
    positions: Tensor
    lengths: list[int]


class AnchoredStage(Stage):
    """An LSTM that is fed each action with its token, and the *home*: the open node's token.

    The pointer sees how far each token is from the last one and from the home, how often it has
    been used, and how many other boxes lie between it and the home.
    """

    breadth = 1  # the tokens whose labels compete in a step of decoding
    most_uses = sys.maxsize  # the actions at a token, after which decoding passes it over

    def __init__(
        self,
        slots: Sequence[Slot],
        lengths: Sequence[int],
        parts: Parts,
        parent_dim: int,
        embedding_dim: int,
        hidden_dim: int,
    ) -> None:
        """Each label has a slot, and a length: the tokens that it copies."""
        super().__init__()
        self.register_buffer("slots", torch.tensor(slots), persistent=False)
        self.register_buffer("lengths", torch.tensor(lengths), persistent=False)
        dim = parts.encoding_dim
        self.embedding = torch.nn.Embedding(len(slots) - START, embedding_dim)
        self.parent_projection = torch.nn.Linear(parent_dim, embedding_dim)
        self.word_projection = torch.nn.Linear(dim, 2 * embedding_dim + hidden_dim)
        self.lstm = torch.nn.LSTM(embedding_dim, hidden_dim, batch_first=True)
        self.attention = torch.nn.Linear(hidden_dim, dim)
        self.attention_bias = FeatureScores(hidden_dim, [OFFSET_GROUPS, OFFSET_GROUPS, 6])
        self.hidden = torch.nn.Linear(hidden_dim + dim, hidden_dim)
        self.pointer = torch.nn.Linear(hidden_dim, dim)
        self.pointer_bias = FeatureScores(hidden_dim, [OFFSET_GROUPS, OFFSET_GROUPS, 6, 6])
        self.labeller = torch.nn.Linear(hidden_dim, hidden_dim)
        self.situation = torch.nn.Embedding(2 * 6, hidden_dim)
        self.output = torch.nn.Linear(hidden_dim, len(slots))
        self._dropout = Dropout(parts.dropout)
        self._scale = dim**-0.25
        for table in (self.embedding, self.situation):
            torch.nn.init.normal_(table.weight, std=0.3)

    # What a subclass says about its layer of the tree

    def steps(self, tree: Stages, passage: Passage) -> list[Step]:
        raise NotImplementedError

    def parents(self, tree: Stages) -> list[int]:
        """What the tracker gives as ``parent`` before each step."""
        raise NotImplementedError

    def label(self, step: Step, passage: Passage) -> int | None:
        raise NotImplementedError

    def action(self, label: int, position: int, passage: Passage) -> Any:
        raise NotImplementedError

    def tracker(self, tree: Stages, budget: Budget) -> Tracker:
        """It advances by a `Step`."""
        raise NotImplementedError

    def extend(self, tree: Stages, steps: Sequence[Step], passage: Passage) -> Stages:
        raise NotImplementedError

    def node_spans(self, tree: Stages) -> list[tuple[int, int]]:
        raise NotImplementedError

    def surroundings(
        self, context: Context, trail: Trail, parents: Tensor
    ) -> tuple[Tensor, Tensor]:
        """For each step, its node of the stage before and the position of its home."""
        raise NotImplementedError

    # The network

    def context(self, encoding: Encoding, parents: Nodes, heads: list[list[int]]) -> Context:
        words, passages = encoding.words, encoding.passages
        device, size = words.states.device, self.embedding.embedding_dim
        projected = self.word_projection(words.states).split(
            [size, size, self.lstm.hidden_size], -1
        )
        as_previous, as_home, as_anchor = (Lookup.of(part.contiguous()) for part in projected)
        homes = pad(heads, device)
        boxes = torch.zeros_like(words.mask, dtype=torch.long).scatter_(1, homes, 1).cumsum(1)
        return Context(
            passages,
            words,
            as_previous,
            as_home,
            as_anchor,
            pad([passage.room for passage in passages], device),
            boxes,
            pad([passage.boundaries[-1:] for passage in passages], device),
            homes,
            Lookup.of(self.parent_projection(parents.states)),
        )

    def inputs(self, context: Context, trail: Trail, nodes: Tensor, homes: Tensor) -> Tensor:
        fed = self.embedding(trail.labels - START) + context.as_previous[trail.positions]
        return self._dropout(fed + context.as_home[homes] + context.parents[nodes])

    def point(
        self, context: Context, trail: Trail, homes: Tensor, states: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The features of each step, and its scores for the words (batch, steps, words)."""
        words = context.words
        places = torch.arange(words.mask.size(1), device=states.device)
        boxes = context.boxes[:, None] - context.boxes.gather(1, homes)[..., None]
        seen = [
            offset_groups(places - trail.last[..., None]),
            offset_groups(places - homes[..., None]),
            trail.coverage.clamp(max=5),
            boxes.clamp(-3, 2) + 3,
        ]
        weights = match(self._scale * self.attention(states), words)
        read = (weights + self.attention_bias(states, seen[:3])).softmax(-1) @ words.states
        features = self._dropout(torch.tanh(self.hidden(torch.cat([states, read], -1))))
        scores = match(self._scale * self.pointer(features), words)
        return features, scores + self.pointer_bias(features, seen)

    def label_scores(
        self, context: Context, trail: Trail, features: Tensor, positions: Tensor
    ) -> Tensor:
        """For (batch, steps, anchors), the labels after `END`: (batch, steps, anchors, labels)."""
        uses = trail.coverage.gather(2, positions).clamp(max=5)
        situation = self.situation(2 * uses + (positions == trail.last[..., None]))
        flat, shape = positions.flatten(1), (*positions.shape, -1)
        found = (
            self.labeller(features)[:, :, None] + context.as_anchor[flat].view(shape) + situation
        )
        too_long = self.get_buffer("lengths") > context.room.gather(1, flat).view(shape)
        scores = self.output(self._dropout(torch.relu(found)))
        return scores.masked_fill(too_long, -torch.inf)[..., 1:]

    def _script(self, context: Context, trees: Sequence[Stages]) -> _Script:
        device = context.ends.device
        scripts = [self.steps(*pair) for pair in zip(trees, context.passages, strict=True)]
        rows = [
            [self.label(s, p) for s in steps]
            for steps, p in zip(scripts, context.passages, strict=True)
        ]
        return _Script(
            pad([[UNKNOWN if n is None else n for n in row] for row in rows], device, UNKNOWN),
            pad([[step.position for step in steps] for steps in scripts], device, UNKNOWN),
            list(map(len, scripts)),
        )

    def _follow(
        self, context: Context, trees: Sequence[Stages], script: _Script
    ) -> tuple[Trail, Tensor, Tensor]:
        """The trail of a script, its homes, and the LSTM's state before each step."""
        trail = whole_trail(script.labels, script.positions.clamp(min=0), context.room.size(1))
        parents = pad(list(map(self.parents, trees)), context.ends.device)
        nodes, homes = self.surroundings(context, trail, parents)
        return trail, homes, self.lstm(self.inputs(context, trail, nodes, homes))[0]

    def _nodes(
        self, context: Context, trees: Sequence[Stages], script: _Script, states: Tensor
    ) -> Nodes:
        first, after = node_steps(list(map(self.node_spans, trees)), script.lengths, states.device)
        anchors = script.positions.gather(1, first).clamp(min=0)
        parts = [
            self.embedding(script.labels.gather(1, first) - START),
            pick(context.words.states, anchors),
            pick(states, after),
        ]
        sentences = pad([p.sentence_numbers for p in context.passages], states.device)
        return Nodes(torch.cat(parts, -1), sentences.gather(1, anchors))

    # The stage

    def get_output_dim(self) -> int:
        return self.embedding.embedding_dim + self.pointer.out_features + self.lstm.hidden_size

    def heads(self, tree: Stages, passage: Passage) -> list[int]:
        """The anchors of the boxes that are known before this stage."""
        return []

    def _context(self, encoding: Encoding, parents: Nodes, trees: Sequence[Stages]) -> Context:
        return self.context(encoding, parents, list(map(self.heads, trees, encoding.passages)))

    def teach(
        self, encoding: Encoding, parents: Nodes, gold: Sequence[Stages]
    ) -> tuple[Loss, Nodes]:
        context = self._context(encoding, parents, gold)
        script = self._script(context, gold)
        trail, homes, states = self._follow(context, gold, script)
        positions = script.positions.clamp(min=0)
        features, pointed = self.point(context, trail, homes, states)
        scores = self.label_scores(context, trail, features, positions[..., None])[:, :, 0]
        labels = (script.labels - 1).clamp(min=UNKNOWN)
        where, what = (
            cross_entropy(s.flatten(0, 1), wanted.flatten(), ignore_index=UNKNOWN, reduction="sum")
            for s, wanted in ((pointed, script.positions), (scores, labels))
        )
        return Loss(where + what, sum(script.lengths)), self._nodes(context, gold, script, states)

    def decode(
        self, encoding: Encoding, parents: Nodes, trees: Sequence[Stages], search: Search
    ) -> tuple[list[Stages], Nodes]:
        context = self._context(encoding, parents, trees)
        budgets = [Budget.for_length(passage.token_count) for passage in encoding.passages]
        trackers = list(map(self.tracker, trees, budgets))
        stepper = AnchoredStepper(self, context)
        sequences = search(stepper, trackers, [b.steps for b in budgets])
        taken = [found.actions for found in sequences]
        steps = ([Step(step.action, step.position) for step in row] for row in taken)
        trees = [
            noting(extended, tree, found.likelihoods)
            for extended, tree, found in zip(
                map(self.extend, trees, steps, encoding.passages), trees, sequences, strict=True
            )
        ]
        script = self._script(context, trees)
        states = stepper.states(taken, script.labels.size(1))
        # Several sequences give one tree, and the next stage has met only the one that is taught.
        if rows := _departing(taken, script):
            part, strays = keep_rows((context, trees), rows)
            _, _, again = self._follow(part, strays, self._script(part, strays))
            states[rows, : again.size(1)] = again.to(states.dtype)
        return trees, self._nodes(context, trees, script, states)


def _departing(taken: Sequence[Sequence[Taken]], script: _Script) -> list[int]:
    """The rows whose steps are not those of the script."""
    taught = torch.stack([script.labels, script.positions], -1).tolist()
    return [
        row
        for row, steps in enumerate(taken)
        if [[step.label, step.position] for step in steps] != taught[row][: script.lengths[row]]
    ]
