"""Makes the nodes of a passage agree with its syntax."""

from collections import defaultdict
from collections.abc import Iterator

from drts_allennlp.dataset_readers.slot_field import BASE_FORM, Label
from drts_allennlp.english.negation import (
    NEAR_NEGATIVES,
    NEGATIVE_PRONOUNS,
    NEGATIVE_WORDS,
    is_repeated,
)
from drts_allennlp.grammar.slots import Node, graph
from drts_allennlp.grammar.spellings import NAME_SPELLING
from drts_allennlp.meaning.grounding.operators import brings_negation
from drts_allennlp.syntax import regions as kinds
from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.syntax.operators import NOT
from drts_allennlp.syntax.regions import Region, Regions

# The kind of node that opens each region's box.
OPENERS = {NOT: "NOT", kinds.IF: "IMP", kinds.CONTENT: graph.PROPOSITION_SCOPE}
_NOUNS = ("X", "P", "T")


def is_unfounded(node: Node, tree: Dependencies, regions: Regions) -> bool:
    """Return whether a node is a scope that the syntax rules out, or has in another form."""
    if not node.place or node.kind not in ("NOT", "POS", "NEC", "OR"):
        return False
    token = node.place[1]
    if node.kind == "NOT":
        is_negative = brings_negation(tree.words[token]) or tree.words[token] in NEAR_NEGATIVES
        is_spare = is_repeated(tree.words, token) and all(r.word != token for r in regions.all)
        return is_spare or not is_negative
    if node.kind == "OR":
        return any(tree.owners[token] == s.head for sides in choices(tree, regions) for s in sides)
    return tree.tags[token] == "PROPN"


def choices(tree: Dependencies, regions: Regions) -> list[list[Region]]:
    """Return the alternatives of each "or" between clauses, or between a verb's arguments."""
    return [
        sides
        for choice, sides in regions.sides.items()
        if tree.is_clause(choice.head) or verb_of(tree, choice.head) is not None
    ]


def verb_of(tree: Dependencies, noun: int) -> int | None:
    """Return the verb that has a noun as an argument, if just one has."""
    verbs = [v for v, arcs in tree.participants.items() if any(a.argument == noun for a in arcs)]
    return verbs[0] if len(verbs) == 1 else None


def missing_nodes(
    nodes: list[Node], tree: Dependencies, regions: Regions
) -> Iterator[tuple[int, Label]]:
    """Yield the token and the label of each node that the syntax asks for, and a sentence lacks.

    Those are the event of a verb, the referent of an argument, and the scope of a negative word,
    of an "if" and of a verb's clause. Each alternative but the first has an ``OR``.
    """
    said: dict[int, set[str]] = defaultdict(set)
    for node in (node for node in nodes if node.names or node.kind not in ("X", "E")):
        for token in tokens_of(node, tree):
            said[token].add(node.kind)
    for verb in tree.participants:
        if "E" not in said[verb] and not tree.only_introduces(verb):
            yield verb, ("E", BASE_FORM)
    named = {tree.owners[token] for token, sorts in said.items() if not sorts.isdisjoint(_NOUNS)}
    for member in (member for argument in tree.arguments for member in tree.members(argument)):
        if member not in named and said[member].isdisjoint(_NOUNS):
            yield member, ("X", BASE_FORM if tree.tags[member] == "NOUN" else NAME_SPELLING)
    for region in regions.all:
        is_taken = region.kind != kinds.CONTENT or region.word in tree.participants
        if (opener := OPENERS.get(region.kind)) and opener not in said[region.word] and is_taken:
            yield region.word, (opener,)
    for sides in choices(tree, regions):
        yield from ((side.head, ("OR",)) for side in sides[1:])


def is_spent(node: Node, tree: Dependencies, regions: Regions) -> bool:
    """Return whether a node is a concept that the syntax rules out.

    That is a negative word whose negation says it all, the "is" of "there is no man singing",
    a verb that was taken for a noun, or an argument that was taken for a verb.
    """
    if not node.place or len(node.names) != 1 or node.kind not in graph.SORTS:
        return False
    token = node.place[1]
    word = tree.words[token]
    if word in NEGATIVE_WORDS and word not in NEGATIVE_PRONOUNS and node.names[0] == word:
        return any(region.word == token for region in regions.all)
    if node.kind == "E" and tree.only_introduces(token):
        return any(r.kind == NOT and tree.relations[r.word] == "det" for r in regions.all)
    if node.kind == "E":
        return tree.tags[token] in ("NOUN", "PROPN") and token in tree.arguments
    return node.kind == "X" and node.is_head and token in tree.participants


def tokens_of(node: Node, tree: Dependencies) -> range:
    """Return the tokens that a node stands for: a name may have several."""
    if not node.place:
        return range(0)
    token = node.place[1]
    more = node.names[0].count("_") if node.names and node.kind in graph.SORTS else 0
    is_spelt = more and node.names[0].startswith(tree.words[token][:1])
    return range(token, min(len(tree.words), token + 1 + (more if is_spelt else 0)))
