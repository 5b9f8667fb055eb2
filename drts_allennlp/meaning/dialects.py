"""What the dialects of the GMB and the tree view of SBN mean alike, under different names."""

from dataclasses import replace
from typing import NamedTuple

from drts_allennlp.meaning.tree import PROPOSITION, Atom, Box, Drs, Scope, Variable

# Those of GMB 1.0.0, of the sentence files of Liu, Cohen and Lapata (2018), and of the PMB.
DOCUMENTS, SENTENCES, SBN = "documents", "sentences", "sbn"
EQUAL, NUMBER, TIME, MEMBER = "Equal", "Quantity", "Time", "Member"
TENSE_PREFIX = "Temp_"
_ROLES = {"Eq": EQUAL, "Equ": EQUAL, "Card": NUMBER, "Timex": "Date", "Subset_Of": MEMBER}
_ROLES |= {"Actor": "Agent", "Actor1": "Agent", "Actor2": "Co-Agent", "Cause": "Causer"}
_ROLES |= {"Theme1": "Theme", "Theme2": "Co-Theme", "Patient1": "Patient", "Patient2": "Co-Patient"}
_ROLES |= {"Product": "Result", "Initial_Location": "Source", "Temp_Rel": TIME}


class Concept(NamedTuple):
    """A concept's lemma, with its part of speech and the number of its sense if it has those."""

    lemma: str
    pos: str | None = None
    sense: int | None = None


def concept_of(atom: Atom) -> Concept:
    """Return the concept of an atom with one argument, such as ``bow.v.03`` or ``MALE``."""
    lemma, *rest = atom.relation.rsplit(".", 2)
    if len(rest) == 2 and rest[0] in tuple("nvars") and rest[1].isdecimal():
        return Concept(lemma.lower(), rest[0].replace("s", "a"), int(rest[1]))
    return Concept(atom.relation.lower())


def role_of(atom: Atom) -> str:
    """Return the one spelling of an atom's role: ``Agent`` for ``AGENT``, and ``In`` for ``in``."""
    name = atom.relation
    name = name.title() if name.isupper() or name.islower() or "_" in name else name
    return _ROLES.get(name, name)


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
    tensed = {term for a in atoms if a.relation.startswith(TENSE_PREFIX) for term in a.arguments}
    taken = {
        atom.arguments[1]
        for atom in atoms
        if getattr(atom.arguments[0], "sort", None) == "E"
        and not atom.relation.startswith(TENSE_PREFIX)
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
