"""Personal, demonstrative, indefinite and interrogative pronouns."""

from typing import NamedTuple

from drts_allennlp.english.lists import words


class Paradigm(NamedTuple):
    """The forms of a personal pronoun, such as "she", "her", "her", "hers" and "herself"."""

    subject: str
    object: str
    determiner: str
    possessive: str
    reflexives: tuple[str, ...]

    @property
    def forms(self) -> frozenset[str]:
        """The set of all forms of the pronoun."""
        return frozenset((*self[:4], *self.reflexives))


I = Paradigm("i", "me", "my", "mine", ("myself",))  # noqa: E741
WE = Paradigm("we", "us", "our", "ours", ("ourselves",))
YOU = Paradigm("you", "you", "your", "yours", ("yourself", "yourselves"))
HE = Paradigm("he", "him", "his", "his", ("himself",))
SHE = Paradigm("she", "her", "her", "hers", ("herself",))
IT = Paradigm("it", "it", "its", "its", ("itself",))
THEY = Paradigm("they", "them", "their", "theirs", ("themselves", "themself"))
THIRD_PERSON = (HE, SHE, IT, THEY)
PARADIGMS = (I, WE, YOU, *THIRD_PERSON)
ALSO_NOUNS = words("mine")
ALSO_NAMES = words("US IT")  # in capitals

PERSONAL = frozenset().union(*(paradigm.forms for paradigm in PARADIGMS))
SUBJECTS = frozenset(paradigm.subject for paradigm in PARADIGMS)
ONLY_SUBJECTS = frozenset(p.subject for p in PARADIGMS if p.subject != p.object)
POSSESSIVE_DETERMINERS = frozenset(paradigm.determiner for paradigm in PARADIGMS)
# Right after a verb these are its object. "It" may be the subject of a clause that follows.
THIRD_PERSON_OBJECTS = frozenset(
    form for p in THIRD_PERSON for form in (p.object, *p.reflexives) if form != p.subject
)

SINGULAR_DEMONSTRATIVES, PLURAL_DEMONSTRATIVES = words("this that"), words("these those")
DEMONSTRATIVES = SINGULAR_DEMONSTRATIVES | PLURAL_DEMONSTRATIVES

_QUANTITIES = ("some", "any", "every", "no")
INDEFINITE_PERSONS = frozenset(start + end for start in _QUANTITIES for end in ("one", "body"))
INDEFINITE_THINGS = frozenset(f"{start}thing" for start in _QUANTITIES)
INDEFINITES = INDEFINITE_PERSONS | INDEFINITE_THINGS

WHO = words("who whom whose")
RELATIVES = words("who whom which that")
# The adverbs that ask, each with what it asks for.
ASKING_ADVERBS = {"where": "location", "why": "reason", "how": "manner", "when": "time"}
INTERROGATIVES = WHO | words("what which") | ASKING_ADVERBS.keys()
