"""How the corpora spell equality, tense and roles. No other module knows that.

The dialects are those of GMB 1.0.0, of the sentence files of Liu, Cohen and Lapata (2018), and of
the tree view of the PMB's SBN.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from drts_allennlp.meaning.tree import PROPOSITION, Atom, Box, Drs, Scope, Term, Variable

DOCUMENTS, SENTENCES, SBN = "documents", "sentences", "sbn"

GMB_EQUAL, SENTENCES_EQUAL, SBN_EQUAL = "Equ", "EQ", "EQU"
_EQUATIONS = (GMB_EQUAL, SENTENCES_EQUAL, SENTENCES_EQUAL.lower(), SBN_EQUAL)
SBN_UNEQUAL, UNKNOWN = "NEQ", "?"  # The second is what a question asks for.
SYMMETRIC = (SBN_EQUAL, SBN_UNEQUAL, "APX", "TAB")  # the comparisons of the PMB

NOW, SPEAKER, HEARER = "now", "speaker", "hearer"  # In the GMB, `now` is a concept.
PAST, PRESENT, FUTURE = "past", "present", "future"
SBN_TENSES = {"TPR": PAST, SBN_EQUAL: PRESENT, "TSU": FUTURE}  # how a time stands to `now`
_TENSE_PREFIX = "Temp_"
BEFORE, INCLUDED, OVERLAP, ABUT = "Temp_before", "Temp_included", "Temp_overlap", "Temp_abut"

# The names that `role_of` gives. For the most part they are the PMB's.
EQUAL, NUMBER, DATE, TIME, MEMBER = "Equal", "Quantity", "Date", "Time", "Member"
NAME, ROLE, SUBSET, INSTANCE, CONTENT = "Name", "Role", "Sub", "InstanceOf", "Proposition"
AGENT = "Agent"
# The corpora's roles that PropBank's ARG0 never has. It may have a role of a user's own.
OF_NO_DOER = frozenset(
    "Affectee Asset Attribute AttributeOf Bearer Beneficiary Co-Agent Co-Patient Co-Theme Colour "
    "ColourOf Consumer Content ContentOf Context Creator Degree Destination Duration Extent Finish "
    "Frequency Goal InstanceOf Largest Location MadeOf Manner Manner_Rel Material Oblique Owner "
    "Part PartOf Participant Path Predicate Quantity Result Start SubOf That Title Topic Unit "
    "User Value".split()
)
CLOCK_TIME = "ClockTime"  # a role in SBN
GMB_NUMBER, GMB_DATE = "Card", "Timex"
_ROLES = {"Eq": EQUAL, "Equ": EQUAL, GMB_NUMBER: NUMBER, GMB_DATE: DATE, "Subset_Of": MEMBER}
_ROLES |= {"Actor": "Agent", "Actor1": "Agent", "Actor2": "Co-Agent", "Cause": "Causer"}
_ROLES |= {"Theme1": "Theme", "Theme2": "Co-Theme", "Patient1": "Patient", "Patient2": "Co-Patient"}
_ROLES |= {"Product": "Result", "Initial_Location": "Source", "Temp_Rel": TIME}
_ROLES |= {"Tpr": "Before", "Tsu": "After"}

ATTRIBUTES = (ROLE, "Title", NUMBER)  # In SBN, these lead to a part of a referent's description.
# These lead from a referent without a word to one that has its words, the most reliable first.
LENDING_WORDS = (ROLE, EQUAL, SUBSET, "SubOf", INSTANCE, "Of", NUMBER)
STATE_BEARERS = ("Topic", "AttributeOf", "ColourOf")  # from a state to whom it is of

# By `plain_role`. The roles of a verb's own arguments; a preposition's are not among them.
CORE_ROLES = frozenset(
    "agent patient theme experiencer stimulus recipient pivot actor co-agent co-theme co-patient "
    "beneficiary topic causer cause".split()
)
LOOSE_ROLES = ("rel", "nn", "name", "role", "title")  # may tie two descriptions of one thing
_GROUP_PLACES = {"subset_of": 1, "superset_of": 0, "sub": 0}  # which argument is the group
_CACHED_NAMES = 20_000


class Concept(NamedTuple):
    """A concept's lemma, with its part of speech and the number of its sense if it has those."""

    lemma: str
    pos: str | None = None
    sense: int | None = None


def concept_of(atom: Atom) -> Concept:
    """Return the concept of an atom with one argument, such as ``bow.v.03`` or ``MALE``."""
    return _concept_named(atom.relation)


@lru_cache(_CACHED_NAMES)
def _concept_named(name: str) -> Concept:
    lemma, *rest = name.rsplit(".", 2)
    if len(rest) == 2 and rest[0] in tuple("nvars") and rest[1].isdecimal():
        return Concept(lemma.lower(), rest[0].replace("s", "a"), int(rest[1]))
    return Concept(name.lower())


def role_of(atom: Atom) -> str:
    """Return the one spelling of an atom's role: ``Agent`` for ``AGENT``, and ``In`` for ``in``."""
    return role_named(atom.relation)


