"""Corrects a training tree where the GMB says the opposite of its text."""

from collections.abc import Sequence
from dataclasses import replace

from drts_allennlp.english.negation import NEGATIVE_ADVERBS, NEGATIVE_PRONOUNS, negative_words
from drts_allennlp.english.verbs import OBLIGATIONS
from drts_allennlp.meaning import dialects
from drts_allennlp.meaning.grounding.operators import ScopeAnchors
from drts_allennlp.meaning.grounding.presupposition import presupposed_boxes
from drts_allennlp.meaning.grounding.words import Words, describes
from drts_allennlp.meaning.tree import Atom, Box, Drs, Scope, Term, Variable

# Negative words that the GMB may have as plain concepts, with the concept that each leaves behind.
_LEFT_BEHIND = dict.fromkeys(NEGATIVE_ADVERBS, "") | NEGATIVE_PRONOUNS


def correct_negation(tree: Box, words: Sequence[Words]) -> Box | None:
    """Correct the negations of an anchored tree. Return the new tree, or `None` on failure.

    - A negative word that the tree has as a plain concept, such as "never", negates its event.
    - "Not ... any" becomes a negated existential instead of a negated universal.
    - "Must not" becomes a necessity with scope over the negation.

    The correction fails if a sentence still has a negative word without a negation, or if the text
    has "neither ... nor" and the tree has no disjunction.

    Examples:
        >>> from drts_allennlp.meaning import align_by_lemma, read_tree
        >>> from drts_allennlp.meaning.grounding import anchor
        >>> words = [Words.of(["Max", "never", "fell"], ["max", "never", "fall"])]
        >>> tree = read_tree("DRS( max( X1 ) never( E1 ) fall( E1 ) Agent( E1 X1 ) )")
        >>> print(correct_negation(anchor(align_by_lemma(tree, [words[0].lemmas]), words), words))
        DRS( max( X1 ) NOT( DRS( fall( E1 ) Agent( E1 X1 ) ) ) )
    """

    def correct(_: int, box: Box) -> Box:
        box_words = words[box.sentence or 0]
        box = replace(box, scopes=tuple(_corrected(scope, box_words) for scope in box.scopes))
        for atom in box.atoms:
            if atom in box.atoms and atom.relation in _LEFT_BEHIND and len(atom.arguments) == 1:
                box = _negated(box, atom, box_words, tree)
        return box

    tree = tree.rebuild(correct)
    negated = {
        sentence
        for scope in tree.conditions()
        if isinstance(scope, Scope) and scope.kind == "NOT"
        for sentence in [scope.boxes[0].sentence or 0]
        if ScopeAnchors(words[sentence]).operator(scope) in negative_words(words[sentence].tokens)
    }
    all_negated = all(
        n in negated or not negative_words(text.tokens) for n, text in enumerate(words)
    )
    # The GMB gives "nor" a negation of its own, around one of the alternatives.
    nor_is_wrong = any({"neither", "nor"} <= set(text.tokens) for text in words) and not any(
        scope.kind == "OR" for box in tree.boxes() for scope in box.scopes
    )
    return tree if all_negated and not nor_is_wrong else None


def enclosed(box: Box, event: Term, start: int, label: str | Variable, tree: Box) -> Box:
    """Return ``box`` with an event and its conditions moved into a new scope, such as ``NOT``.

    The referents connected to the event move too, unless they are presupposed or mentioned before
    ``start``. In "Max never bought a car", the car moves under the negation and Max stays outside.

    Args:
        box: The box that contains the event.
        event: The event's referent.
        start: The index of the token at which the scope begins.
        label: The new scope's operator or proposition label.
        tree: The whole tree, which is searched for the first mention of each referent.
    """
    presupposed = {atom for other in presupposed_boxes(tree) for atom in other.atoms}
    outside = {
        atom.arguments[0]
        for other in tree.boxes()
        for atom in filter(describes, other.atoms)
        if atom in presupposed or (atom.tokens or (-1,))[0] < start
    }
    outside |= {
        a.arguments[1] for a in box.atoms if dialects.is_alias(a) and a.arguments[0] in outside
    }
    inside = [event]
    for term in inside:
        for atom in box.atoms:
            # Another event that shares the argument belongs to another clause.
            if term in atom.arguments and (atom.arguments[0] == term or _is_modifier(atom)):
                others = (t for t in atom.arguments if isinstance(t, Variable))
                inside += (t for t in others if t not in outside and t not in inside)
    atoms = [atom for atom in box.atoms if set(atom.arguments) & set(inside)]
    scopes = [scope for scope in box.scopes if scope.label in inside]
    inner = Scope(label, (Drs(tuple(atoms), tuple(scopes), box.sentence),))
    return replace(
        box,
        atoms=tuple(atom for atom in box.atoms if atom not in atoms),
        scopes=(*(scope for scope in box.scopes if scope not in scopes), inner),
    )


def _is_modifier(atom: Atom) -> bool:
    return dialects.is_tense(atom) or not _is_event(atom.arguments[0])


def _is_event(term: Term) -> bool:
    return isinstance(term, Variable) and term.sort in "EP"


def _negated(box: Box, word: Atom, words: Words, tree: Box) -> Box:
    if not word.tokens or word.tokens[0] not in negative_words(words.tokens):
        return box
    term, concept = word.arguments[0], _LEFT_BEHIND[word.relation]
    governors = [atom.arguments[0] for atom in box.atoms if atom.arguments[-1] == term]
    event = next(filter(_is_event, [term, *governors]), None)
    if event is None:
        return box
    is_upper = any(atom.relation.isupper() for atom in box.atoms)
    replacement = [replace(word, relation=concept.upper() if is_upper else concept)] * bool(concept)
    removed = [word, *(a for a in box.atoms if a.relation == "longer" and word.relation == "no")]
    remaining = [atom for atom in box.atoms if atom not in removed]
    if not any(event in atom.arguments for atom in remaining):
        return box
    return enclosed(
        replace(box, atoms=(*remaining, *replacement)),
        event,
        word.tokens[0],
        "NOT",
        _without(tree, removed),
    )


def _without(tree: Box, atoms: Sequence[Atom]) -> Box:
    return tree.rebuild(lambda _, b: replace(b, atoms=tuple(a for a in b.atoms if a not in atoms)))


def _corrected(scope: Scope, words: Words) -> Scope:
    negated_box = scope.boxes[0]
    if scope.kind != "NOT" or not isinstance(negated_box, Drs):
        return scope
    atoms, scopes = list(negated_box.atoms), list[Scope]()
    for inner in negated_box.scopes:
        token = ScopeAnchors(words).operator(inner) if inner.kind in ("IMP", "NEC") else None
        word = "" if token is None else words.tokens[token]
        if word in OBLIGATIONS and not atoms and len(negated_box.scopes) == 1:
            return Scope("NEC", (replace(negated_box, scopes=(Scope("NOT", inner.boxes),)),))
        if word.startswith("any") and all(isinstance(box, Drs) for box in inner.boxes):
            atoms += (atom for box in inner.boxes for atom in box.atoms)
            scopes += (within for box in inner.boxes for within in box.scopes)
        else:
            scopes.append(inner)
    return Scope("NOT", (replace(negated_box, atoms=tuple(atoms), scopes=tuple(scopes)),))
