"""Auxiliaries, modals, and the verbs that the rules treat specially."""

from drts_allennlp.english.lists import words

PRESENT_BE, PAST_BE = words("am is are 'm 're"), words("was were")
FINITE_BE = PRESENT_BE | PAST_BE
BE = FINITE_BE | words("be been being")
PRESENT_AUXILIARIES = PRESENT_BE | words("do does has have")
PAST_AUXILIARIES = PAST_BE | words("did had")
AUXILIARIES = BE | PRESENT_AUXILIARIES | PAST_AUXILIARIES

# Maps the first token of "can't", "won't" and "shan't" to its modal.
BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall"}
POSSIBILITY_MODALS = words("can could may might")
FUTURE = words("will wo 'll ’ll")
WOULD = words("would 'd ’d")
# "Shall" is an obligation and no future: today it stands mostly in laws and contracts.
OBLIGATIONS = words("must should shall sha")
MODALS = frozenset(
    word
    for word in POSSIBILITY_MODALS | FUTURE | WOULD | OBLIGATIONS
    if word.isalpha() and word not in BEFORE_NOT
)
ALSO_NAMES = words("will may")
POSSIBILITY = POSSIBILITY_MODALS | words("ca cannot possibly perhaps maybe")
NECESSITY = FUTURE | WOULD | OBLIGATIONS | words("ought need")
HAVE_TO = words("have has had 've got need needs")  # express necessity before "to"
MODAL_WORDS = POSSIBILITY | OBLIGATIONS | HAVE_TO
DENIED_BY_NOT = words("can could")  # A "not" after any other modal is within that modal's scope.
FINITE = PRESENT_AUXILIARIES | PAST_AUXILIARIES | MODALS | words("'s 've 'll 'd")
CLITICS = words("' 's 're 've 'll 'd 'm")
# Maps the last token of "didnt" or "theyre" to its usual spelling and the words that it may follow.
WITHOUT_APOSTROPHE = {
    "nt": ("n't", AUXILIARIES | MODALS | BEFORE_NOT.keys() | words("ai need ought dare")),
    "m": ("'m", words("i")),
    "s": ("'s", words("he she that there what who where")),
    "re": ("'re", words("you they")),
    "ve": ("'ve", words("i you we they") | MODALS),
    "ll": ("'ll", words("you they it that")),
}

# Before "to" and a verb these are a modal or a tense, as "let" is in "let's".
BEFORE_AN_INFINITIVE = words("have has had 've having got going gon used need needs let supposed")
# Lemmas that may have no concept in a correct DRS.
LIGHT_VERBS = words("be have do let get go use will can need please")
PARTICLES = words("apart around aside away back down in off on out over through together up")
# Ditransitive lemmas, whose first object is the recipient of the second.
GIVING = words("give grant hand offer send lend sell pay show tell teach award bring promise owe")
# Lemmas whose object is the subject of an infinitive after it.
CAUSING = words("cause force compel enable prompt persuade convince urge encourage oblige induce")
COSTING = words("cost take")
