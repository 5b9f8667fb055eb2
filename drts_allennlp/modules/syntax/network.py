"""Scores the syntax of encoded sentences, with the biaffine maps of Dozat and Manning (2017)."""

from typing import NamedTuple

import torch
from allennlp.data import Vocabulary
from torch import Tensor
from torch.nn import Linear

from drts_allennlp.corpora.treebank_clauses import MOODS, NUMBERED
from drts_allennlp.dataset_readers.namespaces import DEPENDENCIES, MODIFIERS, TAGS, labels
from drts_allennlp.modules.dropout import Dropout
from drts_allennlp.modules.encoding.encoder import Memory
from drts_allennlp.modules.tensors import IMPOSSIBLE, pick

MOOD_LABELS = (None, *MOODS)
_RARE = -4.0  # the initial log-odds of an argument: most pairs of tokens have no arc
_FARTHEST = 12  # tokens; greater distances are clipped to this one


class SyntaxScores(NamedTuple):
    """The syntax network's scores for a batch. Position 0 is the root, and token n is at n + 1."""

    mask: Tensor  # (batch, positions): the tokens
    states: Tensor  # (batch, positions, dim)
    tags: Tensor  # (batch, positions, tags)
    heads: Tensor  # (batch, dependents, heads)
    arguments: Tensor  # (batch, predicates, arguments, `SyntaxNetwork.argument_labels`)
    factuality: Tensor  # (batch, positions): the log-odds that an event happened
    moods: Tensor  # (batch, positions, `MOOD_LABELS`)


class _Biaffine(torch.nn.Module):
    """Gives each pair of positions a score for each label, with a bias for their distance."""

    def __init__(self, input_dim: int, dim: int, labels: int, dropout: float) -> None:
        super().__init__()
        self.sides = Linear(input_dim, 2 * dim)
        self.by_label = Linear(dim, labels * (dim + 1))
        self.distances = torch.nn.Parameter(torch.zeros(2 * _FARTHEST + 1, labels))
        self._dropout = Dropout(dropout)
        torch.nn.init.zeros_(self.by_label.weight)

    def forward(self, states: Tensor) -> Tensor:
        batch, length, _ = states.shape
        left, right = self._dropout(torch.nn.functional.gelu(self.sides(states))).chunk(2, -1)
        right = torch.nn.functional.pad(right, (0, 1), value=1.0)
        queries = self.by_label(left).view(batch, -1, right.size(-1))  # (batch, left * labels, dim)
        scores = (queries @ right.transpose(1, 2)).view(batch, length, -1, length).transpose(2, 3)
        positions = torch.arange(length, device=states.device)
        distances = (positions - positions[:, None]).clamp(-_FARTHEST, _FARTHEST)
        return scores + torch.nn.functional.embedding(distances + _FARTHEST, self.distances)


class SyntaxNetwork(torch.nn.Module):
    """The scoring layers for tags, heads, relations, arguments, adverbials, factuality and mood.

    A network predicts only the adverbial labels that its training data has.

    Args:
        vocab: The vocabulary, with the tags, the dependency relations and any adverbial labels.
        input_dim: The size of the encoder's states.
        hidden_dim: The size of a token's vector as a head, a dependent or an argument.
        dropout: The rate of dropout.
    """

    def __init__(self, vocab: Vocabulary, input_dim: int, hidden_dim: int, dropout: float) -> None:
        super().__init__()
        self.tags = Linear(input_dim, vocab.get_vocab_size(TAGS))
        self.heads = _Biaffine(input_dim, hidden_dim, 1, dropout)
        self.arguments = _Biaffine(input_dim, hidden_dim, len(NUMBERED), dropout)
        self.pair = Linear(2 * input_dim, hidden_dim)
        self.relations = Linear(hidden_dim, vocab.get_vocab_size(DEPENDENCIES))
        self.clauses = torch.nn.Sequential(
            Linear(input_dim, hidden_dim), torch.nn.GELU(), Linear(hidden_dim, 1 + len(MOOD_LABELS))
        )
        torch.nn.init.constant_(self.arguments.distances, _RARE)
        modifiers = labels(vocab, MODIFIERS)
        self.argument_labels, self.adverbials = (None, *NUMBERED, *modifiers), None
        if modifiers:
            self.adverbials = _Biaffine(input_dim, hidden_dim // 2, len(modifiers), dropout)
            torch.nn.init.constant_(self.adverbials.distances, _RARE)

    def forward(self, words: Memory) -> SyntaxScores:
        """Return all scores except those of dependency relations, given the word states.

        Each row of ``words`` must be a passage of one sentence.
        """
        states = words.states[:, :-1]
        may_be_head = words.mask[:, 1:]  # the root and the tokens, without the last boundary
        mask = may_be_head & (torch.arange(states.size(1), device=states.device) > 0)
        others = ~torch.eye(states.size(1), dtype=torch.bool, device=states.device)
        heads = self.heads(states)[..., 0].masked_fill(~(may_be_head[:, None] & others), IMPOSSIBLE)
        pairs = mask[:, None] & mask[..., None] & others
        parts = [scorer(states) for scorer in (self.arguments, self.adverbials) if scorer]
        arguments = torch.cat([torch.zeros_like(parts[0][..., :1]), *parts], -1)
        arguments[..., 1:].masked_fill_(~pairs[..., None], IMPOSSIBLE)
        tags, clauses = self.tags(states), self.clauses(states)
        return SyntaxScores(mask, states, tags, heads, arguments, clauses[..., 0], clauses[..., 1:])

    def score_relations(self, scores: SyntaxScores, heads: Tensor) -> Tensor:
        """Return dependency relation scores (batch, positions, relations).

        ``heads`` gives the position of each token's head.
        """
        pairs = torch.cat([scores.states, pick(scores.states, heads)], -1)
        return self.relations(torch.nn.functional.gelu(self.pair(pairs)))
