"""The adverbs and conjunctions that affect whether a clause is presented as true."""

from drts_allennlp.english.lists import words

# These adverbs leave the truth of a clause open.
HEDGES = words(
    "perhaps maybe possibly probably likely presumably potentially conceivably hopefully arguably "
    "apparently seemingly allegedly reportedly supposedly purportedly ostensibly reputedly "
    "hardly scarcely ideally theoretically hypothetically notionally nominally virtually "
    "practically falsely figuratively metaphorically symbolically evidently presumptively "
    "tentatively unlikely"
)
NEARLY = words("almost nearly")  # "He almost fell" implies that he did not fall.
# With one of these nouns, "according to" gives a manner and not a source: "according to plan".
NO_SOURCES = words("plan schedule rule rules law instructions procedure need needs size age taste")

# Conjunctions that open a condition, which makes the main clause conditional too.
CONDITIONS = words("if unless whenever provided providing assuming supposing")
LONG_CONDITIONS = (
    ("as", "long", "as"),
    ("so", "long", "as"),
    ("on", "condition"),
    ("in", "the", "event"),
)
INVERTED_CONDITIONS = words("should had were")  # as in "Had she known"
# These leave their own clause open, and the main clause as it is.
SUPPOSING = (
    ("even", "if"),
    ("as", "if"),
    ("as", "though"),
    ("in", "case"),
    ("whether",),
    ("lest",),
)
# A noun with one of these words is non-specific, so its relative clause is a condition.
GENERAL = words("any anyone anybody anything no nobody nothing none whoever whatever whichever")
INSTEAD = words("instead rather")
# These conjunctions presuppose their clause.
GRANTING = words("because although though whereas since despite")
# OF_TIME conjunctions presuppose a past-tense clause. In the present tense, WHENEVER conjunctions
# state a general rule.
OF_TIME = words("when while whilst after once as until till before where upon")
WHENEVER = words("when once until till where")
# These start a result or a comparison, which is a fact only if its predicted factuality is high.
OF_RESULT = words("so that than")
# An "-ing" clause after these prepositions is true if the main clause is true.
OF_MEANS = words("by in on through with besides")
# These nouns assert their clause: "The trouble is that ...", unlike "The rumour is that ...".
STATING = words(
    "truth reality problem trouble reason result thing point difference news upshot catch "
    "downside advantage disadvantage drawback irony consequence outcome"
)
# Nouns that report a clause without a source, as in "Word has it that ...".
HEARSAY = words("rumour rumor rumours rumors word legend gossip story tradition myth report")
# If no dependency tree is available, one of these words leaves its whole sentence undecided.
UNCLEAR_WITHOUT_SYNTAX = HEDGES | words("according : before whether theory dream per")
