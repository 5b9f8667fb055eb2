"""Adverbs and adjectives that need no concept of their own."""

from drts_allennlp.english.lists import words

# The corpora write these with an operator, a tense or a comparison, or leave them out. The list is
# of those that the PMB's gold mostly has no concept for.
LIGHT_ADVERBS = words(
    "also too as well so then even still already yet just ever anymore again ago else either both "
    "always more most less least much enough how when where why whenever wherever however there "
    "here now o'clock please rather quite really right all about around once that this in"
)
# So are these adjectives, which count or compare.
QUANTIFYING = words(
    "many much more most few fewer less least several own such same enough last next"
)
# With one of these, a description is of another thing than an earlier one without it.
DISTINGUISHING = words(
    "other another different former previous prior earlier later next last new old interim acting "
    "provisional future rival opposing second third fourth remaining additional original outgoing "
    "incoming deputy"
)
