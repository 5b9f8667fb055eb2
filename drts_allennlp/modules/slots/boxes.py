"""Corrects the boxes of an SBN to match the scopes (negation, modals, ...) in the syntax.

A *region* is one scope that the syntax requires, and corresponds to one box.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from drts_allennlp.english.determiners import GENERALISING
from drts_allennlp.english.negation import NEAR_NEGATIVES
from drts_allennlp.grammar.sbn_building import SbnBuilder
from drts_allennlp.meaning import Constant
from drts_allennlp.meaning.dialects import CONTENT
from drts_allennlp.meaning.grounding.operators import brings_negation
from drts_allennlp.meaning.naming import CONTINUATION
from drts_allennlp.meaning.sbn import Concept, Sbn, to_tree
from drts_allennlp.meaning.sbn import sequence as sbn_names
from drts_allennlp.meaning.sbn.sequence import FIRST_BOX, NEGATION, OPERATOR_CONNECTORS
from drts_allennlp.meaning.scopes import Position, positions
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.slots.choices import DEFAULT_CONCEPT
from drts_allennlp.syntax import regions as kinds
from drts_allennlp.syntax.dependencies import Dependencies
from drts_allennlp.syntax.modifiers import is_generic
from drts_allennlp.syntax.operators import ALL, NEC, NOT, POS
from drts_allennlp.syntax.regions import ROOT, Region, Regions

_NEGATIONS = (NOT, ALL, kinds.EACH, kinds.OR, kinds.EITHER)  # in SBN
_CONNECTORS = {kind: name for name, kind in OPERATOR_CONNECTORS.items()}
_CONNECTORS |= dict.fromkeys(_NEGATIONS, NEGATION)
_CONNECTORS |= {kinds.IF: sbn_names.CONDITION, kinds.THEN: sbn_names.CONSEQUENCE}
_LOGICAL = {*_CONNECTORS.values(), *sbn_names.WITHIN_A_CLAUSE, sbn_names.PRECONDITION}
_MODALS = (POS, NEC)


class _ClauseScopes(NamedTuple):
    """Whether a clause is negated, under a modal, in a conditional, or inside a proposition.

    All fields but ``is_content`` consider only the operators inside the nearest proposition.
    """

    is_denied: bool
    modals: frozenset[str]
    is_conditional: bool
    is_content: bool


def with_boxes(sbn: Sbn, passage: Passage, modals: Sequence[Mapping[int, str]]) -> Sbn:
    """Return an anchored SBN whose boxes agree with the scopes that the syntax gives.

    In "Tom did not leave", for example, "leave" must be inside a negation. If every clause is
    already in the right scopes, the SBN is returned unchanged. Otherwise its concepts and roles are
    moved into new boxes, one for each scope in the passage's `Regions`.

    Args:
        sbn: The decoder's output.
        passage: The text of the SBN, with its syntax.
        modals: For each sentence, the tokens at which the decoder predicted a ``POS`` or a ``NEC``.
    """
    trees = [outline.tree for outline in passage.outlines]
    pairs = zip(passage.outlines, modals, strict=True)
    regions = [
        Regions(outline.tree, sentence_modals) if sentence_modals else outline.scopes
        for outline, sentence_modals in pairs
    ]
    return sbn if _agrees(sbn, trees, regions) else _Rewriting(sbn, trees, regions).result()


def _agrees(sbn: Sbn, trees: Sequence[Dependencies], regions: Sequence[Regions]) -> bool:
    connectors = sbn.connectors().values()
    required_kinds = [region.kind for of_sentence in regions for region in of_sentence.all]
    if not required_kinds and all(c.back and c.name not in _LOGICAL for c in connectors):
        return True
    if kinds.OR in required_kinds:  # The decoder often nests the negations of an "or" wrongly.
        return False
    extra_negations = sum(c.name == NEGATION for c in connectors) - required_kinds.count(NOT)
    words = [word for tree in trees for word in tree.words]
    if extra_negations < 2 * required_kinds.count(ALL):  # A universal is two negations.
        return False
    if (
        extra_negations == 1
        and not any(map(brings_negation, words))
        and NEAR_NEGATIVES.isdisjoint(words)
    ):
        return False
    if extra_negations > 2 * required_kinds.count(ALL) + 1 and not any(map(_may_generalise, trees)):
        return False
    for position in positions(to_tree(sbn)):
        for atom in position.box.atoms:
            if atom.tokens and len(atom.arguments) == 1 and not atom.relation.startswith("time."):
                tree, token = trees[atom.sentence or 0], atom.tokens[0]
                region = regions[atom.sentence or 0].at[token]
                is_head = tree.is_clause(token) and (
                    tree.tags[token] != "VERB" or ".n." not in atom.relation
                )
                if "no" in tree.marks(token, "det") and NOT not in position.operators:
                    return False
                if is_head and not _fits(_in_tree(position), _in_regions(region), tree, token):
                    return False
    return True


def _may_generalise(tree: Dependencies) -> bool:
    """Whether a sentence may state a generalisation.

    It may if it has a word such as "always", or a generic subject as in "Cats purr" or "A cat
    purrs".
    """
    subjects = (n for n, relation in enumerate(tree.relations) if relation == "nsubj")
    is_bare = (
        is_generic(tree, n) and tree.marks(n, "det", "nummod") <= {"a", "an"} for n in subjects
    )
    words = (w == "always" or (GENERALISING.fullmatch(w) and w != "no") for w in tree.words)
    return any(words) or any(is_bare)


def _fits(
    predicted: _ClauseScopes, required: _ClauseScopes, tree: Dependencies, token: int
) -> bool:
    """Whether the scopes that the decoder gave a clause match the scopes that the syntax gives.

    The decoder is trusted over the syntax on two points: which infinitives are propositions, and
    what a near-negative such as "hardly" negates.
    """
    if predicted.is_content and not required.is_content:
        above: int | None = token
        while above is not None and tree.relations[above] not in ("xcomp", "acl", "csubj", "obj"):
            above = tree.heads[above]
        return above is not None
    if not NEAR_NEGATIVES.isdisjoint(tree.words) and predicted.is_denied:
        predicted = predicted._replace(is_denied=required.is_denied)
    return predicted == required


def _in_tree(position: Position) -> _ClauseScopes:
    operators = position.operators
    is_content = kinds.CONTENT in operators
    within = (
        operators[len(operators) - operators[::-1].index(kinds.CONTENT) :]
        if is_content
        else operators
    )
    modals = frozenset(within).intersection(_MODALS)
    return _ClauseScopes(within.count(NOT) % 2 == 1, modals, "IMP" in within, is_content)


def _in_regions(region: Region) -> _ClauseScopes:
    within = [outer.kind for outer in region.within_content()]
    is_denied = sum(kind in _NEGATIONS for kind in within) % 2 == 1
    is_content = len(within) < len(list(region.outwards()))
    return _ClauseScopes(
        is_denied, frozenset(within).intersection(_MODALS), kinds.IF in within, is_content
    )


class _Rewriting:
    """Rebuilds an SBN with one box for each `Region`, which is a scope that the syntax requires.

    The concepts are written in their order. A ``CONJUNCTION`` connector leads back into a box that
    was left earlier.
    """

    def __init__(self, sbn: Sbn, trees: Sequence[Dependencies], regions: Sequence[Regions]) -> None:
        self._sbn, self._concepts = sbn, sbn.concepts()
        self._concept_regions = {
            position: _region_of(
                concept, trees[concept.sentence or 0], regions[concept.sentence or 0]
            )
            for position, concept in self._concepts.items()
        }
        self._governors = dict(self._find_governors(regions))
        self._drop_incomplete([region for of_sentence in regions for region in of_sentence.all])
        self._unwritten = Counter(
            r for home in self._concept_regions.values() for r in self._chain(home)
        )
        self._totals = self._unwritten.copy()
        self._nodes: list[Concept | str] = []
        self._ties: dict[int, int] = {}
        self._boxes, self._current = {ROOT: FIRST_BOX}, FIRST_BOX
        self._places: dict[int, int] = {}  # each concept's position in the new SBN

    def result(self) -> Sbn:
        order = self._order()
        if quoted := self._quoted_first(order):
            self._boxes = {quoted: FIRST_BOX}
        first_boxes = dict(self._boxes)
        for position in order:
            home = self._concept_regions[position]
            self._copy_connector(position, home)
            if self._open(home, first_boxes) != self._current:
                self._add(sbn_names.CONJUNCTION, self._boxes[home])
                self._current = self._boxes[home]
            self._places[position] = len(self._nodes)
            self._nodes.append(replace(self._concepts[position], roles=()))
            self._unwritten.subtract(self._chain(home))
        builder = SbnBuilder(self._nodes, self._ties)
        for region, governor in self._governors.items():
            if region in first_boxes:
                builder.add_role(self._places[governor], CONTENT, first_boxes[region], True)
        for source, role, target in self._sbn.edges():
            if isinstance(role.argument, Constant):
                builder.add_constant(
                    self._places[source], role.name, role.argument.value, role.tokens
                )
            elif target in self._places:
                builder.add_role(self._places[source], role.name, self._places[target], True)
        return builder.build()

    def _find_governors(self, regions: Sequence[Regions]) -> Iterator[tuple[Region, int]]:
        """Yield the region of each complement clause, with the position of its governing concept.

        In "She said that it rained", the concept of "said" governs "it rained". If several concepts
        are anchored at the governing word, the last is chosen.
        """
        by_token = {
            (concept.sentence or 0, token): position
            for position, concept in self._concepts.items()
            for token in concept.tokens
            if not concept.synset.startswith("time.")
        }
        for sentence, of_sentence in enumerate(regions):
            for region in of_sentence.all:
                if region.kind == kinds.CONTENT and (sentence, region.word) in by_token:
                    yield region, by_token[sentence, region.word]

    def _drop_incomplete(self, regions: Sequence[Region]) -> None:
        """Drop the incomplete scopes, and move their contents to the enclosing scopes.

        A scope is incomplete if it is a complement clause with no governing concept, a conditional
        or a universal with an empty side, or an "or" with fewer than two alternatives.
        """
        direct = set(self._concept_regions.values())
        filled = {outer for home in direct for outer in home.outwards()}
        inner: dict[Region | None, list[Region]] = {}
        for region in filter(filled.__contains__, regions):
            inner.setdefault(region.outer, []).append(region)
        dropped = set()
        for region in regions:
            parts = [
                r for r in inner.get(region, ()) if r.kind in (kinds.THEN, kinds.EACH, kinds.EITHER)
            ]
            has_other_content = region in direct or len(parts) < len(inner.get(region, ()))
            if (
                (region.kind == kinds.CONTENT and region not in self._governors)
                or (region.kind in (kinds.IF, ALL) and not (parts and has_other_content))
                or (region.kind == kinds.OR and len(parts) < 2)
            ):
                dropped |= {region, *(parts if region.kind != kinds.CONTENT else ())}

        def kept(region: Region | None) -> Region:
            return next((r for r in (region or ROOT).outwards() if r not in dropped), ROOT)

        self._outer = {region: kept(region.outer) for region in regions}
        self._concept_regions = {
            position: kept(home) for position, home in self._concept_regions.items()
        }
        for region, governor in self._governors.items():
            self._outer[region] = (
                self._outer[region]
                if region in self._concept_regions[governor].outwards()
                else self._concept_regions[governor]
            )

    def _chain(self, region: Region) -> Iterator[Region]:
        while region is not ROOT:
            yield region
            region = self._outer[region]
        yield ROOT

    def _order(self) -> list[int]:
        """Return the concepts' positions in the old SBN, sorted into their order in the new SBN.

        The order is unchanged, except that a complement clause is moved after its governing
        concept, such as "say". A complement clause that opens the passage stays first.
        """
        first = self._quoted_first(list(self._concepts))

        def rank(position: int) -> tuple[int, int]:
            governors = (
                self._governors.get(r, -1)
                for r in self._chain(self._concept_regions[position])
                if r is not first
            )
            latest = max(governors)
            return (latest, position + 1) if latest > position else (position, 0)

        return sorted(self._concepts, key=rank)

    def _quoted_first(self, order: Sequence[int]) -> Region | None:
        """Return the region of the proposition that opens the passage, or `None`.

        In "It rained, he said", the PMB writes the proposition "It rained" in the first box.
        """
        *inner, _ = self._chain(self._concept_regions[order[0]])
        if not inner or inner[-1].kind != kinds.CONTENT:
            return None
        start = order[: self._totals[inner[-1]]]
        return (
            inner[-1]
            if all(inner[-1] in self._chain(self._concept_regions[p]) for p in start)
            else None
        )

    def _copy_connector(self, position: int, home: Region) -> None:
        """Copy to the new SBN any discourse connector just before the concept at ``position``.

        A connector such as ``CONTRAST`` opens a new box, so it is dropped if a scope such as a
        negation spans that point. ``home`` is the scope that the concept belongs in.
        """
        before, name = position - 1, None
        while before >= 0 and before not in self._concepts:
            connector = self._sbn.nodes[before]
            assert not isinstance(connector, Concept)
            name = connector.name if connector.back and connector.name not in _LOGICAL else name
            before -= 1
        if name is None:
            return
        base = next(r for r in self._chain(home) if r is ROOT or r.kind == kinds.CONTENT)
        spanning = (
            r
            for r in self._boxes
            if r is not ROOT and self._outer[r] is base and self._unwritten[r]
        )
        if base in self._boxes and self._unwritten[base] < self._totals[base] and not any(spanning):
            self._boxes[base] = self._add(name, self._boxes[base])

    def _open(self, region: Region, first_boxes: dict[Region, int]) -> int:
        """Return the box of a scope, first creating that box and its enclosing boxes if needed.

        Each new box is also recorded in ``first_boxes``.
        """
        for opened in reversed(list(self._chain(region))):
            if opened not in self._boxes and not self._is_skipped(opened, region):
                first_boxes[opened] = self._boxes[opened] = self._box_for(opened)
        return self._boxes[region]

    def _is_skipped(self, outer: Region, region: Region) -> bool:
        """Whether the box of the scope ``region`` is written before the enclosing ``outer``'s box.

        In "It rained, he said", the box of "he said" comes after the box of the quotation. In "I go
        if it rains", the box of the condition may likewise come after the box of the consequence.
        """
        inner = next(
            (r for r in self._chain(region) if r is not ROOT and self._outer[r] is outer), None
        )
        if outer is ROOT:
            return inner is not None and inner in self._boxes
        return inner is not None and inner.kind == kinds.THEN and self._fills_its_box(outer)

    def _fills_its_box(self, condition: Region) -> bool:
        """Whether a conditional contains every concept of the main box or proposition around it.

        This holds for "If it rains, I go" as a whole text. Only then can the PMB's own form be
        used, in which one side of the conditional is the enclosing box itself.
        """
        outer = self._outer[condition]
        is_plain = outer is ROOT or outer.kind == kinds.CONTENT
        return (
            condition.kind == kinds.IF
            and is_plain
            and self._totals[outer] == self._totals[condition]
        )

    def _box_for(self, region: Region) -> int:
        if region is ROOT or region.kind == kinds.CONTENT:
            return self._add(CONTINUATION, None)
        outer = self._outer[region]
        if region.kind == kinds.THEN and outer not in self._boxes:
            return self._boxes[self._outer[outer]]
        if self._fills_its_box(region):
            is_later = self._unwritten[region] < self._totals[region]
            return (
                self._add(sbn_names.PRECONDITION, self._boxes[outer])
                if is_later
                else self._boxes[outer]
            )
        return self._add(_CONNECTORS[region.kind], self._boxes[outer])

    def _add(self, connector: str, tie: int | None) -> int:
        self._current = len(self._nodes)
        self._ties[self._current] = self._current if tie is None else tie
        self._nodes.append(connector)
        return self._current


def _region_of(concept: Concept, tree: Dependencies, regions: Regions) -> Region:
    """Return the syntactic scope whose box a concept belongs in, judging by the concept's token.

    The node for the whole of "tea or coffee" is outside the scopes of both alternatives. A tense is
    in the scope of its verb.
    """
    token = concept.tokens[0] if concept.tokens else 0
    owner = tree.owners[token]
    leader = tree.leaders[owner]
    if (
        concept.synset == DEFAULT_CONCEPT
        and leader in regions.around
        and tree.tags[token] != "PRON"
    ):
        return regions.around[leader]
    return regions.at[
        token
        if tree.is_clause(owner)
        else owner
        if len(concept.tokens) < 2
        else tree.owners[concept.tokens[-1]]
    ]
