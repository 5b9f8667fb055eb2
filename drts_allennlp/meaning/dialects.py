"""How each corpus writes equality, tense and roles. Only this module knows these conventions.

There are three dialects: GMB 1.0.0, the sentence files of Liu, Cohen and Lapata (2018), and the
tree view of the PMB's SBN.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from drts_allennlp.meaning.tree import PROPOSITION, Atom, Box, Drs, Scope, Term, Variable

DOCUMENTS, SENTENCES, SBN = "documents", "sentences", "sbn"

GMB_EQUAL, SENTENCES_EQUAL, SBN_EQUAL = "Equ", "EQ", "EQU"
_EQUATIONS = (GMB_EQUAL, SENTENCES_EQUAL, SENTENCES_EQUAL.lower(), SBN_EQUAL)
SBN_UNEQUAL, UNKNOWN = "NEQ", "?"  # "?" marks what a question asks for.
SYMMETRIC = (SBN_EQUAL, SBN_UNEQUAL, "APX", "TAB")  # the comparisons of the PMB

NOW, SPEAKER, HEARER = "now", "speaker", "hearer"  # In the GMB, `now` is a concept.
PAST, PRESENT, FUTURE = "past", "present", "future"
SBN_TENSES = {"TPR": PAST, SBN_EQUAL: PRESENT, "TSU": FUTURE}  # how a time stands to `now`
PEOPLE = ("person.n.01", "male.n.02", "female.n.02")  # the SBN concepts of names and pronouns
_TENSE_PREFIX = "Temp_"
BEFORE, INCLUDED, OVERLAP, ABUT = "Temp_before", "Temp_included", "Temp_overlap", "Temp_abut"

# The names that `role_of` gives. For the most part they are the PMB's.
EQUAL, NUMBER, DATE, TIME, MEMBER = "Equal", "Quantity", "Date", "Time", "Member"
NAME, ROLE, SUBSET, INSTANCE, CONTENT = "Name", "Role", "Sub", "InstanceOf", "Proposition"
AGENT = "Agent"
# The corpora's roles that never correspond to PropBank's ARG0. A user-defined role may be ARG0.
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
# Roles through which a referent with no word borrows another referent's words, most reliable first.
LENDING_WORDS = (ROLE, EQUAL, SUBSET, "SubOf", INSTANCE, "Of", NUMBER)
STATE_BEARERS = ("Topic", "AttributeOf", "ColourOf")  # link a state to its bearer

# The roles of a verb's core arguments, as `plain_role` names them. Prepositions are excluded.
CORE_ROLES = frozenset(
    "agent patient theme experiencer stimulus recipient pivot actor co-agent co-theme co-patient "
    "beneficiary topic causer cause".split()
)
LOOSE_ROLES = ("rel", "nn", "name", "role", "title")  # may link two descriptions of one thing
_GROUP_PLACES = {"subset_of": 1, "superset_of": 0, "sub": 0}  # which argument is the group
_CACHED_NAMES = 20_000


class Concept(NamedTuple):
    """A concept's lemma, with its part of speech and sense number if the corpus gives them."""

    lemma: str
    pos: str | None = None
    sense: int | None = None


def concept_of(atom: Atom) -> Concept:
    """Split the name of a one-argument atom: ``bow.v.03`` gives ``Concept("bow", "v", 3)``."""
    return _concept_named(atom.relation)


@lru_cache(_CACHED_NAMES)
def _concept_named(name: str) -> Concept:
    lemma, *rest = name.rsplit(".", 2)
    if len(rest) == 2 and rest[0] in tuple("nvars") and rest[1].isdecimal():
        return Concept(lemma.lower(), rest[0].replace("s", "a"), int(rest[1]))
    return Concept(name.lower())


def role_of(atom: Atom) -> str:
    """Return the name of an atom's role, normalised across the corpora.

    For example, ``AGENT`` becomes ``Agent``, and ``in`` becomes ``In``.
    """
    return role_named(atom.relation)


@lru_cache(_CACHED_NAMES)
def role_named(name: str) -> str:
    """Return the normalised role name for a relation name. See `role_of`."""
    name = name.title() if name.isupper() or name.islower() or "_" in name else name
    return _ROLES.get(name, name)


