"""Nouns and titles that indicate gender or grammatical number."""

from drts_allennlp.english.lists import words

MALE = words(
    "mr mister sir lord man boy father dad son brother husband uncle nephew king prince duke "
    "emperor pope gentleman guy boyfriend grandfather grandson monk widower businessman spokesman "
    "policeman waiter"
)
FEMALE = words(
    "mrs ms miss madam dame lady woman girl mother mom mum daughter sister wife aunt niece queen "
    "princess duchess empress girlfriend grandmother granddaughter nun widow bride actress "
    "businesswoman spokeswoman policewoman chairwoman waitress"
)
ABBREVIATED_TITLES = words("mr mrs ms dr")
TITLES = ABBREVIATED_TITLES | words("miss sir prof gen sen gov rev madam")
PLURAL_WITHOUT_AN_S = words("people police cattle folk personnel many few both these those")
# With one of these and no article, a noun is an adverb: "last week".
ADVERBIAL_MODIFIERS = words("last next")
# The PMB writes these as a mere entity, time or quantity.
VAGUE_WORDS = words(
    "one ones thing things lot lots bit number kind kinds sort sorts type types today tomorrow "
    "yesterday tonight night noon midnight o'clock "
    "a.m. p.m. am pm half approximately roughly exactly nearly almost only over under something "
    "anything nothing everything"
)
NAME_PARTICLES = words("al bin da das de del della den der di do dos du el la le ten van von y")
