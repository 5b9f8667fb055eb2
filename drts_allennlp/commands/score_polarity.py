"""``drts score --metric polarity``: whether a parse negates the same verbs as the gold SBN."""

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
    """Check whether each prediction affirms and negates the same verbs as its gold SBN.

    Each result has the item's ``id`` and ``text``, its ``group`` (``negation``, ``questions`` or
    ``rest``), and the ``wrong`` verbs, which the prediction lacks or has with the opposite
    polarity. With ``ids``, items are paired by id if both files have ids.

    Items that `polarity` cannot score are omitted. An item whose prediction or gold is unreadable
    is reported and gets an ``error``. If the gold is unreadable, the item has no group.
    """
    items = []
    for prediction, gold_record in tracked(
        paired_records(predicted, gold, ids), "Scoring", len(gold)
    ):
        text = gold_record.fields.get("text") or prediction.fields.get("text")
        if gold_record.written_sbn(GOLD_FIRST) is None or not isinstance(text, str):
            raise gold_record.location.error("the polarity score needs gold SBN, and its `text`")
        item, sbn, tree = {"id": gold_record.id, "text": text}, None, None
        try:
            sbn = gold_record.sbn(GOLD_FIRST)
            tree = prediction.tree(TREE_ONLY, strict=False, limits=limits)
        except DrtsError as error:
            say(error)
            item["error"] = str(error)
        result = sbn and polarity(tree, sbn, text)
        if result or "error" in item:
            items.append(item | (result._asdict() if result else {}))
    return items


def polarity_report(items: Sequence[dict[str, Any]], as_json: bool, diff: bool) -> str:
    """Return the share of items in which every verb has the right polarity, as a table or JSON.

    ``items`` come from `polarity_items`. There is a row for each group: items with a negation,
    questions, and the rest. With ``diff``, the report also lists the wrong items.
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
