"""Stage 3, in which every argument points at another mention of its variable."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from drts_allennlp.dataset_readers.namespaces import TERMS, labels
from drts_allennlp.grammar import Stages
from drts_allennlp.grammar.mentions import (
    DISCOURSE,
    SEGMENT_LABEL,
    Condition,
    list_conditions,
    mention_order,
)
from drts_allennlp.meaning import Constant, Term, Variable
from drts_allennlp.meaning.reading import read_term
from drts_allennlp.meaning.tree import REFERENT_SORTS
from drts_allennlp.modules.dropout import Dropout
from drts_allennlp.modules.encoding.bilstm import BiLstm
from drts_allennlp.modules.encoding.encoder import Encoding
from drts_allennlp.modules.offsets import OFFSET_GROUPS, FeatureScores, offset_groups
from drts_allennlp.modules.search import Search
from drts_allennlp.modules.stages.stage import Loss, Nodes, Parts, Stage, with_likelihoods
from drts_allennlp.modules.tensors import EMBEDDING_STD, divide, group_by_size, keep_rows, pad, pick

_REPEATS = 6  # a condition is the first to fifth with its name at its token, or a later one
_COLUMNS = 5  # the features of a condition: its kind, box, token, repeat and name
# Features of two mentions: the order of their boxes (3) and of their repeats (3), whether their
# conditions have the same name (2), and the argument position (2).
_PAIR_KINDS = 3 * 3 * 2 * 2
_NONE = -1
_IMPOSSIBLE = -1e9
_CONDITIONS_AT_ONCE = 800  # padded; sentences of one length differ much in their atoms


@Stage.register("pointer_variables")
class PointerVariableStage(Stage):
    """Stage 3 of the anchored decoder: a BiLSTM reads all atoms, and scores all arguments at once.

    An argument chooses among a new referent of each sort, each constant, and the mentions that
    precede it in `mention_order`. A variable's probability is the sum over its mentions. The rules
    of `VariableTracker` are applied as masks, which are always on, and the number of variables has
    no upper limit.

    Args:
        parts: What the model's stages share.
        parent_dim: The size of an atom's node vector.
        embedding_dim: The size of a mention's query and key.
        hidden_dim: The size of the BiLSTM's states, in both directions together.
        num_layers: The number of BiLSTM layers.
    """

    def __init__(
        self,
        parts: Parts,
        parent_dim: int,
        embedding_dim: int = 128,
        hidden_dim: int = 256,
        num_layers: int = 1,
    ) -> None:
        super().__init__()
        terms = map(read_term, labels(parts.vocab, TERMS))
        self._fresh: list[str | Term] = [*REFERENT_SORTS]
        self._fresh += (term for term in terms if isinstance(term, Constant))
        self.atom_projection = torch.nn.Linear(parent_dim, hidden_dim)
        self.label_projection = torch.nn.Linear(parts.encoding_dim, hidden_dim)
        self.kinds = torch.nn.Embedding((DISCOURSE + 1) * _REPEATS, hidden_dim)
        self.reader = BiLstm(hidden_dim, hidden_dim // 2, num_layers, parts.dropout, residual=True)
        self.roles = torch.nn.Linear(hidden_dim, 4 * embedding_dim)  # query, key; first, second
        self.bilinear = torch.nn.Linear(embedding_dim, embedding_dim)
        self.pair_bias = FeatureScores(
            embedding_dim, [2 * OFFSET_GROUPS, 2 * OFFSET_GROUPS, _PAIR_KINDS]
        )
        self.fresh = torch.nn.Linear(embedding_dim, len(self._fresh))
        self._dropout = Dropout(parts.dropout)
        self._scale = embedding_dim**-0.25
        torch.nn.init.normal_(self.kinds.weight, std=EMBEDDING_STD)

    def used_parts(self) -> set[str]:
        """Return the empty set: this stage reads only the previous stage's nodes and the words."""
        return set()

    def get_output_dim(self) -> int:
        """Return the size of the previous stage's atom vectors, which are passed on unchanged."""
        return self.atom_projection.in_features

    def teach(
        self, encoding: Encoding, parents: Nodes, gold: Sequence[Stages]
    ) -> tuple[Loss, Nodes]:
        """Return the loss of the gold arguments, and ``parents`` unchanged.

        An argument's probability is summed over all earlier mentions of its gold variable.
        """
        conditions = list(map(list_conditions, gold))
        scores = self._scores(encoding, parents, conditions).log_softmax(-1)
        identities, fresh, is_predicted = (
            pad(rows, scores.device, _NONE)
            for rows in zip(*map(self._answers, gold, conditions), strict=True)
        )
        earlier = torch.ones_like(scores[0, :, len(self._fresh) :], dtype=torch.bool).tril(-1)
        is_gold = torch.cat(
            [
                fresh[..., None] == torch.arange(len(self._fresh), device=scores.device),
                earlier & (identities[..., None] == identities[:, None]),
            ],
            -1,
        )
        likelihoods = scores.masked_fill(~is_gold, _IMPOSSIBLE).logsumexp(-1)
        counted = (is_predicted > 0) & (likelihoods > _IMPOSSIBLE / 2)
        return Loss(-likelihoods[counted].sum(), int(counted.sum())), parents

    def decode(
        self, encoding: Encoding, parents: Nodes, trees: Sequence[Stages], search: Search
    ) -> tuple[list[Stages], Nodes]:
        """Return the trees with their arguments, and ``parents`` unchanged.

        ``search`` is not used.
        """
        conditions = list(map(list_conditions, trees))
        chosen = list(trees)
        for rows in group_by_size(list(map(len, conditions)), _CONDITIONS_AT_ONCE):
            scores = self._scores(*keep_rows((encoding, parents, conditions), rows))
            for row, likelihoods in zip(
                rows, scores.softmax(-1).nan_to_num().cpu().numpy(), strict=True
            ):
                chosen[row] = self._choose(trees[row], conditions[row], likelihoods)
        return chosen, parents

    def _answers(self, tree: Stages, conditions: list[Condition]) -> tuple[list[int], ...]:
        """Return three lists of training targets, each with one entry per mention.

        The first list identifies the mention's variable. The second has the index of the new
        referent's sort or of the constant, if the mention points at no earlier mention. The third
        says whether the mention is predicted at all, which a box's label is not.
        """
        first_mentions: dict[object, int] = {}
        identities, fresh, is_predicted = [], [], []
        for turn, (number, place) in enumerate(mention_order(conditions)):
            condition = conditions[number]
            term = condition.name if condition.is_label else tree.arguments[number][place]
            key = (term, condition.box) if condition.kind in (SEGMENT_LABEL, DISCOURSE) else term
            choice = term.sort if isinstance(term, Variable) else term
            is_fresh = key not in first_mentions and choice in self._fresh
            fresh.append(self._fresh.index(choice) if is_fresh else _NONE)  # type: ignore[arg-type]
            identities.append(
                turn if isinstance(term, Constant) else first_mentions.setdefault(key, turn)
            )
            is_predicted.append(int(not condition.is_label))
        return identities, fresh, is_predicted

    def _scores(
        self, encoding: Encoding, parents: Nodes, conditions: list[list[Condition]]
    ) -> Tensor:
        """Score the choices for every argument slot (mention) of the trees' conditions.

        The result is (batch, mentions, choices). The choices are a new referent of each sort, then
        each constant, and then each mention whose variable could be reused.
        """
        device = parents.states.device
        rows = []
        for of_tree, passage in zip(conditions, encoding.passages, strict=True):
            names: dict[object, int] = {}
            rows.append(
                [
                    value
                    for h in of_tree
                    for value in (
                        h.kind,
                        h.box,
                        passage.position(h.anchor),
                        min(h.repeat, _REPEATS - 1),
                        names.setdefault(h.name, len(names)),
                    )
                ]
                or [_NONE] * _COLUMNS
            )
        table = pad(rows, device, _NONE).view(len(rows), -1, _COLUMNS)  # (batch, conditions, ...)
        kinds, _, positions, repeats, _ = table.clamp(min=0).unbind(-1)
        atoms = parents.states[:, : kinds.size(1)]
        order = torch.arange(kinds.size(1), device=device).clamp(max=atoms.size(1) - 1)
        inputs = torch.where(
            kinds[..., None] > SEGMENT_LABEL,
            self.atom_projection(self._dropout(atoms))[:, order],
            pick(self.label_projection(encoding.words.states), positions),
        )
        states = self.reader(inputs + self.kinds(kinds * _REPEATS + repeats), table[..., 0] >= 0)
        roles = self._dropout(torch.nn.functional.leaky_relu(self.roles(self._dropout(states))))

        mentions = pad(
            [[2 * n + place for n, place in mention_order(of_tree)] for of_tree in conditions],
            device,
        )
        numbers, places = divide(mentions, 2)  # (batch, turns)
        queries, keys = pick(roles.view(len(rows), 2 * kinds.size(1), -1), mentions).chunk(2, -1)
        kind, box, position, repeat, name = pick(table, numbers).unbind(-1)

        def offsets(values: Tensor) -> Tensor:
            return values[:, None] - values[..., None]

        same_box = offsets(box) == 0
        box_and_repeat = 3 * (offsets(box).sign() + 1) + offsets(repeat).sign() + 1
        pairs = [
            2 * offset_groups(offsets(position)) + places[:, None],
            2 * offset_groups(offsets(numbers)) + places[:, None],
            2 * (2 * box_and_repeat + (offsets(name) == 0)) + places[:, None],
        ]
        mentions = self._scale * self.bilinear(queries) @ keys.transpose(1, 2)
        mentions = (mentions + self.pair_bias(queries, pairs)).float()  # float16 ends at 65,504
        discourse, segment = kind == DISCOURSE, kind == SEGMENT_LABEL
        valid = torch.where(
            discourse[..., None], segment[:, None] & same_box, ~(segment | discourse)[:, None]
        ).tril(-1)
        fresh = self.fresh(queries).float().masked_fill(discourse[..., None], _IMPOSSIBLE)
        return torch.cat([fresh, mentions.masked_fill(~valid, _IMPOSSIBLE)], -1)

    def _choose(self, tree: Stages, conditions: list[Condition], likelihoods: np.ndarray) -> Stages:
        """Return the tree with its arguments chosen greedily, in mention order.

        Each mention takes the likeliest term: a term introduced earlier, or a new term.
        """
        terms: list[str | Term] = list(self._fresh)
        term_indices = np.arange(likelihoods.shape[1])  # each choice's index in `terms`
        segments: dict[int, list[int]] = {}
        introduced: Counter[str] = Counter()
        arguments: list[list[Term]] = [[] for condition in conditions if not condition.is_label]
        probabilities = []
        for turn, (number, place) in enumerate(mention_order(conditions)):
            condition, column = conditions[number], len(self._fresh) + turn
            weights = np.bincount(term_indices[:column], likelihoods[turn, :column])
            if condition.is_label:
                choice = len(terms)
                terms.append(condition.name)  # type: ignore[arg-type]
                if condition.kind == SEGMENT_LABEL:
                    segments.setdefault(condition.box, []).append(choice)
            elif condition.kind == DISCOURSE:
                free = [
                    k for k in segments[condition.box] if not place or k != term_indices[column - 1]
                ]
                choice = max(free, key=weights.__getitem__)
            else:
                choice = int(weights.argmax())
            if not condition.is_label:
                probabilities.append(float(weights[choice]))
            if isinstance(term := terms[choice], str):
                introduced[term] += 1
                choice, term = len(terms), Variable(term, introduced[term])
                terms.append(term)
            term_indices[column] = choice
            if not condition.is_label:
                arguments[number].append(term)
        return with_likelihoods(
            replace(tree, arguments=tuple(map(tuple, arguments))), tree, probabilities
        )
