"""Plain text for characters that a page or a workbook shows raised or lowered."""

import re

from drts_allennlp.english.lists import any_of
from drts_allennlp.english.numbers import ORDINAL_ENDINGS

_ORDINARY = re.compile(rf"{any_of(ORDINAL_ENDINGS)}|\[.*\]|\W*", re.IGNORECASE)
_SUPERSCRIPTS = str.maketrans("0123456789+-\N{MINUS SIGN}", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def raised(text: str) -> str:
    """Return a superscript in a form that does not join the number before it.

    Examples:
        >>> [raised(text) for text in ("3", "n", "nd", "[4]")]
        ['³', '^n', 'nd', '[4]']
    """
    if _ORDINARY.fullmatch(text.strip()):
        return text
    return f"^{text}" if re.search(r"[^\W\d]", text) else text.translate(_SUPERSCRIPTS)


def lowered(text: str, before: str) -> str:
    """Return a subscript. Its digits stay lowered only if the text ``before`` it ends in one."""
    return text.translate(_SUBSCRIPTS) if before[-1:].isdigit() else text
