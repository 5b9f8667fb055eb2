"""What the prover knows of English words beyond WordNet. The lists are model-labelled."""

from drts_allennlp.english.lists import words


def _phrases(text: str) -> list[tuple[str, ...]]:
    return [tuple(phrase.split()) for phrase in text.split(",")]


# Quantifiers
EVERY = words("every each all both everyone everybody everything")
ANY = words("any anyone anybody anything")
NONE = words("no neither none nobody nothing noone no-one")
SOME = words("a an some someone somebody something")
SEVERAL = words("several much enough another")
FEW = words("few")
SELDOM = words("seldom rarely")
# These quantifiers are proportional: "most old men" does not imply "most men".
SHARES = words("most many majority minority half more less fewer")
# Before "of", these stand for the noun that follows.
PORTIONS = words("lot lots plenty couple pair crowd piece slice dozens hundreds thousands")
GROUPS = words("one group bunch number")  # Like PORTIONS, but these add no meaning.
# The words before a number that say how precise it is.
PRECISIONS = dict.fromkeys(words("exactly precisely only just"), "exactly")
PRECISIONS |= dict.fromkeys(words("about around roughly approximately some"), "about")
PRECISIONS |= dict.fromkeys(words("nearly almost"), "nearly")
# Each unit's base unit and conversion factor.
UNITS = {
    **dict.fromkeys(("metre", "meter", "m"), ("metre", "1")),
    **dict.fromkeys(("kilometre", "kilometer", "km"), ("metre", "1000")),
    **dict.fromkeys(("centimetre", "centimeter", "cm"), ("metre", "0.01")),
    **dict.fromkeys(("kilogram", "kilo", "kg"), ("gram", "1000")),
    **dict.fromkeys(("litre", "liter"), ("litre", "1")),
    "mile": ("metre", "1609.344"),
    "tonne": ("gram", "1000000"),
    "minute": ("second", "60"),
    "hour": ("second", "3600"),
    "week": ("day", "7"),
    "year": ("month", "12"),
    "decade": ("month", "120"),
}

# Modifiers
# With one of these modifiers, the noun need not apply: a fake gun is not a gun.
DOUBTING = words(
    "former ex fake false counterfeit alleged suspected supposed apparent potential possible "
    "prospective future would-be so-called imaginary fictional mock toy artificial virtual vice "
    "deputy assistant planned proposed attempted failed expected aspiring honorary imitation "
    "replica dummy pretend bogus phony phoney sham forged simulated presumed purported reputed "
    "self-styled self-proclaimed acting trainee apprentice near quasi pseudo non stuffed "
    "likely probable putative intended projected estimated"
)
# These are measured against the noun: a large ant is no large animal.
RELATIVE = words(
    "large big huge small little tiny tall short long heavy light wide narrow fast slow old young "
    "cheap expensive good bad great poor fine competent skilled skilful clever experienced "
    "excellent brilliant outstanding superb talented gifted terrible awful hopeless mediocre "
    "keen avid frequent regular hard close strong weak new"
)
WITHOUT_A_ROLE = words("person man woman thing")  # "A clever person" is simply clever.
OF_SIZE = words("large big huge small tiny tall")  # Relative to the noun in any position.
# The referent that these adjectives select depends on every other word of the phrase.
RANKING = words("first second third last next only sole best worst least main same other")
FOCUSING = words("only just solely exclusively merely mostly mainly")
INTENSIFIERS = words("very really extremely highly quite so truly deeply")
IDLE = words("also too either ever there then please currently")  # They change no claim.
# One of these makes an amount a rate or a share, which is no plain amount.
RELATIVISING = words(
    "each apiece annually yearly monthly weekly daily hourly average square cubic extra additional "
    "more less fewer"
)
# With one of these words, the parts of a sentence cannot be used separately in a proof.
TYING = words(
    "respectively combined together jointly collectively altogether versa alternately and/or"
)
TYING_PAIRS = _phrases(
    "nothing but, anything but, all but, none but, between them, in total, each other, "
    "one another, far from, anything like, rather than, instead of, not until, let alone, "
    "other than, almost all, nearly all, almost every, nearly every, almost no, almost any"
)
DATING = words("in on at during before by after")
OF_ANY_STATE = words("in during after before since because despite")  # "is rich in May"
# Without syntax, a sentence is understood only if it has no NEED_SYNTAX word, and if every word
# that the DRS omits is in NEED_NO_SYNTAX.
NEED_SYNTAX = (
    ANY | FEW | SELDOM | SHARES | DOUBTING | RANKING | FOCUSING | TYING | words("than but")
)
NEED_NO_SYNTAX = words(
    "a an the is are was were am be been do does did has have had not no never and who which that "
    "there to of in on at by with from for every each all some nobody nothing"
)
EXCEPTING = words("but except excluding")
SAME_PREPOSITIONS = {
    "inside": "in",
    "within": "in",
    "upon": "on",
    "beside": "by",
    "toward": "towards",
}
# Opposites for which WordNet has no common scale.
ONE_SCALE = _phrases(
    "closed open, open shut, asleep awake, alive dead, absent present, married single"
)

