"""Aligns boxes to sentences."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from drts_allennlp.meaning.grounding.presupposition import presupposed_boxes
from drts_allennlp.meaning.grounding.words import Concordance, Words
from drts_allennlp.meaning.tree import Atom, Box, Term


def with_alignments(tree: Box, sentences: Sequence[int | None]) -> Box:
    """Return the tree with its boxes, in order of opening, aligned to ``sentences``."""
    return tree.rebuild(lambda n, box: type(box)(box.atoms, box.scopes, sentences[n], box.token))


def shift(tree: Box, sentences: int) -> Box:
    """Return an aligned tree with ``sentences`` added to every sentence index."""
    return realign(tree, lambda sentence: sentence + sentences) if sentences else tree


def realign(tree: Box, new_number: Callable[[int], int]) -> Box:
    """Return an aligned tree with every sentence index replaced by ``new_number(index)``."""

    def move(_: int, box: Box) -> Box:
        atoms = (
            atom if atom.sentence is None else replace(atom, sentence=new_number(atom.sentence))
            for atom in box.atoms
        )
        return replace(box, atoms=tuple(atoms), sentence=new_number(box.sentence or 0))

    return tree.rebuild(move)


def align_by_vote(tree: Box, sources: Callable[[Atom], Iterable[int]]) -> Box:
    """Return the tree with each unaligned box aligned to a sentence by a vote of its conditions.

    An atom votes for every sentence that ``sources`` returns for it, and a scope votes for the
    sentences of its boxes. A tie goes to the earlier sentence. A box with no votes gets the
    sentence of the previous box.
    """

    def vote(_: int, box: Box) -> Box:
        if box.sentence is not None:
            return box
        votes = Counter(sentence for atom in box.atoms for sentence in sources(atom))
        child_sentences = (child.sentence for scope in box.scopes for child in scope.boxes)
        votes.update(sentence for sentence in child_sentences if sentence is not None)
        return replace(box, sentence=min(votes, key=lambda s: (-votes[s], s), default=None))

    sentences = [0]
    for box in tree.rebuild(vote).boxes():
        sentences.append(sentences[-1] if box.sentence is None else box.sentence)
    return with_alignments(tree, sentences[1:])


def align_by_lemma(tree: Box, lemmas: Sequence[Sequence[str]]) -> Box:
    """Return the tree with each unaligned box aligned to the sentence with most of its concepts.

    Concepts are matched by lemma. ``lemmas`` has a row for each sentence.
    """
    if all(box.sentence is not None for box in tree.boxes()):
        return tree
    if len(lemmas) == 1:
        return with_alignments(tree, [box.sentence or 0 for box in tree.boxes()])
    concordance = Concordance(lemmas)
    return align_by_vote(
        tree, lambda atom: concordance.sentences(atom) if len(atom.arguments) == 1 else ()
    )


def align_conditions(tree: Box, lemmas: Sequence[Sequence[str]]) -> Box:
    """Return the tree with each atom aligned to the first sentence that contains its lemma.

    ``lemmas`` has a row for each sentence. If several sentences contain the lemma, those whose
    boxes use the atom's first argument are preferred. This is meant for a tree read from the
    bracketed form, which aligns only boxes. If any atom is already aligned, as in a release of the
    GMB, the tree is returned unchanged.
    """
    if any(atom.sentence is not None for box in tree.boxes() for atom in box.atoms):
        return tree
    concordance, shared = Concordance(lemmas), {*map(id, presupposed_boxes(tree)), id(tree)}
    sentences_using: dict[Term, set[int]] = defaultdict(set)
    for box in (box for box in tree.boxes() if id(box) not in shared):
        for term in (term for atom in box.atoms for term in atom.arguments):
            sentences_using[term].add(box.sentence or 0)

    def aligned(atom: Atom) -> Atom:
        preferred = sentences_using[atom.arguments[0]].intersection(concordance.sentences(atom))
        return replace(atom, sentence=min(preferred)) if preferred else concordance.aligned(atom)

    return tree.rebuild(lambda _, box: box.with_atoms(map(aligned, box.atoms)))


def align_stray_concepts(tree: Box, words: Sequence[Words]) -> Box:
    """Return the tree with each stray concept aligned to the first sentence with a matching word.

    A concept is stray if no word in the sentence of its box matches it. Every box must already be
    aligned. A box that is aligned past the end of the text gets the last sentence.
    """
    concordance = Concordance([w.lemmas for w in words], [w.tokens for w in words])

    def align(_: int, box: Box) -> Box:
        sentence = min(box.sentence or 0, len(words) - 1)
        atoms = (
            concordance.aligned(atom)
            if len(atom.arguments) == 1 and not words[sentence].sources(atom)
            else atom
            for atom in box.atoms
        )
        return replace(box, atoms=tuple(atoms), sentence=sentence)

    return tree.rebuild(align)
