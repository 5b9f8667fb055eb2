"""Joins the meanings of consecutive parts of a text."""

from collections.abc import Iterable

from drts_allennlp.meaning.naming import CONTINUATION
from drts_allennlp.meaning.sbn.sequence import Concept, Connector, Sbn


def join_sbn(parts: Iterable[Sbn], connectors: Iterable[str] = ()) -> Sbn:
    """Concatenate SBNs, connecting each part to the first box of the previous part.

    ``connectors`` names the connector before each part after the first. The default is
    ``CONTINUATION``.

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
            if isinstance(node, Connector):  # Keep its index from pointing into an earlier part.
                node, boxes = Connector(node.name, min(node.back, boxes)), boxes + 1
            nodes.append(node)
    return Sbn(tuple(nodes))
