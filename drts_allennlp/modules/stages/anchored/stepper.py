"""Runs an anchored stage one step at a time, for a search."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import torch
from torch import Tensor

from drts_allennlp.modules.stages.anchored.network import AnchoredNetwork
from drts_allennlp.modules.stages.anchored.state import END, START, Context, Prefix
from drts_allennlp.modules.tensors import divide, keep_rows, pad, pick

_OVERUSE_PENALTY = 1e4  # for a token past `most_uses`; finite, so that some token is always left


class Taken(NamedTuple):
    """One action that a search hypothesis has chosen.

    It has the encoder position that the action is anchored at, the id of the action's label, and
    the index of the LSTM state from before the action.
    """

    action: Any
    position: int
    label: int
    state: int  # its number among all states of the search


class AnchoredStepper:
    """Runs an anchored stage's network one step at a time for a search (a `Stepper`).

    The actions that it scores are the closing label `END`, followed by every other label at each of
    the best-scoring tokens.
    """

    def __init__(self, stage: AnchoredNetwork, context: Context) -> None:
        self._stage, self._context = stage, context
        classes = stage.get_buffer("classes")
        self._labels = len(classes) - 1
        self.kinds, self.ranks = torch.cat([classes[:1], *[classes[1:]] * stage.breadth]).unbind(1)
        zero = torch.zeros_like(context.ends)  # (rows, hypotheses)
        coverage = torch.zeros_like(context.room)[:, None]
        self._prefix = Prefix(zero + START, zero, zero, coverage, zero[..., None])
        zeros = context.words.states.new_zeros(len(zero), 1, stage.lstm.hidden_size)
        self._memory = (zeros, zeros)
        self._anchors = zero[..., None]  # (rows, hypotheses, breadth)
        self._chosen: list[list[tuple[int, int, int]]] = []
        self._states = [zeros[0]]  # padding, and then each step's (rows * hypotheses, hidden_dim)
        self._state_count = 1

    def scores(self, parents: Tensor) -> Tensor:
        """Run the LSTM one step, and return the scores (rows, hypotheses, actions)."""
        stage, context, prefix = self._stage, self._context, self._prefix
        nodes, homes = stage.open_nodes(context, prefix, parents)
        inputs = stage.embed_steps(context, prefix, nodes, homes).flatten(0, 1)
        memory = [part.flatten(0, 1) for part in self._memory]
        states, cells = torch.lstm_cell(inputs, memory, *stage.lstm.all_weights[0])
        self._memory = (states.view(*parents.shape, -1), cells.view(*parents.shape, -1))
        features, token_scores = stage.score_tokens(context, prefix, homes, self._memory[0])
        token_scores = token_scores.nan_to_num().masked_fill(
            ~context.words.mask[:, None], -torch.inf
        )
        token_scores = token_scores - _OVERUSE_PENALTY * (
            (prefix.coverage >= stage.most_uses) & (context.room > 0)[:, None]
        )
        ends = context.ends[..., None].expand(*parents.shape, 1)
        ending, continuing = token_scores.gather(2, ends), token_scores.scatter(2, ends, -torch.inf)
        best, self._anchors = continuing.topk(stage.breadth)
        # The best tokens get the probability of all tokens, so that uncertainty about the token
        # does not favour ending the node.
        best = best.log_softmax(-1) + continuing.logsumexp(-1, keepdim=True)
        labels = stage.score_labels(context, prefix, features, self._anchors).log_softmax(-1)
        return torch.cat([ending, (labels + best[..., None]).flatten(2)], -1)

    def choose(self, numbers: Tensor, origins: Tensor | None = None) -> None:
        """Extend each hypothesis with its action in ``numbers``.

        ``origins`` gives the hypothesis that each action continues. By default, each hypothesis
        continues itself.
        """
        prefix, anchors = self._prefix, self._anchors
        if origins is not None:
            self._memory = (pick(self._memory[0], origins), pick(self._memory[1], origins))
            anchors, last = pick(anchors, origins), prefix.last.gather(1, origins)
            coverage, history = pick(prefix.coverage, origins), pick(prefix.history, origins)
            prefix = replace(prefix, last=last, coverage=coverage, history=history)
        anchor, label = divide((numbers - 1).clamp(min=0), self._labels)
        continues = numbers != END
        labels = (1 + label) * continues
        positions = anchors.gather(2, anchor[..., None])[..., 0]
        positions = torch.where(continues, positions, self._context.ends)
        self._prefix = Prefix(
            labels,
            positions,
            torch.where(continues, positions, prefix.last),
            prefix.coverage.scatter_add(2, positions[..., None], continues[..., None].long()),
            torch.cat([prefix.history, positions[..., None]], -1),
        )
        self._states.append(self._memory[0].flatten(0, 1))
        first, self._state_count = self._state_count, self._state_count + labels.numel()
        states = torch.arange(first, self._state_count, device=labels.device).view_as(labels)
        self._chosen = torch.stack([labels, positions, states], -1).tolist()

    def keep(self, rows: Sequence[int]) -> None:
        """Keep the decoding state of these rows of the batch, and drop the finished rest."""
        state = (self._context, self._prefix, self._memory)
        self._context, self._prefix, self._memory = keep_rows(state, rows)

    def action(self, row: int, place: int) -> Taken:
        """Return the step that was just chosen for a hypothesis."""
        label, position, state = self._chosen[row][place]
        action = self._stage.action(label, position, self._context.passages[row])
        return Taken(action, position, label, state)

    def states(self, sequences: Sequence[Sequence[Taken]], width: int) -> Tensor:
        """Return (sequences, width, hidden_dim): the LSTM's state before each decoded step."""
        numbers = pad([[step.state for step in steps] for steps in sequences], self.kinds.device)
        numbers = torch.nn.functional.pad(numbers, (0, width - numbers.size(1)))
        return torch.nn.functional.embedding(numbers, torch.cat(self._states))
