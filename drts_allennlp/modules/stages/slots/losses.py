"""The negative log-likelihood of the gold links between nodes, summed over a batch."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from drts_allennlp.modules.stages.slots.links import RELATION_SORT, Links, NodeBatch
from drts_allennlp.modules.stages.slots.rows import Answers, stated_in
from drts_allennlp.modules.tensors import IMPOSSIBLE, log_total, pad


def link_loss(links: Links, nodes: NodeBatch, gold: Sequence[Answers]) -> Tensor:
    """Return the negative log-likelihood of the gold boxes, referents and roles.

    A gold link between nodes that are too far apart to be scored adds nothing to the loss.
    """
    device = nodes.mask.device
    homes, lasts = pad([a.homes for a in gold], device), pad([a.lasts for a in gold], device)
    itself = torch.arange(homes.size(1), device=device)
    needs_box = nodes.mask & (itself > 0) & (nodes.sorts != RELATION_SORT)
    terms = [links.homes().gather(2, homes[..., None])[..., 0][needs_box]]

    is_later = (lasts[..., None] == lasts[:, None]) & (itself > itself[:, None])
    is_gold = is_later | ((lasts == itself)[..., None] & (itself == itself[:, None]))
    is_mention = nodes.sorts > 0
    terms.append(
        log_total(links.mentions()[is_mention].masked_fill(~is_gold[is_mention], IMPOSSIBLE))
    )

    table = [np.column_stack([np.full(len(a.roles), row), a.roles]) for row, a in enumerate(gold)]
    roles = torch.from_numpy(np.concatenate(table)).to(device)
    rows, sources, targets, names, boxes, words = roles.unbind(1)
    referents, is_referent = links.referents(lasts)
    for scores, ends in zip(
        links.arguments(referents, is_referent), (sources, targets), strict=True
    ):
        terms.append(scores[rows, words, ends][words > 0])
    pairs, scores = links.roles(referents, is_referent)
    gold_roles = homes.new_zeros((*homes.shape, len(itself)))
    gold_roles[rows[names > 0], sources[names > 0], targets[names > 0]] = names[names > 0]
    terms.append(scores.gather(1, gold_roles[pairs.unbind(1)][:, None])[:, 0])

    stated, depths = stated_in(lasts, homes, nodes), pad([a.depths for a in gold], device)
    terms.append(
        links.role_homes(referents, roles[:, :4], stated, depths).gather(1, boxes[:, None])[:, 0]
    )
    likelihoods = torch.cat(terms)
    return -likelihoods[likelihoods > IMPOSSIBLE / 2].sum()
