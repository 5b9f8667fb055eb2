"""A stage whose every action is taken at a token: it points, and then says what stands there."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.functional import pad as pad_sides

from drts_allennlp.grammar import Budget, Slot, Stages, Tracker
from drts_allennlp.modules.attention import match
from drts_allennlp.modules.dropout import Dropout
from drts_allennlp.modules.encoder import Encoding, Memory
from drts_allennlp.modules.offsets import OFFSET_GROUPS, FeatureScores, offset_groups
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.search import Search
from drts_allennlp.modules.stages.stage import Loss, Nodes, Parts, Stage, node_steps, noting
from drts_allennlp.modules.tensors import keep_rows, pad, pick

END = 0  # the label that closes a node. It alone stands at the end of the passage, and only there.
_UNKNOWN, _START = -1, -2
_SPENT = 1e4  # Finite, so that some token is always left.


class Step(NamedTuple):
    """An action at a position among the encoder's states. The start, 0, is no token."""

    action: Any
    position: int


@dataclass(frozen=True, slots=True)
class Context:
    """All that stays fixed while a stage runs over a batch. Tensors are (batch, words, ...)."""

    passages: list[Passage]
    words: Memory
    as_previous: Tensor  # each word as it is fed after a step, and while it is the home
    as_home: Tensor
    as_anchor: Tensor
    room: Tensor  # the tokens from each word to the end of its sentence
    boxes: Tensor  # the number of known boxes that are anchored at or before each word
    ends: Tensor  # (batch, 1)
    homes: Tensor  # (batch, boxes): the anchor of each known box
    parents: Tensor  # (batch, nodes, embedding_dim)


@dataclass(frozen=True, slots=True)
class Trail:
    """Where a stage has been, before each step. Tensors are (batch, steps, ...)."""

    labels: Tensor  # of the step before
    positions: Tensor
    last: Tensor  # the latest position that was not the end
    coverage: Tensor  # (batch, steps, words): the actions at each word
    history: Tensor  # (batch, steps, 1 + steps so far): the start, then every position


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
        self.embedding = torch.nn.Embedding(len(slots) - _START, embedding_dim)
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
        as_previous, as_home, as_anchor = (part.contiguous() for part in projected)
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
            self.parent_projection(parents.states),
        )

    def inputs(self, context: Context, trail: Trail, nodes: Tensor, homes: Tensor) -> Tensor:
        fed = self.embedding(trail.labels - _START) + pick(context.as_previous, trail.positions)
        return self._dropout(fed + pick(context.as_home, homes) + pick(context.parents, nodes))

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

    def describe(
        self, context: Context, trail: Trail, features: Tensor, positions: Tensor
    ) -> Tensor:
        """(batch, steps, hidden_dim): what the labels at ``positions`` are scored by."""
        uses = trail.coverage.gather(2, positions[..., None])[..., 0].clamp(max=5)
        situation = self.situation(2 * uses + (positions == trail.last))
        found = self.labeller(features) + pick(context.as_anchor, positions) + situation
        return self._dropout(torch.relu(found))

    def label_scores(self, context: Context, described: Tensor, positions: Tensor) -> Tensor:
        """The labels after `END`."""
        too_long = self.get_buffer("lengths") > context.room.gather(1, positions)[..., None]
        return self.output(described).masked_fill(too_long, -torch.inf)[..., 1:]

    def _run(self, context: Context, trees: Sequence[Stages], loss: bool) -> tuple[Loss, Nodes]:
        device = context.ends.device
        scripts = [self.steps(*pair) for pair in zip(trees, context.passages, strict=True)]
        rows = [
            [self.label(s, p) for s in steps]
            for steps, p in zip(scripts, context.passages, strict=True)
        ]
        labels = pad(
            [[_UNKNOWN if n is None else n for n in row] for row in rows], device, _UNKNOWN
        )
        targets = pad([[step.position for step in steps] for steps in scripts], device, _UNKNOWN)
        positions = targets.clamp(min=0)
        trail = _trail(labels, positions, context.words.mask.size(1))
        nodes, homes = self.surroundings(
            context, trail, pad(list(map(self.parents, trees)), device)
        )
        states, _ = self.lstm(self.inputs(context, trail, nodes, homes))

        total = states.new_zeros(())
        if loss:
            features, pointed = self.point(context, trail, homes, states)
            described = self.describe(context, trail, features, positions)
            scores = self.label_scores(context, described, positions)
            for found, wanted in ((pointed, targets), (scores, (labels - 1).clamp(min=_UNKNOWN))):
                total = total + cross_entropy(
                    found.flatten(0, 1), wanted.flatten(), ignore_index=_UNKNOWN, reduction="sum"
                )
        lengths = list(map(len, scripts))
        first, after = node_steps(list(map(self.node_spans, trees)), lengths, device)
        anchors = positions.gather(1, first)
        parts = [
            self.embedding(labels.gather(1, first) - _START),
            pick(context.words.states, anchors),
            pick(states, after),
        ]
        sentences = (pad([p.sentence_numbers for p in context.passages], device)).gather(1, anchors)
        return Loss(total, sum(lengths)), Nodes(torch.cat(parts, -1), sentences)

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
        return self._run(self._context(encoding, parents, gold), gold, loss=True)

    def decode(
        self, encoding: Encoding, parents: Nodes, trees: Sequence[Stages], search: Search
    ) -> tuple[list[Stages], Nodes]:
        context = self._context(encoding, parents, trees)
        budgets = [Budget.for_length(passage.token_count) for passage in encoding.passages]
        trackers = list(map(self.tracker, trees, budgets))
        sequences = search(_Stepper(self, context), trackers, [b.steps for b in budgets])
        trees = [
            noting(self.extend(tree, found.actions, passage), tree, found.likelihoods)
            for tree, found, passage in zip(trees, sequences, encoding.passages, strict=True)
        ]
        return trees, self._run(context, trees, loss=False)[1]


