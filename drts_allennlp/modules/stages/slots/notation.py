"""Corrects the roles of a GMB tree, so that each syntactic dependency is expressed by a role."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from drts_allennlp.english.function_words import FUNCTION_WORDS
from drts_allennlp.grammar.slots import Node
from drts_allennlp.grammar.slots import graph as slots
from drts_allennlp.meaning import to_symbol
from drts_allennlp.meaning.dialects import (
    AGENT,
    EQUAL,
    MEMBER,
    is_tense_name,
    names_an_argument,
    role_named,
)
from drts_allennlp.modules.constraints import (
    Edge,
    Graph,
    Mention,
    MentionKind,
    RoleNames,
    constrain_relations,
)
from drts_allennlp.modules.constraints.graph import PairScores
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.stages.slots.node_draft import tokens_of
from drts_allennlp.modules.stages.slots.scopes import CHOSEN
from drts_allennlp.syntax.links import Link, LinkKind
from drts_allennlp.syntax.outline import Outline
from drts_allennlp.syntax.words import NOMINAL, WordKind

_MODIFIERS = (LinkKind.ADJECTIVE, LinkKind.ADVERB, LinkKind.NUMBER)
# Markers that only signal the structure of a clause, and need no relation of their own.
_EMPTY = ("to", "that", "for_to", "whether", "if", "unless")
# An edge below this probability is dropped. If the outline requires the edge, it is added again
# with the head that the dependency tree gives.
_LIKELY = 0.45


def distinct_referents(nodes: Sequence[Node], passage: Passage, lasts: Sequence[int]) -> list[int]:
    """Split any referent that the decoder gave to two different verbs or arguments.

    In "A dog chased a dog", the subject and the object must not corefer. This applies within each
    sentence. Any other mention of a split referent joins the nearest of those verbs or arguments
    above it in the dependency tree. ``lasts`` and the result give each node's referent, as the
    index of the referent's last node.
    """
    head_places: dict[int, set[tuple[int, int]]] = defaultdict(set)
    heads = [outline.distinct_things() for outline in passage.outlines]
    for node, last in zip(nodes, lasts, strict=False):
        if node.place and node.place[1] in heads[node.place[0]]:
            is_verb = node.place[1] in passage.outlines[node.place[0]].predicates
            if node.kind == ("E" if is_verb else "X"):
                head_places[last].add(node.place)
    keys: list[object] = list(lasts)
    for number, (node, last) in enumerate(zip(nodes, lasts, strict=False)):
        if node.place and len(head_places.get(last, ())) > 1:
            sentence, token = node.place
            above = ((sentence, head) for head in passage.outlines[sentence].upwards(token))
            keys[number] = (
                last,
                next(filter(head_places[last].__contains__, above), max(head_places[last])),
            )
    latest = {key: node for node, key in enumerate(keys)}
    return [latest[key] for key in keys]


def constrained_edges(
    nodes: Sequence[Node],
    homes: Sequence[int],
    lasts: Sequence[int],
    edges: Sequence[Edge],
    passage: Passage,
    roles: RoleNames,
    scores: PairScores,
) -> tuple[list[Edge], list[int]]:
    """Return a passage's edges and its nodes' referents, corrected to agree with its syntax.

    ``homes`` has each node's box, and ``lasts`` has each node's referent, as the index of the
    referent's last node. In the result, the edges that the syntax requires come first, and then the
    rest in order of decreasing probability.
    """
    by_source: dict[int, list[Edge]] = defaultdict(list)
    for edge in (edge for edge in edges if edge.likelihood > _LIKELY):
        by_source[edge.source].append(edge)
    notation, merged = GmbNotation(roles, nodes, homes, edges), dict[int, int]()
    for sentence, outline in enumerate(passage.outlines):
        graph = Graph(outline, _mentions(nodes, lasts, sentence, outline), by_source, scores)
        _add_aliases(graph, edges)
        _point_at_objects(graph, nodes, sentence)
        notation.sentence = sentence
        constrain_relations(graph, notation)
        merged |= {referent: graph.same(referent) for referent in graph.merged}
    moved = (
        edge._replace(
            source=merged.get(edge.source, edge.source), target=merged.get(edge.target, edge.target)
        )
        for of_source in by_source.values()
        for edge in of_source
    )
    ranked = sorted(
        (e for e in moved if e.source != e.target), key=lambda e: (not e.is_fixed, -e.likelihood)
    )
    return ranked, [merged.get(last, last) for last in lasts]


def _mentions(
    nodes: Sequence[Node], lasts: Sequence[int], sentence: int, outline: Outline
) -> Iterator[Mention]:
    tree = outline.tree
    for node, last in zip(nodes, lasts, strict=False):
        if not node.place or node.place[0] != sentence or node.kind not in slots.SORTS:
            continue
        tokens, token = tokens_of(node, outline), node.place[1]
        if node.kind == slots.PROPOSITION_SCOPE:
            yield Mention(last, tokens, MentionKind.PROPOSITION)
        elif node.names in ((), CHOSEN[1:]) and tree.relations[token] in ("cc", "punct"):
            yield Mention(last, [tree.leaders[tree.owners[token]]], MentionKind.GROUP)
        elif not node.names:
            yield Mention(last, tokens, MentionKind.BARE)
        else:
            yield Mention(last, tokens, MentionKind.EVENT if node.kind == "E" else MentionKind.WORD)


def _add_aliases(graph: Graph, edges: Sequence[Edge]) -> None:
    """Register each referent that is equated with a word's referent as a referent of that word.

    The GMB gives a relative clause its own referent, and equates it with the noun's referent.
    """
    named = {
        referent: word for word, referents in graph.referents.items() for referent in referents
    }
    for edge in (edge for edge in edges if not edge.word and role_named(edge.name) == EQUAL):
        for noun, alias in (edge[:2], edge[1::-1]):
            if noun in named and alias not in named and alias not in graph.propositions:
                graph.referents[named[noun]].append(alias)
                graph.owners[alias] = {named[noun]}


def _point_at_objects(graph: Graph, nodes: Sequence[Node], sentence: int) -> None:
    """Redirect the relation of each preposition to its object, if it points outside that phrase.

    In "arrived in town on Sunday", ``in`` must point at "town", not at "Sunday".
    """
    outline, tree = graph.outline, graph.outline.tree
    for source in graph.owners:
        for number, edge in enumerate(graph.edges.get(source, ())):
            place = nodes[edge.word].place if edge.word else None
            if not place or place[0] != sentence or tree.relations[place[1]] != "case":
                continue
            noun, owners = tree.heads[place[1]], graph.owners.get(edge.target)
            if noun is None or tree.is_clause(noun) or not owners:
                continue
            objects = graph.group_of(noun) + graph.of_word(noun)
            is_outside = owners.isdisjoint((*tree.subtree(noun), *outline.same_thing(noun)))
            if is_outside and objects and source not in objects:
                graph.edges[source][number] = edge._replace(target=objects[0])


class GmbNotation:
    """The GMB's conventions for writing relations (a `Notation`).

    The GMB's documents and its sentence files name roles differently. The dialect in use is
    inferred from the decoder's ``edges`` and ``nodes``.

    Attributes:
        sentence: The number of the sentence that is being constrained.
    """

    def __init__(
        self, roles: RoleNames, nodes: Sequence[Node], homes: Sequence[int], edges: Sequence[Edge]
    ) -> None:
        self.roles, self._nodes, self._homes, self.sentence = roles, nodes, homes, 0
        names = [edge.name for edge in edges] or roles.names[:1]
        has_tense = any(node.kind == "T" for node in nodes)
        self._is_documents = has_tense or 2 * sum(
            name[:1].isupper() and not name.isupper() for name in names
        ) > len(names)
        self.has_flat_compounds = not self._is_documents
        self._equal = "Equ" if self._is_documents else "EQ"

    def is_tense(self, edge: Edge, graph: Graph) -> bool:
        """Return whether an edge ties an event to its tense."""
        return is_tense_name(edge.name) and not graph.is_spelt(edge.target)

    def group(self, groups: Sequence[int]) -> int | None:
        """Return the referent of a whole coordination, if a verb's role must point to it.

        Only a disjunction such as "tea or coffee" needs this. Otherwise the result is `None`, and
        the verb may have a role to each conjunct. ``groups`` are the coordination's referents.
        """
        return next((group for group in groups if self._nodes[group].names), None)

    def membership(self, group: int, member: int, is_choice: bool, graph: Graph) -> Edge | None:
        """Return the edge that makes a referent a member of a coordination's group, if any.

        A member is a subset of its group. With "or", a member is equated with the chosen referent.
        """
        if is_choice and self._nodes[group].names:
            return Edge(member, group, self._equal)
        names = [name for name in self.roles.names if role_named(name) == MEMBER]
        return Edge(member, group, names[0]) if names else None

    def preposition(self, word: str) -> str:
        """Return the relation named after a preposition: ``From`` in documents, else ``from``."""
        return to_symbol(word.capitalize() if self._is_documents else word)

    def are_joined(self, link: Link, graph: Graph) -> bool:
        """Return whether a proposition, an SDRS or an implication already relates two clauses.

        A participle clause, as in "fell, breaking a leg", also counts as related: the GMB connects
        it to the main clause only by their shared subject.
        """
        head_arguments, dependent_arguments = (
            {arc.argument for arc in graph.outline.predicates.get(n, ())} for n in link[1:3]
        )
        if (
            link.kind is LinkKind.CLAUSE
            and not link.marker
            and head_arguments & dependent_arguments
        ):
            return True
        boxes = (self._clause_box(graph.of_word(token)[0]) for token in (link.head, link.dependent))
        return graph.outline.is_scoped(link) or len(set(boxes)) > 1

    def mark(self, link: Link, graph: Graph) -> bool:
        """Add a relation named after a dependency's conjunction or temporal preposition.

        "Left before noon" gets the relation ``before``. Nothing is added if a scope or an edge
        already expresses that word. Return whether the dependency needs no further relation.
        """
        is_clause = link.kind is LinkKind.CLAUSE and graph.outline.is_adverbial(link)
        if link.marker in _EMPTY or not (
            is_clause or link.marker in ("before", "after", "until", "since")
        ):
            return False
        words = link.marker.split("_")
        sentence_nodes = (n for n in self._nodes if n.place and n.place[0] == self.sentence)
        if any(
            n.kind in (slots.SEGMENTS, "NOT", "IMP")
            and graph.outline.tree.words[n.place[1]] in words
            for n in sentence_nodes
            if n.place
        ):
            return is_clause
        edges = graph.between(graph.of_word(link.head), graph.of_word(link.dependent))
        if not any(edge.name.lower() in (link.marker, *words) for edge in edges):
            self.relate(link, graph)
        return True

    def relate(self, link: Link, graph: Graph) -> None:
        """Add the GMB relation for a syntactic dependency, such as ``Of`` for a possessor.

        A modifier that is not a state gets no relation, and shares the referent of its head, as in
        ``red(x)`` and ``car(x)`` for "red car".
        """
        head, dependent = graph.ends(link)
        kinds = [graph.outline.words.get(token) for token in (link.head, link.dependent)]
        is_predicate = (
            link.kind is LinkKind.SUBJECT and not link.marker and kinds[0] is not WordKind.EVENT
        )
        if is_predicate and kinds[0] not in NOMINAL:
            self._describe(dependent, head, graph)
        elif is_predicate:
            graph.add(Edge(dependent, head, self._equal))
        elif link.kind in _MODIFIERS:
            self._describe(head, dependent, graph)
        elif link.kind is LinkKind.COMPOUND:
            graph.add(
                Edge(dependent, head, "Nn") if self._is_documents else Edge(head, dependent, "OF")
            )
        elif link.kind in (LinkKind.POSSESSOR, LinkKind.APPOSITION):
            name = "Of" if link.kind is LinkKind.POSSESSOR else "Rel"
            graph.add(Edge(head, dependent, self._spelling(name)))
        elif link.marker and not (link.marker in _EMPTY and kinds[1] not in NOMINAL):
            ends = (dependent, head) if link.kind is LinkKind.SUBJECT else (head, dependent)
            graph.add(Edge(*ends, self.preposition(link.marker)))
        elif link.kind is LinkKind.CLAUSE and (link.marker or kinds[0] is WordKind.EVENT):
            graph.add(Edge(head, dependent, self._spelling("For" if link.marker else "While")))
        elif link.kind is LinkKind.PHRASE:  # a time, as in "left Friday"
            graph.add(Edge(head, dependent, "Rel" if self._is_documents else "ON"))
        else:
            ends = (dependent, head) if link.kind is LinkKind.CLAUSE else (head, dependent)
            names = [
                name
                for name in self.roles.names
                if names_an_argument(name)
                and name == self._spelling(name)
                and role_named(name) != AGENT
                and name.lower() not in FUNCTION_WORDS
            ]
            graph.add(
                graph.likeliest_edge(self.roles, *ends, [self._spelling("Theme"), *names], [])
            )

    def _spelling(self, role: str) -> str:
        """Return a role's name in the letter case of the current dialect.

        The GMB's documents write ``Theme``, and its sentence files write ``THEME``.
        """
        return role.capitalize() if self._is_documents else role.upper()

    def _describe(self, thing: int, quality: int, graph: Graph) -> None:
        kinds = [self._nodes[referent].kind for referent in (thing, quality)]
        if kinds == ["X", "S"] and not self._is_documents:
            graph.add(Edge(quality, thing, "TOPIC"))
        elif graph.is_only_modifier(quality) and graph.same(thing) != quality:
            graph.merged[quality] = thing
        else:
            graph.add(Edge(thing, quality, self._spelling("Rel")))

    def _clause_box(self, node: int) -> int:
        """Return the box of a node's clause, looking outwards past negations, modals and "or".

        The result is a segment, a proposition, a side of a conditional, or the top level.
        """
        box = self._homes[node]
        while box > slots.PRESUPPOSED_BOX and self._nodes[box // 2].kind in (
            "NOT",
            "POS",
            "NEC",
            "OR",
        ):
            box = self._homes[box // 2]
        return max(box, slots.PRESUPPOSED_BOX)
