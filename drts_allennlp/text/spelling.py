"""One spelling for tokens that corpora and users write in several ways."""

from functools import lru_cache

_CACHED_WORDS = 20_000
_LONGEST = 40  # characters of a token that a model sees
_TOKENS = {"(": "-LRB-", ")": "-RRB-", "``": '"', "''": '"', "—": "--", "–": "-"}
_CHARACTERS = str.maketrans("“”„‘’", '"""\'\'')


@lru_cache(_CACHED_WORDS)
def respell(token: str) -> str:
    """Return a token as a model sees it. Parses show tokens as they were given."""
    return _TOKENS.get(token) or "_".join(token[:_LONGEST].translate(_CHARACTERS).split()) or "_"
