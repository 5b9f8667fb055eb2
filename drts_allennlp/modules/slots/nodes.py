"""Stage 1 of the slot decoder: each slot of each token says a node, or nothing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from drts_allennlp.meaning.sbn.sequence import CONNECTORS
from drts_allennlp.modules.dropout import Dropout
from drts_allennlp.modules.encoding.bilstm import BiLstm
from drts_allennlp.modules.encoding.encoder import Encoding
from drts_allennlp.modules.encoding.feature_sum import FeatureSum
from drts_allennlp.modules.slots.alignment import IMPOSSIBLE
from drts_allennlp.modules.slots.choices import NOT_UNSPELT, Candidates, Choices
from drts_allennlp.modules.tensors import pad

_FEATURE_DROPOUT = 0.1
# What a slot of each kind may say: a connector, an unspelt concept, a sense of its token.
SLOT_KINDS = {
    "connector": (True, False, False),
    "concept": (False, True, False),
    "word": (False, True, True),
    "any": (True, True, True),
}


class Slots(NamedTuple):
    """One pass over a batch.

    Attributes:
        words: (batch, positions, encoding_dim): the states that the pass read.
        states: (batch, positions, slots, embedding_dim)
        scores: (batch, positions, slots, columns): log-probabilities of nothing, of each unspelt
            node, and of each candidate of the position.
    """

    words: Tensor
    states: Tensor
    scores: Tensor


class NodeScorer(torch.nn.Module):
    """Scores what each slot says. A candidate is scored by its features, so it may be unseen.

    Slots choose independently, so they could say a phrase and also its last word, or one half of
    "every". Each further pass therefore reads what the pass before expects, and chooses again.

    Args:
        choices: The labels and candidates.
        encoding_dim: The size of the encoder's states.
        embedding_dim: The size of a slot's state and of a concept's vector.
        kinds: The kind of each slot of a token, out of the `SLOT_KINDS`.
        passes: How often the slots are scored.
        dropout: The rate of dropout.
    """

    def __init__(
        self,
        choices: Choices,
        encoding_dim: int,
        embedding_dim: int,
        kinds: Sequence[str],
        passes: int,
        dropout: float,
    ) -> None:
        super().__init__()
        slots = len(kinds)
        columns = [*(int(label not in CONNECTORS) for label in choices.nodes), -1]
        wrong = [[False, *(not SLOT_KINDS[kind][n] for n in columns)] for kind in kinds]
        # (slots, nothing + unspelt nodes + one for all candidates)
        self.register_buffer("wrong_kind", torch.tensor(wrong), persistent=False)
        self.concepts = FeatureSum(choices.feature_count, embedding_dim, _FEATURE_DROPOUT)
        self.slots = torch.nn.Linear(encoding_dim, slots * embedding_dim)
        self.unspelt = torch.nn.Linear(embedding_dim, 1 + len(choices.nodes))
        self.query = torch.nn.Linear(embedding_dim, embedding_dim)
        self.expected = torch.nn.ModuleList(
            torch.nn.Linear(slots * embedding_dim, encoding_dim) for _ in range(passes - 1)
        )
        self.rereaders = torch.nn.ModuleList(
            BiLstm(encoding_dim, (encoding_dim + 1) // 2) for _ in range(passes - 1)
        )
        self._dropout = Dropout(dropout)
        self._shape = (slots, embedding_dim)

    def forward(self, encoding: Encoding, candidates: Sequence[Candidates]) -> list[Slots]:
        """Return every pass over the encoded passages, each of which has its candidates."""
        words, mask = encoding.words.states, encoding.words.mask
        vectors, barred = self._candidates(encoding, candidates)
        passes = [self._score(words, vectors, barred)]
        for expected, rereader in zip(self.expected, self.rereaders, strict=True):
            likelihoods = passes[-1].scores.exp()[..., 1:]
            unspelt = self.unspelt.weight[1:]
            said = likelihoods[..., : len(unspelt)] @ unspelt
            said = said + likelihoods[..., len(unspelt) :] @ vectors
            words = words + expected(self._dropout(said.flatten(2)))
            words = words + self._dropout(rereader(words, mask))[..., : words.size(-1)]
            passes.append(self._score(words, vectors, barred))
        return passes

    def _candidates(
        self, encoding: Encoding, candidates: Sequence[Candidates]
    ) -> tuple[Tensor, Tensor]:
        """Vectors (batch, positions, candidates, dim), and the columns that each may not say."""
        device = encoding.words.mask.device
        counts = pad([list(map(len, row.concepts)) for row in candidates], device)
        present = torch.arange(max(1, int(counts.max())), device=device) < counts[..., None]
        table = (
            torch.from_numpy(np.concatenate([row.table for row in candidates])).long().to(device)
        )
        embedded = self.concepts(table[:, 1:])
        vectors = embedded.new_zeros(*present.shape, embedded.size(-1))
        vectors[present] = embedded

        # A boundary says nothing, and a label is not offered twice at one token.
        is_token = pad([passage.room for passage in encoding.passages], device) > 0
        barred = ~is_token[..., None].repeat(1, 1, self.unspelt.out_features)
        barred[..., 0] = False
        rows, positions, _ = present.nonzero().unbind(1)
        twice = table[:, 0] != NOT_UNSPELT
        barred[rows[twice], positions[twice], 1 + table[twice, 0]] = True
        wrong = self.get_buffer("wrong_kind")
        parts = [barred[:, :, None] | wrong[:, :-1], ~present[:, :, None] | wrong[:, -1:]]
        return vectors, torch.cat(parts, -1)

    def _score(self, words: Tensor, vectors: Tensor, barred: Tensor) -> Slots:
        states = torch.nn.functional.gelu(self.slots(words)).view(*words.shape[:2], *self._shape)
        dropped = self._dropout(states)
        spelt = self.query(dropped) @ vectors.transpose(2, 3)
        scores = torch.cat([self.unspelt(dropped), spelt], -1).float()
        # Bounded, so that what is barred is never said, whatever the weights are.
        scores = scores.nan_to_num().clamp(IMPOSSIBLE / 10, -IMPOSSIBLE / 10)
        return Slots(words, states, scores.masked_fill(barred, IMPOSSIBLE).log_softmax(-1))
