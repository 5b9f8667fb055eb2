"""Trains and decodes a stage whose every action is taken at a token."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from drts_allennlp.grammar import Budget, Stages, Tracker
from drts_allennlp.modules.encoding.encoder import Encoding
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.search import Search
from drts_allennlp.modules.stages.anchored.network import AnchoredNetwork
from drts_allennlp.modules.stages.anchored.state import (
    START,
    UNKNOWN,
    Context,
    Prefix,
    Step,
    all_prefixes,
)
from drts_allennlp.modules.stages.anchored.stepper import AnchoredStepper, Taken
from drts_allennlp.modules.stages.stage import Loss, Nodes, node_steps, with_likelihoods
from drts_allennlp.modules.tensors import keep_rows, pad, pick


class _Script(NamedTuple):
    """The gold steps of a batch. Tensors are (batch, steps), with `UNKNOWN` in the padding."""

    labels: Tensor
    positions: Tensor
    lengths: list[int]


class AnchoredStage(AnchoredNetwork):
    """The base class of the stages that point at a token, and then predict a label for it.

    It takes the arguments of `AnchoredNetwork`. A subclass defines its layer of the tree by
    implementing `steps`, `parents`, `label`, `action`, `tracker`, `extend`, `node_spans` and
    `open_nodes`.
    """

    # Methods by which a subclass defines its layer of the tree

    def steps(self, tree: Stages, passage: Passage) -> list[Step]:
        """Return the steps that build this stage's layer of a tree."""
        raise NotImplementedError

    def parents(self, tree: Stages) -> list[int]:
        """Return the index of the node that each of the tree's `steps` adds to.

        This must equal the value of `Tracker.parent` before that step in decoding.
        """
        raise NotImplementedError

    def label(self, step: Step, passage: Passage) -> int | None:
        """Return the number of a step's label, or `None` if it has none."""
        raise NotImplementedError

    def tracker(self, tree: Stages, budget: Budget) -> Tracker:
        """Return the initial grammar state, which says which actions are valid for this tree.

        The tracker's ``advance`` takes a `Step`, and ``budget`` limits the size of the tree.
        """
        raise NotImplementedError

    def extend(self, tree: Stages, steps: Sequence[Step], passage: Passage) -> Stages:
        """Return the tree with the decoded steps as this stage's layer."""
        raise NotImplementedError

    def node_spans(self, tree: Stages) -> list[tuple[int, int]]:
        """Return the first and last step of each box or atom that this stage builds.

        The node vectors for the next stage are computed from these steps.
        """
        raise NotImplementedError

    # Teacher forcing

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

    def _teacher_force(
        self, context: Context, trees: Sequence[Stages], script: _Script
    ) -> tuple[Prefix, Tensor, Tensor]:
        """Run the LSTM over the gold steps in ``script``, with teacher forcing.

        Return, for each step: the decoding history before it, the token position of its open box or
        scope, and the LSTM's state.
        """
        prefix = all_prefixes(script.labels, script.positions.clamp(min=0), context.room.size(1))
        parents = pad(list(map(self.parents, trees)), context.ends.device)
        nodes, homes = self.open_nodes(context, prefix, parents)
        return prefix, homes, self.lstm(self.embed_steps(context, prefix, nodes, homes))[0]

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

    def used_parts(self) -> set[str]:
        """Return the empty set: this stage has its own attention, and copies by pointing."""
        return set()

    def get_output_dim(self) -> int:
        """Return the size of the node vectors that are passed to the next stage."""
        return self.embedding.embedding_dim + self.pointer.out_features + self.lstm.hidden_size

    def heads(self, tree: Stages, passage: Passage) -> list[int]:
        """Return the token position of each box that is known before this stage."""
        return []

    def _context(self, encoding: Encoding, parents: Nodes, trees: Sequence[Stages]) -> Context:
        return self.context(encoding, parents, list(map(self.heads, trees, encoding.passages)))

    def teach(
        self, encoding: Encoding, parents: Nodes, gold: Sequence[Stages]
    ) -> tuple[Loss, Nodes]:
        """Run with teacher forcing, and return the loss and the node vectors for the next stage.

        The loss is the sum of the cross-entropies of each step's token and of its label.
        """
        context = self._context(encoding, parents, gold)
        script = self._script(context, gold)
        prefix, homes, states = self._teacher_force(context, gold, script)
        positions = script.positions.clamp(min=0)
        features, token_scores = self.score_tokens(context, prefix, homes, states)
        scores = self.score_labels(context, prefix, features, positions[..., None])[:, :, 0]
        labels = (script.labels - 1).clamp(min=UNKNOWN)
        token_loss, label_loss = (
            cross_entropy(s.flatten(0, 1), targets.flatten(), ignore_index=UNKNOWN, reduction="sum")
            for s, targets in ((token_scores, script.positions), (scores, labels))
        )
        return Loss(token_loss + label_loss, sum(script.lengths)), self._nodes(
            context, gold, script, states
        )

    def decode(
        self, encoding: Encoding, parents: Nodes, trees: Sequence[Stages], search: Search
    ) -> tuple[list[Stages], Nodes]:
        """Return the trees extended by ``search``, and their node vectors for the next stage."""
        context = self._context(encoding, parents, trees)
        budgets = [Budget.for_length(passage.token_count) for passage in encoding.passages]
        trackers = list(map(self.tracker, trees, budgets))
        stepper = AnchoredStepper(self, context)
        sequences = search(stepper, trackers, [b.steps for b in budgets])
        taken = [decoded.actions for decoded in sequences]
        steps = ([Step(step.action, step.position) for step in row] for row in taken)
        trees = [
            with_likelihoods(extended, tree, decoded.likelihoods)
            for extended, tree, decoded in zip(
                map(self.extend, trees, steps, encoding.passages), trees, sequences, strict=True
            )
        ]
        script = self._script(context, trees)
        states = stepper.states(taken, script.labels.size(1))
        # Several step sequences give the same tree, but the next stage is trained on only one.
        if rows := _noncanonical_rows(taken, script):
            rerun_context, rerun_trees = keep_rows((context, trees), rows)
            _, _, rerun_states = self._teacher_force(
                rerun_context, rerun_trees, self._script(rerun_context, rerun_trees)
            )
            states[rows, : rerun_states.size(1)] = rerun_states.to(states.dtype)
        return trees, self._nodes(context, trees, script, states)


def _noncanonical_rows(taken: Sequence[Sequence[Taken]], script: _Script) -> list[int]:
    """Return the batch rows where decoding built its tree by other steps than training would.

    Several step sequences can give the same tree. ``taken`` has the decoded steps, and ``script``
    has the steps that training uses for the decoded trees.
    """
    training_steps = torch.stack([script.labels, script.positions], -1).tolist()
    return [
        row
        for row, steps in enumerate(taken)
        if [[step.label, step.position] for step in steps]
        != training_steps[row][: script.lengths[row]]
    ]
