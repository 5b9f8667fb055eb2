"""Compares a corrected tree with the model's parses before and after fine-tuning."""

from collections import Counter, defaultdict
from dataclasses import replace

from drts_allennlp.corpora import Document
from drts_allennlp.meaning import Atom, Box, Variable
from drts_allennlp.meaning.grounding import anchor
from drts_allennlp.meaning.scopes import positions


def with_replacements_anchored(gold: Document, parsed: Box) -> Box | None:
    """Return the gold tree with each new concept anchored to the word of the concept it replaces.

    No word matches ``shut`` in "He closed it", so the decoder would otherwise learn that concept
    without a token.

    Args:
        gold: A text with its corrected tree.
        parsed: The model's parse of the text.

    Returns:
        The anchored tree, or `None` if no concept was replaced.
    """
    assert gold.tree is not None
    words = gold.words
    new, old = (_concepts_beyond(*pair) for pair in ((gold.tree, parsed), (parsed, gold.tree)))
    replaced: dict[tuple[str, object], str] = {}  # the parsed concept, by the new one's atom
    for sort, atoms in new.items():
        without_word = (a for a in atoms if not any(sentence.sources(a) for sentence in words))
        for atom, former in zip(without_word, (a for a in old[sort] if a.tokens), strict=False):
            replaced[atom.relation, atom.arguments] = former.relation
    restored = {(former, arguments): name for (name, arguments), former in replaced.items()}
    return _renamed(anchor(_renamed(gold.tree, replaced), words), restored) if replaced else None


def is_reproduced(gold: Box, before: Box, after: Box) -> bool | None:
    """Return whether the parse ``after`` has every correction that ``gold`` makes to ``before``.

    Returns `None` if the gold tree corrects nothing.
    """
    right, old, new = map(_conditions, (gold, before, after))
    changed = [condition for condition in right | old if right[condition] != old[condition]]
    return all(new[condition] == right[condition] for condition in changed) if changed else None


def _concepts_beyond(tree: Box, other: Box) -> dict[str, list[Atom]]:
    """Return the one-place atoms of ``tree`` whose predicate ``other`` lacks or has less often.

    The atoms are in order, grouped by the sort of their variable, such as ``X`` or ``E``.
    """
    shared = Counter(atom.relation for atom in _concepts(other))
    by_sort = defaultdict(list)
    for atom in _concepts(tree):
        shared[atom.relation] -= 1
        if shared[atom.relation] < 0 and isinstance(referent := atom.arguments[0], Variable):
            by_sort[referent.sort].append(atom)
    return by_sort


def _concepts(tree: Box) -> list[Atom]:
    return [atom for box in tree.boxes() for atom in box.atoms if len(atom.arguments) == 1]


def _renamed(tree: Box, names: dict[tuple[str, object], str]) -> Box:
    def renamed(atom: Atom) -> Atom:
        return replace(atom, relation=names.get((atom.relation, atom.arguments), atom.relation))

    return tree.rebuild(lambda _, box: replace(box, atoms=tuple(map(renamed, box.atoms))))


def _conditions(tree: Box) -> Counter[object]:
    """Count a tree's atoms in a form that does not depend on the names of variables.

    Each key has the operator directly above the atom's box, the atom's relation, and its arguments,
    with each variable replaced by the set of its concepts.
    """
    concepts = defaultdict(set)
    for atom in _concepts(tree):
        concepts[atom.arguments[0]].add(atom.relation)
    return Counter(
        (
            position.kind if position.kind in ("NOT", "POS", "NEC", "IMP", "OR") else None,
            atom.relation,
            *(frozenset(concepts[t]) if isinstance(t, Variable) else t for t in atom.arguments),
        )
        for position in positions(tree)
        for atom in position.box.atoms
    )
