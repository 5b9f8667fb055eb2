"""Removes and adds the ``ANA`` edges of an SBN, which link anaphors to their antecedents."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from drts_allennlp.meaning.sbn.sequence import Concept, ConceptIndex, Role, Sbn
from drts_allennlp.meaning.sbn.tree_view import ANAPHORA


def without_anaphora(sbn: Sbn, positions: Collection[int]) -> Sbn:
    """Return the SBN without the ``ANA`` roles of the concepts at these positions."""
    nodes = list(sbn.nodes)
    for position in positions:
        if isinstance(concept := nodes[position], Concept):
            roles = tuple(role for role in concept.roles if role.name != ANAPHORA)
            nodes[position] = replace(concept, roles=roles)
    return Sbn(tuple(nodes))


def with_anaphora(sbn: Sbn, links: Iterable[tuple[int, int]]) -> Sbn:
    """Return the SBN with an ``ANA`` edge for each (anaphor, antecedent) pair of positions.

    SBN forbids cycles. If the edge would close a cycle, as in "a man with his dog", it points from
    the antecedent to the anaphor instead.

    Examples:
        >>> from drts_allennlp.meaning.sbn import read_sbn
        >>> print(with_anaphora(read_sbn("man.n.01 CONTINUATION <1 male.n.02"), [(2, 0)]))
        man.n.01 CONTINUATION <1 male.n.02 ANA -1
    """
    concepts = sbn.concepts()
    numbers = {position: number for number, position in enumerate(concepts)}
    successors = defaultdict(list, sbn.boxes())
    for box, earlier in sbn.ties().items():
        successors[earlier].append(box)
    for source, _, target in sbn.edges():
        successors[source] += [] if target is None else [target]
    for pair in links:
        for source, target in (pair, pair[::-1]):
            roles = concepts[source].roles
            if all(role.name != ANAPHORA for role in roles) and not _reaches(
                successors, target, source
            ):
                edge = Role(ANAPHORA, ConceptIndex(numbers[target] - numbers[source]))
                concepts[source] = replace(concepts[source], roles=(*roles, edge))
                successors[source].append(target)
                break
    return Sbn(tuple(concepts.get(position, node) for position, node in enumerate(sbn.nodes)))


def _reaches(successors: Mapping[int, Sequence[int]], start: int, goal: int) -> bool:
    seen, waiting = {start}, [start]
    while waiting and goal not in seen:
        new = [node for node in successors.get(waiting.pop(), ()) if node not in seen]
        seen.update(new)
        waiting += new
    return goal in seen
