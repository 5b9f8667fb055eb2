"""Turns the scores of the links between nodes into a graph for each passage."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from typing import NamedTuple

import torch
from torch import Tensor

from drts_allennlp.coreference.referring import pronoun
from drts_allennlp.grammar.slots import Role, SlotGraph, graph, nest_scopes
from drts_allennlp.grammar.slots.to_tree import within_depth
from drts_allennlp.modules.constraints import Edge
from drts_allennlp.modules.constraints.graph import pair_scores
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.stages.slots.boxes import BoxConstraints
from drts_allennlp.modules.stages.slots.ensemble import AveragedLinks
from drts_allennlp.modules.stages.slots.links import RELATION_SORT, Ends, NodeBatch
from drts_allennlp.modules.stages.slots.notation import constrained_edges, distinct_referents
from drts_allennlp.modules.stages.slots.role_boxes import RoleBoxes
from drts_allennlp.modules.stages.slots.rows import Inventory, Row, stated_in
from drts_allennlp.modules.tensors import pad

_ROLE_THRESHOLD = 0.45  # the probability above which two referents get a role
_ROLES_A_NODE = 4  # the limit on the average number of roles per node


class ChosenRole(NamedTuple):
    """A predicted role between two referents, each identified by its last mention.

    Attributes:
        likelihood: The role's probability.
        source: The first referent.
        target: The second referent.
        name: The index of the role's name, from 1, or 0 if a word spells the role.
        word: The node that spells the role, as a preposition does, or else 0.
        rival: The index of the second likeliest name.
    """

    likelihood: float
    source: int
    target: int
    name: int
    word: int
    rival: int


def choose_links(
    links: AveragedLinks,
    nodes: NodeBatch,
    rows: Sequence[Row],
    passages: Sequence[Passage],
    inventory: Inventory,
    links_pronouns: bool,
) -> list[tuple[SlotGraph, list[float], list[float]]]:
    """Choose the box and the referent of each node, and the roles between the referents.

    Return, for each passage: its graph, the probability of each node's box, and the probability of
    each role. Scopes are nested first, then the other nodes get their boxes and referents, and the
    roles come last. If ``links_pronouns`` is false, each personal pronoun gets its own referent.
    """
    device, boxes = nodes.mask.device, [graph.boxes_of(row.nodes) for row in rows]
    has_syntax = all(passage.syntax for passage in passages)
    scores = links.homes()
    nested = list(map(_nested, rows, boxes, scores))
    constraints = []
    if has_syntax:
        constraints = list(
            map(BoxConstraints, (r.nodes for r in rows), passages, scores.cpu().numpy())
        )
        nested = list(map(BoxConstraints.nested, constraints, nested))
    nested = list(map(within_depth, (row.nodes for row in rows), nested))
    is_closed = pad(list(map(_segmented, rows, boxes, nested)), device, 1) > 0
    home_scores, columns = scores.masked_fill(is_closed[:, None], -torch.inf).max(-1)
    homes = []
    for row, row_boxes, chosen, scopes in zip(rows, boxes, columns.tolist(), nested, strict=True):
        homes.append([scopes.get(node, row_boxes[chosen[node]]) for node in range(len(row.nodes))])
    if has_syntax:
        homes = list(map(BoxConstraints.housed, constraints, homes))
        columns = pad([list(map(b.index, h)) for b, h in zip(boxes, homes, strict=True)], device)
    depths = [[graph.depth(b, n) for b in row] for row, n in zip(boxes, nested, strict=True)]

    lasts = _last_mentions(links, nodes).tolist()
    if has_syntax:
        lasts = list(map(distinct_referents, (row.nodes for row in rows), passages, lasts))
    if not links_pronouns:
        lasts = list(map(_pronouns_apart, rows, passages, lasts))
    referents, is_referent = links.referents(pad(lasts, device))
    pairs, role_scores = links.roles(referents, is_referent)
    choices = _roles(links, nodes, referents, is_referent, pairs, role_scores, inventory)
    edges = list(map(_edges, choices, rows, repeat(inventory)))
    stated = stated_in(pad(lasts, device), columns, nodes)
    if has_syntax:
        of_pairs = pair_scores(pairs.T.cpu().numpy(), role_scores.cpu().numpy(), nodes.mask.shape)
        for n, row in enumerate(rows):
            arguments = (
                row.nodes,
                homes[n],
                lasts[n],
                edges[n],
                passages[n],
                inventory.names,
                of_pairs[n],
            )
            edges[n], lasts[n] = constrained_edges(*arguments)

    numbers = inventory.names.numbers
    cells = [
        (row, edge.source, edge.target, 0 if edge.word else 1 + numbers.get(edge.name, -1))
        for row, of_row in enumerate(edges)
        for edge in of_row
    ]
    table = torch.tensor(cells, dtype=torch.long, device=device).view(-1, 4)
    box_scores = links.role_homes(referents, table, stated, pad(depths, device))
    role_columns = iter(
        box_scores.masked_fill(is_closed[table[:, 0]], -torch.inf).argmax(-1).tolist()
    )
    results = []
    for number, (row, box_likelihoods) in enumerate(
        zip(rows, home_scores.exp().tolist(), strict=True)
    ):
        boxed_edges = [(edge, boxes[number][next(role_columns)]) for edge in edges[number]]
        if has_syntax:
            placed = RoleBoxes(row.nodes, passages[number], constraints[number])
            homes[number], boxed_edges = placed(homes[number], lasts[number], boxed_edges)
        rivals = {choice[1:3]: choice.rival for choice in choices[number] if choice.name}
        named = list(_named(boxed_edges, rivals, row, passages[number], inventory))
        slot_graph = SlotGraph(row.nodes, homes[number], lasts[number], [role for role, _ in named])
        results.append(
            (
                slot_graph,
                box_likelihoods[1 : len(row.nodes)],
                [likelihood for _, likelihood in named],
            )
        )
    return results


def _edges(choices: Sequence[ChosenRole], row: Row, inventory: Inventory) -> list[Edge]:
    return [
        Edge(
            source,
            target,
            row.nodes[word].names[0] if word else inventory.roles[name - 1],
            likelihood,
            word,
        )
        for likelihood, source, target, name, word, _ in choices
    ]


def _segmented(row: Row, boxes: Sequence[int], nested: dict[int, int]) -> list[bool]:
    """Return, for each of ``boxes``, whether the box is an SDRS and so can hold no other node.

    ``nested`` maps each node that opens boxes to its enclosing box.
    """
    closed = {home for node, home in nested.items() if row.nodes[node].kind == graph.SEGMENTS}
    return [box in closed for box in boxes]


def _named(
    boxed_edges: Sequence[tuple[Edge, int]],
    runners_up: Mapping[tuple[int, int], int],
    row: Row,
    passage: Passage,
    inventory: Inventory,
) -> Iterator[tuple[Role, float]]:
    """Yield each role with its final name and its probability, dropping duplicates.

    ``boxed_edges`` pairs each edge with its box, the likeliest first. An event keeps only its
    likeliest role of each name, and any role that the syntax requires. A duplicate that involves a
    pronoun, as in "Tom hurt himself", takes its second-best name from ``runners_up`` instead.
    """
    names, count = inventory.role_names(passage), 0
    spellings = dict(zip(inventory.roles, names, strict=True))
    filled: dict[object, int] = {}
    for (source, target, edge_name, likelihood, word, is_fixed), box in boxed_edges:
        name = word or spellings.get(edge_name, edge_name)
        is_single = row.nodes[source].kind == "E" and not is_fixed
        first = filled.get((source, name)) if is_single else None
        ends = () if first is None or word else (first, target)
        if (source, target) in runners_up and any(
            _is_pronoun(row.nodes[end], passage) for end in ends
        ):
            name = names[
                runners_up[source, target] - 1
            ]  # "Tom hurt himself": both roles score alike.
            first = filled.get((source, name))
        if is_fixed or (first is None and count < _ROLES_A_NODE * len(row.nodes)):
            filled[source, name], count = target, count + 1
            yield Role(name, source, target, box), likelihood


def _nested(row: Row, boxes: Sequence[int], scores: Tensor) -> dict[int, int]:
    """Map each node that opens boxes, such as a ``NOT``, to the box that encloses it.

    The nodes choose greedily, in order of the score of their best box, and never form a cycle.
    """
    scopes = [box // 2 for box in boxes[2:] if box % 2 == 0]
    if not scopes:
        return {}
    ranked, columns = scores[scopes, : len(boxes)].sort(dim=1, descending=True)
    order = sorted(zip((-ranked[:, 0]).tolist(), scopes, columns.tolist(), strict=True))
    return nest_scopes(row.nodes, {node: [boxes[c] for c in ranking] for _, node, ranking in order})


def _last_mentions(links: AveragedLinks, nodes: NodeBatch) -> Tensor:
    """Resolve coreference, and return (batch, nodes): the last node with each node's referent.

    The index of that last node identifies the referent. A node links to its likeliest later
    mention, unless having no later mention is likelier than all of them together.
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
    """Undo the coreference links of pronouns, so that each pronoun has its own referent.

    ``lasts`` and the result give each node's referent, as the index of the referent's last node.
    """
    keys: list[object] = list(lasts)
    for number, node in enumerate(row.nodes):
        if _is_pronoun(node, passage):
            keys[number] = lasts[number], node.place
    latest = {key: node for node, key in enumerate(keys)}
    return [latest[key] for key in keys]