def plain_role(atom: Atom) -> str:
    """Return the corpus's own name for an atom's role, in lower case and without a final 1 or 2.

    For example, ``Theme1`` becomes ``theme``. The models that rank a pronoun's antecedents store
    role names in this form.
    """
    return atom.relation.lower().rstrip("12")


def is_equation(atom: Atom) -> bool:
    """Return whether an atom states that its two arguments are equal."""
    return atom.relation in _EQUATIONS and len(atom.arguments) == 2


def names_an_argument(name: str) -> bool:
    """Return whether a relation name can be the role of a verb's argument, as ``Agent`` can.

    Tense relations (``Temp_before``), comparisons (``TPR``) and a few others, such as ``Time``,
    ``Member`` and ``Nn``, cannot.
    """
    is_comparison = len(name) == 3 and name.isupper()
    is_other = role_named(name) in (EQUAL, TIME, MEMBER, CONTENT, SUBSET, ROLE, "Nn", "Rel")
    return not (is_comparison or is_other or role_named(name).startswith(_TENSE_PREFIX))


def is_alias(atom: Atom) -> bool:
    """Return whether an atom is a ``SUBSET_OF`` or an ``EQ`` of the sentence files.

    ``SUBSET_OF`` links a member to its group, such as "Tom" to "Tom and Ann". ``EQ`` links a noun
    to the missing argument of its relative clause, as in "the man who left".
    """
    return atom.relation in ("SUBSET_OF", SENTENCES_EQUAL)


def group_of(atom: Atom) -> Term | None:
    """Return the group argument of a membership atom such as ``subset_of``, or else ``None``."""
    place = _GROUP_PLACES.get(atom.relation.lower())
    return None if place is None or len(atom.arguments) != 2 else atom.arguments[place]


def is_tense(atom: Atom) -> bool:
    """Return whether an atom is one of GMB 1.0.0's relations between times and events."""
    return is_tense_name(atom.relation)


def is_tense_name(name: str) -> bool:
    """Return whether a relation name is a tense relation of GMB 1.0.0. See `is_tense`."""
    return name.startswith(_TENSE_PREFIX)


def sbn_tense(atom: Atom) -> str | None:
    """Return the tense of an SBN atom that compares a time with `now`, or else ``None``."""
    return SBN_TENSES.get(atom.relation) if str(atom.arguments[-1]) == NOW else None


def tense_of(event: Term, atoms_of: Callable[[Term], Iterable[Atom]]) -> str | None:
    """Return the tense that a tree states for an event or a state, or ``None`` if it states none.

    The trees of the sentence files have no tense.

    Args:
        event: The referent of the event or state.
        atoms_of: Returns the atoms that mention a referent, starting with the atoms that have the
            referent as their first argument.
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
    """Return which corpus's naming conventions a tree follows.

    That is SBN if a concept has a word sense, the sentence files if most roles are in one letter
    case (``AGENT``, ``in``), and otherwise the GMB documents. A tree without senses or roles gives
    `None`.
    """
    if any(concept_of(atom).pos for box in tree.boxes() for atom in box.atoms):
        return SBN
    boxes = (box for box in tree.boxes() if isinstance(box, Drs))
    roles = [atom.relation for box in boxes for atom in box.atoms if len(atom.arguments) == 2]
    in_one_case = sum(role.isupper() or role.islower() for role in roles)
    return None if not roles else SENTENCES if 2 * in_one_case > len(roles) else DOCUMENTS


def copulas(tree: Box) -> set[Variable]:
    """Return the labels of the propositions that GMB 1.0.0 writes for the copula "be".

    In "Tom is rich", ``rich`` is inside such a proposition. Unlike other propositions, these are
    asserted. They are recognised by having their own tense and not being the argument of any event.
    """
    atoms = [atom for box in tree.boxes() for atom in box.atoms if len(atom.arguments) == 2]
    tensed = {term for a in atoms if is_tense(a) for term in a.arguments}
    event_arguments = {
        atom.arguments[1]
        for atom in atoms
        if getattr(atom.arguments[0], "sort", None) == "E" and not is_tense(atom)
    }
    return {
        t for t in tensed - event_arguments if isinstance(t, Variable) and t.sort == PROPOSITION
    }


def with_copulas_asserted(tree: Box) -> Box:
    """Return the tree with the conditions of each of its `copulas` moved to the enclosing box."""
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
