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
    r"-?([0-9]{1,3}(,[0-9]{3}){1,9}|[0-9]{1,30})(\.[0-9]{1,30})?|-?[0-9]{1,9}/[1-9][0-9]{0,8}"
)
_POWER = re.compile("([1-9][0-9]{0,2})(⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,2})")
_ORDINAL = re.compile(f"([0-9]{{1,9}})({any_of(ORDINAL_ENDINGS)})")
_SCALE_LETTERS = {"k": "thousand", **SHORT_SCALES}
_SCALED = re.compile(rf"(.*[0-9])({'|'.join(_SCALE_LETTERS)})")
_VULGAR = re.compile(r"([0-9]{0,9})([¼½¾⅐-⅞])")
_LARGEST_PART = 10  # "Two hundredths" is rarer than a rank with an "s".
_LARGEST_FACTOR = 1000  # before a scale, in words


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
    return (
        None if value is None else sign * (int(value) if value.denominator == 1 else float(value))
    )


def read_ordinal(word: str) -> int | None:
    """Return the number of an ordinal such as ``3rd`` or ``twenty-first``, or else `None`."""
    match = _ORDINAL.fullmatch(alpha2digit(word.lower(), "en", threshold=0))
    return int(match[1]) if match else None


def _amount(words: list[str]) -> Fraction | None:
    if scaled := _SCALED.fullmatch(words[-1]):
        words = [*words[:-1], scaled[1], scaled[2]]
    *before, last = words
    last = _SCALE_LETTERS.get(last, last) if before else last
    if (whole := _whole([*before, last])) is not None:
        return whole
    if last not in SCALES:
        return _with_fraction(words)
    if not before:
        return Fraction(SCALES[last])
    if before[-1] == "a":  # "half a million", "a quarter of a million"
        part = _fraction(before[: -2 if before[-2:-1] == ["of"] else -1])
        return part and part * SCALES[last]
    factor = _amount(before)
    is_factor = factor and (len(before) == 1 or factor < min(SCALES[last], _LARGEST_FACTOR))
    return factor * SCALES[last] if factor and is_factor else None


def _whole(words: list[str]) -> Fraction | None:
    """A number in digits, a power, or a whole one in words."""
    if _DIGITS.fullmatch(text := " ".join(words)):
        return Fraction(text.replace(",", ""))
    if power := _POWER.fullmatch(text):
        exponent = unicodedata.normalize("NFKC", power[2]).replace("\N{MINUS SIGN}", "-")
        return Fraction(power[1]) ** int(exponent)
    # The library reads "hundreds" as 100, and lets a number begin or end with "and".
    if words and not any(w.endswith("s") for w in words) and "and" not in (words[0], words[-1]):
        with suppress(ValueError):
            return Fraction(text2num(text, "en"))
    return None


def _with_fraction(words: list[str]) -> Fraction | None:
    """A fraction, alone or after a whole number."""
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
    """One below 1. Without its numerator, only "half" is one: "third" is a rank."""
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
