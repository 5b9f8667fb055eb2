"""Whether a text says that something is so, or denies it, supposes it or only reports it."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from drts_allennlp.english.determiners import FREE_CHOICE, UNIVERSAL_WORD
from drts_allennlp.english.function_words import CONDITIONALS
from drts_allennlp.english.negation import negative_words
from drts_allennlp.english.verbs import FUTURE
from drts_allennlp.meaning import Atom, Box, Scope, Term
from drts_allennlp.meaning.dialects import copulas
from drts_allennlp.meaning.grounding import Words
from drts_allennlp.meaning.grounding.operators import ScopeAnchors
from drts_allennlp.meaning.scopes import Position, positions
from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.syntax.operators import NOT
from drts_allennlp.syntax.regions import Regions


class Standing(NamedTuple):
    """Where the conditions of a box stand.

    Attributes:
        negated: Whether they are denied, within the nearest proposition.
        modality: ``possible``, ``necessary`` or `None`, from the nearest modal.
        conditional: Whether they are a condition, follow from an "if", or are an alternative.
        future: Whether they are under the necessity that the GMB writes for "will".
        proposition: The label of the nearest proposition that is not asserted, if any.
    """

    negated: bool = False
    modality: str | None = None
    conditional: bool = False
    future: bool = False
    proposition: Term | None = None


def standings(
    tree: Box, words: Sequence[Words], syntax: Sequence[Dependencies] = ()
) -> Iterator[tuple[Atom | Scope, Standing]]:
    """Yield each condition of an anchored tree with its standing.

    It is given the ``words`` of each sentence, and its ``syntax`` if that is known.
    """
    clauses = _Clauses(syntax)
    asserted = copulas(tree)
    known: list[Standing] = []  # of each box
    undone: dict[int, Standing] = {}  # by its identity, of a negation that undoes the one around it
    for position in positions(tree):
        scope, outer, standing = position.scope, position.outer, Standing()
        if scope and outer:
            standing = known[outer.number]
            sentence = (
                words[min(outer.box.sentence or 0, len(words) - 1)] if words else Words([], [])
            )
            if id(scope) in undone:
                standing = undone.pop(id(scope))
            elif inner := _undoing(position, sentence, clauses):
                is_choice = not (position.box.atoms or standing.negated) and len(inner) > 1
                within = standing._replace(conditional=standing.conditional or is_choice)
                undone |= dict.fromkeys(map(id, inner), within)
                standing = standing._replace(conditional=True)
            elif scope.label not in asserted:
                standing = _within(scope, position.side, standing, sentence)
        known.append(standing)
        yield from ((atom, clauses.own(atom, standing)) for atom in position.box.atoms)
        yield from ((held, standing) for held in position.box.scopes)


class _Clauses:
    """What the syntax says of the clause that an atom's word heads."""

    def __init__(self, syntax: Sequence[Dependencies]) -> None:
        self._syntax = syntax
        self._regions = cache(lambda sentence: Regions(syntax[sentence]))

    def are_denied(self, box: Box) -> bool:
        """Whether a box is that of a negative word, as it has the head of a denied clause."""
        heads = filter(None, map(self._head, box.atoms))
        return any(self._regions(sentence).at[head].kind == NOT for sentence, head in heads)

    def own(self, atom: Atom, standing: Standing) -> Standing:
        """In "I know no shop that sells it", the selling is supposed, and is not what is denied."""
        if not standing.negated or not (place := self._head(atom)):
            return standing
        tree = self._syntax[place[0]]
        path = tree.up_to_relative(place[1])
        if (verb := tree.introducer(path[-1])) is not None:
            path.append(verb)
        around = self._regions(place[0]).at[place[1]].outwards()
        denied = [region.head in path for region in around if region.kind == NOT]
        is_bystander = denied and not any(denied)
        return standing._replace(negated=False, conditional=True) if is_bystander else standing

    def _head(self, atom: Atom) -> tuple[int, int] | None:
        sentence = atom.sentence or 0
        is_head = self._syntax and atom.tokens and self._syntax[sentence].is_clause(atom.tokens[0])
        return (sentence, atom.tokens[0]) if is_head else None


def _undoing(position: Position, words: Words, clauses: _Clauses) -> list[Scope]:
    """The negations within a negated box that undo it, as SBN has them for "every" and "or"."""
    is_open = position.kind == "NOT" and not clauses.are_denied(position.box)
    inner = [s for s in position.negations if not clauses.are_denied(s.boxes[0])] if is_open else []
    if not inner or (not position.box.atoms and len(inner) == len(position.box.scopes) > 1):
        return inner
    is_universal = any(map(_is_universal, words.tokens)) or not negative_words(words.tokens)
    return inner[-1:] if is_universal else []


def _is_universal(word: str) -> bool:
    return word == "always" or bool(UNIVERSAL_WORD.fullmatch(word) or FREE_CHOICE.fullmatch(word))


def _within(scope: Scope, side: int, standing: Standing, words: Words) -> Standing:
    kind = scope.kind
    if kind == "P":
        return Standing(conditional=standing.conditional, proposition=scope.label)  # type: ignore[arg-type]
    token = ScopeAnchors(words).operator(scope) if kind in ("NEC", "IMP") else None
    word = "".join(words.tokens[token : token + 1]) if token is not None else ""
    if kind == "NOT":
        return standing._replace(negated=not standing.negated)
    if kind == "NEC" and word in FUTURE:
        return standing._replace(future=True)
    if kind in ("POS", "NEC"):
        return standing._replace(modality="possible" if kind == "POS" else "necessary")
    if kind == "IMP" and side == 0:
        return standing._replace(negated=False, conditional=True)
    is_conditional = (kind == "OR" and not standing.negated) or (
        kind == "IMP" and word in CONDITIONALS
    )
    return standing._replace(conditional=standing.conditional or is_conditional)
