"""The status of events: from the shipped models, from lines without syntax, and its laws."""

import json
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.statuses import CASES, read_cases, wrong_cases
from drts_allennlp import Document, Parse, Parser
from drts_allennlp.analysis.normalising.quotations import quotations
from drts_allennlp.analysis.warnings import ParseWarning
from drts_allennlp.corpora.syntax import Syntax
from drts_allennlp.text import split
from drts_allennlp.text.spans import token_offsets

load = cache(Parser.load)
each_model = pytest.mark.parametrize("name", ["gmb-document", "gmb-sentence", "pmb-en"])
TAGS = "VERB VERB AUX NOUN PROPN PRON ADJ ADV NUM PUNCT".split()
RELATIONS = """nsubj nsubj:pass csubj obj obl xcomp ccomp advcl acl acl:relcl conj cc mark aux cop
    advmod parataxis amod nummod appos case punct flat""".split()


@cache
def parses(name):
    return list(load(name).pipe(case["text"] for case in read_cases(CASES)))


def status(parse, verb):
    return next(
        (row["status"], row["reported_by"]) for row in parse.events() if row["words"] == verb
    )


def check_flags(rows):
    """A program that knows only the flags finds the facts, and only those."""
    for row in rows:
        is_open = bool(row["modality"] or row["conditional"] or row["tense"] == "future")
        is_plain = not (is_open or row["negated"] or row["reported_by"])
        assert is_plain == (row["status"] == "fact")
        assert bool(row["reported_by"]) == (row["status"] == "reported")
        assert row["status"] != "denied" or row["negated"]
        assert row["status"] != "open" or is_open
        assert row["mood"] == "statement" or row["status"] == "open"


@each_model
def test_texts_of_each_kind_get_their_status(name):
    cases = read_cases(CASES)
    assert len(wrong_cases(load(name), cases)) <= 0.06 * len(cases)


@each_model
def test_the_flags_agree_with_the_status_in_a_fresh_a_stored_and_an_older_line(name):
    for parse in parses(name):
        line = json.loads(json.dumps(parse.to_json()))
        check_flags(parse.events())
        assert Parse.from_json(line).events() == parse.events()
        check_flags(Parse.from_json(line | {"syntax": None, "chains": None}).events())


@st.composite
def syntaxes(draw, parse):
    """Any tree, with any tags and relations, over each sentence of a parse."""

    def syntax(size):
        def column(cells):
            return tuple(draw(st.lists(st.sampled_from(cells), min_size=size, max_size=size)))

        order = draw(st.permutations(range(size)))
        heads = {n: draw(st.sampled_from([*order[:k], None])) for k, n in enumerate(order)}
        moods = column([None, "statement", "statement", "question", "order"])
        heads = tuple(map(heads.get, range(size)))
        return Syntax(column(TAGS), heads, column(RELATIONS), (), column([None, -2, 3]), moods)

    return tuple(syntax(len(sentence)) for sentence in parse.sentences)


@given(st.data())
def test_any_syntax_gives_sound_rows(data):
    parse = data.draw(st.sampled_from(parses("pmb-en")))
    check_flags(replace(parse, syntax=data.draw(syntaxes(parse))).events())


@pytest.mark.parametrize("name", ["gmb-document", "pmb-en"])
@pytest.mark.parametrize(
    ("text", "verb", "expected"),
    [
        ("The cook burnt the pie.", "burnt", ("fact", None)),
        ("Did the cook burn the pie?", "burn", ("open", None)),
        ("Burn the pie.", "Burn", ("open", None)),
        ("The cook allegedly burnt the pie.", "burnt", ("open", None)),
        ("Ann said that the boat sank.", "sank", ("reported", "Ann")),
        ("Ann knows that the boat sank.", "sank", ("fact", None)),
        ("Ann tried to sell the boat.", "sell", ("open", None)),
    ],
)
def test_without_syntax_the_scopes_and_the_table_judge(name, text, verb, expected):
    assert status(replace(load(name)(text), syntax=()), verb) == expected


