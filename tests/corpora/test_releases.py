import shutil

import pytest

from drts_allennlp import DrtsError, Limits, validate
from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.meaning import to_clauses
from tests.places import FIXTURES, RELEASE

WORDS = '<words><word xml:id="i1001">It</word><word xml:id="i3001">rains</word></words>'
TAGS = "It\t-\t-\tit\nextra\t-\t-\textra\n\nrains\t-\t-\train\n"


def documents(path):
    return {record.id: record.document(GOLD_FIRST) for record in read_records(path)}


@pytest.fixture
def one(write):
    def record(conditions, prolog=""):
        write("r/p20/d0001/en.tags", TAGS)
        body = f"<xdrs-output><xdrs>{WORDS}<drs><con>{conditions}</con></drs></xdrs></xdrs-output>"
        return next(read_records(write("r/p20/d0001/en.drs.xml", prolog + body).parents[2]))

    return record


def test_zip_folder_and_later_layout_agree(tmp_path):
    def seen(path):
        return {name: (d.sentences, d.lemmas, d.tree) for name, d in documents(path).items()}

    assert seen(shutil.make_archive(tmp_path / "gmb", "zip", RELEASE)) == seen(RELEASE)
    later = seen(FIXTURES / "gmb-2.2.0")
    assert len(later) == 3
    for name, (*words, tree) in later.items():  # Its presuppositions stay in their sentences.
        *same_words, earlier = seen(RELEASE)[name]
        ours, theirs = (
            {clause.relation for clause in to_clauses(t)} - {"DRS"} for t in (tree, earlier)
        )
        assert (words, ours) == (same_words, theirs - {"PRESUPPOSITION"})


@pytest.mark.parametrize(
    ("selection", "parts"),
    [("train", "20 20 21 21"), ("Dev", "10"), ("test", "00"), ("p00, 21-30", "00 21 21")],
)
def test_selections(selection, parts):
    assert [name[1:3] for name in documents(f"{RELEASE}[{selection}]")] == parts.split()


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        (f"{RELEASE}[55]", "no document is in the selection"),
        (f"{RELEASE}[valid]", "none of test, dev, train"),
        ("training_config", "not a GMB release"),
    ],
)
def test_nothing_to_read_is_an_error(path, cause):
    with pytest.raises(DrtsError, match=cause):
        documents(path)


def test_conditions_and_boxes_are_anchored():
    tree = documents(RELEASE)["p20/d0002"].tree
    atoms = {atom.relation: atom for box in tree.boxes() for atom in box.atoms}
    assert (atoms["port_ellen"].sentence, atoms["port_ellen"].tokens) == (0, (3, 4))
    assert (atoms["leave"].sentence, atoms["leave"].tokens) == (2, (3,))
    assert [box.sentence for box in tree.boxes()][-4:] == [0, 1, 2, 2]


def test_every_condition_and_quirk_converts(one):
    box = '<drs><con><pred arg="e1" symbol="a(b)"/></con></drs>'
    document = one(
        '<eq arg1="x7" arg2="x9"/><card arg="x7"/><timex arg="t1"/>'
        '<comp arg1="x7" arg2="speaker" symbol="temp_abut"/>'
        f'<prop argument="x9">{box}</prop><whq>{box}{box}</whq>'
    ).document(GOLD_FIRST)
    inner = "DRS( a-lrb-b-rrb-( E1 ) )"
    assert str(document.tree) == (
        "DRS( Equ( X1 P1 ) Card( X1 CARD_NUMBER ) Timex( T1 TIME_NUMBER ) Temp_abut( X1 speaker ) "
        f"P1( {inner} ) DUP( {inner} {inner} ) )"
    )
    assert document.lemmas == (("it",), ("rain",))


@pytest.mark.parametrize(
    ("conditions", "prolog", "cause"),
    [
        ("<merge/>", "", "<merge> is not a condition"),
        ("<pred/>", "", "lacks its attribute"),
        ("<pred>", "", "not well-formed XML"),
        ("", "", "at least one atom"),
        ("&a;", '<!DOCTYPE x [<!ENTITY a "b">]>', "entities, which are refused"),
        ("<not><drs><con>" * 900 + "</con></drs></not>" * 900, "", "limit of 200"),
    ],
    ids=range(6),
)
def test_a_bad_document_is_named_with_its_cause(one, conditions, prolog, cause):
    with pytest.raises(DrtsError, match=f"d0001/en.drs.xml: .*{cause}"):
        one(conditions, prolog).document()


def test_a_large_file_is_refused():
    assert "limit of 99 bytes" in next(read_records(RELEASE, limits=Limits(xml_bytes=99))).problem


def test_the_real_release(data):
    records = list(read_records(data / "gmb-1.0.0.zip"))
    assert len(records) == 903
    assert [record.id for record in records if record.problem] == ["p49/d0104"]
    for record in (record for record in records if not record.problem):
        document = record.document(GOLD_FIRST)
        for part in (document, *document.by_sentence(), *document.linked_sentences()):
            assert part.tree is None or validate(part.tree) == [], record.id


def test_the_parallel_meaning_bank(data):
    result = documents(data / "samples/pmb-4.0.0.zip")
    assert len(result) == 50
    assert all(validate(document.tree) == [] for document in result.values())
    assert result["p96/d0802"].sentences == (("A", "dolphin", "is", "a", "mammal", "."),)
