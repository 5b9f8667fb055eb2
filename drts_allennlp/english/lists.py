"""How the lists are written, and how they become patterns."""

import re
from collections.abc import Iterable


def words(text: str) -> frozenset[str]:
    """Return the words between the spaces of a text."""
    return frozenset(text.split())


def any_of(*lists: Iterable[str]) -> str:
    """Return a pattern for any word of these lists.

    Examples:
        >>> any_of(words("a an"), ["the"])
        'a|an|the'
    """
    return "|".join(re.escape(word) for word in sorted(set().union(*lists)))
