"""The LSTM decoder behind every stage of the paper (section 3.2.2)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from drts_allennlp.grammar import ActionClass, Budget, Stages, Tracker
from drts_allennlp.modules.dropout import Dropout
from drts_allennlp.modules.encoding.encoder import Encoding
from drts_allennlp.modules.search import Search
from drts_allennlp.modules.stages.stage import (
    Loss,
    Nodes,
    Parts,
    Stage,
    node_steps,
    with_likelihoods,
)
from drts_allennlp.modules.tensors import EMBEDDING_STD, keep_rows, pad, pick

UNKNOWN, START = -1, -2  # Indices that are only fed to the LSTM, and never predicted.


@dataclass(frozen=True, slots=True)
class Context:
    """The inputs that stay fixed while a stage runs over a batch."""

    encoding: Encoding
    parents: Nodes  # projected to the size of an input


@dataclass(frozen=True, slots=True)
class Run:
    """The result of running a stage's network over given action sequences.

    Each tensor is (batch, steps, ...).
    """

    numbers: Tensor  # of the actions; negative for padding, and where unknown
    parents: Tensor
    embedded: Tensor
    states: Tensor  # before each action
    sentences: Tensor
    features: Tensor
    lengths: list[int]


class LstmStage(Stage):
    """The base of the paper's stages: an LSTM that attends to the text and predicts actions.

    One LSTM runs over all of a tree's actions in this stage, so training takes one call. An
    action's *parent* is the node from the previous stage that the action belongs to. The model's
    `Wiring` says how the parent is fed to the LSTM.

    A subclass implements `script`, `tracker` and `extend`. Unless it is the last stage, it also
    implements `node_spans`.

    Args:
        actions: All actions that the stage can generate.
        class_of: Gives an action's `ActionClass`, by which the grammar decides whether it is valid.
        parts: What the model's stages share.
        parent_dim: The size of a parent.
        embedding_dim: The size of an action's embedding.
        hidden_dim: The size of the LSTM's state.
        num_layers: The number of LSTM layers.
    """

    has_parents = True  # false for a first stage, whose parent is the text as a whole

    def __init__(
        self,
        actions: Sequence[Any],
        class_of: Callable[[Any], ActionClass],
        parts: Parts,
        parent_dim: int,
        embedding_dim: int = 128,
        hidden_dim: int = 256,
        num_layers: int = 1,
    ) -> None:
        super().__init__()
        self._parts = parts
        self._actions = list(dict.fromkeys(actions))
        self._numbers = {action: number for number, action in enumerate(self._actions)}
        classes = torch.tensor([class_of(action) for action in self._actions])
        self.register_buffer("classes", classes, persistent=False)
        memories = 1 + parts.attends_sentences
        read_dim = (memories + parts.alignment.as_features) * parts.encoding_dim
        self.embedding = torch.nn.Embedding(len(self._actions) - START, embedding_dim)
        self.parent_projection = torch.nn.Linear(parent_dim, embedding_dim)
        between = parts.dropout if num_layers > 1 else 0.0
        self.lstm = torch.nn.LSTM(
            embedding_dim, hidden_dim, num_layers, batch_first=True, dropout=between
        )
        if parts.wiring.shared_lstm:
            self.lstm = parts.shared.setdefault(repr(self.lstm), self.lstm)
        is_mapped = parts.wiring.starts_from_encoder and hidden_dim != parts.encoding_dim
        self.start = (torch.nn.Linear if is_mapped else torch.nn.Identity)(
            parts.encoding_dim, hidden_dim
        )
        self.attention = parts.attention.construct(
            hidden_dim=hidden_dim, encoding_dim=parts.encoding_dim, memories=memories
        )
        self.hidden = torch.nn.Linear(hidden_dim + read_dim, hidden_dim)
        self.output = torch.nn.Linear(hidden_dim, len(self._actions))
        self._dropout = Dropout(parts.dropout)
        torch.nn.init.normal_(self.embedding.weight, std=EMBEDDING_STD)

    # Methods by which a subclass defines its layer of the tree

    def script(self, tree: Stages) -> list[tuple[Any, int]]:
        """Return the actions that build this stage's layer, each with the index of its parent."""
        raise NotImplementedError

    def tracker(self, tree: Stages, budget: Budget) -> Tracker:
        """Return the initial grammar state, which says which actions are valid for this tree."""
        raise NotImplementedError

    def extend(self, tree: Stages, actions: Sequence[Any]) -> Stages:
        """Return the tree with the decoded actions as this stage's layer."""
        raise NotImplementedError

    def node_spans(self, tree: Stages) -> list[tuple[int, int]] | None:
        """Return the first and last step of each box or atom that this stage builds.

        The node vectors for the next stage are computed from these steps. Return `None` if no stage
        follows.
        """
        return None

    # The network

    def context(self, encoding: Encoding, parents: Nodes, trees: Sequence[Stages]) -> Context:
        """Return the inputs that stay fixed while the stage runs over these trees."""
        return Context(encoding, Nodes(self.parent_projection(parents.states), parents.sentences))

    def number(self, context: Context, row: int, action: Any, parent: int) -> int:
        """Return an action's index in the output scores, or `UNKNOWN` if it has no index."""
        return self._numbers.get(action, UNKNOWN)

    def action(self, context: Context, row: int, number: int) -> Any:
        """Return the action that has the index ``number`` in the output scores."""
        return self._actions[number]

    def all_classes(self, context: Context) -> Tensor:
        """Return (actions, 2): the `ActionClass` (kind and rank) of each scored action.

        The search uses these classes to mask the actions that the grammar forbids.
        """
        return self.get_buffer("classes")

    def embed(self, context: Context, numbers: Tensor) -> Tensor:
        """Return the embeddings of the actions with these numbers."""
        return self.embedding(numbers - START)

    def first_state(self, context: Context) -> Tensor:
        """Return the initial hidden and cell state of every layer, as (batch, 1, hidden_dim)."""
        summary = context.encoding.summary
        if self._parts.wiring.starts_from_encoder:
            return self.start(summary)
        return summary.new_zeros(len(summary), 1, self.lstm.hidden_size)

    def inputs(
        self, context: Context, previous: Tensor, parents: Tensor, is_first: Tensor
    ) -> Tensor:
        """Return each step's LSTM input, from the previous action and the step's parent.

        ``is_first`` marks the first step of each parent.
        """
        parent_states = pick(context.parents.states, parents)
        if not self._parts.wiring.parent_at_first_step:
            return previous + parent_states
        return (
            torch.where(is_first[..., None], parent_states, previous)
            if self.has_parents
            else previous
        )

    def align(self, context: Context, states: Tensor, parents: Tensor) -> Tensor:
        """Return (batch, steps): the index of the sentence that each step is aligned to.

        By default, a step has the sentence of its parent, the box or atom that it belongs to.
        """
        return context.parents.sentences.gather(1, parents)

    def read(self, context: Context, states: Tensor, sentences: Tensor) -> Tensor:
        """Attend to the text from the LSTM's ``states``, and return the vectors that are scored.

        The result is (batch, steps, hidden_dim); Eq. 1, 2 and 4 of the paper. ``sentences`` has the
        index of each step's aligned sentence.
        """
        encoding = context.encoding
        memories = [encoding.words, encoding.sentences][: 1 + self._parts.attends_sentences]
        inputs = [states, *self.attention(states, memories)]
        if self._parts.alignment.as_features:
            inputs.append(pick(encoding.sentences.states, sentences))
        return self._dropout(torch.tanh(self.hidden(torch.cat(inputs, -1))))

    def score(self, context: Context, features: Tensor, parents: Tensor) -> Tensor:
        """Return the scores (batch, steps, actions) of each step's features."""
        return self.output(features)

    def run(
        self, context: Context, trees: Sequence[Stages], sentences: Tensor | None = None
    ) -> Run:
        """Run the network over the actions that build the given trees.

        ``sentences`` gives each step's sentence, overriding `align`. Where an entry is negative,
        the result of `align` is kept.
        """
        device = context.parents.states.device
        scripts = [self.script(tree) for tree in trees]
        rows = [[self.number(context, row, *step) for step in s] for row, s in enumerate(scripts)]
        numbers = pad(rows, device, UNKNOWN)
        parents = pad([[parent for _, parent in script] for script in scripts], device)
        embedded = self.embed(context, torch.nn.functional.pad(numbers, (1, 0), value=START))
        is_first = parents != torch.nn.functional.pad(parents[:, :-1], (1, 0), value=-1)
        inputs = self._dropout(self.inputs(context, embedded[:, :-1], parents, is_first))
        first = self.first_state(context).transpose(0, 1).repeat(self.lstm.num_layers, 1, 1)
        states, _ = self.lstm(inputs, (first.to(inputs.dtype),) * 2)
        aligned = self.align(context, states, parents)
        sentences = aligned if sentences is None else torch.where(sentences < 0, aligned, sentences)
        features = self.read(context, states, sentences)
        lengths = list(map(len, scripts))
        return Run(numbers, parents, embedded[:, 1:], states, sentences, features, lengths)

    def loss(self, context: Context, run: Run) -> Loss:
        """Return the negative log-likelihood of a run's actions."""
        scores = self.score(context, run.features, run.parents).flatten(0, 1)
        total = torch.nn.functional.cross_entropy(
            scores, run.numbers.flatten(), ignore_index=UNKNOWN, reduction="sum"
        )
        return Loss(total, int((run.numbers != UNKNOWN).sum()))

    def nodes(self, run: Run, trees: Sequence[Stages]) -> Nodes:
        """Return the node vectors for the next stage, built as the model's `Wiring` specifies."""
        spans = [self.node_spans(tree) or [] for tree in trees]
        first, after = node_steps(spans, run.lengths, run.states.device)
        if self._parts.wiring.one_vector_a_node:
            parts = [pick(run.states, torch.minimum(first + 1, after))]
        else:
            features = pick(run.features, first)[..., : self.lstm.hidden_size]
            parts = [pick(run.embedded, first), features, pick(run.states, after)]
        return Nodes(torch.cat(parts, -1), run.sentences.gather(1, first))

    # The stage

    def used_parts(self) -> set[str]:
        """Return the config keys of the optional components that this stage uses.

        These are all but ``copy``, which only the relation stage uses.
        """
        return super().used_parts() - {"copy"} | {"wiring"}

    def get_output_dim(self) -> int:
        """Return the size of the node vectors that are passed to the next stage."""
        if self._parts.wiring.one_vector_a_node:
            return self.lstm.hidden_size
        return self.embedding.embedding_dim + 2 * self.lstm.hidden_size

    def teach(
        self, encoding: Encoding, parents: Nodes, gold: Sequence[Stages]
    ) -> tuple[Loss, Nodes]:
        """Run with teacher forcing, and return the loss and the gold tree's nodes."""
        context = self.context(encoding, parents, gold)
        run = self.run(context, gold)
        return self.loss(context, run), self.nodes(run, gold)

    def decode(
        self, encoding: Encoding, parents: Nodes, trees: Sequence[Stages], search: Search
    ) -> tuple[list[Stages], Nodes]:
        """Return the trees extended by ``search``, and their node vectors for the next stage."""
        context = self.context(encoding, parents, trees)
        budgets = [Budget.for_length(passage.token_count) for passage in encoding.passages]
        if most := self._parts.wiring.most_relations:
            budgets = [budget._replace(box_atoms=most) for budget in budgets]
        trackers = [self.tracker(*pair) for pair in zip(trees, budgets, strict=True)]
        sequences = search(_Stepper(self, context), trackers, [b.steps for b in budgets])
        trees = [
            with_likelihoods(self.extend(tree, decoded.actions), tree, decoded.likelihoods)
            for tree, decoded in zip(trees, sequences, strict=True)
        ]
        if self.node_spans(trees[0]) is None:
            return trees, parents
        # One more call over the chosen actions is cheaper than keeping every step's states.
        return trees, self.nodes(self.run(context, trees), trees)


