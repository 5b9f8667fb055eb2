"""The words that show what kind of adverbial a phrase is. The lists are model-labelled."""

from drts_allennlp.english.lists import words

TIME_ADVERBS = words(
    "now then later earlier early late already still always ever often sometimes usually soon ago "
    "again once twice recently lately currently presently previously formerly subsequently finally "
    "eventually immediately today yesterday tomorrow tonight overnight before afterwards afterward "
    "meanwhile first initially originally forever anymore yet daily weekly monthly annually long "
    "longer since frequently occasionally regularly temporarily briefly shortly asap next last "
    "thereafter indefinitely continually suddenly everyday"
)
PLACE_ADVERBS = words(
    "here there nearby abroad overseas elsewhere everywhere anywhere somewhere nowhere outside "
    "inside upstairs downstairs online locally worldwide nationwide below above"
)
TIME_PREPOSITIONS = words("after before during until till since following prior upon")
# With a time noun, these prepositions form a time adverbial. "About Monday" and "of May" do not.
WITH_A_TIME = words("in on at for by over within throughout through from between around as to")
PLACE_PREPOSITIONS = words(
    "in at on near inside outside under above below behind beside between around across within "
    "throughout among beneath atop"
)
CAUSE_PREPOSITIONS = words("because due owing thanks b/c")
CAUSE_NOUNS = words(
    "reason reasons purpose purposes sake result fear lack grounds effort attempt bid "
    "response retaliation protest"
)
TIME_CONJUNCTIONS = words("when while whilst after before until till once whenever upon")
CAUSE_CONJUNCTIONS = words("because cause cuz bc b/c since so order")
# After "in", "at" or "on", these nouns make an idiom and no place.
NO_PLACES = words(
    "fact addition order case way behalf behest request expense risk cost price rate terms part "
    "general particular response return turn total all least basis purpose phone hand favor favour "
    "charge front detail person time point end mind opinion view side direction stock"
)
LATER_TIMES = words("tomorrow next")  # With one of these, a present tense is about the future.
SUFFERING = words("die suffer perish collapse")  # After these, "of" and "from" give a cause.
MOVING = words("go come leave return")  # An infinitive after one of these is mostly a purpose.