@each_model
@pytest.mark.parametrize(
    ("text", "verb", "expected"),
    [
        ("Their aim was to sell the boat.", "sell", "open"),
        ("The suspicion is that the captain sold the boat.", "sold", "open"),
        ("The trouble is that the captain sold the boat.", "sold", "fact"),
        ("The reason may be that the captain sold the boat.", "sold", "open"),
        ("The trouble is not that the captain sold the boat.", "sold", "open"),
        ("The fact is that the captain sold the boat.", "sold", "fact"),
        ("What Ann said is that the captain sold the boat.", "sold", "reported"),
        ("What Ann said is that the captain sold the boat.", "said", "fact"),
        ("Gossip has it that the captain sold the boat.", "sold", "open"),
    ],
)
def test_a_clause_after_be_is_judged_by_what_it_is_equated_with(name, text, verb, expected):
    assert status(load(name)(text), verb)[0] == expected


def test_a_warning_about_its_logic_leaves_only_that_sentence_open():
    parse = load("pmb-en")("The boat sank. The crew swam. The dog barked.")
    messages = ['"not" has no negation in the tree', 'the verb "row" is in no condition']
    rows = replace(parse, warnings=tuple(map(ParseWarning, (0, 1), messages))).events()
    assert [(row["status"], row["warnings"]) for row in rows] == [
        ("open", messages[:1]),
        ("fact", messages[1:]),
        ("fact", []),
    ]


def test_the_tree_decides_what_is_denied():
    denied, affirmed = load("pmb-en").pipe(["The boat never sank.", "The boat then sank."])
    mixed = replace(affirmed, tree=denied.tree), replace(denied, tree=affirmed.tree)
    statuses = [status(parse, "sank")[0] for parse in (denied, affirmed, *mixed)]
    assert statuses == ["denied", "fact", "denied", "fact"]


@pytest.mark.parametrize("name", ["gmb-document", "pmb-en"])
@pytest.mark.parametrize(
    ("text", "is_fact"),
    [
        ("Rumour: The captain sold the boat.", False),
        ("Update: The captain sold the boat.", True),
        ("The captain sold the boat, I suppose.", False),
        ("The captain sold the boat (unverified).", False),
        ("On paper, the captain sold the boat.", False),
        ("Zorbly, the captain sold the boat.", False),
        ("On Friday, the captain sold the boat.", True),
        ("Sadly, the captain sold the boat.", True),
        ("The captain sold the boat. This claim was untrue.", False),
        ("The captain sold the boat. This boat was old.", True),
        ("The crew believes that:\n- The mate left.\n- The captain sold the boat.", False),
        ("Timeline:\n- The mate left.\n- The captain sold the boat.", True),
        ("The mate left before the captain sold the boat.", False),
        ("The mate left after the captain sold the boat.", True),
    ],
)
def test_a_frame_governs_its_text_unless_it_is_known_to_be_harmless(name, text, is_fact):
    assert (status(load(name)(text), "sold")[0] == "fact") == is_fact


@pytest.mark.parametrize("answer", [": no", " - No", ": N", ": false"])
def test_a_forms_answer_denies_its_field(answer):
    assert status(load("pmb-en")(f"Alarm sounded{answer}"), "sounded")[0] == "denied"


@each_model
def test_a_speakers_label_says_who_i_is(name):
    rows = load(name)("Laura: I ordered the parts.\nPeter: I fitted them.").events()
    assert [row["subject"] for row in rows] == ["Laura", "Peter"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('He said "go" and “stop”.', ["go", "stop"]),
        ('"It fell. It broke," he said.', ["It fell . It broke ,"]),
        ('"It fell.\n\nIt broke.', ["It fell ."]),
        ("'The boys' cart fell,' he said.", ["The boys ' cart fell ,"]),
        ("The boys' cart is 5\" wide, and the girls' is not.", []),
    ],
)
def test_a_quotation_ends_with_its_mark_or_its_paragraph(text, expected):
    document = split(Document(text=text))
    tokens = [((n, k), t) for n, of in enumerate(document.sentences) for k, t in enumerate(of)]
    found = quotations(document, token_offsets(document))
    assert [" ".join(t for at, t in tokens if start < at < end) for start, end in found] == expected
