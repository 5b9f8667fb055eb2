"""Reads numbers from their tokens."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from text_to_num import alpha2digit, text2num

from drts_allennlp.english.lists import any_of
from drts_allennlp.english.numbers import FRACTIONS, ORDINAL_ENDINGS, SCALES, SHORT_SCALES, SIGNS

_DIGITS = re.compile(
    r"""-?(
        ( [0-9]{1,3}(?P<separator>[,\ '])[0-9]{3}((?P=separator)[0-9]{3}){0,8}  # 640,000 or 640 000
        | [0-9]{1,2}(,[0-9]{2}){1,6},[0-9]{3}                                    # 12,34,567
        | [0-9]{1,30}
        )(\.[0-9]{1,30})?
      | \.[0-9]{1,30}
      | [0-9]{1,9}/[1-9][0-9]{0,8}
    )""",
    re.VERBOSE,
)
_DECIMAL_COMMA = re.compile(r"[0-9]{1,3}(\.[0-9]{3}){1,8},[0-9]{1,2}")  # 1.234,50
_POWER = re.compile("([1-9][0-9]{0,2})(⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,2})")
_ORDINAL = re.compile(f"([0-9]{{1,9}})({any_of(ORDINAL_ENDINGS)})")
_SCALE_LETTERS = {"k": "thousand", **SHORT_SCALES}
_SCALED = re.compile(rf"(.*[0-9])({'|'.join(_SCALE_LETTERS)})")
_VULGAR = re.compile(r"([0-9]{0,9})([¼½¾⅐-⅞])")
_LARGEST_PART = 10  # "Two hundredths" is rarer as a fraction than as a plural ordinal.
_LARGEST_FACTOR = 1000  # the limit on a multiword multiplier before a scale word


def read_cardinal(tokens: Sequence[str]) -> int | float | None:
    """Return the number that all of these tokens spell, or else `None`.

    Examples:
        >>> texts = ["640,000", "2.5 million", "half a million", "3 1/2", "minus two thirds", "a"]
        >>> [read_cardinal(text.split()) for text in texts]
        [640000, 2500000, 500000, 3.5, -0.6666666666666666, None]
    """
    words = [token.lower() for token in tokens]
    sign = -1 if words[0] in SIGNS and words[1:] else 1
    value = _amount(words[sign < 0 :])
    return None if value is None else plain_number(sign * value)


def plain_number(value: Fraction) -> int | float:
    """Return a number as an `int` if it is whole, and else as a `float`."""
    return int(value) if value.denominator == 1 else float(value)


def exact(value: object) -> Fraction:
    """Convert a number to a fraction through its printed form, to avoid floating-point rounding."""
    return Fraction(str(value))


def read_ordinal(word: str) -> int | None:
    """Return the number of an ordinal such as ``3rd`` or ``twenty-first``, or else `None`."""
    match = _ORDINAL.fullmatch(alpha2digit(word.lower(), "en", threshold=0))
    return int(match[1]) if match else None


def _amount(words: list[str]) -> Fraction | None:
    if scaled := _SCALED.fullmatch(words[-1]):
        words = [*words[:-1], scaled[1], scaled[2]]
    words = [words[0], *(_SCALE_LETTERS.get(word, word) for word in words[1:])]
    scales = [(SCALES[word], place) for place, word in enumerate(words) if word in SCALES]
    if "point" in words and all(place < words.index("point") for _, place in scales):
        return _decimal(words)
    if not scales:
        whole = _whole(words)
        return _with_fraction(words) if whole is None else whole
    scale, place = max(scales)
    factor, rest = _factor(words[:place], scale), _rest(words[place + 1 :], scale)
    return None if factor is None or rest is None else factor * scale + rest


def _decimal(words: list[str]) -> Fraction | None:
    """Parse a spelt-out decimal, such as "one point two five" or "two point seventy-one"."""
    point = words.index("point")
    whole, digits = _amount(words[:point]) if point else None, words[point + 1 :]
    groups = [_whole([word]) for word in digits]
    if len(digits) == 2 and digits[0].endswith("ty"):
        groups = [_whole(digits)]
    if whole is None or whole.denominator > 1 or not groups or None in groups:
        return None
    is_spelt = all(word[0].isalpha() for word in words)  # "a 5 point 3 hour plan" has no decimal.
    return whole + Fraction(f"0.{''.join(map(str, groups))}") if is_spelt else None


def _factor(words: list[str], scale: int) -> Fraction | None:
    """Parse the multiplier before a scale word.

    The multiplier is "two" in "two million", and "half a" in "half a million".
    """
    if words in ([], ["a"]):
        return Fraction(1)
    if words[-1] == "a":
        return _fraction(words[: -2 if words[-2:-1] == ["of"] else -1])
    factor = _amount(words)
    if not factor or len(words) == 1:
        return factor
    is_scaled = words[-1] in SCALES and "and" not in words  # "two thousand million"
    return factor if factor < (scale if is_scaled else min(scale, _LARGEST_FACTOR)) else None


def _rest(words: list[str], scale: int) -> Fraction | None:
    """Parse the amount added after a scale word, such as "and six" in "two hundred and six".

    A fraction such as "and a half" is multiplied by the scale.
    """
    if not words:
        return Fraction(0)
    has_and = words[0] == "and"
    if not (words := words[has_and:]):
        return None
    if has_and and words[0] == "a" and (part := _fraction(words)):
        return part * scale
    # In "$5 million and 300 houses", the digits are a number of their own.
    if words[0][0].isdigit() and scale > SCALES["hundred"] and len(words) == 1:
        return None
    rest = _amount(words)
    is_smaller = rest and 0 < rest < scale and rest.denominator == 1
    return rest if is_smaller and scale != SCALES["dozen"] else None


def _whole(words: list[str]) -> Fraction | None:
    """Parse a number in digits, a power such as "10³", or an integer in words."""
    if _DIGITS.fullmatch(text := " ".join(words)):
        return Fraction(re.sub("[, ']", "", text))
    if _DECIMAL_COMMA.fullmatch(text):
        return Fraction(text.replace(".", "").replace(",", "."))
    if power := _POWER.fullmatch(text):
        exponent = unicodedata.normalize("NFKC", power[2]).replace("\N{MINUS SIGN}", "-")
        return Fraction(power[1]) ** int(exponent)
    # The library reads "hundreds" as 100, and lets a number begin or end with "and".
    if words and not any(w.endswith("s") for w in words) and "and" not in words:
        with suppress(ValueError):
            return Fraction(text2num(text, "en"))
    return None


def _with_fraction(words: list[str]) -> Fraction | None:
    """Parse a fraction, alone or after an integer, as in "3 1/2"."""
    if (vulgar := _VULGAR.fullmatch(words[-1])) and vulgar[1]:
        words = [*words[:-1], *vulgar.groups()]
    if (part := _fraction(words)) or len(words) == 1:
        return part
    for end in range(1, len(words)):
        rest = words[end + (words[end] == "and") :]
        needs_and = words[end] != "and" and rest[0].isalpha()
        if not needs_and and (part := _fraction(rest)) and (whole := _whole(words[:end])):
            return whole + part if whole.denominator == 1 and whole > 0 else None
    return None


def _fraction(words: list[str]) -> Fraction | None:
    """Parse a fraction between 0 and 1, such as "1/2" or "two thirds".

    Only "half" is a fraction without a numerator. A bare "third" is an ordinal.
    """
    text = " ".join(words)
    if (vulgar := _VULGAR.fullmatch(text)) and not vulgar[1]:
        return Fraction(unicodedata.numeric(text)).limit_denominator(_LARGEST_PART)
    value = _whole(words) if "/" in text else Fraction(1, 2) if text == "half" else None
    parts = text.replace("-", " ").split()
    if len(parts) == 2 and parts[1].isalpha():
        count = Fraction(1) if parts[0] == "a" else _whole(parts[:1])
        size = FRACTIONS.get(parts[1]) or read_ordinal(parts[1].removesuffix("s"))
        agrees = (count == 1) != parts[1].endswith("s") and not parts[1].startswith("second")
        is_rank = parts[0] == "a" and parts[1] not in FRACTIONS
        if count and size and agrees and size <= _LARGEST_PART and not is_rank:
            value = count / size
    return value if value and 0 < value < 1 else None
