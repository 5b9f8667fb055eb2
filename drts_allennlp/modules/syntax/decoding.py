"""Chooses each sentence's syntax from the network's scores."""

from collections.abc import Sequence

import numpy as np
import torch
from allennlp.data import Vocabulary

from drts_allennlp.corpora.syntax import Arc, Syntax
from drts_allennlp.corpora.treebank import MOST_CERTAIN
from drts_allennlp.corpora.treebank_clauses import CAU, DIR, LOC, MNR, NUMBERED, PRP, TMP
from drts_allennlp.dataset_readers.namespaces import DEPENDENCIES, TAGS
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.syntax.network import (
    MOOD_LABELS,
    SyntaxNetwork,
    SyntaxScores,
)
from drts_allennlp.modules.tensors import IMPOSSIBLE, pad
from drts_allennlp.syntax.mending import mended

_LEAST_LIKELIHOOD = -2.0  # the log-probability threshold for an argument's label
# The threshold for each adverbial label. Harder labels reach their best F1 at lower ones.
_THRESHOLDS = {TMP: -0.7, LOC: -1.0, MNR: -1.0, DIR: -1.0, CAU: -1.3, PRP: -1.3}


def decode_syntax(
    network: SyntaxNetwork, scores: SyntaxScores, vocab: Vocabulary, sentences: Sequence[Passage]
) -> list[Syntax]:
    """Return the likeliest syntax of each sentence.

    A predicate has at most one argument with each label.
    """
    ends = (scores.mask.sum(1) + 1).tolist()
    by_head = scores.heads.detach().float().cpu().numpy()
    heads = [best_tree(by_head[row, :end, :end]) for row, end in enumerate(ends)]
    padded = pad(heads, scores.mask.device)
    by_relation = network.score_relations(scores, padded)
    is_root = torch.arange(
        by_relation.size(-1), device=padded.device
    ) == vocab.get_token_to_index_vocabulary(DEPENDENCIES).get("root", -1)
    relations = (
        by_relation.masked_fill(is_root != (padded == 0)[..., None], -torch.inf).argmax(-1).tolist()
    )
    tags, moods = scores.tags.argmax(-1).tolist(), scores.moods.argmax(-1).tolist()
    ratings = (MOST_CERTAIN * (2 * scores.factuality.sigmoid() - 1)).tolist()
    tag_names, relation_names = map(vocab.get_index_to_token_vocabulary, (TAGS, DEPENDENCIES))
    arguments, adverbials = _arcs(scores, network.argument_labels)
    syntaxes = (
        Syntax(
            tuple(tag_names[tag] for tag in tags[row][1:end]),
            tuple(head - 1 if head else None for head in heads[row][1:]),
            tuple(relation_names[relation] for relation in relations[row][1:end]),
            tuple(sorted(arguments[row])),
            tuple(round(ratings[row][n], 2) if moods[row][n] else None for n in range(1, end)),
            tuple(MOOD_LABELS[mood] for mood in moods[row][1:end]),
            tuple(sorted(adverbials[row])) if network.adverbials else None,
        )
        for row, end in enumerate(ends)
    )
    return [mended(s, *passage.tokens) for s, passage in zip(syntaxes, sentences, strict=True)]


def best_tree(scores: np.ndarray) -> list[int]:
    """Return each position's head in the best dependency tree that has a single root.

    ``scores`` is (dependents, heads).
    """
    heads = best_heads(scores)
    if heads[1:].count(0) < 2:
        return heads
    # A cost that outweighs any gain leaves only the one arc to position 0 that a tree needs.
    scores = np.nan_to_num(scores.astype(np.float64)).clip(IMPOSSIBLE, -IMPOSSIBLE)
    scores[:, 0] -= len(scores) * (np.ptp(scores) + 1)
    return best_heads(scores)


def best_heads(scores: np.ndarray) -> list[int]:
    """Return each position's head in the maximum spanning tree rooted at position 0.

    ``scores`` is (dependents, heads). This is the algorithm of Chu, Liu and Edmonds. Position 0 is
    its own head.
    """
    scores = scores.astype(np.float64)
    np.fill_diagonal(scores, -np.inf)
    heads = np.array([0, *scores[1:].argmax(1)])
    cycle = np.array(_cycle(heads.tolist()))
    if not cycle.size:
        return heads.tolist()
    # Contract the cycle into one node, placed last. Its head replaces the head of one member.
    rest = np.setdiff1d(np.arange(len(heads)), cycle)
    entering = scores[np.ix_(cycle, rest)] - scores[cycle, heads[cycle]][:, None]
    leaving = scores[np.ix_(rest, cycle)]
    smaller = np.block(
        [[scores[np.ix_(rest, rest)], leaving.max(1)[:, None]], [entering.max(0), 0]]
    )
    *of_rest, of_cycle = best_heads(smaller)
    for node, head, into_cycle in zip(rest, of_rest, leaving.argmax(1), strict=True):
        heads[node] = rest[head] if head < len(rest) else cycle[into_cycle]
    heads[cycle[entering[:, of_cycle].argmax()]] = rest[of_cycle]
    return heads.tolist()


def _cycle(heads: list[int]) -> list[int]:
    reached_from = {0: 0}
    for start in range(len(heads)):
        node, path = start, []
        while node not in reached_from:
            reached_from[node] = start
            path.append(node)
            node = heads[node]
        if path and reached_from[node] == start:
            return path[path.index(node) :]
    return []


def _arcs(
    scores: SyntaxScores, names: Sequence[str | None]
) -> tuple[list[list[Arc]], list[list[Arc]]]:
    """Return two lists of PropBank arcs by sentence: numbered arguments, and adverbials.

    ``names`` are the labels, by id. A pair of tokens gets a numbered label (such as ``ARG0``) only
    if it is more likely than not to have one. Labels are assigned greedily, likeliest first. A pair
    gets one label, and a predicate uses each numbered label once.
    """
    pairs = (scores.arguments[..., 1:].amax(-1) > _LEAST_LIKELIHOOD).nonzero()
    likelihoods = scores.arguments[tuple(pairs.T)].float().log_softmax(-1)
    is_numbered = likelihoods[:, 1 : 1 + len(NUMBERED)].exp().sum(1) > 0.5
    options = sorted(
        (-likelihood, sentence, predicate, argument, label)
        for (sentence, predicate, argument), row, numbered in zip(
            pairs.tolist(), likelihoods.tolist(), is_numbered.tolist(), strict=True
        )
        for label, likelihood in zip(names, row, strict=True)
        if label
        and (label in NUMBERED) == numbered
        and likelihood > _THRESHOLDS.get(label, _LEAST_LIKELIHOOD)
    )
    arguments: list[list[Arc]] = [[] for _ in scores.mask]
    adverbials: list[list[Arc]] = [[] for _ in scores.mask]
    filled, used = set(), set()
    for _, row, predicate, argument, label in options:
        if (row, predicate, label) not in filled and (row, predicate, argument) not in used:
            used.add((row, predicate, argument))
            arcs = arguments if label in NUMBERED else adverbials
            arcs[row].append(Arc(predicate - 1, argument - 1, label))
            if label in NUMBERED:
                filled.add((row, predicate, label))
    return arguments, adverbials
