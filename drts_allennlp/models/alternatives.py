"""Finds the n-best trees of a document."""

from collections.abc import Sequence
from dataclasses import replace
from heapq import nsmallest
from math import tanh
from typing import Any

from allennlp.data import TextFieldTensors

from drts_allennlp.meaning import Atom, Box
from drts_allennlp.models.prediction import Prediction
from drts_allennlp.modules.detours import Detour
from drts_allennlp.parses import Alternative

_TRIES = 3  # detours per requested tree, since two detours may give the same tree
_WIDEST_MARGIN = 20.0  # A second choice this far behind in log-probability is all but impossible.


def alternatives(
    model: Any,
    tokens: TextFieldTensors,
    windows: Sequence[Any],
    best: Prediction,
    count: int,
) -> tuple[Alternative, ...]:
    """Return up to ``count`` different trees of a document, starting with the ``best``.

    ``model`` is the `DocumentParser` that predicted ``best`` from ``tokens`` and ``windows``.

    Each alternative tree takes the second choice at one of the decoder's least certain decisions.
    Its confidence is the best tree's confidence, reduced by the fraction of the tree that changes
    times the first choice's lead over the second.
    """
    if not isinstance(best.tree, Box):
        return ()
    encodings = [model.encoder(tokens, [window.passage]) for window in windows]
    decisions: list[tuple[float, int, int]] = []
    for number, encoding in enumerate(encodings):
        model.decode(replace(encoding, detour=(watch := Detour())))
        decisions += ((m, number, n) for n, m in enumerate(watch.margins) if m < _WIDEST_MARGIN)
    found = {(best.tree, best.sbn): best.confidence}
    for margin, number, decision in nsmallest(_TRIES * count, decisions):
        if len(found) >= count:
            break
        (window,) = model.decode(replace(encodings[number], detour=Detour(decision)))
        changed = [*windows[:number], window, *windows[number + 1 :]]
        (other,) = model.resolve([model.join_windows(best.document, changed)])
        if isinstance(other.tree, Box):
            loss = tanh(margin / 2) * _share_changed(best.tree, other.tree)
            found.setdefault((other.tree, other.sbn), round(best.confidence * (1 - loss), 2))
    ranked = sorted(found.items(), key=lambda item: -item[1])
    return tuple(Alternative(tree, confidence, sbn) for (tree, sbn), confidence in ranked)


def _share_changed(one: Box, other: Box) -> float:
    """Return the fraction of conditions that differ between two trees.

    Conditions are compared by name and by token. At least one condition is counted as changed.
    """
    ours, theirs = (
        {
            (c.relation, c.sentence, c.tokens) if isinstance(c, Atom) else c.kind
            for c in t.conditions()
        }
        for t in (one, other)
    )
    return max(2, len(ours ^ theirs)) / (len(ours) + len(theirs))
