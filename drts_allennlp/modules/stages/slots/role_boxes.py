"""Decides which box of a GMB tree each role, such as ``Agent( E1 X1 )``, is written in.

Both referents of a role must be accessible from its box, in the sense of DRT.

Node ``n`` opens the boxes ``2 * n`` and ``2 * n + 1``, and ``homes`` maps each node to the box that
contains it.
"""

from collections import defaultdict
from collections.abc import Sequence

from drts_allennlp.english.determiners import GENERALISING
from drts_allennlp.grammar.slots import Node, graph
from drts_allennlp.meaning.dialects import EQUAL, is_tense_name, role_named
from drts_allennlp.modules.constraints import Edge
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.stages.slots.boxes import BoxConstraints

_CONDITIONALS = ("IMP", "DUP")


class RoleBoxes:
    """Assigns each role of a passage to a box.

    If a verb's argument is not accessible from the verb's box, one of the two is moved first.

    Args:
        nodes: The nodes of the passage.
        passage: The passage, which must have its syntax.
        boxes: The constraints that say which boxes a node may move to.
    """

    def __init__(self, nodes: Sequence[Node], passage: Passage, boxes: BoxConstraints) -> None:
        self._nodes, self._boxes = nodes, boxes
        self._trees = [outline.tree for outline in passage.outlines]

    def __call__(
        self, homes: Sequence[int], lasts: Sequence[int], roles: Sequence[tuple[Edge, int]]
    ) -> tuple[list[int], list[tuple[Edge, int]]]:
        """Return the corrected box of each node and of each role, given their likeliest boxes.

        A verb's roles are in the box of its event. The event moves inwards until its arguments are
        accessible: in "Every dog barks", it moves to the consequent of the implication. The verb's
        adverbs move with the event.

        ``homes`` has the box of each node, ``lasts`` has the referent of each node, and ``roles``
        pairs each role with its box. A role to an event that is not accessible is dropped.
        """
        homes, verbs = self._with_restrictions(homes), self._verbs(lasts)
        self._boxes.mark(dict(enumerate(homes)))
        nouns: dict[int, list[int]] = defaultdict(list)
        for number, node in enumerate(self._nodes):
            if node.place and node.kind == "X" and node.names:
                nouns[lasts[number]].append(number)
        for role, _ in roles:
            if (
                role.source in verbs
                and role.target in nouns
                and self._boxes.side_of(role.target) is None
            ):
                self._bring_together(verbs[role.source], nouns[role.target], role.is_fixed, homes)
        for number, node in enumerate(self._nodes):
            if node.kind == "E" and (verb := verbs.get(lasts[number])) is not None:
                homes[number] = homes[verb]
        boxes = ((role, self._role_box(role, box, homes, verbs)) for role, box in roles)
        return homes, [(role, box) for role, box in boxes if box is not None]

    def _with_restrictions(self, homes: Sequence[int]) -> list[int]:
        """Move the relative clause of a quantified noun into the antecedent of its implication.

        In "Everyone who sings dances", "sings" belongs to the antecedent, not to the consequent.
        ``homes`` and the result have the box of each node.
        """
        antecedents: dict[object, int] = {
            (node.place, box + 1): box
            for node, box in zip(self._nodes, homes, strict=False)
            if node.place and node.kind == "X" and box % 2 == 0
            if self._nodes[box // 2].kind in _CONDITIONALS and self._is_restricted(node)
        }
        moved = list(homes)
        for number, (place, kind, *_) in enumerate(self._nodes if antecedents else ()):
            if place and kind != graph.SEGMENTS:
                noun = place[0], self._trees[place[0]].noun_of_clause(place[1])
                moved[number] = antecedents.get((noun, homes[number]), homes[number])
        return moved

    def _is_restricted(self, node: Node) -> bool:
        """Whether a relative clause on this noun would restrict a quantifier such as "every".

        A clause after a comma does not, and nor does a free relative such as "what he said".
        """
        assert node.place
        word, *following = self._trees[node.place[0]].words[node.place[1] :][:2]
        return word != "what" and following != [","] and self._is_quantified(node)

    def _bring_together(
        self, verb: int, noun: Sequence[int], is_argument: bool, homes: list[int]
    ) -> None:
        """Move a verb or a noun to another box, so that the noun is accessible from the verb.

        The verb's node moves inwards to the box of its argument if the syntax allows. Otherwise the
        nodes in ``noun`` move outwards. ``homes``, the box of each node, is changed in place.
        """
        if any(_can_access(homes[verb], homes[node], homes) for node in noun):
            return
        box, outer = homes[noun[0]], homes[verb]
        opener = self._nodes[box // 2]
        is_condition = box % 2 == 0 and opener.kind in _CONDITIONALS
        is_bound = is_condition and self._is_quantified(self._nodes[noun[0]])
        is_complement = (
            opener.kind == graph.PROPOSITION_SCOPE and opener.place == self._nodes[verb].place
        )
        needed, allowed = self._boxes.of_mention(self._nodes[verb])
        inner = box + is_condition
        may_enter = is_argument and not is_complement and is_bound == is_condition
        if (
            may_enter
            and _can_access(inner, outer, homes)
            and needed <= self._boxes.marks[inner] <= allowed
        ):
            homes[verb] = inner
            return
        while not _can_access(box, outer, homes):
            outer = _around(outer, homes)
        if (
            not is_bound
            and self._boxes.of_mention(self._nodes[noun[0]])[0] <= self._boxes.marks[outer]
        ):
            for node in (node for node in noun if homes[node] == box):
                homes[node] = outer

    def _is_quantified(self, node: Node) -> bool:
        """Whether a noun has a quantifier such as "every" or "any", or is like "whoever"."""
        assert node.place
        tree = self._trees[node.place[0]]
        head = tree.heads[node.place[1]]
        words = {tree.words[node.place[1]], *tree.marks(node.place[1], "det")}
        words |= {tree.words[head], *tree.marks(head, "det")} if head is not None else set()
        return any(GENERALISING.fullmatch(word) or word in ("what", "who") for word in words)

    def _verbs(self, lasts: Sequence[int]) -> dict[int, int]:
        """Return a mapping from each verb's referent to the verb's node."""
        places = (
            (n, node.place) for n, node in enumerate(self._nodes) if node.kind == "E" and node.names
        )
        return {
            lasts[n]: n
            for n, place in places
            if place and place[1] in self._trees[place[0]].participants
        }

    def _ties_a_restriction(self, role: Edge, box: int, homes: Sequence[int]) -> bool:
        """Whether a role in a consequent equates the "who" of "anyone who sings" with its noun."""
        if box % 2 == 0 or role_named(role.name) != EQUAL:
            return False
        for noun, alias in (role[:2], role[1::-1]):
            node = self._nodes[noun]
            if node.place and homes[noun] == box - 1 and not self._nodes[alias].names:
                sentence, token = node.place
                has_clause = bool(self._trees[sentence].dependents(token, "acl"))
                return has_clause and self._is_restricted(node)
        return False

    def _role_box(
        self, role: Edge, box: int, homes: Sequence[int], verbs: dict[int, int]
    ) -> int | None:
        """Return a role's box, or `None` if the role points to an event that is not accessible."""
        for end in (role.target, role.source) if role.is_fixed else ():
            if (side := self._boxes.side_of(end)) is not None:
                return side
        source, target = (homes[verbs.get(end, end)] for end in role[:2])
        if role.target in verbs and not _can_access(source, target, homes):
            is_free = role.source not in verbs and _can_access(target, source, homes)
            return target if is_free else None
        if role.source in verbs:
            return box if is_tense_name(role.name) and _can_access(box, source, homes) else source
        if self._ties_a_restriction(role, box, homes):
            return box - 1
        if not role.is_fixed:
            return box if role.target not in verbs or _can_access(box, target, homes) else source
        if _can_access(source, target, homes):
            return source
        return target if _can_access(target, source, homes) else box


def _can_access(box: int, other: int, homes: Sequence[int]) -> bool:
    """Whether the referents of the box ``other`` are accessible in ``box``."""
    while box != other and box != graph.PRESUPPOSED_BOX:
        box = _around(box, homes)
    return box == other


def _around(box: int, homes: Sequence[int]) -> int:
    """Return the next box outwards whose referents are accessible from ``box``.

    For the second box of a scope, such as a consequent, this is the first box. Otherwise it is the
    enclosing box.
    """
    if box == graph.MAIN_BOX:
        return graph.PRESUPPOSED_BOX
    return box - 1 if box % 2 else homes[box // 2]
