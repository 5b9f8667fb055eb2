"""Stage 2 of the slot decoder: scores roles, constants, and where each box attaches.

In SBN, a connector such as ``NEGATION`` opens a box. The connector's *tie* is the earlier box that
the new box attaches to.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from drts_allennlp.modules.dropout import Dropout
from drts_allennlp.modules.encoding.bilstm import BiLstm
from drts_allennlp.modules.encoding.syntax_features import PairEmbedding, TokenPairs
from drts_allennlp.modules.offsets import OFFSET_GROUPS, FeatureScores, offset_groups
from drts_allennlp.modules.pairs import Picked, score_pairs
from drts_allennlp.modules.slots.choices import Choices
from drts_allennlp.modules.tensors import EMBEDDING_STD, IMPOSSIBLE, log_total, pad, pick
from drts_allennlp.text.constants import RULES, Copy

# The maximum distance in nodes between the two ends of a role, unless their words are close in the
# dependency tree. This keeps the cost linear.
ROLE_REACH = 32
_COPIES_A_NODE = 8  # in decoding, only a node's likeliest copies compete
_LONGEST_COPY = 4  # Copies of more tokens share one vector for their length.
_BOUND = 60.0  # on a constant's score, so that its exponential is a float32
_NO_ROLE_BIAS = 6.0  # Most pairs have no role, and most roles no constant.


class NodeSequence(NamedTuple):
    """The nodes of a batch, with each row's first box prepended. Tensors are (batch, nodes, ...).

    Attributes:
        inputs: The embedding of each node's label, joined to the states of its slot and its token.
        positions: The position of each node's token among the encoder's states.
        is_box: Whether each node is the first box or a connector.
        mask: True for a node, and false for padding.
        pairs: The syntactic relation between any two positions, if the model reads syntax.
    """

    inputs: Tensor
    positions: Tensor
    is_box: Tensor
    mask: Tensor
    pairs: TokenPairs | None = None


class ConstantScores(NamedTuple):
    """Scores for the constant of each role of each node. Tensors are (batch, nodes, ...).

    A constant's *column* is its index in the list of the vocabulary's constants followed by the
    passage's copies.

    Attributes:
        none: (..., roles): the log-probability that the role has no constant.
        totals: (..., roles): the log-normaliser. Subtracting it from ``listed`` or ``copied`` gives
            log-probabilities.
        listed: (..., constants): the score of each constant of the vocabulary.
        constant_roles: (constants, roles): 1 where the constant belongs to the role, and otherwise
            0.
        copied: (..., copies, roles): the score of each competing copy.
        copies: (..., copies): the index of each competing copy among the passage's copies.
    """

    none: Tensor
    totals: Tensor
    listed: Tensor
    constant_roles: Tensor
    copied: Tensor
    copies: Tensor

    def of(self, rows: Tensor, nodes: Tensor, roles: Tensor) -> tuple[Tensor, Tensor]:
        """Return the log-probabilities and the indices of the candidate constants of some roles.

        ``rows``, ``nodes`` and ``roles`` are parallel index tensors that select the roles. Both
        results are (selected roles, candidates). Indices count the vocabulary's constants first,
        and then the constants that can be copied from the passage.
        """
        listed = self.listed[rows, nodes] + IMPOSSIBLE * (1 - self.constant_roles.T[roles])
        scores = torch.cat([listed, self.copied[rows, nodes, :, roles]], 1)
        known = torch.arange(listed.size(1), device=rows.device).expand_as(listed)
        columns = torch.cat([known, listed.size(1) + self.copies[rows, nodes]], 1)
        return scores - self.totals[rows, nodes, roles, None], columns


class ArgumentScores(NamedTuple):
    """The log-probabilities of the roles, box attachments and constants of a batch's nodes.

    Attributes:
        pairs: The row, the source and the target of each pair of nodes that a role may join.
        roles: (pairs, 1 + roles): the log-probability that a pair has no role, and then of each
            role.
        ties: (batch, nodes, nodes): the log-probability that a connector's box attaches to each
            earlier box. The diagonal stands for no attachment.
        constants: The scores of the constants.
    """

    pairs: tuple[Tensor, ...]
    roles: Tensor
    ties: Tensor
    constants: ConstantScores


class ArgumentScorer(torch.nn.Module):
    """Encodes the nodes with a BiLSTM, and scores their roles, constants and box attachments.

    Args:
        choices: The vocabulary of roles and constants.
        input_dim: The size of a node's input.
        encoding_dim: The size of the encoder's states.
        embedding_dim: The size of the vector that represents a pair of nodes, or a copy.
        hidden_dim: The size of the BiLSTM's states, in both directions together.
        num_layers: The number of BiLSTM layers.
        dropout: The rate of dropout.
        reads_syntax: Whether a pair's vector includes the syntactic relation between its two words.
    """

    def __init__(
        self,
        choices: Choices,
        input_dim: int,
        encoding_dim: int,
        embedding_dim: int,
        hidden_dim: int,
        num_layers: int,
        dropout: float,
        reads_syntax: bool = False,
    ) -> None:
        super().__init__()
        linear, roles = torch.nn.Linear, choices.constant_roles
        self.projection = linear(input_dim, hidden_dim)
        self.reader = BiLstm(hidden_dim, hidden_dim // 2, num_layers, dropout, residual=True)
        self.ends = linear(hidden_dim, 4 * embedding_dim)  # 2 terms each for source and target
        self.offsets = torch.nn.Embedding(2 * OFFSET_GROUPS, embedding_dim)
        self.syntax = PairEmbedding(embedding_dim) if reads_syntax else None
        self.roles = linear(embedding_dim, 1 + len(choices.roles))
        self.ties = linear(hidden_dim, embedding_dim)  # a query and a key
        self.tie_bias = FeatureScores(hidden_dim, [OFFSET_GROUPS])
        self.constants = linear(hidden_dim, 2 * len(roles) + len(choices.constants))
        self.copy_ends = linear(encoding_dim, 2 * embedding_dim)
        self.copy_kinds = torch.nn.Embedding(len(RULES) * _LONGEST_COPY, embedding_dim)
        self.copy_query = linear(hidden_dim, embedding_dim)
        self.copy_bias = FeatureScores(hidden_dim, [OFFSET_GROUPS])
        self.copy_roles = linear(embedding_dim, len(roles))
        self._dropout = Dropout(dropout)
        role_numbers = torch.tensor(
            [roles.index(role) for role, _ in choices.constants], dtype=torch.long
        )
        self.register_buffer(
            "constant_roles", torch.eye(len(roles))[role_numbers], persistent=False
        )
        for table in (self.offsets, self.copy_kinds):
            torch.nn.init.normal_(table.weight, std=EMBEDDING_STD)
        self.roles.bias.data[0] = self.constants.bias.data[: len(roles)] = _NO_ROLE_BIAS

    def forward(
        self, nodes: NodeSequence, words: Tensor, copies: Sequence[Sequence[Copy]]
    ) -> ArgumentScores:
        """Score the roles, constants and box attachments of ``nodes``.

        ``words`` has the encoder's states, and ``copies`` has the constants, such as names and
        numbers, that can be copied from each passage.
        """
        states = self._dropout(
            self.reader(self.projection(self._dropout(nodes.inputs)), nodes.mask)
        )
        return ArgumentScores(
            *self._roles(nodes, states),
            self._ties(nodes, states),
            self._constants(nodes, states, words, copies),
        )

    def _roles(self, nodes: NodeSequence, states: Tensor) -> tuple[tuple[Tensor, ...], Tensor]:
        count = nodes.mask.size(1)
        numbers = torch.arange(count, device=states.device)
        distances = (numbers - numbers[:, None]).abs()
        possible = (nodes.mask & ~nodes.is_box)[..., None] & nodes.mask[:, None]
        near = distances <= ROLE_REACH
        if nodes.pairs and count > ROLE_REACH:
            near = near | nodes.pairs.are_near(nodes.positions)
        pairs = (possible & (distances > 0) & near).nonzero().unbind(1)
        sources, targets = (pairs[0] * count + end for end in pairs[1:])

        ends = self.ends(states).flatten(0, 1).chunk(4, -1)
        positions = nodes.positions.flatten()
        starts, stops = (positions.index_select(0, end) for end in (sources, targets))
        by_nodes, by_tokens = self.offsets.weight.chunk(2)
        groups = OFFSET_GROUPS * offset_groups(targets - sources) + offset_groups(stops - starts)
        apart = (by_nodes[:, None] + by_tokens).flatten(0, 1)
        terms = [Picked(ends[0], sources), Picked(ends[2], targets), Picked(apart, groups)]
        if self.syntax and nodes.pairs:
            terms.append(self.syntax(nodes.pairs.kinds(pairs[0], starts, stops)))
        factors = Picked(ends[1], sources), Picked(ends[3], targets)
        return pairs, score_pairs(self.roles, terms, factors).float().log_softmax(-1)

    def _ties(self, nodes: NodeSequence, states: Tensor) -> Tensor:
        queries, keys = self.ties(states).chunk(2, -1)
        boxes = nodes.is_box.cumsum(1)
        apart = boxes[..., None] - boxes[:, None]
        scores = queries @ keys.transpose(1, 2) / queries.size(-1) ** 0.5
        scores = (scores + self.tie_bias(states, [offset_groups(apart)])).float()
        return scores.masked_fill(~nodes.is_box[:, None] | (apart < 0), IMPOSSIBLE).log_softmax(-1)

    def _constants(
        self, nodes: NodeSequence, states: Tensor, words: Tensor, copies: Sequence[Sequence[Copy]]
    ) -> ConstantScores:
        device = states.device
        starts = pad([[copy.start for copy in row] for row in copies], device)
        lasts = pad([[copy.end - 1 for copy in row] for row in copies], device)
        rules = pad([[RULES.index(copy.rule) for copy in row] for row in copies], device)
        first, last = self.copy_ends(words).chunk(2, -1)
        kinds = self.copy_kinds(
            rules * _LONGEST_COPY + (lasts - starts).clamp(max=_LONGEST_COPY - 1)
        )
        vectors = torch.tanh(
            pick(first, starts) + pick(last, lasts) + kinds
        )  # (batch, copies, dim)

        near = self.copy_bias(states, [offset_groups(starts[:, None] - nodes.positions[..., None])])
        pointed = self.copy_query(states) @ vectors.transpose(1, 2) / vectors.size(-1) ** 0.5
        pointed = (pointed + near).float().masked_fill((starts == 0)[:, None], IMPOSSIBLE)
        competing = torch.arange(starts.size(1), device=device).expand_as(pointed)
        if not self.training and starts.size(1) > _COPIES_A_NODE:
            pointed, competing = pointed.topk(_COPIES_A_NODE)
        fits = pick(self.copy_roles(vectors), competing.flatten(1)).view(*competing.shape, -1)

        constant_roles = self.get_buffer("constant_roles")
        known, roles = constant_roles.shape
        scores = self.constants(states).float().clamp(-_BOUND, _BOUND)
        none, any_copy, listed = scores.split([roles, roles, known], -1)
        copied = any_copy[:, :, None] + pointed[..., None] + fits
        unlisted = none.logaddexp(log_total(copied, 2))
        with torch.autocast(device.type, enabled=False):
            of_role = listed.exp() @ constant_roles + torch.finfo(listed.dtype).tiny
        totals = unlisted.logaddexp(of_role.log())
        return ConstantScores(none - totals, totals, listed, constant_roles, copied, competing)
