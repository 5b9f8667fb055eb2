"""The second step of the stage ``slots``: the box, the referent and the roles of each node."""

from typing import NamedTuple

import torch
from torch import Tensor

from drts_allennlp.modules.dropout import Dropout
from drts_allennlp.modules.encoding.bilstm import BiLstm
from drts_allennlp.modules.encoding.syntax_features import PairEmbedding, TokenPairs
from drts_allennlp.modules.offsets import OFFSET_GROUPS, FeatureScores, offset_groups
from drts_allennlp.modules.pairs import Picked, score_pairs
from drts_allennlp.modules.tensors import EMBEDDING_STD, IMPOSSIBLE, pick

# The maximum distance between two linked nodes, unless their words are close in the dependency
# tree. This keeps the cost linear.
REACH = 64
NO_SORT, RELATION_SORT = 0, -1  # the sorts of mentions are numbered from 1
_NO_ROLE_BIAS = 5.0  # Most pairs have no role.
_HOME_FEATURES = 8


class NodeBatch(NamedTuple):
    """The nodes of a batch, with each row's root prepended. Tensors are (batch, nodes).

    Attributes:
        labels: Each node's label.
        repeats: How often the node's token has already predicted the same label, as happens in a
            coordination.
        positions: The position of each node's token among the encoder's states.
        sorts: The sort of a mention, or `RELATION_SORT`, or `NO_SORT`.
        mask: True for a node, and false for padding.
        boxes: (batch, boxes): the boxes that the nodes open, padded with -1.
    """

    labels: Tensor
    repeats: Tensor
    positions: Tensor
    sorts: Tensor
    mask: Tensor
    boxes: Tensor


class Ends(NamedTuple):
    """The vectors and positions of the items that a link may start or end at.

    The items are nodes, referents or boxes.

    Attributes:
        states: (batch, length, dim)
        places: (batch, length, 3): each item's token position, its index among the nodes or the
            scopes, and the position of the token that represents it in the dependency tree.
            Distances are measured on the first two.
    """

    states: Tensor
    places: Tensor


class Pairs(torch.nn.Module):
    """Scores ordered pairs from the states of their two ends and the distance between the ends."""

    def __init__(self, input_dim: int, dim: int, scores: int, reads_syntax: bool) -> None:
        super().__init__()
        self.sources = torch.nn.Linear(input_dim, 2 * dim)  # added, and multiplied
        self.targets = torch.nn.Linear(input_dim, 2 * dim)
        self.offsets = torch.nn.Embedding(2 * OFFSET_GROUPS, dim)
        self.syntax = PairEmbedding(dim) if reads_syntax else None
        self.scores = torch.nn.Linear(dim, scores)
        torch.nn.init.normal_(self.offsets.weight, std=EMBEDDING_STD)

    def forward(
        self, sources: Ends, targets: Ends, pairs: Tensor, syntax: TokenPairs | None
    ) -> Tensor:
        """Return the scores of the given pairs, with shape (pairs, scores).

        Each row of ``pairs`` holds the batch index, the source and the target.
        """
        terms, factors, spots = [], [], []
        states, places = zip(sources, targets, strict=True)
        for end, layer in enumerate((self.sources, self.targets)):
            flat = pairs[:, 0] * states[end].size(1) + pairs[:, 1 + end]
            is_used = torch.bincount(flat, minlength=states[end].shape[:2].numel()) > 0
            added, multiplied = layer(states[end].flatten(0, 1)[is_used]).chunk(2, -1)
            rows = (is_used.cumsum(0) - 1).index_select(0, flat)
            terms.append(Picked(added, rows))
            factors.append(Picked(multiplied, rows))
            spots.append(places[end].flatten(0, 1).index_select(0, flat))
        first, second = self.offsets.weight.chunk(2)
        groups = offset_groups(spots[1][:, :2] - spots[0][:, :2])
        apart = (first[:, None] + second).flatten(0, 1)
        terms.append(Picked(apart, OFFSET_GROUPS * groups[:, 0] + groups[:, 1]))
        if self.syntax and syntax:
            terms.append(self.syntax(syntax.kinds(pairs[:, 0], spots[0][:, 2], spots[1][:, 2])))
        return score_pairs(self.scores, terms, (factors[0], factors[1])).float().nan_to_num()

    def choices(
        self, sources: Ends, targets: Ends, possible: Tensor, syntax: TokenPairs | None
    ) -> Tensor:
        """Return, for each source, log-probabilities over the targets that it may link to.

        ``possible`` (batch, sources, targets) masks the allowed pairs. The result is (outputs,
        batch, sources, targets), with one distribution for each output of this scorer.
        """
        pairs = possible.nonzero()
        scores = self(sources, targets, pairs, syntax).clamp(IMPOSSIBLE / 10, -IMPOSSIBLE / 10)
        table = scores.new_full((*possible.shape, scores.size(1)), IMPOSSIBLE)
        return table.index_put(pairs.unbind(1), scores).movedim(-1, 0).log_softmax(-1)


