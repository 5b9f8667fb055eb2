"""The network that ranks the candidate antecedents of each anaphor."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import Optional

import numpy as np
import torch
from allennlp.common import FromParams
from allennlp.data import Vocabulary
from allennlp.modules import Seq2SeqEncoder, TokenEmbedder
from torch import Tensor

from drts_allennlp.coreference.excerpts import PAIR_FEATURES, Excerpt
from drts_allennlp.dataset_readers import excerpt_field as namespaces
from drts_allennlp.dataset_readers.excerpt_field import mention_features
from drts_allennlp.modules.dropout import Dropout
from drts_allennlp.modules.encoding.feature_sum import FeatureSum
from drts_allennlp.modules.encoding.word_vectors import WordVectors
from drts_allennlp.modules.joining.transformer_cues import TransformerCues
from drts_allennlp.modules.tensors import EMBEDDING_STD, IMPOSSIBLE, pad
from drts_allennlp.text import respell, word_vectors
from drts_allennlp.text.features import MOST_WORD_FEATURES, word_features

_CACHED_WORDS = 20_000
_FEATURE_DROPOUT = 0.15
_SAMPLE = 5000  # the first mentions of training, which give the mean and spread of their states


class Ranker(torch.nn.Module, FromParams):
    """Scores an anaphor's candidate antecedents and the option of none, as in Lee et al. (2017).

    A word is represented by its shape and its WordNet classes, and by its own embedding if the word
    is frequent. A mention also has features for its role in the parse.

    Args:
        vocab: The vocabulary, which the reader ``drts_coreference`` has filled.
        embedding_dim: The size of a word's vector, and of the states of ``encoder``.
        hidden_dim: The size of a pair's vector.
        encoder: Encodes the word vectors in context.
        vectors: Fixed vectors of words: ``drts_word_vectors``, or an embedding of the namespace
            ``pretrained``.
        transformer: Adds mention states and attention features from a frozen transformer.
        dropout: The rate of dropout.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        embedding_dim: int = 128,
        hidden_dim: int = 96,
        encoder: Optional[Seq2SeqEncoder] = None,
        vectors: Optional[TokenEmbedder] = None,
        transformer: Optional[TransformerCues] = None,
        dropout: float = 0.2,
    ) -> None:
        super().__init__()
        self._words, self._features, self._vectors, self._mentions = (
            vocab.get_token_to_index_vocabulary(namespace)
            for namespace in (
                namespaces.WORDS,
                namespaces.FEATURES,
                namespaces.VECTORS,
                namespaces.MENTIONS,
            )
        )
        if isinstance(vectors, WordVectors):
            self._vectors = word_vectors.rows()
        self._word_ids = lru_cache(_CACHED_WORDS)(self._look_up)
        linear, dim = torch.nn.Linear, embedding_dim
        self.words = FeatureSum(len(self._features) + len(self._words), dim, _FEATURE_DROPOUT)
        self.mentions = FeatureSum(len(self._mentions), dim, _FEATURE_DROPOUT)
        self.encoder, self.vectors, self.transformer = encoder, vectors, transformer
        self.vector_map = vectors and linear(vectors.get_output_dim(), dim, bias=False)
        self.mention = linear(
            3 * dim + (transformer.state_dim if transformer else 0), 2 * hidden_dim
        )
        self.anaphor, self.candidate = (linear(2 * hidden_dim, 2 * hidden_dim) for _ in range(2))
        self.pair_features = torch.nn.EmbeddingBag(sum(PAIR_FEATURES), hidden_dim, mode="sum")
        self.pair = torch.nn.Sequential(
            linear(hidden_dim, hidden_dim // 2), torch.nn.ReLU(), linear(hidden_dim // 2, 1)
        )
        self.alone = linear(2 * hidden_dim, 1)
        self._dropout = Dropout(dropout)
        torch.nn.init.normal_(self.pair_features.weight, std=EMBEDDING_STD / 2)
        if transformer:
            self.attention = linear(transformer.pair_dim, hidden_dim + 1)
            self.register_buffer("sampled", torch.zeros((), dtype=torch.long))
            self.register_buffer(
                "moments", torch.eye(2)[1, :, None].repeat(1, transformer.state_dim)
            )

    def forward(self, excerpts: Sequence[Excerpt]) -> Tensor:
        """Return log-probabilities over the candidate antecedents of each anaphor in the excerpts.

        The result is (anaphors, 1 + most candidates), and column 0 stands for no antecedent.
        """
        device = self.alone.weight.device
        firsts = accumulate((len(excerpt.mentions) for excerpt in excerpts), initial=0)
        questions = [
            (q, first) for e, first in zip(excerpts, firsts, strict=False) for q in e.questions
        ]
        anaphors, sizes = pad(
            [(first + q.anaphor, len(q.candidates)) for q, first in questions], device
        ).T
        candidates = pad([[first + c for q, first in questions for c in q.candidates]], device)[0]
        features = np.fromiter(chain(*(f for q, _ in questions for f in q.features)), np.int64)
        features = features.reshape(-1, len(PAIR_FEATURES)) + np.cumsum((0, *PAIR_FEATURES[:-1]))

        parts, bonus = self._mention_parts(excerpts, device), 0
        hidden = self.pair_features(torch.from_numpy(features).to(device))  # (pairs, hidden_dim)
        if self.transformer:
            states, attention = self.transformer(excerpts, device)
            parts.append(self._standardised(states))
            heads = self.attention(self._dropout(attention))
            hidden, bonus = hidden + heads[:, 1:], heads[:, 0]
        mentions = self._dropout(self.mention(self._dropout(torch.cat(parts, -1))).relu())
        anaphor_states = mentions[anaphors]
        rows = torch.repeat_interleave(sizes)
        added, multiplied = self.anaphor(anaphor_states).index_select(0, rows).chunk(2, -1)
        candidate_added, candidate_multiplied = (
            self.candidate(mentions).index_select(0, candidates).chunk(2, -1)
        )
        hidden = (hidden + added + candidate_added).addcmul(multiplied, candidate_multiplied)
        scores = torch.cat(
            [self.alone(anaphor_states)[:, 0], self.pair(hidden.relu())[:, 0] + bonus]
        ).float()
        scores = scores.nan_to_num().clamp(IMPOSSIBLE / 10, -IMPOSSIBLE / 10)

        is_candidate = torch.arange(int(sizes.max()), device=device) < sizes[:, None]
        table = scores.new_full(is_candidate.shape, IMPOSSIBLE)
        table = table.masked_scatter(is_candidate, scores[len(questions) :])
        return torch.cat([scores[: len(questions), None], table], 1).log_softmax(-1)

    def _mention_parts(self, excerpts: Sequence[Excerpt], device: torch.device) -> list[Tensor]:
        """Return three vectors for each mention.

        These are the states of its first and last words, and the mean embedding of its last two
        words.
        """
        distinct: dict[str, int] = {}
        words = pad(
            [[distinct.setdefault(word, len(distinct)) for word in e.words] for e in excerpts],
            device,
            -1,
        )
        table = torch.from_numpy(np.stack(list(map(self._word_ids, distinct)))).to(device)
        vectors = self.words(table[:, 1:])
        if self.vectors and self.vector_map:
            vectors = vectors + self.vector_map(self.vectors(table[:, 0]) * (table[:, :1] > 0))
        vectors = vectors.index_select(0, words.clamp(min=0).flatten())  # (batch * words, dim)

        width = words.size(1)
        extents = [
            (row * width + start, row * width + end - 1)
            for row, excerpt in enumerate(excerpts)
            for start, end in excerpt.extents
        ]
        firsts, lasts = pad(extents, device).T
        cues = [mention_features(mention) for excerpt in excerpts for mention in excerpt.mentions]
        cue_ids = pad(
            [[self._mentions.get(cue, 0) for cue in of_mention] for of_mention in cues], device
        )
        states = vectors.index_add(0, lasts, self.mentions(cue_ids).to(vectors.dtype))
        if self.encoder:
            inputs = self._dropout(states).view(*words.shape, -1)
            states = self.encoder(inputs, words >= 0).flatten(0, 1)
        # A person's first name is the last word but one of most names.
        before_last = torch.maximum(firsts, lasts - 1)
        return [states[firsts], states[lasts], (vectors[before_last] + vectors[lasts]) / 2]

    def _look_up(self, token: str) -> np.ndarray:
        """Return a word's pretrained-vector id, word id and feature ids. A missing id is 0."""
        word = respell(token)
        word_id = self._words.get(word.lower())
        ids = [self._vectors.get(word) or self._vectors.get(word.lower(), 0)]
        ids.append(len(self._features) + word_id if word_id else 0)
        ids += (self._features.get(feature, 0) for feature in word_features(word))
        return np.array(ids + [0] * (2 + MOST_WORD_FEATURES - len(ids)))

    def _standardised(self, states: Tensor) -> Tensor:
        """Standardise each dimension of the transformer's states, with statistics from training.

        A few dimensions of a transformer's states are far larger than the rest.
        """
        sampled, moments = self.get_buffer("sampled"), self.get_buffer("moments")
        if self.training and sampled < _SAMPLE:
            sampled += len(states)
            batch_moments = torch.stack([states.mean(0), states.square().mean(0)])
            moments.lerp_(batch_moments, len(states) / int(sampled))
        mean, square = moments
        return EMBEDDING_STD * (states - mean) * (square - mean**2).clamp(min=1e-4).rsqrt()