# Names
LEGAL_FORMS = words("inc corp corporation co company ltd plc llc gmbh ag")
# A name that starts with one of these differs from its remainder: "New York" is not "York".
PARTS_OF_A_NAME = words(
    "new north south east west northern southern eastern western central upper lower great little "
    "san santa saint st los las united latin"
)

# Verbs
# These events happen only once to an entity, so two different dates contradict each other.
ONCE = words("bear die drown assassinate murder kill execute found invent unveil inaugurate")
# With one of these verbs, "X says that P" implies "according to X, P".
ASSERTING = words("say state report claim announce allege declare tell write assert add explain")
# These verbs and conjunctions are upward monotone: their clause may be replaced by a weaker one.
MONOTONE = words(
    "want need try hope plan intend attempt seem appear decide agree promise ask order able "
    "possible likely know see hear after when while because to in_order_to"
)
# The complement of these words has begun, but may not be finished.
ASPECTUAL = words("start begin continue keep resume go_on keep_on carry_on spend process")
# The object of one of these need not exist.
INTENSIONAL = words(
    "want need seek look search await expect fear plan propose prevent avert avoid cancel postpone "
    "deny lack miss imagine promise demand request order require threaten risk chance threat "
    "rule ban forbid prohibit block stop thwart foil hope wish call consider design fake simulate "
    "exclude suspect draw paint sketch depict describe"
)
# An event noun that is the object of one of these verbs takes place: "launch an attack".
REALISING = words(
    "cause make have do give take launch start begin hold witness see hear suffer survive win play "
    "perform conduct carry commit trigger spark attend finish complete be"
)
# Maps a verb's roles to the roles of its converse: if A buys from B, then B sells to A.
CONVERSES = {
    ("buy", "sell"): {"subject": "to", "object": "object", "from": "subject"},
    ("purchase", "sell"): {"subject": "to", "object": "object", "from": "subject"},
    ("borrow", "lend"): {"subject": "to", "object": "object", "from": "subject"},
    ("receive", "give"): {"subject": "to", "object": "object", "from": "subject"},
    ("own", "belong"): {"subject": "to", "object": "subject"},
    ("employ", "work"): {"subject": "for", "object": "subject"},
    ("defeat", "lose"): {"subject": "to", "object": "subject"},
    ("beat", "lose"): {"subject": "to", "object": "subject"},
    ("precede", "follow"): {"subject": "object", "object": "subject"},
    ("marry", "marry"): {"subject": "object", "object": "subject"},
    ("meet", "meet"): {"subject": "object", "object": "subject"},
}
# With one of these as its verb, an event's noun does not say that the event took place.
CALLING_OFF = words("fail collapse fall stall await depend remain require need face hinge")
AFTER = words("after following since despite during")
