"""Adverbs and adjectives, such as "also" and "many", that need no predicate in a DRS."""

from drts_allennlp.english.lists import words

# The corpora represent these adverbs by an operator, a tense or a comparison, or omit them. They
# mostly have no concept in the PMB's gold data.
LIGHT_ADVERBS = words(
    "also too as well so then even still already yet just ever anymore again ago else either both "
    "always more most less least much enough how when where why whenever wherever however there "
    "here now o'clock please rather quite really right all about around once that this in"
)
# These adjectives count or compare, and need no concept either.
QUANTIFYING = words(
    "many much more most few fewer less least several own such same enough last next"
)
# These modifiers distinguish a referent: "the interim government" is not "the government".
DISTINGUISHING = words(
    "other another different former previous prior earlier later next last new old interim acting "
    "provisional future rival opposing second third fourth remaining additional original outgoing "
    "incoming deputy"
)
