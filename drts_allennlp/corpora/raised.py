"""Converts the superscripts and subscripts of a web page or a workbook to plain text."""

import re

from drts_allennlp.english.lists import any_of
from drts_allennlp.english.numbers import ORDINAL_ENDINGS

_LEFT_UNCHANGED = re.compile(rf"{any_of(ORDINAL_ENDINGS)}|\[.*\]|\W*", re.IGNORECASE)
_SUPERSCRIPTS = str.maketrans("0123456789+-\N{MINUS SIGN}", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def raised(text: str) -> str:
    """Convert a superscript to plain text that cannot merge with a preceding number.

    Examples:
        >>> [raised(text) for text in ("3", "n", "nd", "[4]")]
        ['³', '^n', 'nd', '[4]']
    """
    if _LEFT_UNCHANGED.fullmatch(text.strip()):
        return text
    return f"^{text}" if re.search(r"[^\W\d]", text) else text.translate(_SUPERSCRIPTS)


def lowered(text: str, before: str) -> str:
    """Convert a subscript to plain text.

    Digits become Unicode subscript digits only if the preceding text, ``before``, ends in a digit.
    """
    return text.translate(_SUBSCRIPTS) if before[-1:].isdigit() else text
