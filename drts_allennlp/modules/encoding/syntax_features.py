"""Encodes a passage's syntax as feature ids for the parser, for tokens and for token pairs."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np
import torch
from torch import Tensor

from drts_allennlp.corpora.treebank_clauses import MOODS, NUMBERED
from drts_allennlp.modules.pairs import Picked
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.tensors import EMBEDDING_STD
from drts_allennlp.syntax.dependencies import Dependencies


def _ids(names: Sequence[str]) -> dict[str | None, int]:
    return {name: number for number, name in enumerate(names, 1)}


# Archives depend on the order of these labels. An unlisted label gets the id of the label without
# its subtype, or else 0.
_TAGS = _ids("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB".split())
_RELATIONS = _ids(
    "root nsubj nsubj:pass obj iobj obl obl:agent csubj ccomp xcomp advcl advmod acl acl:relcl "
    "amod nmod nmod:poss appos nummod compound compound:prt flat fixed conj cc case mark det aux "
    "aux:pass cop expl punct parataxis discourse vocative list".split()
)
_LABELS, _MOODS = _ids(NUMBERED), _ids(MOODS)
# The distance to a head is clipped to `_FARTHEST`; a token lists `_DEPENDENTS` relations at most.
_FARTHEST, _DEPENDENTS = 4, 5
_SIZES = [len(_TAGS)] * 2 + [len(_RELATIONS)] * 4 + [2 * _FARTHEST, len(_LABELS), len(_MOODS)]
_STARTS = list(accumulate((1 + size for size in _SIZES), initial=1))
TOKEN_FEATURES = _STARTS[-1] + len(_RELATIONS) + 1

# The ids of paths between two tokens in the dependency tree. From `_DOWN` on, they are the
# relations from the first token to the second, and from `_UP` on, the reverse.
FAR, _SAME, _SIBLINGS, _GRANDCHILD, _GRANDPARENT, _DOWN = range(6)
_UP = _DOWN + len(_RELATIONS) + 1
_PATHS, _ARCS, _DOMINANCES = _UP + len(_RELATIONS) + 1, 1 + 2 * len(_LABELS), 16


def _relation_ids(tree: Dependencies) -> list[int]:
    pairs = zip(tree.syntax.relations, tree.relations, strict=True)
    return [_RELATIONS.get(whole) or _RELATIONS.get(basic, 0) for whole, basic in pairs]


def token_features(passages: Sequence[Passage], width: int) -> Tensor:
    """Return the ids (sentences, width, features) of each token's syntactic features.

    The features include the tags and dependency relations of the token and its head, the distance
    to the head, the token's argument label and mood, and the relations of its dependents.
    """
    trees = [outline.tree for passage in passages for outline in passage.outlines]
    rows = np.array([row for tree in trees for row in _token_rows(tree)])
    rows[:, : len(_SIZES)] += _STARTS[:-1]
    table = np.zeros((len(trees), width, rows.shape[1]), np.int64)
    table[np.arange(width) < np.array([len(tree.tags) for tree in trees])[:, None]] = rows
    return torch.from_numpy(table)


def _token_rows(tree: Dependencies) -> Iterator[list[int]]:
    tags, relations = [_TAGS.get(tag, 0) for tag in tree.tags], _relation_ids(tree)
    labels = {m: arc.label for arc in tree.syntax.arguments for m in tree.members(arc.argument)}
    begun, ended = {}, {}  # the relation of the largest phrase that begins or ends at a token
    for token in reversed(tree.order):
        first, last = tree.extents[token]
        begun[first] = ended[last] = relations[token]
    for token, head in enumerate(tree.heads):
        head = token if head is None else head
        below = [_STARTS[-1] + relations[child] for child in tree.children[token]]
        below = [*dict.fromkeys(below), *[0] * _DEPENDENTS][:_DEPENDENTS]
        yield [
            *(tags[token], tags[head], relations[token], relations[head]),
            *(begun.get(token, 0), ended.get(token, 0)),
            _FARTHEST + max(-_FARTHEST, min(_FARTHEST, head - token)),
            _LABELS.get(labels.get(token), 0),
            _MOODS.get(tree.syntax.moods[token], 0),
            *below,
        ]


class TokenPairs:
    """The syntactic relation between any two encoder positions, for each passage of a batch.

    A function word is treated as the content word that it belongs to. Each of several coordinated
    nouns takes the head and the dependency relation of the first conjunct.
    """

    def __init__(self, passages: Sequence[Passage], device: torch.device) -> None:
        self._width = width = max(len(passage.room) for passage in passages)
        # For each position of each row: its owner, head, relation, rank from the top, and size.
        table = np.zeros((len(passages), width, 5), np.int64)
        table[..., 0] = np.arange(width)
        arcs = np.zeros((len(passages), width, width), np.uint8)
        for row, passage in enumerate(passages):
            for boundary, tree in zip(
                passage.boundaries, (o.tree for o in passage.outlines), strict=False
            ):
                first = boundary + 1
                table[row, first : first + len(tree.tags)] = list(_places(tree, first))
                for predicate, argument, label in tree.syntax.arguments:
                    number = _LABELS.get(label, 0)
                    for member in tree.members(argument) if number else ():
                        arcs[row, first + predicate, first + member] = number
                        arcs[row, first + member, first + predicate] = number + len(_LABELS)
        self._table = torch.from_numpy(table).to(device)
        self.ranks = self._table[..., 3]
        self._kinds = self._all_kinds(torch.from_numpy(arcs).to(device))

    def kinds(self, rows: Tensor, ones: Tensor, others: Tensor) -> Tensor:
        """Return three feature ids (..., 3) for each pair of positions in ``ones`` and ``others``.

        ``rows`` gives each pair's index in the batch. The features are the path in the dependency
        tree, the predicate-argument arc, and dominance: whether either token, or its head, has the
        other token in its subtree.
        """
        owners = self._table[..., 0]
        return self._kinds[rows, owners[rows, ones], owners[rows, others]].long()

    def are_near(self, positions: Tensor) -> Tensor:
        """Return, for each pair of ``positions``, whether they are within two arcs.

        ``positions`` is (batch, nodes), and the result is (batch, nodes, nodes).
        """
        rows = torch.arange(len(positions), device=positions.device)[:, None]
        owners = self._table[rows, positions, 0]
        near = (self._kinds[..., 0] != FAR) | (self._kinds[..., 1] > 0)
        return near[rows[..., None], owners[..., None], owners[:, None]]

    def _all_kinds(self, arcs: Tensor) -> Tensor:
        _, heads, relations, ranks, sizes = self._table.unbind(-1)
        itself = torch.arange(self._width, device=heads.device)
        is_token = relations > 0
        is_head = (heads[:, None] == itself[:, None]) & (heads > 0)[:, None]  # of the second
        above = heads.gather(1, heads)
        is_above = (above[:, None] == itself[:, None]) & (above > 0)[:, None]
        paths = _SIBLINGS * ((heads[:, None] == heads[..., None]) & (heads > 0)[:, None]).byte()
        paths.masked_fill_(is_above, _GRANDCHILD).masked_fill_(is_above.mT, _GRANDPARENT)
        paths = torch.where(is_head, (_DOWN + relations[:, None]).byte(), paths)
        paths = torch.where(is_head.mT, (_UP + relations[..., None]).byte(), paths)
        paths.diagonal(dim1=1, dim2=2).copy_(_SAME * is_token)

        def dominates(tops: Tensor) -> Tensor:
            start = ranks.gather(1, tops)[..., None]
            end = start + sizes.gather(1, tops)[..., None]
            return ((start <= ranks[:, None]) & (ranks[:, None] < end)).byte()

        own, of_head = dominates(itself.expand_as(heads)), dominates(heads)
        dominances = own + 2 * own.mT + 4 * of_head + 8 * of_head.mT
        return torch.stack([paths, arcs, dominances], -1)


def _places(tree: Dependencies, first: int) -> Iterator[tuple[int, ...]]:
    relations, ranks = _relation_ids(tree), {token: n for n, token in enumerate(tree.order)}
    for token, owner in enumerate(tree.owners):
        leader = tree.leaders[token]
        head = tree.heads[leader]
        attached = 0 if head is None else first + head
        yield first + owner, attached, relations[leader], first + ranks[token], tree.sizes[token]


class PairEmbedding(torch.nn.Module):
    """Embeds the syntactic features of token pairs, as `TokenPairs.kinds` returns them."""

    def __init__(self, dim: int) -> None:
        super().__init__()
        self.weight = torch.nn.Parameter(
            EMBEDDING_STD / 2 * torch.randn(_PATHS + _ARCS + _DOMINANCES, dim)
        )

    def forward(self, kinds: Tensor) -> Picked:
        """Return a vector for each pair, given the pairs' feature ids (pairs, 3).

        Few combinations of features occur, so the vector of each combination is summed only once.
        """
        keys = (kinds[:, 0] * _ARCS + kinds[:, 1]) * _DOMINANCES + kinds[:, 2]
        is_used = torch.bincount(keys, minlength=1) > 0
        used = is_used.nonzero()[:, 0]
        paths, arcs, dominances = self.weight.split([_PATHS, _ARCS, _DOMINANCES])
        rest = used.div(_DOMINANCES, rounding_mode="floor")
        vectors = paths[rest.div(_ARCS, rounding_mode="floor")] + arcs[rest % _ARCS]
        vectors = vectors + dominances[used % _DOMINANCES]
        return Picked(vectors, (is_used.cumsum(0) - 1)[keys])
