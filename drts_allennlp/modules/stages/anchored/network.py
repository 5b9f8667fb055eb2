"""The network of an anchored stage, which points at a token and then predicts a label for it."""

import sys
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from drts_allennlp.grammar import ActionClass
from drts_allennlp.modules.attention import match
from drts_allennlp.modules.dropout import Dropout
from drts_allennlp.modules.encoding.encoder import Encoding
from drts_allennlp.modules.offsets import OFFSET_GROUPS, FeatureScores, offset_groups
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.stages.anchored.state import (
    START,
    Context,
    Prefix,
)
from drts_allennlp.modules.stages.stage import (
    Nodes,
    Parts,
    Stage,
)
from drts_allennlp.modules.tensors import EMBEDDING_STD, Lookup, pad

_USE_COUNTS = 6  # a token has been used 0 to 4 times, or more often
_BOXES_BEFORE, _BOXES_AFTER = 3, 2  # the most boxes between a token and the home that are counted
_BOX_COUNTS = _BOXES_BEFORE + 1 + _BOXES_AFTER


class AnchoredNetwork(Stage):
    """The layers of an `AnchoredStage`, which both training and decoding call.

    An LSTM is fed each action with its token, and with the *home*: the token of the node that is
    currently open. The pointer's features for a token are its distances from the previous token and
    from the home, how often it has been used, and how many other boxes lie between it and the home.

    Args:
        classes: The `ActionClass` of each label, by which the grammar decides whether it is valid.
        lengths: The number of tokens that each label copies.
        parts: What the model's stages share.
        parent_dim: The size of the previous stage's node vectors.
        embedding_dim: The size of the LSTM's input.
        hidden_dim: The size of the LSTM's state.
    """

    breadth = 1  # the number of best tokens whose labels compete in a decoding step
    most_uses = sys.maxsize  # decoding avoids a token that has had this many actions

    def __init__(
        self,
        classes: Sequence[ActionClass],
        lengths: Sequence[int],
        parts: Parts,
        parent_dim: int,
        embedding_dim: int,
        hidden_dim: int,
    ) -> None:
        super().__init__()
        self.register_buffer("classes", torch.tensor(classes), persistent=False)
        self.register_buffer("lengths", torch.tensor(lengths), persistent=False)
        dim = parts.encoding_dim
        self.embedding = torch.nn.Embedding(len(classes) - START, embedding_dim)
        self.parent_projection = torch.nn.Linear(parent_dim, embedding_dim)
        self.word_projection = torch.nn.Linear(dim, 2 * embedding_dim + hidden_dim)
        self.lstm = torch.nn.LSTM(embedding_dim, hidden_dim, batch_first=True)
        self.attention = torch.nn.Linear(hidden_dim, dim)
        self.attention_bias = FeatureScores(hidden_dim, [OFFSET_GROUPS, OFFSET_GROUPS, _USE_COUNTS])
        self.hidden = torch.nn.Linear(hidden_dim + dim, hidden_dim)
        self.pointer = torch.nn.Linear(hidden_dim, dim)
        self.pointer_bias = FeatureScores(
            hidden_dim, [OFFSET_GROUPS, OFFSET_GROUPS, _USE_COUNTS, _BOX_COUNTS]
        )
        self.labeller = torch.nn.Linear(hidden_dim, hidden_dim)
        self.situation = torch.nn.Embedding(2 * _USE_COUNTS, hidden_dim)
        self.output = torch.nn.Linear(hidden_dim, len(classes))
        self._dropout = Dropout(parts.dropout)
        self._scale = dim**-0.25
        for table in (self.embedding, self.situation):
            torch.nn.init.normal_(table.weight, std=EMBEDDING_STD)

    def action(self, label: int, position: int, passage: Passage) -> Any:
        """Return the action that a label stands for at a position of the passage."""
        raise NotImplementedError

    def open_nodes(
        self, context: Context, prefix: Prefix, parents: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Return two tensors (batch, steps) that say which node each step adds to.

        The first is the index of the step's parent among the previous stage's nodes. The second is
        the token position of the innermost open box or scope. ``parents`` holds the value of
        `Tracker.parent` at each step.
        """
        raise NotImplementedError

    def context(self, encoding: Encoding, parents: Nodes, heads: list[list[int]]) -> Context:
        """Return the inputs that stay fixed while the stage runs over a batch.

        ``heads`` has the token position of each box that is known before this stage.
        """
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

    def embed_steps(self, context: Context, prefix: Prefix, nodes: Tensor, homes: Tensor) -> Tensor:
        """Return the LSTM input of each step, as (batch, steps, embedding_dim).

        The input sums vectors for the previous label, the previous token, the token of the open box
        or scope (``homes``), and the parent node from the previous stage (``nodes``).
        """
        fed = self.embedding(prefix.labels - START) + context.as_previous[prefix.positions]
        return self._dropout(fed + context.as_home[homes] + context.parents[nodes])

    def score_tokens(
        self, context: Context, prefix: Prefix, homes: Tensor, states: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Score the tokens at which each step could take its action.

        Return the LSTM ``states`` combined with attention over the words, which `score_labels`
        takes as ``features``, and the pointer scores (batch, steps, words). ``homes`` has the token
        position of each step's open box or scope.
        """
        words = context.words
        places = torch.arange(words.mask.size(1), device=states.device)
        boxes = context.boxes[:, None] - context.boxes.gather(1, homes)[..., None]
        token_features = [
            offset_groups(places - prefix.last[..., None]),
            offset_groups(places - homes[..., None]),
            prefix.coverage.clamp(max=_USE_COUNTS - 1),
            boxes.clamp(-_BOXES_BEFORE, _BOXES_AFTER) + _BOXES_BEFORE,
        ]
        weights = match(self._scale * self.attention(states), words)
        attended = (weights + self.attention_bias(states, token_features[:3])).softmax(
            -1
        ) @ words.states
        features = self._dropout(torch.tanh(self.hidden(torch.cat([states, attended], -1))))
        scores = match(self._scale * self.pointer(features), words)
        return features, scores + self.pointer_bias(features, token_features)

    def score_labels(
        self, context: Context, prefix: Prefix, features: Tensor, positions: Tensor
    ) -> Tensor:
        """Score each label, except the closing label `END`, at the candidate tokens of each step.

        ``positions`` (batch, steps, candidates) has those tokens, and ``features`` comes from
        `score_tokens`. The result is (batch, steps, candidates, labels).
        """
        uses = prefix.coverage.gather(2, positions).clamp(max=_USE_COUNTS - 1)
        situation = self.situation(2 * uses + (positions == prefix.last[..., None]))
        flat, shape = positions.flatten(1), (*positions.shape, -1)
        hidden = (
            self.labeller(features)[:, :, None] + context.as_anchor[flat].view(shape) + situation
        )
        too_long = self.get_buffer("lengths") > context.room.gather(1, flat).view(shape)
        scores = self.output(self._dropout(torch.relu(hidden)))
        return scores.masked_fill(too_long, -torch.inf)[..., 1:]
