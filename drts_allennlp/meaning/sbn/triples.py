"""SBN as the triples that Smatch counts, in the conventions of the PMB's own script."""

from drts_allennlp.meaning.clauses import Clause
from drts_allennlp.meaning.sbn.sequence import FIRST_BOX, Sbn
from drts_allennlp.meaning.tree import Constant, Variable

NODE = "N"  # the one sort of all nodes
BOX_LABEL, MEMBER = "box", ":member"
_INVERTED = {"instanceof", "attributeof", "colourof", "contentof", "partof", "subof"}


def to_triples(sbn: Sbn) -> tuple[Clause, ...]:
    """Return the triples, each as a clause whose ``box`` is the node that it starts from.

    A node's label has no argument, as in ``n1 cat.n.01``. A box's member, a role and a connector
    have one, as in ``n2 :agent n1``. As in the PMB's script:

    - Letter case does not count, and only the first word of a name does.
    - Two nodes have one edge in a direction, the last that is written.
    - ``PartOf`` and its like are turned round between two concepts, and lose their ``Of``.
    - Only what the first box reaches counts.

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
    for position in sorted(_reached(edges)):
        node, concept = _node(position), concepts.get(position)
        triples.append(Clause(node, concept.synset.lower() if concept else BOX_LABEL, ()))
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


def _reached(edges: dict[int, dict[int, str]]) -> set[int]:
    reached, waiting = {FIRST_BOX}, [FIRST_BOX]
    while waiting:
        new = edges[waiting.pop()].keys() - reached
        reached |= new
        waiting += new
    return reached
