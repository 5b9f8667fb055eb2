"""Functions that build word lists and turn them into regular expressions."""

import re
from collections.abc import Iterable


def words(text: str) -> frozenset[str]:
    """Return the set of whitespace-separated words in a text."""
    return frozenset(text.split())


def any_of(*lists: Iterable[str]) -> str:
    """Return a regular expression that matches any word in these lists.

    Examples:
        >>> any_of(words("a an"), ["the"])
        'a|an|the'
    """
    return "|".join(re.escape(word) for word in sorted(set().union(*lists)))