class LinkScorer(torch.nn.Module):
    """Encodes the nodes with a BiLSTM, and holds the layers that score each kind of link at once.

    Args:
        labels: The number of node labels, including the root's label.
        roles: The number of roles.
        slots: The maximum number of nodes per token.
        encoding_dim: The size of the encoder's states.
        embedding_dim: The size of a pair's vector.
        hidden_dim: The size of the BiLSTM's states, in both directions together.
        num_layers: The number of BiLSTM layers.
        dropout: The rate of dropout.
        reads_syntax: Whether a pair's vector includes the syntactic relation between its two words.
    """

    def __init__(
        self,
        labels: int,
        roles: int,
        slots: int,
        encoding_dim: int,
        embedding_dim: int,
        hidden_dim: int,
        num_layers: int,
        dropout: float,
        reads_syntax: bool = False,
    ) -> None:
        super().__init__()
        table = torch.nn.Embedding
        self.token = torch.nn.Linear(encoding_dim, hidden_dim)
        self.labels, self.repeats = table(labels, hidden_dim), table(slots, hidden_dim)
        self.reader = BiLstm(hidden_dim, hidden_dim // 2, num_layers, dropout, residual=True)
        self.second_box = torch.nn.Linear(hidden_dim, hidden_dim)
        self.homes = Pairs(hidden_dim, embedding_dim, 1, reads_syntax)
        self.mentions = Pairs(hidden_dim, embedding_dim, 1, reads_syntax)
        self.arguments = Pairs(hidden_dim, embedding_dim, 2, reads_syntax)
        self.roles = Pairs(hidden_dim, embedding_dim, 1 + roles, reads_syntax)
        self.role_names = table(1 + roles, embedding_dim)
        self.role_query = torch.nn.Linear(2 * hidden_dim, embedding_dim)
        self.role_key = torch.nn.Linear(hidden_dim, embedding_dim)
        self.role_bias = FeatureScores(embedding_dim, [_HOME_FEATURES, *[OFFSET_GROUPS] * 2])
        self._dropout = Dropout(dropout)
        for embedding in (self.labels, self.repeats, self.role_names):
            torch.nn.init.normal_(embedding.weight, std=EMBEDDING_STD)
        self.roles.scores.bias.data[0] = _NO_ROLE_BIAS

    def forward(self, nodes: NodeBatch, words: Tensor, syntax: TokenPairs | None = None) -> "Links":
        """Encode the nodes from the encoder's states, and return an object that scores links."""
        inputs = pick(self.token(words), nodes.positions)
        inputs = inputs + self.labels(nodes.labels) + self.repeats(nodes.repeats)
        states = self._dropout(self.reader(self._dropout(inputs), nodes.mask))
        return Links(self, nodes, states, syntax)


class Links:
    """Computes the log-probabilities of each node's box and referent, and of the roles.

    A box is identified by its *column*, its index in `NodeBatch.boxes`.
    """

    def __init__(
        self, scorer: LinkScorer, nodes: NodeBatch, states: Tensor, syntax: TokenPairs | None
    ) -> None:
        self._scorer, self._nodes, self._states, self._syntax = scorer, nodes, states, syntax
        self._numbers = numbers = torch.arange(states.size(1), device=states.device)
        self._all = self._ends(states, numbers.expand_as(nodes.positions), nodes.positions)
        self._openers = nodes.boxes.clamp(min=0) >> 1
        first = pick(states, self._openers)
        self._boxes = torch.where(nodes.boxes[..., None] % 2 == 1, scorer.second_box(first), first)

    def homes(self) -> Tensor:
        """Return the log-probability that each node is in each box: (batch, nodes, boxes)."""
        nodes, openers = self._nodes, self._openers
        scopes = torch.zeros_like(nodes.labels).scatter(1, openers, 1).cumsum(1)
        held = self._ends(self._states, scopes, nodes.positions)
        possible = nodes.mask[..., None] & (nodes.boxes >= 0)[:, None]
        possible &= self._numbers[:, None] != openers[:, None]
        boxes = Ends(self._boxes, pick(held.places, openers))
        return self._scorer.homes.choices(held, boxes, possible, self._syntax)[0]

    def mentions(self) -> Tensor:
        """Return the log-probability that each node corefers with each later node.

        The result is (batch, nodes, nodes). The diagonal stands for having no later mention.
        """
        sorts, ends = self._nodes.sorts, self._all
        possible = (sorts[..., None] == sorts[:, None]) & (sorts > 0)[..., None] & self._near(ends)
        return self._scorer.mentions.choices(ends, ends, possible.triu(), self._syntax)[0]

    def referents(self, lasts: Tensor) -> tuple[Ends, Tensor]:
        """Pool the states of coreferent nodes into one vector for each referent.

        ``lasts`` maps each node to the last node that mentions the same referent, and the referent
        is stored at that index. Return the referents, and a mask (batch, nodes) of the indices that
        hold one. For syntactic features, a referent uses its highest mention in the dependency
        tree.
        """
        spread = lasts[..., None].expand_as(self._states)
        sums = torch.zeros_like(self._states).scatter_add(1, spread, self._states)
        counts = torch.zeros_like(lasts).scatter_add(1, lasts, (self._nodes.sorts > 0).long())
        states = (self._states + sums / counts.clamp(min=1)[..., None]) / 2
        positions = self._nodes.positions
        if self._syntax:
            ranks = self._syntax.ranks
            width = ranks.size(1)
            keys = ranks.gather(1, positions).masked_fill(positions == 0, width) * width + positions
            positions = keys.scatter_reduce(1, lasts, keys, "amin") % width
        return self._ends(states, self._all.places[..., 1], positions), counts > 0

    def arguments(self, referents: Ends, is_referent: Tensor) -> Tensor:
        """Score the two arguments of each relation that is named after a word, such as "in".

        The result is (2, batch, nodes, nodes): for the first and the second argument of each
        relation node, log-probabilities over the referents.
        """
        possible = (self._nodes.sorts == RELATION_SORT)[..., None] & is_referent[:, None]
        possible &= self._near(referents)
        return self._scorer.arguments.choices(self._all, referents, possible, self._syntax)

    def roles(self, referents: Ends, is_referent: Tensor) -> tuple[Tensor, Tensor]:
        """Return the candidate pairs (pairs, 3) of referents, and their log-probabilities.

        For each pair, the log-probability of having no role comes first, and then that of each
        role.
        """
        near = self._near(referents)
        possible = is_referent[..., None] & is_referent[:, None] & (near | near.mT)
        pairs = (possible & (self._numbers != self._numbers[:, None])).nonzero()
        scores = self._scorer.roles(referents, referents, pairs, self._syntax)
        return pairs, scores.log_softmax(-1)

    def _ends(self, states: Tensor, counts: Tensor, in_syntax: Tensor) -> Ends:
        return Ends(states, torch.stack([self._nodes.positions, counts, in_syntax], -1))

    def _near(self, ends: Ends) -> Tensor:
        """Return a mask of the pairs of nodes that are close enough to be linked.

        A node that no token predicts, such as `now`, is within reach of every node.
        """
        near = (self._numbers - self._numbers[:, None]).abs() <= REACH
        near = near | (self._nodes.positions == 0)[:, None]
        is_long = len(self._numbers) > REACH
        return (
            near | self._syntax.are_near(ends.places[..., 2]) if self._syntax and is_long else near
        )

    def role_homes(self, referents: Ends, roles: Tensor, stated: Tensor, depths: Tensor) -> Tensor:
        """Return the log-probability that each role is in each box: (roles, boxes).

        Args:
            referents: The representations that `referents` returns.
            roles: (roles, 4): the batch row, the source, the target and the name's index, which is
                0 if the role is named after a word such as a preposition.
            stated: (batch, nodes, boxes): whether each referent has a mention in each box.
            depths: (batch, boxes): the `depth` of each box.
        """
        scorer, nodes, (rows, *ends, names) = self._scorer, self._nodes, roles.unbind(1)
        queries = scorer.role_query(torch.cat([referents.states[rows, end] for end in ends], -1))
        queries = (queries + scorer.role_names(names)).relu()[:, None]  # (roles, 1, dim)
        has_source, has_target = (stated[rows, end] for end in ends)
        mention_depths = depths[rows].masked_fill(~(has_source | has_target), -1)
        is_deepest = mention_depths == mention_depths.amax(1, keepdim=True)
        places = nodes.positions.gather(1, self._openers)[rows]
        features = [
            has_source + 2 * has_target + 4 * is_deepest,
            *(offset_groups(places - nodes.positions[rows, end, None]) for end in ends),
        ]
        scores = (queries * scorer.role_key(self._boxes)[rows]).sum(-1) / queries.size(-1) ** 0.5
        scores = (
            scores + scorer.role_bias(queries, [feature[:, None] for feature in features])[:, 0]
        )
        bounded = scores.float().nan_to_num().clamp(IMPOSSIBLE / 10, -IMPOSSIBLE / 10)
        return bounded.masked_fill(nodes.boxes[rows] < 0, IMPOSSIBLE).log_softmax(-1)
