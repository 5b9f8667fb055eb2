"""Finds the scopes (``NOT``, ``IMP``, ``OR``, ...) that a sentence's syntax requires or forbids."""

from collections.abc import Iterator
from functools import partial

from drts_allennlp.dataset_readers.slot_field import Label
from drts_allennlp.english.function_words import SOURCE
from drts_allennlp.english.negation import (
    NEAR_NEGATIVES,
    NEGATIVE_PRONOUNS,
    NEGATIVE_WORDS,
    is_repeated,
)
from drts_allennlp.grammar.slots import Node, graph
from drts_allennlp.meaning.grounding.operators import brings_negation
from drts_allennlp.meaning.tree import FILLER
from drts_allennlp.syntax import regions as kinds
from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.syntax.operators import NOT
from drts_allennlp.syntax.outline import Outline
from drts_allennlp.syntax.regions import Region, Regions
from drts_allennlp.syntax.words import is_correlative

# The kind of node that opens each region's box.
OPENERS = {NOT: "NOT", kinds.IF: "IMP", kinds.CONTENT: graph.PROPOSITION_SCOPE}
CHOSEN: Label = ("X", FILLER)
_UNIVERSALS = ("anybody", "anyone", "anything", "everybody", "everyone", "everything")


def is_unfounded(node: Node, outline: Outline) -> bool:
    """Return whether a predicted node should be dropped, because the syntax does not support it.

    Examples are a ``NOT`` at a word that is not negative, a modal at a name, and a concept for
    "not", which a negation scope already expresses.
    """
    assert node.place
    tree, regions, token = outline.tree, outline.scopes, node.place[1]
    if is_correlative(tree.words, token):
        return True
    if node.kind == "X" and node.names and tree.relations[token] == "mark":
        return tree.words[token] == "that"  # In "said that it rained", "that" is no pronoun.
    if node.kind in graph.SORTS:
        return len(node.names) == 1 and _is_expressed_by_negation(node, tree, regions, token)
    if node.kind not in ("NOT", "POS", "NEC", "OR"):
        return False
    if node.kind == "NOT":
        is_negative = brings_negation(tree.words[token]) or tree.words[token] in NEAR_NEGATIVES
        is_spare = is_repeated(tree.words, token) and all(r.word != token for r in regions.all)
        return is_spare or not is_negative
    if node.kind == "OR":
        return any(tree.owners[token] == s.head for sides in choices(tree, regions) for s in sides)
    return tree.tags[token] == "PROPN"


def choices(tree: Dependencies, regions: Regions) -> list[list[Region]]:
    """Return the scopes of the alternatives of each "or" that needs ``OR`` boxes.

    These are the disjunctions of clauses ("he sings or she dances") and of a verb's arguments
    ("drink tea or coffee").
    """
    return [
        sides
        for choice, sides in regions.sides.items()
        if tree.is_clause(choice.head) or verb_of(tree, choice.head) is not None
    ]


def verb_of(tree: Dependencies, noun: int) -> int | None:
    """Return the verb that has ``noun`` as an argument, or `None` unless there is exactly one."""
    verbs = [v for v, arcs in tree.participants.items() if any(a.argument == noun for a in arcs)]
    return verbs[0] if len(verbs) == 1 else None


def missing_scopes(nodes: list[Node], outline: Outline) -> Iterator[tuple[int, Label]]:
    """Yield the token and the label of each scope that the syntax requires and ``nodes`` lacks.

    A negative word, an "if", an "anyone who" and a verb's complement clause each need a scope, and
    each alternative but the first needs an ``OR``. A choice between nouns, as in "drink tea or
    coffee", also needs a referent for whatever is drunk.
    """
    tree, regions = outline.tree, outline.scopes
    present = {(node.place[1], node.kind) for node in nodes if node.place}
    has_proposition = any(kind == graph.PROPOSITION_SCOPE for _, kind in present)
    for region in regions.all:
        is_sourced = tree.words[region.word] == SOURCE and not has_proposition
        has_governor = region.word in outline.predicates or is_sourced
        opener = OPENERS.get(region.kind) if has_governor or region.kind != kinds.CONTENT else None
        if opener and (region.word, opener) not in present:
            yield region.word, (opener,)
    for token in filter(partial(_is_universal, tree, regions), range(len(tree.words))):
        if (token, "IMP") not in present:
            yield token, ("IMP",)
    for sides in choices(tree, regions):
        yield from ((side.head, ("OR",)) for side in sides[1:])
        if sides[0].head in tree.lists:
            yield outline.group_tokens(sides[0].head)[-1], CHOSEN


def _is_universal(tree: Dependencies, regions: Regions, token: int) -> bool:
    """Whether a token is the pronoun of a subject such as "anyone who sings", in a statement."""
    return (
        tree.words[token] in _UNIVERSALS
        and tree.relations[token] == "nsubj"
        and bool(tree.dependents(token, "acl"))
        and regions.at[token].outer is None
        and "?" not in tree.words
    )


def _is_expressed_by_negation(node: Node, tree: Dependencies, regions: Regions, token: int) -> bool:
    """Whether a negation scope already expresses a node's word, so that the node is redundant.

    This holds for a negative word, and for the "is" of "there is no man singing".
    """
    word = tree.words[token]
    if word in NEGATIVE_WORDS and word not in NEGATIVE_PRONOUNS and node.names[0] == word:
        return any(region.word == token for region in regions.all)
    is_introducing = node.kind == "E" and tree.only_introduces(token)
    return is_introducing and any(
        r.kind == NOT and tree.relations[r.word] == "det" for r in regions.all
    )
