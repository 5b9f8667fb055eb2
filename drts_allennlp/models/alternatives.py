"""The next best trees of a document."""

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

_TRIES = 3  # for each tree that is asked for, since two detours may lead to the same
_WIDEST_MARGIN = 20.0  # A second choice that is this much less likely is barred, or as good as.


def alternatives(
    model: Any,
    tokens: TextFieldTensors,
    windows: Sequence[Any],
    best: Prediction,
    count: int,
) -> tuple[Alternative, ...]:
    """Return up to ``count`` different trees of a document, starting with the ``best``.

    ``model`` is the `DocumentParser` that has made that from these ``tokens`` and ``windows``.

    Each other one has the second choice at one of the decoder's least sure decisions. Its
    confidence is less by the share of the tree that changes, times the lead of the first choice.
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
    """Conditions are compared by their names and their words. At least one has changed."""
    ours, theirs = (
        {
            (c.relation, c.sentence, c.tokens) if isinstance(c, Atom) else c.kind
            for c in t.conditions()
        }
        for t in (one, other)
    )
    return max(2, len(ours ^ theirs)) / (len(ours) + len(theirs))
