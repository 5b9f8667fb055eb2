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

_TRIES = 3  # decoding attempts per requested tree, since two attempts may give the same tree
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

    Each alternative is decoded by taking the second choice at one of the decoder's least certain
    decisions. Its confidence is the best tree's, times ``1 - changed * tanh(margin / 2)``.
    ``changed`` is the fraction of conditions that differ, and ``margin`` is the difference in
    log-probability between the two choices.
    """
    if not isinstance(best.tree, Box):
        return ()
    encodings = [model.encoder(tokens, [window.passage]) for window in windows]
    decisions: list[tuple[float, int, int]] = []
    for number, encoding in enumerate(encodings):
        model.decode(replace(encoding, detour=(recorder := Detour())))
        decisions += ((m, number, n) for n, m in enumerate(recorder.margins) if m < _WIDEST_MARGIN)
    confidences = {(best.tree, best.sbn): best.confidence}
    for margin, number, decision in nsmallest(_TRIES * count, decisions):
        if len(confidences) >= count:
            break
        (window,) = model.decode(replace(encodings[number], detour=Detour(decision)))
        changed = [*windows[:number], window, *windows[number + 1 :]]
        (alternative,) = model.resolve([model.join_windows(best.document, changed)])
        if isinstance(alternative.tree, Box):
            loss = tanh(margin / 2) * _share_changed(best.tree, alternative.tree)
            confidences.setdefault(
                (alternative.tree, alternative.sbn), round(best.confidence * (1 - loss), 2)
            )
    ranked = sorted(confidences.items(), key=lambda item: -item[1])
    return tuple(Alternative(tree, confidence, sbn) for (tree, sbn), confidence in ranked)


def _share_changed(tree: Box, other_tree: Box) -> float:
    """Return the fraction of conditions that differ between two trees.

    Conditions are compared by name and by token. At least one condition is counted as changed.
    """
    conditions, other_conditions = (
        {
            (c.relation, c.sentence, c.tokens) if isinstance(c, Atom) else c.kind
            for c in t.conditions()
        }
        for t in (tree, other_tree)
    )
    return max(2, len(conditions ^ other_conditions)) / (len(conditions) + len(other_conditions))
