import json
from itertools import permutations

import pytest
from hypothesis import given

from drts_allennlp import read_sbn, smatch
from drts_allennlp.meaning.sbn import to_triples
from drts_allennlp.metrics import Smatch
from tests.places import PMB
from tests.strategies import sbns

CAT, DOG = "cat.n.01 sleep.v.01 Agent -1", "dog.n.01 sleep.v.02 Agent -1"


@given(sbns(most=4), sbns(most=4))
def test_smatch_is_the_best_of_all_mappings(predicted, gold):
    ours, theirs = set(to_triples(predicted)), set(to_triples(gold))
    nodes, targets = ([t.box for t in side if not t.arguments] for side in (ours, theirs))

    def matched(mapping):
        return sum(
            (mapping[box], label, tuple(mapping.get(a, a) for a in arguments)) in theirs
            for box, label, arguments in ours
        )

    orders = set(permutations([*targets, *[None] * (len(nodes) - len(targets))], len(nodes)))
    best = max(matched(dict(zip(nodes, order, strict=True))) for order in orders)
    counts = smatch(predicted, gold)
    assert (counts.matched, counts.gap, counts.predicted) == (best, 0, len(ours))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ('city.n.01 Name "New York"', 'CITY.n.01 Name "new Delhi"'),
        ("leg.n.01 PartOf +1 cat.n.01", "leg.n.01 cat.n.01 Part -1"),
        ("cat.n.01 see.v.01 Theme -1 Agent -1", "cat.n.01 see.v.01 Agent -1"),
        ("cat.n.01 CONTINUATION <0 dog.n.01", "cat.n.01"),
        ("NEGATION <3 cat.n.01", "NEGATION <1 cat.n.01"),
    ],
)
def test_the_conventions_of_the_published_script(one, other):
    assert read_sbn(one) != read_sbn(other)
    assert smatch(one, other).f1 == 1


def test_the_metric_takes_the_mean_of_the_items():
    metric = Smatch()
    metric([CAT, DOG, "cat.n.01 Agent -1"], [CAT, CAT, "cat.n.01"])
    figures = metric.get_metric(reset=True)
    assert figures["mean_f1"] == pytest.approx((1 + 4 / 6 + 0) / 3)
    assert (figures["precision"], figures["recall"]) == pytest.approx((10 / 12, 10 / 15))
    assert metric.get_metric()["mean_f1"] == 0


def test_the_report_breaks_the_counts_down(drts, write):
    gold = write("gold.sbn", f"{CAT}\nNEGATION <1 red.a.01 CONTRAST <2 cat.n.01\n")
    predicted = write("predicted.sbn", f"{DOG}\nred.a.01 CONTRAST <1 cat.n.01\n")
    report = json.loads(drts("score", predicted, gold, "--json").out)
    counts = {
        kind: (c["matched"], c["predicted"], c["gold"]) for kind, c in report["by_kind"].items()
    }
    assert (counts["nouns"], counts["verbs"], counts["negation"]) == (
        (1, 2, 2),
        (0, 1, 1),
        (0, 0, 1),
    )
    assert (counts["adjectives"], counts["roles"]) == ((1, 1, 1), (1, 1, 1))
    assert sum(matched for matched, _, _ in counts.values()) == report["smatch"]["matched"]
    assert report["senses"] == {"right": 2, "wrong": 1, "accuracy": 2 / 3}
    assert report["smatch"]["interval"] == pytest.approx([4 / 6, 12 / 16])
    assert "negation" in drts("score", predicted, gold, "--diff").out


def test_an_ill_formed_item_on_either_side_is_named_and_scores_0(drts, write):
    good, bad = write("a.sbn", f"{CAT}\n{CAT}\n"), write("b.sbn", f"{CAT}\ncat.n.01 Agent +4\n")
    for files, key in (((good, bad), "unreadable_gold"), ((bad, good), "unreadable")):
        ran = drts("score", *files, "--json")
        report = json.loads(ran.out)
        assert (ran.status, report["smatch"]["mean_f1"], report[key]) == (1, 0.5, 1)
        assert f"{bad}:2: 'Agent' has the index +4" in ran.err


def test_compare_uses_the_mean(drts, write):
    worse = write("worse.sbn", drts("convert", PMB, "--to", "sbn").out.replace("TPR", "TSU"))
    mean = json.loads(drts("score", worse, PMB, "--json").out)["smatch"]["mean_f1"]
    compared = json.loads(drts("compare", PMB, worse, PMB, "--json").out)["smatch"]
    assert (compared["a"], compared["b"]) == pytest.approx((1, mean))
    assert 0 < compared["interval"][0] < 1 - mean < compared["interval"][1]


def test_trees_have_no_smatch_but_sbn_has_clauses(drts):
    trees = "fixtures/sentences.trees"
    assert "Smatch needs SBN" in drts("score", trees, trees, "--metric", "smatch").err
    assert (
        json.loads(drts("score", PMB, PMB, "--metric", "clauses", "--json").out)["exact"]["f1"] == 1
    )


def test_the_counts_of_a_published_parser(drts, data):
    gold = data / "pmb-5.1.0/split/en/test/standard.sbn"
    lines = drts("score", data / "samples/smatch-predicted.sbn", gold, "--per-item", "-").lines
    head, *expected = map(
        str.split, (data / "samples/smatch-expected.tsv").read_text().splitlines()
    )
    assert [[str(line["smatch"][key]) for key in head] for line in lines] == expected
    assert all(line["optimal"] for line in lines)


def test_with_the_quirk_a_label_with_an_edge_matches_only_at_its_depth():
    # The verb reaches the first time before the box does. The second time has no edge.
    ours = "go.v.01 Time +1 time.n.08 EQU now time.n.08"
    gold = "time.n.08 EQU now time.n.08 go.v.01 Time -2"
    assert smatch(ours, gold).f1 == 1
    counts = smatch(ours, gold, pmb_script=True)
    assert (counts.matched, counts.gold) == (8, 9)
    assert smatch("go.v.01 Time +1 time.n.08", "time.n.08 go.v.01 Time -1", pmb_script=True).f1 == 1


def test_the_quirk_gives_the_published_parsers_figure(data, drts):
    files = (data / "samples/smatch-predicted.sbn", data / "pmb-5.1.0/split/en/test/standard.sbn")
    report = json.loads(drts("score", *files, "--conventions", "pmb-script", "--json").out)
    assert round(100 * report["smatch"]["mean_f1"], 2) == 93.47


def test_the_quirk_is_for_smatch_only(drts, write):
    path = write("a.trees", "DRS( fall( E1 ) )")
    assert drts("score", path, path, "--conventions", "pmb-script").status == 2
