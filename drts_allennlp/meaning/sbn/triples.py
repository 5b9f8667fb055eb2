"""SBN as the triples that Smatch counts, in the conventions of the PMB's own script."""

from drts_allennlp.meaning.clauses import Clause
from drts_allennlp.meaning.sbn.sequence import FIRST_BOX, Sbn
from drts_allennlp.meaning.tree import Constant, Variable

NODE = "N"  # the one sort of all nodes
BOX_LABEL, MEMBER = "box", ":member"
_INVERTED = {"instanceof", "attributeof", "colourof", "contentof", "partof", "subof"}


def to_triples(sbn: Sbn, depths: bool = False) -> tuple[Clause, ...]:
    """Return the Smatch triples of an SBN, each as a clause whose ``box`` is the source node.

    A node's label has no argument, as in ``n1 cat.n.01``. Box membership, roles and connectors have
    one argument, as in ``n2 :agent n1``. As in the PMB's script:

    - Letter case is ignored, and only the first word of a name is kept.
    - Of several edges from one node to the same target, only the last is kept.
    - Inverse roles such as ``PartOf`` are reversed between two concepts, and lose their ``Of``.
    - Only nodes that are reachable from the first box are included.

    The PMB's script also prints each graph as indented PENMAN, and the indentation leaks into the
    labels. ``depths`` reproduces this: a node with an outgoing edge has its depth after its label,
    as in ``cat.n.01 2``, and so matches only a node at the same depth.

    Examples:
        >>> from drts_allennlp.meaning.sbn import read_sbn
        >>> [str(triple) for triple in to_triples(read_sbn('city.n.01 Name "New York"'))]
        ['n0 box', 'n0 :member n1', 'n1 city.n.01', 'n1 :name "new"']
    """
    concepts, connectors = sbn.concepts(), sbn.connectors()
    edges = {box: dict.fromkeys(members, MEMBER) for box, members in sbn.boxes().items()}
    edges |= {position: {} for position in concepts}
    for box, earlier in sbn.ties().items():
        edges[earlier][box] = f":{connectors[box].name.lower()}"
    for source, role, target in sbn.edges():
        if target is not None:
            edges[source][target] = f":{role.name.lower()}"

    triples = []
    for position, depth in sorted(_depths(edges).items()):
        node, concept = _node(position), concepts.get(position)
        name = concept.synset.lower() if concept else BOX_LABEL
        is_indented = depths and (concept.roles if concept else edges[position])
        triples.append(Clause(node, f"{name} {depth}" if is_indented else name, ()))
        for target, label in edges[position].items():
            if label[1:] in _INVERTED and target in concepts:
                triples.append(Clause(_node(target), label.removesuffix("of"), (node,)))
            else:
                triples.append(Clause(node, label, (_node(target),)))
        for role in concept.roles if concept else ():
            if isinstance(role.argument, Constant):
                word = role.argument.value.lower().split()[0].strip('"')
                triples.append(Clause(node, f":{role.name.lower()}", (Constant(word),)))
    return tuple(triples)


def _node(position: int) -> Variable:
    return Variable(NODE, position - FIRST_BOX)


def label_of(triple: Clause) -> str:
    """Return a triple's label without the depth suffix that ``to_triples`` may have added."""
    return triple.relation.partition(" ")[0]


def _depths(edges: dict[int, dict[int, str]]) -> dict[int, int]:
    """Map each node reachable from the first box to its depth in a depth-first search."""
    depths: dict[int, int] = {}
    waiting = [(FIRST_BOX, 0)]
    while waiting:
        node, depth = waiting.pop()
        if node not in depths:
            depths[node] = depth
            waiting += ((target, depth + 1) for target in reversed(edges[node]))
    return depths
