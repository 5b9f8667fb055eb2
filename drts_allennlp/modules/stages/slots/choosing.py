"""Turns the scores of the links between nodes into a graph for each passage."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from drts_allennlp.coreference.referring import pronoun
from drts_allennlp.grammar.slots import Role, SlotGraph, graph, nest_scopes
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.stages.slots.links import RELATION_SORT, Links, NodeBatch
from drts_allennlp.modules.stages.slots.rows import Inventory, Row, stated_in
from drts_allennlp.modules.tensors import pad

_ROLE_THRESHOLD = 0.45  # how likely it must be that two referents have a role
_ROLES_A_NODE = 4  # on average, at the most


def choose_links(
    links: Links,
    nodes: NodeBatch,
    rows: Sequence[Row],
    passages: Sequence[Passage],
    inventory: Inventory,
    links_pronouns: bool,
) -> list[tuple[SlotGraph, list[float], list[float]]]:
    """Return each row's graph, with the likelihoods of its nodes' boxes and of its roles.

    Scopes are nested first, then the other nodes get their boxes and referents, and the roles
    come last. Unless it ``links_pronouns``, each personal pronoun gets a referent of its own.
    """
    device, boxes = nodes.mask.device, [graph.boxes_of(row.nodes) for row in rows]
    scores = links.homes()
    nested = list(map(_nested, rows, boxes, scores))
    segmented = [
        {home for node, home in homes.items() if row.nodes[node].kind == graph.SEGMENTS}
        for row, homes in zip(rows, nested, strict=True)
    ]
    is_closed = (
        pad(
            [[b in closed for b in row] for row, closed in zip(boxes, segmented, strict=True)],
            device,
            1,
        )
        > 0
    )
    home_scores, columns = scores.masked_fill(is_closed[:, None], -torch.inf).max(-1)
    homes = []
    for row, row_boxes, chosen, scopes in zip(rows, boxes, columns.tolist(), nested, strict=True):
        homes.append([scopes.get(node, row_boxes[chosen[node]]) for node in range(len(row.nodes))])
    depths = pad(
        [
            [graph.depth(b, scopes) for b in row_boxes]
            for row_boxes, scopes in zip(boxes, nested, strict=True)
        ],
        device,
    )

    lasts = _last_mentions(links, nodes)
    if not links_pronouns:
        lasts = pad(list(map(_pronouns_apart, rows, passages, lasts.tolist())), device)
    referents, is_referent = links.referents(lasts)
    roles, words, likelihoods, rivals = _roles(links, nodes, referents, is_referent, inventory)
    role_scores = links.role_homes(referents, roles, stated_in(lasts, columns, nodes), depths)
    role_columns = role_scores.masked_fill(is_closed[roles[:, 0]], -torch.inf).argmax(-1)

    results: list[tuple[SlotGraph, list[float], list[float]]] = [
        (SlotGraph(row.nodes, row_homes, last, []), of_homes[1 : len(row_homes)], [])
        for row, row_homes, last, of_homes in zip(
            rows, homes, lasts.tolist(), home_scores.exp().tolist(), strict=True
        )
    ]
    filled: dict[object, int] = {}  # An event has each role once, and the likeliest comes first.
    names = list(map(inventory.role_names, passages))
    chosen_roles = (part.tolist() for part in (roles, words, role_columns, likelihoods, rivals))
    for (row, source, target, role), word, column, likelihood, rival in zip(
        *chosen_roles, strict=True
    ):
        slot_graph, _, of_roles = results[row]
        name = word or names[row][role - 1]
        first = filled.get((row, source, name)) if slot_graph.nodes[source].kind == "E" else None
        if (
            first is not None
            and not word
            and any(_is_pronoun(slot_graph.nodes[n], passages[row]) for n in (first, target))
        ):
            name = names[row][rival - 1]  # As in "Tom hurt himself", where both are much alike.
            first = filled.get((row, source, name))
        if first is None and len(of_roles) < _ROLES_A_NODE * len(slot_graph.nodes):
            filled[row, source, name] = target
            slot_graph.roles.append(Role(name, source, target, boxes[row][column]))
            of_roles.append(likelihood)
    return results


def _nested(row: Row, boxes: Sequence[int], scores: Tensor) -> dict[int, int]:
    """Return the box of each scope. The scope whose best box is likeliest chooses first."""
    scopes = [box // 2 for box in boxes[2:] if box % 2 == 0]
    if not scopes:
        return {}
    ranked, columns = scores[scopes, : len(boxes)].sort(dim=1, descending=True)
    turns = sorted(zip((-ranked[:, 0]).tolist(), scopes, columns.tolist(), strict=True))
    return nest_scopes(row.nodes, {node: [boxes[c] for c in wishes] for _, node, wishes in turns})


def _last_mentions(links: Links, nodes: NodeBatch) -> Tensor:
    """Return (batch, nodes): the last mention of each node's referent.

    A node is its own last mention, unless the later nodes together are likelier than that.
    """
    scores = links.mentions()
    itself = torch.arange(scores.size(1), device=scores.device)
    is_last = (scores.diagonal(dim1=1, dim2=2).exp() > 1 / 2) | (nodes.sorts <= 0)
    later = scores.masked_fill(itself == itself[:, None], -torch.inf).argmax(-1)
    lasts = torch.where(is_last, itself, later)
    for _ in range(len(itself).bit_length()):  # Each round doubles the steps that are followed.
        lasts = lasts.gather(1, lasts)
    return lasts


def _pronouns_apart(row: Row, passage: Passage, lasts: Sequence[int]) -> list[int]:
    """Return the last mentions ``lasts`` with a separate referent for each pronoun."""
    keys: list[object] = list(lasts)
    for number, node in enumerate(row.nodes):
        if _is_pronoun(node, passage):
            keys[number] = lasts[number], node.place
    latest = {key: node for node, key in enumerate(keys)}
    return [latest[key] for key in keys]


def _is_pronoun(node: graph.Node, passage: Passage) -> bool:
    return bool(node.place and pronoun(passage.tokens[node.place[0]][node.place[1]]))


class _Roles(NamedTuple):
    """The roles of a batch, the likeliest first.

    Attributes:
        table: (roles, 4): each one's row, source, target and name.
        words: The node that spells it, as a preposition does, or else 0.
        likelihoods: Its probability.
        second_names: Its second likeliest name.
    """

    table: Tensor
    words: Tensor
    likelihoods: Tensor
    second_names: Tensor


def _roles(
    links: Links, nodes: NodeBatch, referents: Tensor, is_referent: Tensor, inventory: Inventory
) -> _Roles:
    """Return the roles that words spell, and those between referents that are likely enough."""
    rows, words = (nodes.sorts == RELATION_SORT).nonzero().unbind(1)
    end_scores, ends = links.arguments(referents, is_referent)[:, rows, words].max(-1)
    is_whole = is_referent[rows, ends].all(0) & (ends[0] != ends[1])
    predicted = torch.stack([rows, *ends, torch.zeros_like(rows)], 1)[is_whole]

    pairs, scores = links.roles(referents, is_referent)
    chosen = scores[:, 0].exp() < 1 - _ROLE_THRESHOLD
    named = scores[chosen][:, 1:].exp()
    pooled = torch.zeros_like(named).index_add(
        1, torch.tensor(inventory.pools, device=named.device), named
    )
    best, names = pooled.max(-1)
    roles = torch.cat([predicted, torch.cat([pairs[chosen], 1 + names[:, None]], 1)])
    words = torch.cat([words[is_whole], torch.zeros_like(names)])
    likelihoods, order = torch.cat([end_scores.sum(0)[is_whole].exp(), best]).sort(descending=True)
    rivals = torch.cat([predicted[:, -1], 1 + pooled.scatter(1, names[:, None], -1).argmax(-1)])
    return _Roles(roles[order], words[order], likelihoods, rivals[order])
