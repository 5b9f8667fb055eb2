"""Turns the tree of a document into a self-contained tree for each sentence."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from drts_allennlp.meaning.dialects import NOW
from drts_allennlp.meaning.grounding.alignment import align_by_lemma, align_conditions
from drts_allennlp.meaning.grounding.anchoring import anchor
from drts_allennlp.meaning.grounding.cutting import cut
from drts_allennlp.meaning.grounding.restating import restate
from drts_allennlp.meaning.grounding.words import PRONOUNS, Words
from drts_allennlp.meaning.naming import renumber
from drts_allennlp.meaning.tree import Atom, Box


def sentence_trees(tree: Box, lemmas: Sequence[Sequence[str]]) -> dict[int, Box]:
    """Map each sentence index to the sentence's tree, with variables renumbered from 1.

    ``lemmas`` has a row for each sentence. A sentence that contributes no condition is missing from
    the result.
    """
    return _standing_alone({n: renumber(part) for n, part in _cut(tree, lemmas).items()})


def linked_sentence_trees(
    tree: Box, lemmas: Sequence[Sequence[str]], words: Sequence[Words]
) -> dict[int, Box]:
    """Map each sentence index to the sentence's tree, keeping the document's variable names.

    Unlike `sentence_trees`, each tree repeats the conditions of the earlier referents that its
    sentence mentions again.
    """
    parts = _cut(tree, lemmas)
    if not any(atom.tokens for box in tree.boxes() for atom in box.atoms):
        parts = {
            sentence: _anchored_like_gmb(part, sentence, words) for sentence, part in parts.items()
        }
    return _standing_alone(restate(parts, words))


def _anchored_like_gmb(tree: Box, sentence: int, words: Sequence[Words]) -> Box:
    """Return a sentence's unanchored tree with the token anchors that the GMB's files would give.

    As in those files, `now` and the concepts of pronouns (``male`` for "he") get no anchor.
    """

    def unaligned(_: int, box: Box) -> Box:
        atoms = tuple(replace(atom, sentence=None) for atom in box.atoms)
        return replace(box, atoms=atoms, sentence=sentence)

    def has_no_word(atom: Atom) -> bool:
        if atom.relation == NOW:
            return getattr(atom.arguments[0], "sort", None) == "T"
        return atom.relation in PRONOUNS and not words[sentence].spelling(atom.relation)

    def clear_anchors(_: int, box: Box) -> Box:
        atoms = (replace(atom, tokens=()) if has_no_word(atom) else atom for atom in box.atoms)
        return replace(box, atoms=tuple(atoms))

    return anchor(tree.rebuild(unaligned), words).rebuild(clear_anchors)


def _cut(tree: Box, lemmas: Sequence[Sequence[str]]) -> dict[int, Box]:
    return cut(align_conditions(align_by_lemma(tree, lemmas), lemmas))


def _standing_alone(trees: Mapping[int, Box]) -> dict[int, Box]:
    return {sentence: _as_only_sentence(tree, sentence) for sentence, tree in trees.items()}


def _as_only_sentence(tree: Box, sentence: int) -> Box:
    """Align a sentence's tree to sentence 0, and drop its anchors in other sentences."""

    def realign(_: int, box: Box) -> Box:
        atoms = (
            replace(atom, sentence=0)
            if atom.sentence == sentence
            else replace(atom, sentence=None, tokens=())
            for atom in box.atoms
        )
        return replace(box, atoms=tuple(atoms), sentence=0)

    return tree.rebuild(realign)
