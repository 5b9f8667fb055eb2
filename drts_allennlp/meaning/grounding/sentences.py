"""Turns the tree of a document into a tree for each sentence that stands by itself."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from drts_allennlp.meaning.grounding.alignment import align_by_lemma, align_conditions
from drts_allennlp.meaning.grounding.cutting import cut
from drts_allennlp.meaning.grounding.restating import restate
from drts_allennlp.meaning.grounding.words import Words
from drts_allennlp.meaning.naming import renumber
from drts_allennlp.meaning.tree import Box


def sentence_trees(tree: Box, lemmas: Sequence[Sequence[str]]) -> dict[int, Box]:
    """Return the tree of each sentence by its number, with its variables numbered from 1.

    ``lemmas`` has a row for each sentence. A sentence from which no condition comes is missing
    from the result.
    """
    return _standing_alone({n: renumber(part) for n, part in _cut(tree, lemmas).items()})


def linked_sentence_trees(
    tree: Box, lemmas: Sequence[Sequence[str]], words: Sequence[Words]
) -> dict[int, Box]:
    """Return the tree of each sentence by its number, with the document's own variables.

    Unlike `sentence_trees`, each tree repeats the conditions of the earlier referents that its
    sentence mentions again.
    """
    return _standing_alone(restate(_cut(tree, lemmas), words))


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