@lru_cache(_CACHED_NAMES)
def role_named(name: str) -> str:
    """Return what `role_of` does, for the name of a relation."""
    name = name.title() if name.isupper() or name.islower() or "_" in name else name
    return _ROLES.get(name, name)


def plain_role(atom: Atom) -> str:
    """Return a role as its corpus names it, in lower case and unnumbered. Rankers hold these."""
    return atom.relation.lower().rstrip("12")


def is_equation(atom: Atom) -> bool:
    """Return whether an atom says that its two arguments are one."""
    return atom.relation in _EQUATIONS and len(atom.arguments) == 2


def names_an_argument(name: str) -> bool:
    """Return whether a verb's argument may have this relation: no tense or comparison may."""
    is_comparison = len(name) == 3 and name.isupper()
    is_other = role_named(name) in (EQUAL, TIME, MEMBER, CONTENT, SUBSET, ROLE, "Nn", "Rel")
    return not (is_comparison or is_other or role_named(name).startswith(_TENSE_PREFIX))


def is_alias(atom: Atom) -> bool:
    """Return whether an atom of the sentence files leads to a group, or to a relative's gap."""
    return atom.relation in ("SUBSET_OF", SENTENCES_EQUAL)


def group_of(atom: Atom) -> Term | None:
    """Return the group of which an atom names a member, if it does."""
    place = _GROUP_PLACES.get(atom.relation.lower())
    return None if place is None else atom.arguments[place]


def is_tense(atom: Atom) -> bool:
    """Return whether an atom is one of GMB 1.0.0's relations between times and events."""
    return is_tense_name(atom.relation)


def is_tense_name(name: str) -> bool:
    """Return what `is_tense` does, for the name of a relation."""
    return name.startswith(_TENSE_PREFIX)


def sbn_tense(atom: Atom) -> str | None:
    """Return the tense that an atom of SBN gives its time, if it relates that to `now`."""
    return SBN_TENSES.get(atom.relation) if str(atom.arguments[-1]) == NOW else None


def tense_of(event: Term, atoms_of: Callable[[Term], Iterable[Atom]]) -> str | None:
    """Return the tense that a tree states for an event or a state. The sentence files have none.

    Args:
        event: Its referent.
        atoms_of: Gives the atoms that have a referent as their first argument, and then the rest
            that have it.
    """

    def by_its_time(term: Term) -> str | None:
        for role in atoms_of(term):
            if role.relation in (INCLUDED, OVERLAP) and role.arguments[0] == term:
                for atom in atoms_of(time := role.arguments[-1]):
                    if atom.relation == BEFORE:
                        return PAST if atom.arguments[0] == time else FUTURE
                    if atom.relation == GMB_EQUAL:
                        return PRESENT
        return None

    for role in atoms_of(event):
        is_first = role.arguments[0] == event
        other = role.arguments[-1 if is_first else 0]
        if len(role.arguments) == 2 and isinstance(other, Variable):
            if tense := next(filter(None, map(sbn_tense, atoms_of(other))), None):
                return tense
            if role.relation == ABUT:  # from a perfect, or to a progressive's own event
                return PAST if is_first else by_its_time(other)
    return by_its_time(event)


def dialect_of(tree: Box) -> str | None:
    """Return the dialect that a tree's senses or most of its roles show, if they show any."""
    if any(concept_of(atom).pos for box in tree.boxes() for atom in box.atoms):
        return SBN
    boxes = (box for box in tree.boxes() if isinstance(box, Drs))
    roles = [atom.relation for box in boxes for atom in box.atoms if len(atom.arguments) == 2]
    in_one_case = sum(role.isupper() or role.islower() for role in roles)
    return None if not roles else SENTENCES if 2 * in_one_case > len(roles) else DOCUMENTS


def copulas(tree: Box) -> set[Variable]:
    """Return the propositions that GMB 1.0.0 writes for "be". They are asserted, unlike others.

    Such a one has a tense of its own, and no event takes it.
    """
    atoms = [atom for box in tree.boxes() for atom in box.atoms if len(atom.arguments) == 2]
    tensed = {term for a in atoms if is_tense(a) for term in a.arguments}
    taken = {
        atom.arguments[1]
        for atom in atoms
        if getattr(atom.arguments[0], "sort", None) == "E" and not is_tense(atom)
    }
    return {t for t in tensed - taken if isinstance(t, Variable) and t.sort == PROPOSITION}


def with_copulas_asserted(tree: Box) -> Box:
    """Return a tree in which the conditions of each of its `copulas` stand in the box around it."""
    labels = copulas(tree)

    def merge(_: int, box: Box) -> Box:
        atoms, scopes = list(box.atoms), list[Scope]()
        for scope in box.scopes:
            if scope.label in labels and isinstance(scope.boxes[0], Drs):
                atoms += scope.boxes[0].atoms
                scopes += scope.boxes[0].scopes
            else:
                scopes.append(scope)
        return replace(box, atoms=tuple(atoms), scopes=tuple(scopes))

    return tree.rebuild(merge) if labels else tree
