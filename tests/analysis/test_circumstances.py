"""When, where and why, obligations, and the statuses that depend on an adverbial."""

from functools import cache

import pytest

from drts_allennlp import Parse, Parser

load = cache(Parser.load)
MODELS = pytest.mark.parametrize("model", ["gmb-document", "pmb-en"])


def row_of(model, text, word):
    (row,) = (row for row in load(model)(text).events() if row["words"] == word)
    return row


@MODELS
@pytest.mark.parametrize(
    ("text", "word", "cells"),
    [
        (
            "Yesterday the pump failed in Leeds because of frost.",
            "failed",
            {"when": "Yesterday", "where": "in Leeds", "why": "because of frost"},
        ),
        ("On Monday Ann came and left.", "left", {"when": "On Monday", "where": None}),
        ("Ann left to catch a train.", "left", {"why": "to catch a train"}),
        ("We saw the room where he slept.", "slept", {"where": "the room"}),
        ("She wrote the letter in English.", "wrote", {"where": None}),
        (
            "The node crashed at 2024-01-30T23:47:00Z.",
            "crashed",
            {"event_date": "2024-01-30", "event_time": "23:47:00"},
        ),
        ("The shop opens tomorrow.", "opens", {"status": "open"}),
        ("The shop opened the next day.", "opened", {"status": "fact"}),
        ("Ann did not leave until noon.", "leave", {"status": "open"}),
        ("Nobody except Ann left.", "left", {"status": "open"}),
        ("Efforts continue to find the ship.", "find", {"status": "open"}),
    ],
)
def test_cells(model, text, word, cells):
    row = row_of(model, text, word)
    assert {key: row[key] for key in cells} == cells


@MODELS
@pytest.mark.parametrize(
    ("text", "word", "obligation"),
    [
        ("The tenant shall pay the rent.", "pay", "required"),
        ("Drivers have to wear a belt.", "wear", "required"),
        ("Visitors must not feed the animals.", "feed", "forbidden"),
        ("You may not try to copy the files.", "copy", "forbidden"),
        ("Staff are not allowed to smoke.", "smoke", "forbidden"),
        ("You may keep one copy.", "keep", "permitted"),
        ("You do not have to sign.", "sign", "optional"),
        ("You need not sign the form.", "sign", "optional"),
        ("Prices may not rise.", "rise", None),
        ("She must have left.", "left", None),
    ],
)
def test_obligations(model, text, word, obligation):
    assert row_of(model, text, word)["obligation"] == obligation


def test_a_tree_without_syntax_has_the_words_of_its_roles():
    tree = "DRS( fall( E1 ) Location( E1 X1 ) oslo( X1 ) )"
    (row,) = Parse.from_json({"text": "Snow fell in Oslo.", "tree": tree}).events()
    assert (row["where"], row["when"], row["obligation"]) == ("Oslo", None, None)
