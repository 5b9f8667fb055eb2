import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.text.values.clock import clock_times, nearest_time


def values(text):
    return [" or ".join(time.values) for time in clock_times(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("at Noon", ["12:00"]),
        ("at 12 midnight", ["00:00"]),
        ("half past midnight", ["00:30"]),
        ("ten to midnight", ["23:50"]),
        ("twenty five past eight last night", ["20:25"]),
        ("3 minutes to four in the afternoon", ["15:57"]),
        ("at two o’clock at night", ["02:00"]),
        ("at 6 on Monday evening", ["18:00"]),
        ("at eight-thirty", ["08:30 or 20:30"]),
        ("at 07:15", ["07:15"]),
        ("from 10 to 5 PM", ["10:00 or 22:00", "17:00"]),
        ("open 9 to 5", ["09:00 or 21:00", "05:00 or 17:00"]),
        ("for 25 ships, 1.5 tons", []),
    ],
)
def test_words_give_their_time(text, expected):
    assert values(text) == expected


@given(st.integers(0, 23), st.integers(0, 59), st.sampled_from([" {}m", "{}m", " {}.m.", " {}M"]))
def test_both_clocks_agree(hour, minute, suffix):
    half = suffix.format("ap"[hour // 12])
    half = half.upper() if half.endswith("M") else half
    assert values(f"at {hour % 12 or 12}:{minute:02}{half}") == [f"{hour:02}:{minute:02}"]


def test_a_value_decides_only_what_the_nearest_words_leave_open():
    tokens = "from 9 until 5 pm on the day".split()
    assert [nearest_time("10:00", tokens, near) for near in (1, 3, 7)] == [
        "09:00",
        "17:00",
        "10:00",
    ]
    assert nearest_time("22:00", tokens, 1) == "21:00"
    assert nearest_time("?", tokens, 1) == "?"


def test_the_gold_has_only_such_times(data):
    records = read_records(data / "pmb-5.1.0/split/en/train/gold.sbn")
    timed = [
        r.document(GOLD_FIRST) for r in records if "ClockTime" in str(r.written_sbn(GOLD_FIRST))
    ]
    pairs = [(t, d.text) for d in timed for t in re.findall(r"ClockTime (\d\S+)", str(d.sbn))]
    assert len(pairs) > 100
    assert [text for time, text in pairs if time not in " ".join(values(text))] == []
