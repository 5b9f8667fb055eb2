"""The words of numbers and dates."""

import re

from drts_allennlp.english.lists import any_of, words

SMALL_NUMBERS = words("one two three four five six seven eight nine ten eleven twelve")
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3}
SCALES |= {"million": 10**6, "billion": 10**9, "trillion": 10**12}
SCALES |= {"quadrillion": 10**15, "lakh": 10**5, "crore": 10**7}
SHORT_SCALES = {"bn": "billion", "bln": "billion", "mn": "million", "mln": "million"}
# These are scales in "$5M" and "2mil", but not wherever they follow a number: "5 m", "3M Company".
SCALE_SUFFIXES = {"k": 10**3, "m": 10**6, "mm": 10**6, "mil": 10**6, "b": 10**9, "bil": 10**9}
SCALE_SUFFIXES |= dict.fromkeys(("t", "tn", "tln", "trn"), 10**12)
# A bare scale word has the multiplier 1 only after these: "a million", but not "several million".
BEFORE_ONE = words("a the per every each first last next another these those")
SIGNS = words("minus negative")
FRACTIONS = {"half": 2, "halves": 2, "quarter": 4, "quarters": 4}
ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
RANGES = words("- – to and or through until till")
# After these words, "from 10 to 20" names the values before and after a change, and is no range.
CHANGES = re.compile(
    r"\b(up|down|r[io]sen?|rises|rising|f[ae]ll\w*|gr[eo]w\w*|cuts?|went|go(es|ne)?|"
    r"(increas|decreas|drop|declin|jump|climb|soar|surg|rais|lower|reduc|chang|mov|doubl|tripl|"
    r"expand|extend|improv|revis|boost|lift|swell|widen|upgrad)\w*)\b",
    re.IGNORECASE,
)
# The words or signs beside a number that make it a limit.
BOUNDS_BEFORE = {
    ">=": "no fewer than, no less than, not less than, not fewer than, at least, ≥, >=",
    "<=": "no more than, not more than, at most, up to, ≤, <=",
    ">": "more than, greater than, in excess of, upwards of, over, above, >",
    "<": "fewer than, less than, under, below, <",
}
BOUNDS_AFTER = {
    ">=": "or more, or over, or above, or greater, or higher, or older, and over, +, -plus",
    "<=": "or less, or fewer, or under, or below, or lower, or younger, and under",
}

_TENS = "(twen|thir|for|fif|six|seven|eigh|nine)ty"
# A word for a whole number, such as "seven", "forty-two" or "million".
CARDINAL = re.compile(
    rf"({any_of(SMALL_NUMBERS)}|\w+teen|{_TENS})(-\w+)?|zero|{any_of(SCALES)}|\w+illion"
)
# These words may occur inside a number, but cannot start one.
WITHIN_A_NUMBER = re.compile(
    rf"and|a|of|point|{any_of(SHORT_SCALES)}|{any_of(FRACTIONS)}|thirds?|\w+ths?"
)
# These words are not numerals, but may give a number in the parse: "both" gives 2.
IMPLYING_A_NUMBER = words(
    "a an another both couple double half once pair single twice either neither"
)
FIRST_ORDINALS = words("first second third")

MONTHS = tuple(
    "january february march april may june july august september october november december".split()
)
MONTHS_ALSO_VERBS = words("may march")
MONTHS_ALSO_NAMES = words("march april may june august")
# Only after these does such a word, or a short form such as "Jan", name a month by itself.
BEFORE_A_MONTH = words(
    "in since last next this every early late mid of until till by from through before after "
    "during between for"
)
STREETS = words("street st lane road rd avenue ave drive boulevard blvd square way court place")
DAYS = words("monday tuesday wednesday thursday friday saturday sunday")

# The units that add up as in "5 feet 2 inches", with how many of the second make the first.
SUBUNITS = {
    ("foot", "inch"): 12,
    ("pound", "ounce"): 16,
    ("stone", "pound"): 14,
    ("year", "month"): 12,
    ("week", "day"): 7,
    ("day", "hour"): 24,
    ("hour", "minute"): 60,
    ("minute", "second"): 60,
}
# The hundredths of a currency.
CENTS = {"cent": "cent", "cents": "cent", "¢": "cent", "penny": "penny", "pence": "penny"}
