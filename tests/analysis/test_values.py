"""One value reaches the spans, the tree, the rows of events and the prover."""

import csv
import io
from functools import cache

import pytest

from benchmarks.values import row
from drts_allennlp import Parser, entails

load = cache(Parser.load)
each_model = pytest.mark.parametrize("name", ["gmb-document", "gmb-sentence", "pmb-en"])
KEYS = ("value", "min", "max", "unit", "currency")


def amounts(parse):
    fillers = (filler for event in parse.events() for filler in event["roles"].values())
    return list(filter(None, ({k: f[k] for k in KEYS if k in f} for f in fillers)))


@each_model
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She paid A$25 million.", [{"value": 25 * 10**6, "unit": "dollar", "currency": "AUD"}]),
        ("The farm sold 320 000 eggs.", [{"value": 320_000}]),
        ("They raised $7M.", [{"value": 7 * 10**6, "unit": "dollar"}]),
        ("He bought a 2-inch nail.", [{"value": 2, "unit": "inch"}]),
        ("He bought two 3-inch nails.", [{"value": 2}]),
        ("She paid 3 dollars and 40 cents.", [{"value": 3.4, "unit": "dollar"}]),
        ("The shop hired 5 to 8 people.", [{"min": 5, "max": 8}]),
        ("The shop hired over 40 people.", [{"min": 40}]),
        ("The shop sold <300 bikes.", [{"max": 300}]),
        ("They slept under two bridges.", [{"value": 2}]),
        ("She left in 1999.", [{"value": "1999"}]),
        ("She won the 1999 election.", []),
        ("She slept in room 1999.", []),
        ("She left on 30 February 2021.", []),
        ("The shop sold several hundred bikes.", []),
    ],
)
def test_a_filler_has_the_whole_value_or_none(name, text, expected):
    assert amounts(load(name)(text)) == expected


@each_model
def test_spans_and_the_tree_have_whole_values(name):
    parse = load(name)("The farm sold 320 000 eggs at 9 p.m.")
    assert {span.value for span in parse.spans().values() if span} - {None} == {320_000, "21:00"}
    assert " 320000 " in str(parse.valued_tree())


def test_a_table_has_dates_beside_times_ranges_and_currencies(drts):
    text = "At 09:41 UTC on March 2, 2022, the pump failed. It lost €5-8 from 3 to 7 June 2022."
    out = drts("parse", "--text", text, "--format", "events-csv").out
    failing, losing = csv.DictReader(io.StringIO(out.lstrip("\ufeff")))
    assert (failing["event_date"], failing["event_time"]) == ("2022-03-02", "09:41")
    cells = [losing[f"event_{key}"] for key in ("value", "min", "max", "currency", "date")]
    assert cells == ["", "5", "8", "EUR", "2022-06-03/2022-06-07"]


AMOUNTS = """$7M; $800M; €7M; HK$7M; CHF 7; SEK 7; 7lbs; 9lbs; 7 to 9 tons; 7 to 12 tons; 7 tons;
    <7 tons; 1,5 tons; 1,7 tons; one in seven boxes; one in nine boxes; 7 boxes;
    several hundred boxes; 100 boxes; a 7-inch pipe; a 9-inch pipe;
    7 dollars and 20 cents; 7 dollars and 30 cents"""


def test_an_amount_proves_itself_and_no_other():
    texts = [f"The firm lost {amount.strip()}." for amount in AMOUNTS.split(";")]
    parses = list(load("pmb-en").pipe(texts))
    proved = {
        (one.text, other.text)
        for one in parses
        for other in parses
        if entails(one, other).label == "entailment"
    }
    assert proved == {(text, text) for text in texts}


def test_the_cases_of_recognizers_text(data):
    _, right, wrong, _ = row("gmb-document", show=False)
    assert float(right) >= 83.8 and float(wrong) <= 2
