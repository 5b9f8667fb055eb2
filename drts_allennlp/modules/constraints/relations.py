"""Adds a relation for each dependency between content words, and removes unsupported relations."""

from collections import Counter, defaultdict
from itertools import product

from drts_allennlp.english.verbs import BE
from drts_allennlp.modules.constraints.adverbials import name_adverbials
from drts_allennlp.modules.constraints.arguments import add_member, constrain_arguments
from drts_allennlp.modules.constraints.graph import Edge, Graph, Notation
from drts_allennlp.syntax.links import Link, LinkKind
from drts_allennlp.syntax.participants import CORE
from drts_allennlp.syntax.words import WordKind

_OF_CLAUSES = (LinkKind.COMPLEMENT, LinkKind.CLAUSE)
_SURE = 0.8  # the likelihood that an edge needs if its words are two links apart


def constrain_relations(graph: Graph, notation: Notation) -> None:
    """Change a sentence's edges in place, so that they match its syntactic analysis.

    The analysis is ``graph.outline``. New edges follow the corpus conventions in ``notation``.
    """
    outline = graph.outline
    of_verbs = (edge for edge in graph.all_edges() if graph.is_event(edge.source))
    tenses = {edge.target for edge in of_verbs if notation.is_tense(edge, graph)}
    for verb in outline.predicates:
        if graph.events[verb]:
            constrain_arguments(graph, notation, verb)
    _repeat_verbs(graph, notation)
    _remove_idle_tenses(graph, tenses)
    _remove_strays(graph)
    _remove_dangling(graph)
    for link in outline.links:
        if graph.of_word(link.head) and graph.of_word(link.dependent):
            _realise(link, graph, notation)
    name_adverbials(graph, notation.roles)


def _repeat_verbs(graph: Graph, notation: Notation) -> None:
    """Give the omitted verb of each gapped clause the tense and role names of the overt verb.

    In "Ann ordered tea and Bob coffee", "Bob" gets the role of "Ann".
    """
    outline = graph.outline
    for gap, verb in outline.tree.gaps.items():
        for event, first in zip(graph.events[gap], graph.events[verb], strict=False):
            names: dict[int, str] = {}
            for model, arc in zip(
                *(sorted(outline.predicates[v], key=lambda a: a.label) for v in (verb, gap)),
                strict=False,
            ):
                for edge in graph.between([first], graph.of_word(model.argument))[:1]:
                    names |= dict.fromkeys(graph.of_word(arc.argument), edge.name)
            role_edges = (e for e in graph.edges[event] if not notation.is_tense(e, graph))
            graph.edges[event] = [
                e if e.word else e._replace(name=names.get(e.target, e.name)) for e in role_edges
            ]
            for edge in [e for e in graph.edges[first] if notation.is_tense(e, graph)]:
                graph.add(edge._replace(source=event))


def _remove_idle_tenses(graph: Graph, tenses: set[int]) -> None:
    """Remove all edges of the time referents in ``tenses`` that no event points to any longer."""
    idle = tenses - {edge.target for edge in graph.all_edges() if graph.is_event(edge.source)}
    for source in graph.owners if idle else ():
        graph.edges[source] = [edge for edge in graph.edges[source] if idle.isdisjoint(edge[:2])]


def _remove_strays(graph: Graph) -> None:
    """Remove the edges from nouns and adjectives that the syntax does not support.

    An edge is supported if its words are one dependency apart, or two if the decoder is confident
    of it. Edges between a verb's subject and objects, and edges at citations, are also removed.
    """
    outline, near = graph.outline, defaultdict(set)
    tree = outline.tree
    for link in outline.links:
        ones, others = (outline.same_thing(tree.owners[token]) for token in link[1:3])
        for one, other in product(ones, others):
            near[one].add(other)
            near[other].add(one)

    # Of a verb's subject and objects, none modifies another.
    verbs = (verb for verb in outline.predicates if not tree.dependents(verb, "xcomp"))
    cores = [set(tree.dependents(verb, *CORE)) for verb in verbs if tree.words[verb] not in BE]

    def is_stray(edge: Edge) -> bool:
        if edge.is_fixed or not (graph.is_spelt(edge.source) and graph.is_spelt(edge.target)):
            return False
        sources, targets = graph.owners[edge.source], graph.owners[edge.target]
        if WordKind.CITATION in map(outline.words.get, sources | targets):
            return True
        if not all(
            token in near and outline.words.get(token) is not WordKind.EVENT for token in sources
        ):
            return False
        if any(sources & core and targets & core for core in cores) and not sources & targets:
            return True
        neighbours = sources.union(*(near[token] for token in sources))
        if not targets.isdisjoint(neighbours) or not all(token in near for token in targets):
            return False
        is_second_hand = any(near[token] & neighbours for token in targets)
        return not (is_second_hand and edge.likelihood > _SURE)

    for source in graph.owners:
        graph.edges[source] = [edge for edge in graph.edges[source] if not is_stray(edge)]


