"""Corrects the roles of an SBN, so that each syntactic dependency is expressed by a role."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import torch

from drts_allennlp.english.lists import words
from drts_allennlp.meaning.dialects import CONTENT, SBN_EQUAL, SUBSET
from drts_allennlp.meaning.dialects import TIME as TIME_ROLE
from drts_allennlp.meaning.sbn.sequence import CONNECTORS, WITHIN_A_CLAUSE
from drts_allennlp.modules.constraints import (
    Edge,
    Graph,
    Mention,
    MentionKind,
    RoleNames,
    constrain_relations,
)
from drts_allennlp.modules.constraints.graph import pair_scores
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.slots.arguments import ArgumentScores
from drts_allennlp.modules.slots.constants import QUANTITY, TIME
from drts_allennlp.modules.slots.node_draft import group_slot
from drts_allennlp.modules.slots.writing import Arguments, Node
from drts_allennlp.syntax.links import Link, LinkKind
from drts_allennlp.syntax.outline import Outline
from drts_allennlp.syntax.words import WordKind

# The roles that express a temporal preposition or conjunction. Any other role loses its meaning.
_OF_TIME = {"before": "TPR", "prior_to": "TPR", "after": "TSU", "following": "TSU"}
_OF_TIME |= {"until": "Finish", "till": "Finish", "since": "Start"}
_OF_CLAUSES = {"when": "TIN", "while": "TIN", "once": "TSU", "because": "Causer"}
_OF_CAUSE = dict.fromkeys(("because_of", "due_to", "owing_to"), "Causer")
_LIMITS = {"<": "LES", "<=": "TOP", ">": "MOR", ">=": "BOT"}
# For each kind of link, the roles from the head and from the dependent. The default is first.
_ROLES = {
    LinkKind.ADJECTIVE: (
        ["Attribute", "Colour", "Source", "Quantity"],
        ["AttributeOf", "ColourOf"],
    ),
    LinkKind.ADVERB: (["Manner", "Degree", "Time", "Frequency", "Location"], []),
    LinkKind.NUMBER: (["Quantity"], []),
    LinkKind.POSSESSOR: (["User", "Of", "PartOf", "Creator", "Owner", "Agent"], []),
    LinkKind.APPOSITION: ([SBN_EQUAL, "Title", "Role"], []),
}
# The default role of a preposition, used where the decoder prefers no role.
_USUAL = dict.fromkeys(words("in on at near within inside across throughout"), "Location")
_USUAL |= {"to": "Goal", "for": "Goal", "from": "Source", "about": "Topic", "during": TIME_ROLE}
_USUAL |= {"by": "Manner", "with": "Manner", "in_order_to": "Goal", "so_that": "Goal"}
_NEVER = frozenset((CONTENT, "ANA", "NEQ", "Agent", "Role", SUBSET, "Quantity", "Unit"))


class SbnRoles:
    """Corrects the predicted roles of a batch, so that they agree with the syntax.

    Nodes are numbered from 1, as in `Answers`.

    Args:
        scores: The batch's scores.
        roles: The roles that are scored.
        slots: The number of slots per token.
        word_slot: The index of the slot in which a token predicts its own concept.
    """

    def __init__(
        self, scores: ArgumentScores, roles: RoleNames, slots: int, word_slot: int
    ) -> None:
        self._roles, self._slots, self._word_slot = roles, slots, word_slot
        pairs = torch.stack(scores.pairs).cpu().numpy()
        self._scores = pair_scores(pairs, scores.roles.cpu().numpy(), scores.ties.shape[:2])

    def __call__(
        self, row: int, nodes: Sequence[Node], arguments: Arguments, passage: Passage
    ) -> Arguments:
        """Return the ``arguments`` of the passage at index ``row``, with their roles corrected.

        Roles that the syntax requires are added, and roles that it rules out are removed.
        """
        edges: dict[int, list[Edge]] = defaultdict(list)
        for edge in arguments.roles:
            edges[edge.source].append(edge)
        for boundary, outline in zip(passage.boundaries, passage.outlines, strict=False):
            mentions = list(self._mentions(nodes, boundary + 1, outline))
            graph = Graph(outline, mentions, edges, self._scores[row])
            tenses = {m.referent for m in mentions if m.kind is MentionKind.BARE}
            constrain_relations(graph, SbnNotation(self._roles, nodes, tenses))
            self._limit_numbers(graph, nodes, boundary + 1)
            _keep_one_governor(graph)
        return arguments._replace(
            roles=[edge for of_source in edges.values() for edge in of_source]
        )

    def _mentions(self, nodes: Sequence[Node], first: int, outline: Outline) -> Iterator[Mention]:
        tree, by_slot = outline.tree, {node.slot: node for node in nodes}
        groups = {group_slot(by_slot, self._slots, first, outline, n): n for n in tree.lists}
        for number, (label, slot, length, _) in enumerate(nodes, 1):
            token, place = divmod(slot - first * self._slots, self._slots)
            if label in CONNECTORS or not 0 <= token < len(tree.tags):
                continue
            word_node = by_slot.get(slot - place + self._word_slot)
            tokens = range(token, token + (word_node.length if word_node else length))
            is_name = outline.words.get(token) in (WordKind.NAME, WordKind.NUMBER)
            is_tense = label == TIME and tree.tags[token] in ("AUX", "VERB", "PART")
            is_function_word = tree.relations[token] in ("cop", "aux", "det", "case", "mark")
            is_limit = any(token in bound for bound, _ in outline.bounds.values())
            if slot in groups:
                yield Mention(number, [groups[slot]], MentionKind.GROUP)
            elif is_tense or tree.relations[token] in ("cc", "punct"):
                yield Mention(number, [token], MentionKind.BARE)
            elif (
                is_function_word
                or is_limit
                or not (place == self._word_slot or (is_name and not word_node))
            ):
                yield Mention(number, tokens, MentionKind.HELPER)
            else:
                is_verb = token in outline.predicates
                yield Mention(number, tokens, MentionKind.EVENT if is_verb else MentionKind.WORD)

    def _limit_numbers(self, graph: Graph, nodes: Sequence[Node], first: int) -> None:
        """Insert the node of a bound such as "over" between a number and the roles to the number.

        In "over 40 men", the ``Quantity`` of "men" is redirected from the node of "40" to the node
        of "over", which gets the role ``MOR`` (more than) to "40".
        """
        quantities = {
            node.slot // self._slots - first: number
            for number, node in enumerate(nodes, 1)
            if node.label == QUANTITY
        }
        for token, (bound, sign) in graph.outline.bounds.items():
            limit = next((quantities[n] for n in bound if n in quantities), None)
            for number in graph.of_word(token)[-1:] if limit else ():
                assert limit
                graph.edges[limit] = [
                    e
                    for e in graph.edges[limit]
                    if e.name not in _LIMITS.values() and e.target != number
                ]
                for source in graph.owners.keys() - {limit}:
                    moved = (
                        e._replace(target=limit) if e.target == number else e
                        for e in graph.edges[source]
                    )
                    graph.edges[source] = list({e[:2]: e for e in moved}.values())
                graph.add(Edge(limit, number, _LIMITS[sign]))


class SbnNotation:
    """SBN's conventions for writing relations (a `Notation`), for one passage's ``nodes``.

    ``tenses`` holds the numbers of the nodes that stand for a tense.
    """

    has_flat_compounds = False

    def __init__(self, roles: RoleNames, nodes: Sequence[Node], tenses: set[int]) -> None:
        self.roles, self._nodes, self._tenses = roles, nodes, tenses

    def is_tense(self, edge: Edge, graph: Graph) -> bool:
        """Return whether an edge ties an event to its tense."""
        return edge.name == TIME_ROLE and edge.target in self._tenses

    def group(self, groups: Sequence[int]) -> int | None:
        """Return the first node in ``groups``, or `None` if the list is empty.

        ``groups`` are the nodes for a whole coordination, such as "Ann and Bob". In SBN, a verb's
        role points to such a node, if there is one, instead of to each conjunct.
        """
        return groups[0] if groups else None

    def membership(self, group: int, member: int, is_choice: bool, graph: Graph) -> Edge:
        """Return the edge that makes a referent a member of a coordination's group.

        With "and", each member is a part of the group. With "or", each member is equated with the
        group.
        """
        return Edge(member, group, SBN_EQUAL) if is_choice else Edge(group, member, SUBSET)

    def preposition(self, word: str) -> str:
        """Return the empty string: SBN has roles in place of prepositions."""
        return ""

    def are_joined(self, link: Link, graph: Graph) -> bool:
        """Return whether the two clauses of a dependency are already related without a role.

        They are if one is a proposition inside the other, or a discourse connector joins them.
        """
        start, end = sorted(graph.of_word(token)[0] for token in (link.head, link.dependent))
        labels = {node.label for node in self._nodes[start : end - 1]}
        is_opened = bool(labels & CONNECTORS - WITHIN_A_CLAUSE)
        return graph.outline.is_scoped(link) or (
            is_opened and graph.outline.is_finite(link.dependent)
        )

    def mark(self, link: Link, graph: Graph) -> bool:
        """Add the role that expresses a marker such as "before", "until" or "because".

        The role replaces any other role between the link's two words. Return whether the marker
        needs such a role.
        """
        outline, marker = graph.outline, link.marker.removeprefix("even_").removeprefix("up_")
        name = _OF_CAUSE.get(marker) or (
            _OF_TIME.get(marker) if outline.is_temporal(link) else None
        )
        if link.kind is LinkKind.CLAUSE:
            name = name or _OF_CLAUSES.get(marker)
            is_causal = name == "Causer" or marker == "since"
            name = None if is_causal and self.are_joined(link, graph) else name
        if not name or link.kind is LinkKind.SUBJECT:
            return False
        heads, dependents = graph.of_word(link.head), graph.of_word(link.dependent)
        old_edges = graph.between(heads, dependents)
        if not any(edge.name == name for edge in old_edges):
            for edge in old_edges:
                graph.edges[edge.source].remove(edge)
            pointed_at = [edge[:2] for edge in old_edges if edge.source in heads]
            graph.add(Edge(*(pointed_at or [graph.ends(link)])[0], name))
        return True

    def relate(self, link: Link, graph: Graph) -> None:
        """Add an edge for a syntactic dependency, with the likeliest role for its kind.

        For example, an adjective gets a role such as ``Attribute`` or ``Colour``.
        """
        head, dependent = graph.ends(link)
        if link.kind in _ROLES:
            forward, backward = _ROLES[link.kind]
        elif link.kind is LinkKind.SUBJECT and graph.outline.words[link.head] is WordKind.PROPERTY:
            forward, backward = ["AttributeOf", "Experiencer"], []
        elif link.kind is LinkKind.SUBJECT and not link.marker and not graph.events[link.head]:
            forward, backward = [SBN_EQUAL], []
        else:
            is_event = graph.outline.words.get(link.dependent) is WordKind.EVENT
            default_role = _USUAL.get(
                link.marker, "Manner" if is_event and link.kind is LinkKind.CLAUSE else "Theme"
            )
            other_roles = (
                name for name in self.roles.names if name not in _NEVER and not name.isupper()
            )
            forward, backward = [default_role, *other_roles], []
            if link.kind is LinkKind.SUBJECT and link.marker:  # "The key is in the box."
                head, dependent = dependent, head
        graph.add(graph.likeliest_edge(self.roles, head, dependent, forward, backward))


def _keep_one_governor(graph: Graph) -> None:
    """Remove the roles that point at a proposition's box from any word but its governing verb.

    In "Let me know if it works", only "know" takes the box of "it works".
    """
    links = graph.outline.links
    governors = {
        r for link in links if graph.outline.is_scoped(link) for r in graph.of_word(link.head)
    }
    boxes = {e.target for e in graph.all_edges() if e.name == CONTENT and e.source in governors}
    for source in graph.owners.keys() - governors if boxes else ():
        graph.edges[source] = [
            e for e in graph.edges[source] if e.name != CONTENT or e.target not in boxes
        ]
