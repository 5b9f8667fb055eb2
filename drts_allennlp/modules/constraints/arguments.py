"""Gives each argument of a verb one role, and removes roles that the syntax does not support."""

from collections.abc import Iterable, Iterator, Sequence
from math import exp

import numpy as np

from drts_allennlp.corpora.syntax import DOER, Arc
from drts_allennlp.meaning.dialects import CONTENT, names_an_argument
from drts_allennlp.modules.constraints.graph import Edge, Graph, Notation
from drts_allennlp.modules.constraints.role_names import VerbRoles
from drts_allennlp.syntax.links import marker


def constrain_arguments(graph: Graph, notation: Notation, verb: int) -> None:
    """Rewrite a verb's edges in place, so that each syntactic argument has exactly one role.

    In "Ann gave Bob a book", the event of "gave" gets one edge to each of the three nouns.
    """
    tree, events = graph.outline.tree, graph.events[verb]
    predicted_edges = [edge for event in events for edge in graph.edges.pop(event, ())]
    arcs = (
        (arc, list(_edges(graph, notation, arc, predicted_edges)))
        for arc in graph.outline.predicates[verb]
    )
    linked = [(arc, edges) for arc, edges in arcs if edges]
    needing_names, argument_edges = [], list[Edge]()
    for arc, edges in linked:
        if edges[0].word:
            argument_edges += edges
        elif not any(edge.name for edge in edges) and (name := _preposition(graph, notation, arc)):
            argument_edges += (edge._replace(name=name) for edge in edges)
        else:
            needing_names.append((arc, edges))
    scores = [_role_scores(graph, arc, edges[0]) for arc, edges in needing_names]
    roles = notation.roles.of_verb([arc for arc, _ in needing_names], scores, tree)
    for number, (_, edges) in enumerate(needing_names):
        name, likelihood = (
            notation.roles.names[roles.names[number]],
            exp(scores[number][roles.names[number]]),
        )
        argument_edges += (edge._replace(name=name, likelihood=likelihood) for edge in edges)
    for edge in argument_edges:
        graph.add(edge)
    argument_tokens = {member for arc, _ in linked for member in tree.members(arc.argument)}
    other_edges = (
        edge
        for edge in predicted_edges
        if all(edge.target != other.target for other in argument_edges)
    )
    for edge in _adjuncts(graph, notation, verb, other_edges, argument_tokens, roles):
        graph.edges[edge.source].append(edge)


def _preposition(graph: Graph, notation: Notation, arc: Arc) -> str:
    """Return the relation that an oblique argument's preposition names, or the empty string.

    It is used if the decoder predicted no edge: "withdraw from Iraq" gets ``from`` in the GMB,
    which is safer than an unlikely role. The agent of a passive still gets a role.
    """
    tree = graph.outline.tree
    is_oblique = arc.label != DOER and arc.argument in tree.dependents(arc.predicate, "obl")
    word = marker(tree, arc.argument) if is_oblique else ""
    return word and notation.preposition(word)


def _role_scores(graph: Graph, arc: Arc, edge: Edge) -> np.ndarray:
    """Return the log-probability of each role for an argument.

    For a coordinated argument, the scores are those of the referent that is likeliest to have a
    role. This referent may be a conjunct instead of the group.
    """
    members = graph.outline.tree.lists.get(arc.argument, ())
    targets = [
        edge.target,
        *(referent for member in members for referent in graph.referents[member]),
    ]
    scores = graph.scores(*graph.likeliest([edge.source], targets) or edge[:2])
    assert scores is not None
    return scores[1:]


