import json

import pytest

from tests.places import FIXTURES, SENTENCES

GOLD = "DRS( fall( E1 ) Agent( E1 X1 ) )"
PREDICTED = "DRS( fall( E1 ) Agent( E2 X1 ) push( E2 ) )"
CLAUSES = FIXTURES / "clauses.clf"


@pytest.fixture
def scored(drts, write):
    def run(predicted, gold, *options):
        def lines(items):
            return "\n".join(json.dumps(i) if isinstance(i, dict) else i for i in items)

        return drts("score", write("p", lines(predicted)), write("g", lines(gold)), *options)

    return run


def triple(ran, name="exact"):
    counts = json.loads(ran.out)[name]
    return counts["matched"], counts["predicted"], counts["gold"]


def test_the_report(scored):
    other = "SDRS( K1( DRS( Card( X1 CARD_NUMBER ) ) ) K2( DRS( a( X1 ) ) ) as( K1 K2 ) )"
    ran = scored([PREDICTED, GOLD], [GOLD, other], "--json")
    report = json.loads(ran.out)
    assert (triple(ran), triple(ran, "partial")) == ((1, 5, 7), (4, 12, 15))
    assert {kind: counts["gold"] for kind, counts in report["by_kind"].items()} == {
        "concepts": 2,
        "roles": 1,
        "operators": 2,
        "discourse relations": 1,
        "numbers": 1,
    }
    assert (report["skeleton_accuracy"], report["proved_optimal"]) == (0.5, 2)
    assert report["exact"]["lower_bound"] == report["exact"]["upper_bound"] == 1
    assert [group["items"] for group in report["by_length"]] == [2]
    assert "skeleton accuracy: 50.00%" in scored([PREDICTED, GOLD], [GOLD, other]).out


def test_an_unreadable_prediction_matches_nothing_and_is_counted(scored):
    ran = scored([GOLD, "DRS( oops", "DRS( NOT( DRS( ) ) fall( E1 ) )"], [GOLD] * 3, "--json")
    report = json.loads(ran.out)
    assert (ran.status, triple(ran)) == (1, (3, 4, 6))
    assert (report["unreadable"], report["ill_formed"]) == (1, 2)
    assert "p:2: " in ran.err


def test_the_predicted_side_never_reads_gold(scored):
    assert triple(scored([{"gold": GOLD}], [GOLD], "--json")) == (0, 0, 2)


def items(ids):
    return [{"id": name, "tree": f"DRS( {name}( X1 ) )"} for name in ids]


def test_items_are_paired_by_id(scored):
    assert triple(scored(items("ba"), items("ab"), "--json")) == (2, 2, 2)
    assert triple(scored(items("ba"), items("ab"), "--json", "--no-ids")) == (0, 2, 2)


@pytest.mark.parametrize(
    ("predicted", "gold", "cause"),
    [
        ([GOLD], [GOLD] * 2, "differ in length"),
        (items("a"), items("ab"), 'g:2: id "b" is missing from the predictions'),
        (items("ac"), items("ab"), 'p:2: id "c" is missing from the gold'),
        (items("aa"), items("ab"), 'p:2: id "a" is repeated'),
        ([GOLD], ["DRS( )"], "g:1: a DRS needs"),
        ([], [], "holds nothing"),
    ],
)
def test_refusals(predicted, gold, cause, scored):
    ran = scored(predicted, gold)
    assert (ran.status, ran.out) == (1, "")
    assert cause in ran.err


def test_diff_and_items(scored):
    predicted = ["DRS( fall( E4 ) Theme( E4 X2 ) )"]
    assert scored(predicted, [GOLD], "--diff").out.startswith(
        "1: F1 50.00\n  missing  b0 Agent e1 x1\n  extra    b0 Theme e1 x2'\n"
    )
    (line,) = scored(predicted, [GOLD], "--per-item", "-").lines
    assert (line["id"], line["exact"]["f1"], line["optimal"]) == (1, 0.5, True)


def test_d_match_counts_arcs(scored):
    assert triple(scored([PREDICTED], [GOLD], "--metric", "d-match", "--json")) == (6, 10, 7)


@pytest.mark.parametrize("options", [["--jobs", 2], ["--search", "hill-climbing", "--seed", 3]])
def test_other_ways_to_the_same_counts(options, scored):
    pairs = ([PREDICTED, GOLD] * 3, [GOLD] * 6)
    assert triple(scored(*pairs, "--json", *options)) == triple(scored(*pairs, "--json"))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], (9, 10, 10)),
        (["--no-senses"], (10, 10, 10)),
        (["--refs", "all"], (13, 14, 14)),
        (["--refs", "none"], (8, 9, 9)),
    ],
)
def test_how_refs_and_senses_count(options, expected, drts):
    changed = CLAUSES.read_text().replace("v.02", "v.01").replace("x1", "x7")
    assert triple(drts("score", "-", CLAUSES, "--json", *options, stdin=changed)) == expected


def test_real_clause_files(data, drts):
    from zipfile import ZipFile

    with ZipFile(data / "samples/pmb-4.0.0.zip") as release:
        files = [release.read(name).decode() for name in release.namelist() if "clf" in name]
    ran = drts("convert", "-", "--to", "clauses", stdin="".join(files))
    assert (ran.status, ran.out.count("%%%")) == (0, 50)


def test_compare(drts, write):
    worse = write("b", SENTENCES.read_text().replace("( E1 )", "( E9 )"))
    ran = json.loads(drts("compare", SENTENCES, worse, SENTENCES, "--json").out)["exact"]
    assert ran["a"] == 1
    assert 0 < ran["interval"][0] < ran["difference"] < ran["interval"][1]
    assert ran["p_value"] < 0.01
    assert "A - B" in drts("compare", SENTENCES, worse, SENTENCES).out


def test_the_conventions_of_counter(drts, write):
    ours = 'b1 PartOf e2 x1\nb1 EQU "now" x1\nb1 NEQ x1 e2\nb1 Agent e2 x1\n1 ALTERNATION b1'
    theirs = 'b3 Part x7 x8\nb3 EQU x7 "now"\nb3 NEQ x8 x7\nb3 Agent x7 x8\nb4 ALTERNATION b3'
    files = write("a.clf", ours), write("b.clf", theirs)
    reports = (
        drts("score", *files, "--json", *options) for options in ([], ["--conventions", "counter"])
    )
    assert [json.loads(report.out)["exact"]["matched"] for report in reports] == [1, 4]