def _remove_dangling(graph: Graph) -> None:
    """Remove a preposition's edge if its source has no word, and no other edge.

    Such a phrase would modify nothing. `_realise` then attaches it to its head in the syntax.
    """
    edges = list(graph.all_edges())
    degrees = Counter(end for edge in edges for end in edge[:2])
    for edge in (edge for edge in edges if edge.word and degrees[edge.source] == 1):
        if not (graph.is_spelt(edge.source) or edge.source in graph.propositions):
            graph.edges[edge.source].remove(edge)


def _realise(link: Link, graph: Graph, notation: Notation) -> None:
    outline = graph.outline
    heads, dependents = graph.of_word(link.head), graph.of_word(link.dependent)
    if (link.marker == "without" and link.kind is LinkKind.CLAUSE) or not outline.are_in_one_scope(
        link.head, link.dependent
    ):
        return  # A relation would take a referent out of its negation or its condition.
    if link.marker and notation.mark(link, graph):
        return
    if link.kind in _OF_CLAUSES and link.head in outline.predicates:
        if graph.between(heads, dependents):  # A shared participant does not link two verbs.
            return
    elif graph.are_connected(heads, dependents) or _is_made_in_phrase(link, graph, notation):
        return
    if link.kind in _OF_CLAUSES and notation.are_joined(link, graph):
        return
    leader = outline.tree.leaders[link.dependent]
    for group in graph.groups[leader][:1]:
        if graph.between(heads, [group]) and add_member(graph, notation, leader, group, dependents):
            return
    if _is_attached_elsewhere(link, graph):
        return
    notation.relate(link, graph)


def _is_made_in_phrase(link: Link, graph: Graph, notation: Notation) -> bool:
    """Return whether an edge at another referent of the same phrase expresses a dependency.

    In "met the star Ann Lee", the corpora may relate "met" to either "star" or "Ann Lee".
    """
    heads, dependents = (graph.of_thing(token) for token in (link.head, link.dependent))
    if notation.has_flat_compounds:
        heads += graph.of_thing(graph.outline.head_of_compound(link.head))
    dependents += graph.group_of(link.dependent)
    if graph.outline.tree.relations[link.dependent] == "acl":  # "the line that it says is longest"
        dependents += (
            r for n in graph.outline.tree.subtree(link.dependent) for r in graph.events.get(n, ())
        )
    members = graph.outline.tree.members(graph.outline.tree.leaders[link.dependent])
    if link.dependent in members[1:] and graph.between(dependents, graph.of_thing(members[0])):
        return True  # The GMB's documents tie a list together, and relate only its first member.
    if link.dependent in graph.outline.same_thing(link.head):
        word_referents = graph.of_word(link.dependent)
        return bool(
            graph.between(
                word_referents, [referent for referent in heads if referent not in word_referents]
            )
        )
    return graph.are_connected(heads, dependents)


def _is_attached_elsewhere(link: Link, graph: Graph) -> bool:
    """Return whether the decoder has already attached a dependent phrase to another head.

    In "saw the man with a hat", the syntax may attach "with a hat" to "man" and the decoder to
    "saw". The decoder's choice follows the conventions of its training corpus.
    """
    targets = graph.of_thing(link.dependent) + graph.group_of(link.dependent)
    edges = [edge for edge in graph.all_edges() if edge.target in targets and not edge.is_fixed]
    if link.kind is LinkKind.PHRASE and not link.marker:  # as in "a statement Friday"
        return any(graph.is_event(edge.source) for edge in edges)
    return any(edge.word and edge.name.lower() in link.marker.split("_") for edge in edges)