def _edges(
    graph: Graph, notation: Notation, arc: Arc, predicted_edges: Sequence[Edge]
) -> Iterator[Edge]:
    """Yield the edges from a verb's events to an argument: one per conjunct, or one to the group.

    ``arc`` links the verb to the argument. The verb's ``predicted_edges`` are reused where
    possible. Either all the edges are named after a preposition, or none is. An edge to a subject
    or an object never is, since the "over" of "killed over 100" names no role.
    """
    tree, events = graph.outline.tree, graph.events[arc.predicate]
    members = [graph.referents[member] for member in tree.members(arc.argument)]
    groups = graph.groups[arc.argument]
    reaching = [
        e for e in predicted_edges if e.target in groups or any(e.target in m for m in members)
    ]
    if tree.words[arc.argument] == "it" and any(edge.name == "EQU" for edge in reaching):
        return  # In "it rains", the PMB equates the event with "it".
    is_bare = arc.argument in tree.dependents(arc.predicate, "nsubj", "obj")
    preposition = None if is_bare else next((edge for edge in reaching if edge.word), None)
    edges: dict[tuple[int, int], Edge] = {}  # keyed by event and conjunct; -1 is the group

    def link(sources: Sequence[int], targets: Sequence[int], member: int) -> None:
        if pair := graph.likeliest(sources, targets):
            edges[pair[0], member] = Edge(
                *pair,
                preposition.name if preposition else "",
                word=preposition.word if preposition else 0,
            )

    if (required_group := notation.group(groups)) is not None:
        link(events, [required_group], -1)
    for edge in () if edges else (e for e in reaching if bool(e.word) == bool(preposition)):
        member = next((n for n, referents in enumerate(members) if edge.target in referents), -1)
        edges.setdefault((edge.source, member), edge)
    group = next((edge.target for (_, member), edge in edges.items() if member < 0), None)
    for member, targets in enumerate(members):
        if all(member != reached for _, reached in edges) and not (
            group is not None and add_member(graph, notation, arc.argument, group, targets)
        ):
            unlinked_events = [
                event for event in events if all(event != source for source, _ in edges)
            ]
            link(unlinked_events or events, targets, member)
    targets = [edge.target for edge in edges.values()]
    for event in events:
        if all(event != source for source, _ in edges):
            link([event], targets, 0)
    yield from edges.values()


def add_member(
    graph: Graph, notation: Notation, leader: int, group: int, referents: Sequence[int]
) -> bool:
    """Link a conjunct to its coordination by a membership edge. Return whether one was added.

    In "Ann and Bob", the referent of "Bob" becomes a member of ``group``, the referent of the whole
    phrase. ``referents`` are the conjunct's referents, of which one is chosen, and ``leader`` is
    the token of the first conjunct. The new edge replaces any others between the conjunct and the
    group.
    """
    tree, candidates = graph.outline.tree, [referent for referent in referents if referent != group]
    pointed_at = {edge.target for referent in candidates for edge in graph.edges.get(referent, ())}
    tops = [referent for referent in candidates if referent not in pointed_at] or candidates
    if not tops:
        return False
    old_edges = graph.between([group], candidates)
    pair = graph.likeliest([group], tops)
    member = next(
        (e.source if e.target == group else e.target for e in old_edges),
        pair[1] if pair else tops[0],
    )
    edge = notation.membership(group, member, tree.is_disjunct(tree.members(leader)[-1]), graph)
    for old_edge in old_edges if edge else ():
        graph.edges[old_edge.source].remove(old_edge)
    if edge:
        graph.add(edge)
    return edge is not None


def _adjuncts(
    graph: Graph,
    notation: Notation,
    verb: int,
    predicted_edges: Iterable[Edge],
    argument_tokens: set[int],
    roles: VerbRoles,
) -> Iterator[Edge]:
    """Yield the predicted edges that a verb keeps besides those to its arguments.

    These are mainly the edges to its tense and to its other dependents, such as adverbials.
    ``argument_tokens`` already have a role and get no second one. ``roles`` has the roles used so
    far: an edge is renamed if its role is taken.
    """
    tree = graph.outline.tree
    renamed: dict[int, str] = {}  # Each event of the verb has the same name for one phrase.
    tenses: set[tuple[int, str]] = set()
    for edge in predicted_edges:
        owners, scores = (
            graph.owners.get(edge.target, set()),
            graph.scores(edge.source, edge.target),
        )
        is_role = not edge.word and scores is not None and names_an_argument(edge.name)
        is_clause = edge.target in graph.propositions
        if notation.is_tense(edge, graph):
            if (edge.source, edge.name) not in tenses:  # A verb has one tense: the likeliest.
                tenses.add((edge.source, edge.name))
                yield edge
        elif edge.name == CONTENT or not (
            edge.word or is_role or any(map(tree.is_nominal, owners))
        ):
            yield edge
        elif owners & argument_tokens or not any(tree.is_attached(verb, token) for token in owners):
            continue
        elif not is_role or scores is None:
            yield edge
        elif (phrase := min(tree.leaders[token] for token in owners)) in renamed:
            yield edge._replace(name=renamed[phrase], is_fixed=True)
        elif (
            roles.is_free(notation.roles.numbers[edge.name], True)
            or is_clause
            or not owners <= {verb}
        ):
            # The addressee of an imperative is anchored at the verb itself.
            may_be_agent = phrase == verb or tree.may_act(verb, phrase)
            renamed[phrase] = notation.roles.names[
                roles.take(scores[1:], may_be_agent and not is_clause)
            ]
            yield edge._replace(name=renamed[phrase], is_fixed=True)
