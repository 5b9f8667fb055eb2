"""The loss of the syntax network. Labels that a treebank does not annotate are ignored."""

from collections.abc import Iterable, Sequence

import torch
from allennlp.data import Vocabulary
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from drts_allennlp.corpora.treebank import MOST_CERTAIN
from drts_allennlp.corpora.treebank_clauses import NUMBERED, UNNUMBERED
from drts_allennlp.dataset_readers.namespaces import DEPENDENCIES, TAGS
from drts_allennlp.modules.syntax.network import (
    MOOD_LABELS,
    SyntaxNetwork,
    SyntaxScores,
)
from drts_allennlp.modules.tensors import log_total, pad
from drts_allennlp.text.syntax import SUBJECT, UNKNOWN, GoldSyntax

_IGNORED = -100  # what `cross_entropy` ignores
# The id -n stands for any numbered argument from the nth on.
_VAGUE_IDS = {UNKNOWN: _IGNORED, SUBJECT: -1, UNNUMBERED: -2}
_CLAUSE_WEIGHT = 2.0  # the weight of the argument and factuality losses, which cover few tokens


def syntax_loss(
    network: SyntaxNetwork, scores: SyntaxScores, gold: Sequence[GoldSyntax], vocab: Vocabulary
) -> Tensor:
    """Return the negative log-likelihood of all labels, per token."""

    def table(rows: Iterable[Iterable[int]]) -> Tensor:
        return pad([[_IGNORED, *row] for row in rows], scores.mask.device, _IGNORED)

    syntaxes = [sentence.syntax for sentence in gold]
    tags, relations = map(vocab.get_token_to_index_vocabulary, (TAGS, DEPENDENCIES))
    heads = table([0 if head is None else head + 1 for head in s.heads] for s in syntaxes)
    choices = (
        (scores.heads, heads),
        (scores.tags, table([tags.get(tag, _IGNORED) for tag in s.tags] for s in syntaxes)),
        (scores.moods, table(map(MOOD_LABELS.index, s.moods) for s in syntaxes)),
        (
            network.score_relations(scores, heads.clamp(min=0)),
            table([relations.get(name, _IGNORED) for name in s.relations] for s in syntaxes),
        ),
    )
    total = sum(
        cross_entropy(s.flatten(0, 1), ids.flatten(), reduction="sum") for s, ids in choices
    )
    of_arguments = _of_arguments(scores, gold, network.argument_labels)
    total += _CLAUSE_WEIGHT * (of_arguments + _of_factuality(scores, gold))
    return total / scores.mask.sum()


def _of_arguments(
    scores: SyntaxScores, gold: Sequence[GoldSyntax], names: Sequence[str | None]
) -> Tensor:
    ids = {name: number for number, name in enumerate(names)} | _VAGUE_IDS
    labels = torch.full(scores.heads.shape, _IGNORED)  # (batch, predicates, arguments)
    by_token = labels.numpy()[:, 1:, 1:]
    for row, (syntax, predicates) in enumerate(gold):
        by_token[row, list(predicates), : len(syntax.tags)] = ids[None]
        for predicate, argument, label in syntax.arcs:
            by_token[row, predicate, argument] = ids.get(label, ids[None])
    labels = labels.to(scores.mask.device)
    likelihoods = scores.arguments.permute(0, 3, 1, 2).log_softmax(1)
    total = (likelihoods.gather(1, labels.clamp(min=0)[:, None])[:, 0] * (labels >= 0)).sum()
    numbered = likelihoods.permute(0, 2, 3, 1)[..., : 1 + len(NUMBERED)]
    for any_of in (ids[SUBJECT], ids[UNNUMBERED]):
        total += log_total(numbered[labels == any_of][:, -any_of:]).sum()
    return -total


def _of_factuality(scores: SyntaxScores, gold: Sequence[GoldSyntax]) -> Tensor:
    rated = [
        (row, position, rating)
        for row, sentence in enumerate(gold)
        for position, rating in enumerate(sentence.syntax.factuality, 1)
        if rating is not None
    ]
    odds = scores.factuality[[row for row, *_ in rated], [position for _, position, _ in rated]]
    shares = odds.new_tensor([(1 + rating / MOST_CERTAIN) / 2 for *_, rating in rated])
    return binary_cross_entropy_with_logits(odds, shares, reduction="sum")
