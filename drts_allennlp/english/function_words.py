"""Conjunctions, prepositions and the adverbs that are no part of a noun phrase."""

import re

from drts_allennlp.english import determiners, pronouns, verbs
from drts_allennlp.english.lists import any_of, words

NOUN_COORDINATORS = words("and or &")
COORDINATORS = words("and but or yet so")
DISJUNCTIONS = words("or nor")
CONTRASTING = words("but yet nor")
CONCESSIVE = words("although though whereas")
CONDITIONALS = words("if unless whenever")
# An "if" after one of these words does not start a condition: "as if", "even if".
BEFORE_NO_CONDITION = words("as even or")
# Soon after one of these lemmas, "if" may mean "whether".
BEFORE_WHETHER = words(
    "ask inquire wonder know remember doubt care mind say tell see check find discover determine "
    "decide consider clear unclear sure unsure certain uncertain unknown"
)

PREPOSITIONS = words(
    "about above across after against along among around as at before behind below between by "
    "during for from in inside into like near of off on onto over since through to toward towards "
    "under until upon with within"
)
# After these, a pronoun may refer to the subject of its clause: "He took it with him".
OF_PLACE = words("with behind around near beside before above below under on")
# Prepositions that a role of the PMB does not tell apart from their opposites.
WITH_OPPOSITES = words("under below above behind outside near beside without off")

# These words are never part of a name, and never stand between a determiner and its noun.
FUNCTION_WORDS = (
    PREPOSITIONS
    | words("according despite except outside per unlike via without")
    | words("all although and because but if nor or so than though unless whether while yet")
    | words("also even here however just meanwhile not now once only other still then there")
    | words("today yesterday")
    | pronouns.INTERROGATIVES - words("what which whose")
    | frozenset(filter(str.isalpha, verbs.AUXILIARIES))
    | verbs.MODALS - verbs.ALSO_NAMES
)
CLOSED = FUNCTION_WORDS | determiners.DEFINITES | determiners.INDEFINITES
CLOSED |= pronouns.INDEFINITES | pronouns.PERSONAL

# A line that ends in one of these words continues on the next line, however short it is.
ENDS_NO_LINE = determiners.ARTICLES | words("of in on at to by for from with and or that is was")
# The head of a noun phrase stands before the first of these.
AFTER_A_HEAD = re.compile(
    r"\w+self|"
    + any_of(
        words("of in on at with from to for by about like near as under without"),
        pronouns.WHO | words("which that where when"),
        pronouns.SUBJECTS - {"it"},
    )
)
# These are often typed in capitals for stress, and are then no abbreviations.
STRESSED = words(
    "not n't no never none nor all each any only must can will did do does is are was very and or "
    "but if"
)
SOURCE = "according"  # "According to X" attributes its clause to X.
