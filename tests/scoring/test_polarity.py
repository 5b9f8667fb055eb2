import json

import pytest

from drts_allennlp import read_sbn, read_tree
from drts_allennlp.scoring.polarity import polarity

NO_OWL = "NEGATION <1 owl.n.01 give_up.v.01 Agent -1"
EVERY_OWL = "NEGATION <1 owl.n.01 NEGATION <1 give_up.v.01 Agent -1"
EVERY, NO = (
    f"DRS( IMP( DRS( owl( X1 ) ) {right} ) )"
    for right in ("DRS( give( E1 ) )", "DRS( NOT( DRS( give( E1 ) ) ) )")
)


@pytest.mark.parametrize(
    ("tree", "gold", "text", "expected"),
    [
        (NO, NO_OWL, "No owl gave up.", ("negation", [])),
        (EVERY, NO_OWL, "No owl gave up.", ("negation", ["give"])),
        (EVERY, EVERY_OWL, "Did every owl give up?", ("negation", [])),
        (NO, EVERY_OWL, "Every owl gave up.", ("negation", ["give"])),
        ("DRS( hoot.n.01( X1 ) )", "hoot.v.01", "Who hoots?", ("questions", ["hoot"])),
        ("DRS( hoot.v.02( E1 ) )", "hoot.v.01 sing.v.01", "It hoots.", ("rest", [])),
        (EVERY, "be.v.01 do.v.01", "It is done.", None),
        (EVERY, "rain.v.01 CONSEQUENCE <1 give.v.01", "If it rains, give.", None),
    ],
)
def test_polarity(tree, gold, text, expected):
    assert polarity(read_tree(tree), read_sbn(gold), text) == expected


def test_the_command_counts_each_group_and_a_failed_parse_as_wrong(drts, write):
    gold = write("gold.sbn", f"No owl gave up.\t{NO_OWL}\n" * 3 + "Who hoots?\thoot.v.01\n")
    lines = [{"tree": NO}, {"tree": EVERY}, {"error": "too long"}, {"tree": "DRS( hoot( E1 ) )"}]
    predicted = write("a.jsonl", "\n".join(map(json.dumps, lines)))
    ran = drts("score", predicted, gold, "--metric", "polarity", "--json", "--diff")
    report = json.loads(ran.out)
    counts = {
        group: (result["right"], result["items"]) for group, result in report["polarity"].items()
    }
    assert (counts, ran.status) == ({"negation": (1, 3), "questions": (1, 1)}, 1)
    assert [item["wrong"] for item in report["diff"]] == [["give"]] * 2
    assert "33.33" in drts("score", predicted, gold, "--metric", "polarity").out
    assert "needs gold SBN" in drts("score", predicted, predicted, "--metric", "polarity").err


def test_each_operator_is_scored_by_itself(drts, write):
    files = write("a.trees", EVERY), write("b.trees", NO)
    operators = json.loads(drts("score", *files, "--json").out)["by_operator"]
    assert {name: (c["predicted"], c["gold"]) for name, c in operators.items()} == {
        "NOT": (0, 1),
        "IMP": (1, 1),
    }
    assert "\nNOT " in drts("score", *files).out
