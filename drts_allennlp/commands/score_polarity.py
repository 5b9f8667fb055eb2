"""``drts score --metric polarity``"""

import json
from collections.abc import Sequence
from typing import Any

from drts_allennlp.commands.console import say, table, tracked
from drts_allennlp.corpora import GOLD_FIRST, TREE_ONLY, Record
from drts_allennlp.errors import DrtsError
from drts_allennlp.export import printable
from drts_allennlp.limits import Limits
from drts_allennlp.scoring.pairing import paired_records
from drts_allennlp.scoring.polarity import GROUPS, polarity


def polarity_items(
    predicted: Sequence[Record], gold: Sequence[Record], ids: bool, limits: Limits
) -> list[dict[str, Any]]:
    """Score polarity, and return the ``id``, ``text``, ``group`` and ``wrong`` verbs of each item.

    Items to which the polarity score does not apply are omitted. An item whose prediction or gold
    is unreadable is reported and gets an ``error``. If the gold is unreadable, the item has no
    group.
    """
    items = []
    for ours, theirs in tracked(paired_records(predicted, gold, ids), "Scoring", len(gold)):
        text = theirs.fields.get("text") or ours.fields.get("text")
        if theirs.written_sbn(GOLD_FIRST) is None or not isinstance(text, str):
            raise theirs.location.error("the polarity score needs gold SBN, and its `text`")
        item, sbn, tree = {"id": theirs.id, "text": text}, None, None
        try:
            sbn = theirs.sbn(GOLD_FIRST)
            tree = ours.tree(TREE_ONLY, strict=False, limits=limits)
        except DrtsError as error:
            say(error)
            item["error"] = str(error)
        result = sbn and polarity(tree, sbn, text)
        if result or "error" in item:
            items.append(item | (result._asdict() if result else {}))
    return items


def polarity_report(items: Sequence[dict[str, Any]], as_json: bool, diff: bool) -> str:
    """Return each group's polarity accuracy, as a table or as JSON.

    With ``diff``, the report also lists the wrong items.
    """
    groups = {}
    for group in GROUPS:
        if verdicts := [not item["wrong"] for item in items if item.get("group") == group]:
            groups[group] = {
                "items": len(verdicts),
                "right": sum(verdicts),
                "share": sum(verdicts) / len(verdicts),
            }
    wrong = [item for item in items if diff and item.get("wrong")]
    if as_json:
        report = {"polarity": groups, "metric": "polarity"} | ({"diff": wrong} if diff else {})
        return json.dumps(report, indent=2)
    lines = [printable(f"{i['id']}: {', '.join(i['wrong'])}: {i['text']}") for i in wrong]
    rows = ([group, *counts.values()] for group, counts in groups.items())
    return "\n".join([*lines, table([["polarity", "items", "right", "share"], *rows])])
