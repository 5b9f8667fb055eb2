"""The words of numbers and dates."""

import re

from drts_allennlp.english.lists import any_of, words

SMALL_NUMBERS = words("one two three four five six seven eight nine ten eleven twelve")
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3}
SCALES |= {"million": 10**6, "billion": 10**9, "trillion": 10**12}
SHORT_SCALES = {"bn": "billion", "bln": "billion", "mn": "million", "mln": "million"}
SIGNS = words("minus negative")
FRACTIONS = {"half": 2, "halves": 2, "quarter": 4, "quarters": 4}
ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
RANGES = words("- – to and or")

_TENS = "(twen|thir|for|fif|six|seven|eigh|nine)ty"
# A word for a whole number, such as "seven", "forty-two" or "million".
CARDINAL = re.compile(
    rf"({any_of(SMALL_NUMBERS)}|\w+teen|{_TENS})(-\w+)?|zero|{any_of(SCALES)}|\w+illion"
)
# These may stand within a number, and start none.
WITHIN_A_NUMBER = re.compile(rf"and|a|of|k|{any_of(FRACTIONS)}|thirds?|\w+ths?")
FIRST_ORDINALS = words("first second third")

MONTHS = tuple(
    "january february march april may june july august september october november december".split()
)
MONTHS_ALSO_VERBS = words("may march")
DAYS = words("monday tuesday wednesday thursday friday saturday sunday")

UNIT_SIGNS = {"$": "dollar", "£": "pound", "€": "euro", "¥": "yen", "%": "percent"}
UNIT_SIGNS |= {"usd": "dollar", "gbp": "pound", "eur": "euro", "percent": "percent"}
