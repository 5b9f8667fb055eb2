"""What sentences say about each of their referents."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from drts_allennlp.corpora import Document
from drts_allennlp.meaning import Variable
from drts_allennlp.meaning.grounding.presupposition import take_apart
from drts_allennlp.meaning.grounding.words import PRONOUNS, describes
from drts_allennlp.meaning.tree import REFERENT_SORTS


@dataclass(slots=True)
class Referent:
    """``distance`` is in sentences. It, ``roles`` and ``token`` are of the latest mention."""

    variable: Variable
    names: set[str] = field(default_factory=set)  # its concepts, other than those of pronouns
    pronouns: set[str] = field(default_factory=set)
    modifiers: set[str] = field(default_factory=set)  # the names of its presupposed neighbours
    roles: set[str] = field(default_factory=set)
    head: str = ""  # its last word
    token: int | None = None
    capital: bool = False
    presupposed: bool = False
    mentions: int = 0
    distance: int = 0


def referents(sentences: Sequence[Document]) -> list[Referent]:
    """Those of single sentences whose trees share their variables."""
    found: dict[Variable, Referent] = {}
    for distance, sentence in zip(range(len(sentences), 0, -1), sentences, strict=True):
        if sentence.tree is None:
            continue
        presupposed, _ = take_apart(sentence.tree)
        for box in sentence.tree.boxes():
            for atom in box.atoms:
                for place, term in enumerate(atom.arguments):
                    if not isinstance(term, Variable) or term.sort not in REFERENT_SORTS:
                        continue
                    referent = found.setdefault(term, Referent(term))
                    if referent.distance != distance:
                        referent.distance, referent.roles, referent.token = distance, set(), None
                        referent.mentions += 1
                    if not describes(atom):
                        referent.roles.add(f"{atom.relation} {place}")
                        continue
                    referent.presupposed |= box is presupposed
                    if atom.relation in PRONOUNS:
                        referent.pronouns.add(atom.relation)
                        continue
                    referent.names.add(atom.relation)
                    if atom.tokens and atom.tokens[0] >= (referent.token or 0):
                        referent.token, referent.head = atom.tokens[0], atom.relation
                        referent.capital = sentence.sentences[0][atom.tokens[0]][:1].isupper()
        for atom in presupposed.atoms:
            if len(ends := [found[term] for term in atom.arguments if term in found]) == 2:
                for one, other in (ends, ends[::-1]):
                    one.modifiers |= other.names | other.pronouns
    return list(found.values())
