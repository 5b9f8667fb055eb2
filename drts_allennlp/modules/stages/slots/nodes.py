"""The first step of the stage ``slots``: each token predicts its nodes."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from drts_allennlp.dataset_readers.slot_field import Label
from drts_allennlp.modules.detours import straight
from drts_allennlp.modules.dropout import Dropout
from drts_allennlp.modules.tensors import EMBEDDING_STD, IMPOSSIBLE, mixture

NOTHING = 0  # the label that ends a token's nodes
# The probability above which a token predicts another node. A dropped verb or negation does more
# harm than a doubtful one.
_THRESHOLD = 0.45


class NodeScorer(torch.nn.Module):
    """Predicts the nodes of all tokens in parallel, one slot at a time.

    Each slot is conditioned on the labels of its token's earlier slots, so "no" does not predict
    just one of its two scopes. Decoding takes one step per slot, whatever the length of the text.

    Args:
        labels: The labels that a slot can predict, numbered from 1.
        encoding_dim: The size of the encoder's states.
        hidden_dim: The size of a slot's state.
        slots: The maximum number of nodes per token.
        dropout: The rate of dropout.
    """

    def __init__(
        self,
        labels: Sequence[Label],
        encoding_dim: int,
        hidden_dim: int,
        slots: int,
        dropout: float,
    ) -> None:
        super().__init__()
        self.slots = slots
        self.token = torch.nn.Linear(encoding_dim, hidden_dim)
        # What a token's earlier slots have predicted. Archives hold it by this name.
        self.said = torch.nn.Embedding(1 + len(labels), hidden_dim, NOTHING)
        self.labels = torch.nn.Linear(hidden_dim, 1 + len(labels))
        self._dropout = Dropout(dropout)
        spelt = [False, *(any(isinstance(name, int) for name in label) for label in labels)]
        self.register_buffer("spelt", IMPOSSIBLE * torch.tensor(spelt), persistent=False)
        torch.nn.init.normal_(self.said.weight[1:], std=EMBEDDING_STD)

    def loss(self, states: Tensor, is_token: Tensor, gold: Tensor) -> Tensor:
        """Return the summed negative log-likelihood of the ``gold`` labels (positions, slots).

        The positions are each passage's start and its tokens. ``states`` (positions, dim) has their
        encoder states, and ``is_token`` is false for a passage's start.
        """
        before = torch.nn.functional.pad(gold[:, :-1], (1, 0))
        sources, slots = torch.nn.functional.pad(gold[:, :-1] > 0, (1, 0), value=True).nonzero().T
        earlier = before[sources] * (torch.arange(self.slots, device=gold.device) <= slots[:, None])
        predicted = torch.nn.functional.embedding_bag(
            earlier, self.said.weight, mode="sum", padding_idx=NOTHING
        )
        scores = self.scores(self.token(states)[sources] + predicted, is_token[sources])
        return torch.nn.functional.cross_entropy(scores, gold[sources, slots], reduction="sum")

    def first_scores(self, states: Tensor, position: int) -> Tensor:
        """Return the score of each label as the first node of the token at ``position``.

        ``states`` (length, dim) has the encoder's states for one passage.
        """
        return self.labels(torch.nn.functional.gelu(self.token(states[position])))

    def scores(self, inputs: Tensor, is_token: Tensor) -> Tensor:
        """Return the logits (positions, labels) of the next node that each position predicts.

        ``inputs`` holds each position's projected encoder state, plus the embeddings of the labels
        that the position has already predicted. ``is_token`` is false for a passage's start.
        """
        scores = self.labels(self._dropout(torch.nn.functional.gelu(inputs))).float()
        bounded = scores.nan_to_num().clamp(IMPOSSIBLE / 10, -IMPOSSIBLE / 10)
        return bounded + ~is_token[:, None] * self.get_buffer("spelt")


def choose_labels(
    scorers: Sequence[NodeScorer],
    states: Tensor,
    is_token: Tensor,
    detour: Callable[[Tensor], Tensor] = straight,
) -> tuple[Tensor, Tensor]:
    """Greedily predict node labels, and return the labels and their probabilities.

    The probabilities of the ``scorers`` are averaged. Both results are (positions, slots), with 0
    in an empty slot. The positions are each passage's start and its tokens: ``states`` has their
    encoder states, and ``is_token`` is false for a start. ``detour`` may change the scores, to get
    another parse.
    """
    labels = torch.zeros(len(states), scorers[0].slots, dtype=torch.long, device=states.device)
    likelihoods = torch.zeros_like(labels, dtype=torch.float)
    inputs = {scorer: scorer.token(states) for scorer in scorers}
    sources = torch.arange(len(states), device=states.device)
    for slot in range(labels.size(1)):
        each = [s.scores(inputs[s], is_token[sources]).log_softmax(-1) for s in scorers]
        options = detour(mixture(each)).softmax(-1)
        best, chosen = options[:, 1:].max(-1)
        is_filled = (options[:, NOTHING] < 1 - _THRESHOLD) & (best > 0)
        sources, chosen = sources[is_filled], chosen[is_filled] + 1
        labels[sources, slot], likelihoods[sources, slot] = chosen, best[is_filled]
        inputs = {s: inputs[s][is_filled] + s.said(chosen) for s in scorers}
    return labels, likelihoods
