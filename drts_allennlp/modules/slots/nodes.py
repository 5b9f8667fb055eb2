"""Stage 1 of the slot decoder: each slot of each token predicts a node, or nothing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from drts_allennlp.meaning.sbn.sequence import CONNECTORS
from drts_allennlp.modules.detours import Detour
from drts_allennlp.modules.dropout import Dropout
from drts_allennlp.modules.encoding.bilstm import BiLstm
from drts_allennlp.modules.encoding.encoder import Encoding
from drts_allennlp.modules.encoding.feature_sum import FeatureSum
from drts_allennlp.modules.slots.choices import NOT_UNSPELT, Candidates, Choices
from drts_allennlp.modules.tensors import IMPOSSIBLE, likelihoods_of, log_total, pad

# A slot predicts a connector, or a concept that needs no word. The word's slot may also predict a
# sense of its token.
SLOT_KINDS = CONNECTOR_SLOT, CONCEPT_SLOT, WORD_SLOT = "connector", "concept", "word"
_FEATURE_DROPOUT = 0.1
_BOUND = -IMPOSSIBLE / 10  # on a score, so that a barred label is never predicted


class Slots(NamedTuple):
    """The states and scores of all slots, from one scoring pass over a batch.

    Attributes:
        words: (batch, positions, encoding_dim): the states that the pass read.
        states: (batch, positions, slots, embedding_dim)
        unspelt: (batch, positions, slots, 1 + nodes): the log-probability of predicting nothing,
            and then of each node of the vocabulary (`Choices.nodes`).
        spelt: (batch, positions, candidates): the log-probability of each WordNet sense of the
            token. Only one slot of a token, the *word slot*, can predict a sense.
    """

    words: Tensor
    states: Tensor
    unspelt: Tensor
    spelt: Tensor


class _Offers(NamedTuple):
    """The candidate WordNet senses of all tokens of a batch, in one flat list.

    ``positions`` gives each sense's token, as an index into the flattened batch.
    """

    vectors: Tensor  # (candidates, embedding_dim)
    positions: Tensor  # (candidates,)
    ranks: Tensor  # (candidates,): each candidate's index within its position
    barred: Tensor  # (batch, positions, slots, 1 + nodes): `IMPOSSIBLE` or 0


class NodeScorer(torch.nn.Module):
    """Scores the labels that each slot may predict.

    A candidate sense is scored by its features, so it need not have occurred in training.

    Slots choose independently, so they could predict both a phrase and its last word, or only one
    of the two negations that express "every". Each further pass therefore reads the expected
    predictions of the previous pass, and chooses again.

    Args:
        choices: The labels and candidates.
        encoding_dim: The size of the encoder's states.
        embedding_dim: The size of a slot's state and of a concept's vector.
        kinds: The kind of each slot of a token, from `SLOT_KINDS`. Exactly one is the word's slot.
        passes: How many times the slots are scored.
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
        self._choices = choices
        self.word_slot = kinds.index(WORD_SLOT)
        wrong = [
            [False, *((label in CONNECTORS) != (kind == CONNECTOR_SLOT) for label in choices.nodes)]
            for kind in kinds
        ]
        self.register_buffer("wrong_kind", IMPOSSIBLE * torch.tensor(wrong), persistent=False)
        self.concepts = FeatureSum(choices.feature_count, embedding_dim, _FEATURE_DROPOUT)
        self.slots = torch.nn.Linear(encoding_dim, len(kinds) * embedding_dim)
        self.unspelt = torch.nn.Linear(embedding_dim, 1 + len(choices.nodes))
        self.query = torch.nn.Linear(embedding_dim, embedding_dim)
        self.expected = torch.nn.ModuleList(
            torch.nn.Linear(len(kinds) * embedding_dim, encoding_dim) for _ in range(passes - 1)
        )
        self.rereaders = torch.nn.ModuleList(
            BiLstm(encoding_dim, (encoding_dim + 1) // 2) for _ in range(passes - 1)
        )
        self._dropout = Dropout(dropout)
        self._shape = (len(kinds), embedding_dim)

    def forward(self, encoding: Encoding, candidates: Sequence[Candidates]) -> list[Slots]:
        """Score all slots, and return the scores of each refinement pass, the final pass last.

        ``candidates`` has the WordNet senses that each token of each passage may predict.
        """
        words, mask = encoding.words.states, encoding.words.mask
        offers = self._offers(encoding, candidates)
        passes = [self._score(words, offers)]
        for expected, rereader in zip(self.expected, self.rereaders, strict=True):
            words = words + expected(self._dropout(self._expectation(passes[-1], offers)))
            words = words + self._dropout(rereader(words, mask))[..., : words.size(-1)]
            passes.append(self._score(words, offers))
        return passes

    def with_detour(self, slots: Slots, detour: Detour) -> Slots:
        """Return the slot scores as changed by ``detour``, which is used to find other parses.

        The detour treats each slot as one decision, and may force one slot to take its second
        choice.
        """
        spelt = slots.spelt.new_full((*slots.unspelt.shape[:3], slots.spelt.size(2)), IMPOSSIBLE)
        spelt[:, :, self.word_slot] = slots.spelt
        sizes = [slots.unspelt.size(3), spelt.size(3)]
        unspelt, spelt = detour(torch.cat([slots.unspelt, spelt], -1)).split(sizes, -1)
        return slots._replace(unspelt=unspelt, spelt=spelt[:, :, self.word_slot])

    def _offers(self, encoding: Encoding, candidates: Sequence[Candidates]) -> _Offers:
        device, width = encoding.words.mask.device, encoding.words.mask.size(1)
        sizes = pad([[len(offer.table) for offer in row] for row in candidates], device).flatten()
        table = np.concatenate([offer.table for row in candidates for offer in row])
        features, rows, unspelt = (
            torch.from_numpy(part).to(device)
            for part in (*self._choices.candidate_features(table), table[:, 2])
        )
        positions = torch.repeat_interleave(sizes)
        ranks = torch.arange(len(rows), device=device) - (sizes.cumsum(0) - sizes)[positions]

        # A boundary predicts nothing, and a label is not offered twice at one token.
        is_boundary = pad([passage.room for passage in encoding.passages], device) == 0
        barred = IMPOSSIBLE * is_boundary.view(-1, 1).repeat(1, self.unspelt.out_features)
        barred[:, 0] = 0
        twice = unspelt != NOT_UNSPELT
        barred[positions[twice], 1 + unspelt[twice]] = IMPOSSIBLE
        barred = barred.view(len(candidates), width, 1, -1) + self.get_buffer("wrong_kind")
        return _Offers(self.concepts(features).index_select(0, rows), positions, ranks, barred)

    def _score(self, words: Tensor, offers: _Offers) -> Slots:
        batch, width, _ = words.shape
        states = torch.nn.functional.gelu(self.slots(words)).view(batch, width, *self._shape)
        dropped = self._dropout(states)
        unspelt = _bounded(self.unspelt(dropped)) + offers.barred
        queries = self.query(dropped[:, :, self.word_slot]).flatten(0, 1)
        products = (queries.index_select(0, offers.positions) * offers.vectors).sum(-1)
        most = 1 + int(offers.ranks.max()) if len(products) else 1
        spelt = unspelt.new_full((batch * width, most), IMPOSSIBLE)
        spelt = spelt.index_put((offers.positions, offers.ranks), _bounded(products))
        spelt = spelt.view(batch, width, most)

        totals = list(log_total(unspelt).unbind(2))
        totals[self.word_slot] = totals[self.word_slot].logaddexp(log_total(spelt))
        unspelt = unspelt - torch.stack(totals, 2)[..., None]
        return Slots(words, states, unspelt, spelt - totals[self.word_slot][..., None])

    def _expectation(self, slots: Slots, offers: _Offers) -> Tensor:
        """Return the probability-weighted mean of the label vectors in each slot.

        The result is (batch, positions, slots * embedding_dim).
        """
        predicted = list(
            (likelihoods_of(slots.unspelt[..., 1:]) @ self.unspelt.weight[1:])
            .flatten(0, 1)
            .unbind(1)
        )
        likelihoods = likelihoods_of(slots.spelt.flatten(0, 1)[offers.positions, offers.ranks])
        spelt = (likelihoods[:, None] * offers.vectors).to(predicted[0].dtype)
        predicted[self.word_slot] = predicted[self.word_slot].index_add(0, offers.positions, spelt)
        return torch.cat(predicted, -1).view(*slots.words.shape[:2], -1)


def _bounded(scores: Tensor) -> Tensor:
    return scores.float().nan_to_num().clamp(-_BOUND, _BOUND)
