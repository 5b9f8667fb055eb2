"""Repeats a referent's conditions in the tree of each later sentence that mentions the referent.

A document's tree states each condition once. A second mention of "the army" appears only as a
variable, and the condition of a pronoun has no anchor. A sentence-level parser must learn to
produce conditions for every mention; `merge` removes the repeated conditions again.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from drts_allennlp.meaning.grounding.presupposition import put_together, take_apart
from drts_allennlp.meaning.grounding.words import PRONOUNS, Words, describes
from drts_allennlp.meaning.naming import variables
from drts_allennlp.meaning.tree import REFERENT_SORTS, Atom, Box, Term, Variable

_NEAR = 3  # the most tokens between the words of one description


def restate(trees: Mapping[int, Box], words: Sequence[Words]) -> dict[int, Box]:
    """Return each sentence's tree with conditions added for the earlier referents it mentions.

    ``trees`` is the output of `cut`, and ``words`` has the words of each sentence.
    """
    parts = {sentence: take_apart(tree) for sentence, tree in trees.items()}
    if not any(presupposed.atoms for presupposed, _ in parts.values()):
        return dict(trees)
    presupposed_atoms = {
        s: [a for a in box.atoms if not _is_pronoun(a)] for s, (box, _) in parts.items()
    }
    stated: dict[Term, list[Atom]] = defaultdict(list)
    for presupposed, _ in parts.values():
        for atom in filter(_is_pronoun, presupposed.atoms):
            stated[atom.arguments[0]].append(atom)
    for sentence, (presupposed, main) in parts.items():
        whole = put_together(replace(presupposed, atoms=tuple(presupposed_atoms[sentence])), [main])
        presupposed_atoms[sentence] += _restated(whole, stated, words[sentence], sentence)
        for atom in (atom for box in whole.boxes() for atom in box.atoms):
            for term in atom.arguments:
                stated[term].append(atom)
    placed = {atom for atoms in presupposed_atoms.values() for atom in atoms}
    restated = {}
    for sentence, (presupposed, main) in parts.items():
        atoms = (
            *presupposed_atoms[sentence],
            *(atom for atom in presupposed.atoms if atom not in placed),
        )
        restated[sentence] = put_together(replace(presupposed, atoms=atoms), [main])
    return restated


def _is_pronoun(atom: Atom) -> bool:
    return atom.relation in PRONOUNS and len(atom.arguments) == 1 and not atom.tokens


def _restated(
    tree: Box, stated: Mapping[Term, list[Atom]], words: Words, sentence: int
) -> Iterator[Atom]:
    present = {atom for box in tree.boxes() for atom in box.atoms}
    used_tokens = {token for atom in present if describes(atom) for token in atom.tokens}
    places: dict[Term, int] = {}

    def concepts(term: Term, near: int | None = None) -> Iterator[Atom]:
        for atom in dict.fromkeys(stated.get(term, ())):
            if describes(atom) and atom not in present:
                tokens = [token for token in words.sources(atom) if token not in used_tokens]
                tokens = [token for token in tokens if near is None or abs(token - near) <= _NEAR]
                # A number alone, or one far from its noun, is no sign of the same referent.
                if tokens and (len(atom.arguments) == 1 or term in places):
                    token = min(tokens, key=lambda t: abs(t - places.get(term, 0)))
                    if len(atom.arguments) == 1 or abs(token - places[term]) <= _NEAR:
                        present.add(atom)
                        used_tokens.update(range(token, token + atom.relation.count("_") + 1))
                        places.setdefault(term, token)
                        yield replace(atom, sentence=sentence, tokens=(token,))

    for variable in variables(tree):
        if variable.sort in REFERENT_SORTS:
            yield from concepts(variable)
    # A description may go on through a relation, as "the Taliban leader" does.
    for term, place in list(places.items()):
        for atom in dict.fromkeys(stated[term]):
            other = atom.arguments[atom.arguments[0] == term and len(atom.arguments) == 2]
            if atom not in present and isinstance(other, Variable) and other.sort == "X":
                yield from concepts(other, place)
                if other != term and abs(places.get(other, place + _NEAR + 1) - place) <= _NEAR:
                    present.add(atom)
                    yield replace(atom, sentence=sentence, tokens=())
