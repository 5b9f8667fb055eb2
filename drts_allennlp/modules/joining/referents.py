"""Collects the concepts and roles of each referent in parsed sentences, for linking referents."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from drts_allennlp.corpora import Document
from drts_allennlp.meaning import Variable
from drts_allennlp.meaning.grounding.presupposition import take_apart
from drts_allennlp.meaning.grounding.words import PRONOUNS, describes
from drts_allennlp.meaning.tree import REFERENT_SORTS


@dataclass(slots=True)
class Referent:
    """The information that a text has given about one discourse referent so far.

    Attributes:
        variable: Its variable.
        names: Its concepts, except the concepts of pronouns.
        pronouns: The concepts of its pronouns, such as ``male``.
        modifiers: The concepts of the referents that a presupposed relation ties it to.
        roles: The relations in its latest mention, each with the referent's argument position.
        head: The last concept of its latest mention.
        token: The position of the head's token.
        capital: Whether the head's token starts with a capital letter.
        presupposed: Whether any of its concepts is presupposed.
        mentions: The number of sentences that mention it.
        distance: How many sentences back its latest mention is, counted from 1.
    """

    variable: Variable
    names: set[str] = field(default_factory=set)
    pronouns: set[str] = field(default_factory=set)
    modifiers: set[str] = field(default_factory=set)
    roles: set[str] = field(default_factory=set)
    head: str = ""
    token: int | None = None
    capital: bool = False
    presupposed: bool = False
    mentions: int = 0
    distance: int = 0


def referents(sentences: Sequence[Document]) -> list[Referent]:
    """Return the referents of consecutive sentences, each given as a one-sentence document.

    A variable must stand for the same referent in all of the sentences' trees.
    """
    by_variable: dict[Variable, Referent] = {}
    for distance, sentence in zip(range(len(sentences), 0, -1), sentences, strict=True):
        if sentence.tree is None:
            continue
        presupposed, _ = take_apart(sentence.tree)
        for box in sentence.tree.boxes():
            for atom in box.atoms:
                for place, term in enumerate(atom.arguments):
                    if not isinstance(term, Variable) or term.sort not in REFERENT_SORTS:
                        continue
                    referent = by_variable.setdefault(term, Referent(term))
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
            if (
                len(ends := [by_variable[term] for term in atom.arguments if term in by_variable])
                == 2
            ):
                for end, other_end in (ends, ends[::-1]):
                    end.modifiers |= other_end.names | other_end.pronouns
    return list(by_variable.values())
