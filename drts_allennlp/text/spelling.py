"""One spelling for tokens that corpora and users write in several ways."""

_LONGEST = 40
_TOKENS = {"(": "-LRB-", ")": "-RRB-", "``": '"', "''": '"', "—": "--", "–": "-"}
_CHARACTERS = str.maketrans("“”„‘’", '"""\'\'')


def respell(token: str) -> str:
    """Return a token as a model sees it. Parses show tokens as they were given."""
    return _TOKENS.get(token) or "_".join(token[:_LONGEST].translate(_CHARACTERS).split()) or "_"
