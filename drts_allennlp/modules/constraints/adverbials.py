"""Renames the roles of adverbials so that they agree with the syntax network's labels."""

from drts_allennlp.corpora.treebank_clauses import CAU, DIR, LOC, MNR, PRP, TMP
from drts_allennlp.english.function_words import FUNCTION_WORDS
from drts_allennlp.meaning.dialects import AGENT, TIME, names_an_argument, role_named
from drts_allennlp.modules.constraints.graph import Edge, Graph
from drts_allennlp.modules.constraints.role_names import RoleNames
from drts_allennlp.syntax.adverbials import may_be_place
from drts_allennlp.syntax.links import Link, LinkKind

_LOCATION = "Location"
# The roles that may express each label.
_ROLES = {
    TMP: (TIME, "Start", "Finish", "Duration", "Frequency"),
    LOC: (_LOCATION, "Path", "Source", "Destination"),
    CAU: ("Causer",),
    PRP: ("Goal", "Result", "Beneficiary", "Causer"),
    DIR: ("Destination", "Source", "Path", "Goal", "Manner", _LOCATION),
}
# A label of time, place or direction may be wrong, so the decoder keeps its role if that role's
# log-probability is higher by this margin. Causes and purposes are rare in the decoder's training
# data, so their labels always win.
_MARGIN = 3.0
_ADVERBIAL = (LinkKind.PHRASE, LinkKind.CLAUSE, LinkKind.ADVERB)


def name_adverbials(graph: Graph, roles: RoleNames) -> None:
    """Rename the roles of a sentence's adverbials to match their PropBank labels, in place.

    For example, a phrase labelled ``ARGM-CAU`` gets the role ``Causer``. ``Location`` is replaced
    if the phrase is no place, as in "sang at length".

    Nothing changes if the syntax network predicts no adverbials. A relation that is named after its
    preposition, as in the GMB, keeps its name.
    """
    outline = graph.outline
    for link in outline.links if outline.tree.syntax.adverbials is not None else ():
        if link.kind not in _ADVERBIAL:
            continue
        targets = graph.of_word(link.dependent) + graph.group_of(link.dependent)
        for source in graph.of_word(link.head):
            edges = graph.edges.get(source, [])
            for number, edge in enumerate(edges):
                if edge.target in targets and _is_thematic(edge, link):
                    edges[number] = _renamed(edge, link, graph, roles)


def _is_thematic(edge: Edge, link: Link) -> bool:
    name = edge.name.lower()
    is_spelt = edge.word or name in FUNCTION_WORDS or name == link.marker
    return not is_spelt and (names_an_argument(edge.name) or edge.name == TIME)


def _renamed(edge: Edge, link: Link, graph: Graph, roles: RoleNames) -> Edge:
    tree, role = graph.outline.tree, role_named(edge.name)
    label = graph.outline.adverbials.get(link.head, {}).get(tree.leaders[link.dependent], "")
    is_wrong_place = role == _LOCATION and not may_be_place(tree, link.dependent)
    if label in _ROLES:
        fitting = _ROLES[label]
    elif role == _LOCATION and label == MNR:
        fitting = ("Manner",)
    elif is_wrong_place:
        taken = {_LOCATION, AGENT, *(role_named(e.name) for e in graph.edges[edge.source])}
        fitting = tuple(
            name
            for name in map(role_named, filter(names_an_argument, roles.names))
            if name not in taken and name.lower() not in FUNCTION_WORDS
        )
    else:
        return edge
    # The GMB's sentence files write roles in capitals.
    names = [name.upper() if edge.name.isupper() else name for name in fitting]
    names = [name for name in names if name in roles.numbers]
    if role in fitting or not names or (scores := graph.scores(edge.source, edge.target)) is None:
        return edge
    score, name = max((scores[1 + roles.numbers[name]], name) for name in names)
    is_doubtful = label in (TMP, LOC, DIR) and score < scores[1:].max() - _MARGIN
    return edge if is_doubtful and not is_wrong_place else edge._replace(name=name)