def _is_pronoun(node: graph.Node, passage: Passage) -> bool:
    return bool(node.place and pronoun(passage.tokens[node.place[0]][node.place[1]]))


def _roles(
    links: AveragedLinks,
    nodes: NodeBatch,
    referents: Sequence[Ends],
    is_referent: Tensor,
    pairs: Tensor,
    scores: Tensor,
    inventory: Inventory,
) -> list[list[ChosenRole]]:
    """Return the predicted roles of each passage, the likeliest first.

    These are the relations named after a word, such as a preposition, and a role for each pair of
    referents whose probability of having one exceeds `_ROLE_THRESHOLD`.
    """
    rows, words = (nodes.sorts == RELATION_SORT).nonzero().unbind(1)
    end_scores, ends = links.arguments(referents, is_referent)[:, rows, words].max(-1)
    is_whole = is_referent[rows, ends].all(0) & (ends[0] != ends[1])
    predicted = torch.stack([rows, *ends, torch.zeros_like(rows)], 1)[is_whole]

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
    by_row: list[list[ChosenRole]] = [[] for _ in nodes.mask]
    table = torch.cat([roles, words[:, None], rivals[:, None]], 1)[order]
    for likelihood, (row, *cells) in zip(likelihoods.tolist(), table.tolist(), strict=True):
        by_row[row].append(ChosenRole(likelihood, *cells))
    return by_row
