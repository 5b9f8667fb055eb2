import pytest
from hypothesis import given
from hypothesis import strategies as st

from drts_allennlp import Document
from drts_allennlp.analysis.events.rows import value_keys
from drts_allennlp.text import split
from drts_allennlp.text.spans import document_values
from drts_allennlp.text.values import Kind, scan


def values(text):
    """A value, the two ends of a range, or `None`, for each expression."""
    return [
        tuple(p.value for p in e.parts) if e.kind is Kind.RANGE else e.value for e in scan(text)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("about 640,000 people, or 75 300, or 1'250", [640_000, 75_300, 1250]),
        ("12,34,567.89 or 1.234,50", [1234567.89, 1234.5]),
        ("$1.2 trillion, £7bn, €4 m, 9 m", [12 * 10**11, 7 * 10**9, 4 * 10**6, 9]),
        ("$8M, €12B, 40k, 2mil, 6m people", [8 * 10**6, 12 * 10**9, 40_000, 2 * 10**6, 6 * 10**6]),
        ("two dozen eggs for Twenty-five men", [24, 25]),
        ("and two hundred and six and", [206]),
        ("three point one four; two point five billion", [3.14, 25 * 10**8]),
        ("7 thousand 2 hundred and 5; two lakh", [7205, 200_000]),
        ("half a billion, a quarter of a million", [5 * 10**8, 250_000]),
        ("two million and a half; $5 million and 300 houses", [2_500_000, 5 * 10**6, 300]),
        ("2 3/4, 1¼, three quarters, six and a half, .5", [2.75, 1.25, 0.75, 6.5, 0.5]),
        ("minus seven, -0.5, -$3, ten minus three", [-7, -0.5, -3, 10, 3]),
        ("in 2004 three died", [2004, 3]),
        ("a third man, the twenty-first floor, the 3rd day", []),
        ("account 12345678901234567891", [12345678901234567891]),
    ],
)
def test_numbers(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("NZ$12 million", {"value": 12 * 10**6, "unit": "dollar", "currency": "NZD"}),
        ("$12", {"value": 12, "unit": "dollar"}),
        ("SEK 90", {"value": 90, "unit": "krona", "currency": "SEK"}),
        ("2,500 €", {"value": 2500, "unit": "euro", "currency": "EUR"}),
        ("six Canadian dollars", {"value": 6, "unit": "dollar", "currency": "CAD"}),
        ("12oz", {"value": 12, "unit": "ounce"}),
        ("a 5-metre pole", {"value": 5, "unit": "metre"}),
        ("90 km/h", {"value": 90, "unit": "kilometer per hour"}),
        ("2.0 per cent", {"value": 2, "unit": "percent"}),
        ("the TOP 10", {"value": 10}),
        ("one percent", {"value": 1, "unit": "percent"}),
        ("the 44 bus", {"value": 44}),
        ("two real problems", {"value": 2}),
        ("4 euros and 5 cents", {"value": 4.05, "unit": "euro", "currency": "EUR"}),
        ("1 hour, 7 minutes and 30 seconds", {"value": 1.125, "unit": "hour"}),
        ("6 ft 3 in", {"value": 6.25, "unit": "foot"}),
        ("three days and a half", {"value": 3.5, "unit": "day"}),
        ("one in eight", {"value": 0.125}),
        ("≥30 kg", {"min": 30, "unit": "kilogram"}),
        ("no more than six", {"max": 6}),
        ("65 or older", {"min": 65}),
        ("$3-4 million", {"min": 3 * 10**6, "max": 4 * 10**6, "unit": "dollar"}),
        ("between four hundred and five hundred", {"min": 400, "max": 500}),
        ("900 to 2 million", {"min": 900, "max": 2 * 10**6}),
    ],
)
def test_amounts(text, expected):
    assert [repr(value_keys(expression)) for expression in scan(text)] == [repr(expected)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("on July 4, 2004, or the 21st of July 1776.", ["2004-07-04", "1776-07-21"]),
        ("on June the first or Sept. 11.", ["XXXX-06-01", "XXXX-09-11"]),
        ("in December 2004, last May.", ["2004-12", "XXXX-05"]),
        ("in July 12 died; 20 may march", ["XXXX-07", 12, 20]),
        ("1999-01-02, 25.12.2001, 12/25/2001", ["1999-01-02", "2001-12-25", "2001-12-25"]),
        ("07-Feb-2020; 29 February 2024", ["2020-02-07", "2024-02-29"]),
        ("April Jones asked: May I?", []),
        ("at 09:41 CET on 2 May, at 6 p.m.", ["09:41", "XXXX-05-02", "18:00"]),
        ("2020-03-01T08:15:30Z", ["2020-03-01", "08:15:30"]),
        ("from 3 to 7 June 2020", [("2020-06-03", "2020-06-07")]),
        ("June 3-7, 2020", [("2020-06-03", "2020-06-07")]),
        ("from December to March 2020", [("2019-12", "2020-03")]),
        ("open 9 to 5 pm; 10 to 11 am", [("09:00", "17:00"), ("10:00", "11:00")]),
        ("in 1990-95", [(1990, 1995)]),
        ("on 4 and 5 May", ["XXXX-05-04", "XXXX-05-05"]),
        ("rose from 2 to 3 million", [2 * 10**6, 3 * 10**6]),
        ("rose 5% to $10", [5, 10]),
    ],
)
def test_dates_times_and_neighbours(text, expected):
    assert values(text) == expected


UNREAD = """1,5; 1/0; 1e9; 007; 24/7; 10^3; 3 x 10⁸; 5'11; v1.2.3; B-52; 3M said; a 10m pole;
    the 1990s; 555-1234; won 3-2; 12 0000; nineteen eighty; several hundred; forty-odd; X$4;
    3 km 20 m; 05/06/2007; 2007-13-01; 31 April 2020; 29 February 2021; 9 June Street; 25:61"""


@pytest.mark.parametrize("text", map(str.strip, UNREAD.split(";")))
def test_an_expression_that_is_not_understood_has_no_value(text):
    assert set(values(text)) == {None}


def test_four_digits_after_a_label_are_no_year():
    kinds = [e.kind for e in scan("in 2012, summer 2012, flight 2012, No. 2012")]
    assert kinds == [Kind.YEAR, Kind.YEAR, Kind.NUMBER, Kind.NUMBER]


@given(st.integers(1, 10**12), st.sampled_from([",", " ", "\u202f", ""]), st.sampled_from("$€£"))
def test_a_number_is_read_whole_however_it_is_grouped(number, separator, sign):
    text = f"It cost {sign}{number:,}.".replace(",", separator)
    ((expression,),) = document_values(split(Document(text=text)))
    assert expression.value == number


PIECES = """1 31 0000 2012 May Sept. . , : two and million a half of minus 1/2 ½ thirds - ٣ $ m k to
    point in out < + pm noon hours cents dollars feet between from dozen 5th past 10³ or more"""


@given(st.lists(st.tuples(st.sampled_from(PIECES.split()), st.sampled_from([" ", " ", ""]))))
def test_expressions_are_in_order_and_hold_their_parts(pieces):
    text = "".join(map("".join, pieces))
    expressions = scan(text)
    ends = [end for e in expressions for end in (e.start, e.end)]
    assert [0, *ends, len(text)] == sorted([0, *ends, len(text)])
    assert all(e.start <= p.start < p.end <= e.end for e in expressions for p in e.parts)


def test_a_number_of_any_length_is_no_error():
    assert values("9" * 5000) == [None]
