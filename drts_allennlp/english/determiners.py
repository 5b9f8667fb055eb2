"""Articles, possessives and quantifiers."""

import re

from drts_allennlp.english import pronouns
from drts_allennlp.english.lists import any_of, words

INDEFINITE_ARTICLES = words("a an")
ARTICLES = INDEFINITE_ARTICLES | {"the"}
GENITIVE_MARKS = words("'s '")
POSSESSIVES = pronouns.POSSESSIVE_DETERMINERS | GENITIVE_MARKS | {"whose"}
SINGULAR_DEFINITES = pronouns.SINGULAR_DEMONSTRATIVES | {"the"}
DEFINITES = pronouns.DEMONSTRATIVES | POSSESSIVES | words("the both")

UNIVERSALS = words("every each all both")
UNIVERSAL_PERSONS = frozenset(w for w in pronouns.INDEFINITE_PERSONS if w.startswith("every"))
UNIVERSAL_WORD = re.compile(rf"every\w+|{any_of(UNIVERSALS)}")  # with "everyone" and its like
FREE_CHOICE = re.compile(r"(wh\w+|how)ever")
# The words that say something of all things of a kind, or of none.
GENERALISING = re.compile(
    rf"{UNIVERSAL_WORD.pattern}|{FREE_CHOICE.pattern}|any\w*|no|neither|either|per"
)
# These determiners select only part of the set that the noun denotes.
PARTITIVES = words("some many few several most another other one")
INDEFINITES = (
    INDEFINITE_ARTICLES
    | PARTITIVES - {"other"}
    | UNIVERSALS - words("all both")
    | words("any no either neither which what such more")
)
# Matches the last two words before a definite article in a quantified phrase: "each of the".
BEFORE_A_DEFINITE = re.compile(r"(\S+ )?all|(all|each|none|neither|any) of")
COMPARING = re.compile(r"(an)?others?|else|different|most|least|best|worst|more|less|\w+est")