class _Stepper:
    """Runs an `LstmStage` one step at a time, for a search."""

    def __init__(self, stage: LstmStage, context: Context) -> None:
        self._stage, self._context = stage, context
        self.kinds, self.ranks = stage.all_classes(context).unbind(1)
        first = stage.first_state(context).to(context.parents.states.dtype)
        self._previous = self.kinds.new_full((len(first), 1), START)  # (rows, hypotheses)
        self._parents = torch.full_like(self._previous, -1)  # of the step before
        self._memory = ((first, first),) * stage.lstm.num_layers

    def scores(self, parents: Tensor) -> Tensor:
        stage, context = self._stage, self._context
        previous, is_first = stage.embed(context, self._previous), parents != self._parents
        states, self._parents = stage.inputs(context, previous, parents, is_first), parents
        memory = []
        for weights, pair in zip(stage.lstm.all_weights, self._memory, strict=True):
            flat = torch.lstm_cell(states.flatten(0, 1), [t.flatten(0, 1) for t in pair], *weights)
            states, cells = (t.view(*parents.shape, -1) for t in flat)
            memory.append((states, cells))
        self._memory = tuple(memory)
        features = stage.read(context, states, stage.align(context, states, parents))
        return stage.score(context, features, parents)

    def choose(self, numbers: Tensor, origins: Tensor | None = None) -> None:
        self._previous, self._chosen = numbers, numbers.tolist()
        if origins is not None:
            self._memory = tuple((pick(h, origins), pick(c, origins)) for h, c in self._memory)
            self._parents = self._parents.gather(1, origins)

    def keep(self, rows: Sequence[int]) -> None:
        state = (self._context, self._previous, self._parents, self._memory)
        self._context, self._previous, self._parents, self._memory = keep_rows(state, rows)

    def action(self, row: int, place: int) -> Any:
        return self._stage.action(self._context, row, self._chosen[row][place])
