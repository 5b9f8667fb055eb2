"""Joins the meanings of consecutive parts of a text."""

from collections.abc import Iterable

from drts_allennlp.meaning.naming import CONTINUATION
from drts_allennlp.meaning.sbn.sequence import Concept, Connector, Sbn


def join_sbn(parts: Iterable[Sbn], connectors: Iterable[str] = ()) -> Sbn:
    """Return the parts in turn, each tied to the first box of the part before.

    ``connectors`` tie the second part and the later ones. Without them, ``CONTINUATION`` does.

    Examples:
        >>> from drts_allennlp.meaning.sbn import read_sbn
        >>> print(join_sbn([read_sbn("NEGATION <1 rain.v.01"), read_sbn("snow.v.01")]))
        NEGATION <1 rain.v.01 CONTINUATION <2 snow.v.01
    """
    nodes: list[Concept | Connector] = []
    boxes = 0  # of the latest part
    names = iter(connectors)
    for part in parts:
        if boxes:
            nodes.append(Connector(next(names, CONTINUATION), boxes))
        boxes = 1
        for node in part.nodes:
            if isinstance(node, Connector):  # It must not come to point before its part.
                node, boxes = Connector(node.name, min(node.back, boxes)), boxes + 1
            nodes.append(node)
    return Sbn(tuple(nodes))