def _trail(labels: Tensor, positions: Tensor, width: int) -> Trail:
    """The trail of whole sequences, as `_Stepper` lays it step by step."""
    history = pad_sides(positions, (1, 0))
    before, previous = pad_sides(labels, (1, 0), value=_START)[:, :-1], history[:, :-1]
    steps = torch.arange(labels.size(1), device=labels.device)
    last = previous.gather(1, (steps * (before != END)).cummax(1).values)
    uses = torch.nn.functional.one_hot(positions, width) * (labels != END)[..., None]
    histories = history[:, None].expand(-1, labels.size(1), -1)
    return Trail(before, previous, last, uses.cumsum(1) - uses, histories)


class _Stepper:
    """Runs an `AnchoredStage` for a search. The actions are `END`, then labels at each anchor."""

    def __init__(self, stage: AnchoredStage, context: Context) -> None:
        self._stage, self._context = stage, context
        slots = stage.get_buffer("slots")
        self._labels = len(slots) - 1
        self.kinds, self.ranks = torch.cat([slots[:1], *[slots[1:]] * stage.breadth]).unbind(1)
        zero = torch.zeros_like(context.ends)  # (rows, hypotheses)
        coverage = torch.zeros_like(context.room)[:, None]
        self._trail = Trail(zero + _START, zero, zero, coverage, zero[..., None])
        zeros = context.parents.new_zeros(len(zero), 1, stage.lstm.hidden_size)
        self._memory = (zeros, zeros)
        self._anchors = zero[..., None]  # (rows, hypotheses, breadth)
        self._chosen: list[list[tuple[int, int]]] = []

    def scores(self, parents: Tensor) -> Tensor:
        stage, context, trail = self._stage, self._context, self._trail
        nodes, homes = stage.surroundings(context, trail, parents)
        inputs = stage.inputs(context, trail, nodes, homes).flatten(0, 1)
        memory = [part.flatten(0, 1) for part in self._memory]
        states, cells = torch.lstm_cell(inputs, memory, *stage.lstm.all_weights[0])
        self._memory = (states.view(*parents.shape, -1), cells.view(*parents.shape, -1))
        features, pointed = stage.point(context, trail, homes, self._memory[0])
        pointed = pointed.nan_to_num().masked_fill(~context.words.mask[:, None], -torch.inf)
        pointed = pointed - _SPENT * (
            (trail.coverage >= stage.most_uses) & (context.room > 0)[:, None]
        )
        ends = context.ends[..., None].expand(*parents.shape, 1)
        ending, going = pointed.gather(2, ends), pointed.scatter(2, ends, -torch.inf)
        best, self._anchors = going.topk(stage.breadth)
        # The best tokens stand for all, so that doubt about the token does not end a node.
        best = best.log_softmax(-1) + going.logsumexp(-1, keepdim=True)
        columns = [ending]
        for score, positions in zip(best.unbind(-1), self._anchors.unbind(-1), strict=True):
            described = stage.describe(context, trail, features, positions)
            labels = stage.label_scores(context, described, positions).log_softmax(-1)
            columns.append(labels + score[..., None])
        return torch.cat(columns, -1)

    def choose(self, numbers: Tensor, origins: Tensor | None = None) -> None:
        trail, anchors = self._trail, self._anchors
        if origins is not None:
            self._memory = (pick(self._memory[0], origins), pick(self._memory[1], origins))
            anchors, last = pick(anchors, origins), trail.last.gather(1, origins)
            coverage, history = pick(trail.coverage, origins), pick(trail.history, origins)
            trail = replace(trail, last=last, coverage=coverage, history=history)
        going, column = numbers != END, (numbers - 1).clamp(min=0)
        labels = (1 + column % self._labels) * going
        positions = anchors.gather(2, (column // self._labels)[..., None])[..., 0]
        positions = torch.where(going, positions, self._context.ends)
        self._trail = Trail(
            labels,
            positions,
            torch.where(going, positions, trail.last),
            trail.coverage.scatter_add(2, positions[..., None], going[..., None].long()),
            torch.cat([trail.history, positions[..., None]], -1),
        )
        self._chosen = torch.stack([labels, positions], -1).tolist()

    def keep(self, rows: Sequence[int]) -> None:
        state = (self._context, self._trail, self._memory)
        self._context, self._trail, self._memory = keep_rows(state, rows)

    def action(self, row: int, place: int) -> Step:
        label, position = self._chosen[row][place]
        return Step(self._stage.action(label, position, self._context.passages[row]), position)
