import json
import shutil

import pytest

from drts_allennlp.corpora import GOLD_FIRST, read_records
from tests.places import FIXTURES, PMB

ITEMS = [item.split("\n") for item in PMB.read_text().strip().split("\n\n")]
TEXTS, MEANINGS = [text for _, text, _ in ITEMS], [sbn for _, _, sbn in ITEMS]


def a_concept_a_line(sbn):
    words = (f"% a note\n{w}" if w.count(".") == 2 and n else w for n, w in enumerate(sbn.split()))
    return f"%%% a header\n{' '.join(words)}\n"


LAYOUTS = {
    "split": (PMB.read_text(), True),
    "split without blank lines": (PMB.read_text().replace("\n\n", "\n"), True),
    "split with other ids": (PMB.read_text().replace("p20/d", "item "), True),
    "with texts": ("".join(f"{text}\t{sbn}\n" for _, text, sbn in ITEMS), True),
    "alone": ("\n".join(MEANINGS), False),
    "alone with comments": ("".join(f"% an item\n{sbn} % its end\n" for sbn in MEANINGS), False),
    "documents": ("".join(map(a_concept_a_line, MEANINGS)), False),
    "json": ("\n".join(json.dumps({"text": t, "sbn": sbn}) for _, t, sbn in ITEMS), True),
    "json gold": ("\n".join(json.dumps({"text": t, "gold": sbn}) for _, t, sbn in ITEMS), True),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", ["items.sbn", "items.txt"])
@pytest.mark.parametrize("windows", [False, True])
def test_every_layout_gives_the_same_items(layout, name, windows, write):
    content, has_texts = LAYOUTS[layout]
    name = name.replace("sbn", "jsonl") if "json" in layout else name
    path = write(name, "\ufeff" + content.replace("\n", " \r\n") if windows else content)
    records = list(read_records(path))
    assert [str(record.sbn(GOLD_FIRST)) for record in records] == MEANINGS
    assert [record.fields.get("text") for record in records] == (TEXTS if has_texts else [None] * 8)


def test_a_release_has_its_texts_beside_its_sbn(tmp_path):
    folder = FIXTURES / "pmb-5.1.0"
    for source in (folder, shutil.make_archive(tmp_path / "pmb", "zip", folder)):
        (record,) = read_records(source)
        document = record.document(GOLD_FIRST)
        assert (record.id, document.text, str(document.sbn)) == tuple(ITEMS[0])


def test_a_fault_is_named_with_its_own_line(drts, write):
    document = write("en.drs.sbn", "%%% header\ncat.n.01\n% note\nsleep.v.01 Agent -3\n")
    assert drts("validate", document).out.startswith(f"{document}:4: 'Agent' has the index -3")
    split = write(
        "split.sbn", PMB.read_text().replace("Max fell.\n", "").replace("Agent -2", "Agent")
    )
    ran = drts("validate", split)
    assert f"{split}:1: the item is cut off" in ran.out
    assert f"{split}:6: " in ran.out
    assert (ran.status, ran.err) == (1, "5 of 8 item(s) are well-formed\n")


@pytest.mark.parametrize("to", ["sbn", "jsonl"])
@pytest.mark.parametrize("layout", ["split", "documents"])
def test_converting_keeps_the_sbn(to, layout, drts, write):
    converted = drts("convert", write("in.sbn", LAYOUTS[layout][0]), "--to", to).out
    assert drts("convert", "-", "--to", "sbn", stdin=converted).out.splitlines() == MEANINGS


@pytest.mark.parametrize("to", ["trees", "clauses", "drg", "nltk", "fol", "penman", "dot"])
def test_exports_have_real_names_and_numbers(to, drts):
    ran = drts("convert", PMB, "--to", to)
    assert (ran.status, "Ann" in ran.out, "25" in ran.out) == (0, True, True)


def test_show_and_stats(drts):
    assert ', "New~York")' in drts("show", PMB).out
    assert '"e1": ["0-2"]' in drts("show", f"{PMB}[7:]", "--format", "html").out
    (counts,) = json.loads(drts("stats", PMB, "--json").out).values()
    assert (counts["documents"], counts["concepts"], counts["boxes"]) == (8, 38, 17)


def test_a_users_own_sbn_key_is_no_meaning(drts):
    line = {"id": 1, "text": "A book.", "sbn": "340-01381-8"}
    assert drts("convert", "-", "--to", "jsonl", stdin=json.dumps(line)).lines == [line]


def test_a_tree_does_not_become_sbn(drts):
    ran = drts("convert", "fixtures/sentences.trees", "--to", "sbn")
    assert (ran.status, ran.out) == (1, "")
    assert "holds no SBN" in ran.err


def test_the_real_files_are_read_but_for_their_ill_formed_items(data, drts):
    for file, items in (("en/train/gold", "9558 of 9560"), ("nl/dev/standard", "447 of 447")):
        assert drts("validate", data / f"pmb-5.1.0/split/{file}.sbn").err.startswith(items)
