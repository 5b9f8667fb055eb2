"""Stage 3 as pointing: each argument is a new referent, a constant, or the same as a mention."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from drts_allennlp.grammar.stages import CLOSE, Place, Stages, frames, labelled
from drts_allennlp.meaning import Variable
from drts_allennlp.meaning.building import BOX_TYPES
from drts_allennlp.meaning.tree import SEGMENT

PROPOSITION_LABEL, SEGMENT_LABEL, CONCEPT, ROLE, DISCOURSE = range(5)


class Condition(NamedTuple):
    """An atom, or a scope with a label. Either holds one mention of a variable, or two."""

    kind: int
    size: int
    name: object  # the relation, or the label as an argument has it
    box: int
    anchor: Place
    repeat: int  # the conditions before it that have the same name and anchor

    @property
    def is_label(self) -> bool:
        return self.kind <= SEGMENT_LABEL


def list_conditions(stages: Stages) -> list[Condition]:
    """The atoms in their order, then the labels in order of opening."""
    boxes = frames(stages.skeleton)
    seen: Counter[object] = Counter()
    anchors = iter(stages.anchors)
    found = []
    for number, (frame, relations) in enumerate(zip(boxes, stages.relations, strict=True)):
        segmented = len(frame.segments) > 1
        for relation in relations:
            anchor = next(anchors, None)
            kind = DISCOURSE if segmented else CONCEPT if relation.arity == 1 else ROLE
            key = (relation, anchor, segmented and number)
            found.append(Condition(kind, relation.arity, relation, number, anchor, seen[key]))
            seen[key] += 1
    for label, box, held in _labels(stages.skeleton):
        anchor = stages.box_anchors[held] if held < len(stages.box_anchors) else None
        counted = box if label.sort == SEGMENT else anchor
        if label.sort == SEGMENT:
            name = Variable(SEGMENT, seen[counted] + 1)
            found.append(Condition(SEGMENT_LABEL, 1, name, box, anchor, seen[counted]))
        else:
            found.append(Condition(PROPOSITION_LABEL, 1, label, box, anchor, seen[counted]))
        seen[counted] += 1
    return found


def mention_order(found: list[Condition]) -> list[tuple[int, int]]:
    """Each mention as its holder and its place there. It may point only at those before it.

    Labels come first and concepts next, so a role can point at a concept anywhere in the tree.
    """
    order = sorted(range(len(found)), key=lambda number: (min(found[number].kind, ROLE), number))
    return [(number, place) for number in order for place in range(found[number].size)]


def _labels(skeleton: tuple[str, ...]) -> Iterator[tuple[Variable, int, int]]:
    """Each label, with the box that it stands in and the one that it holds."""
    path: list[int | None] = [None]
    opened = 0
    for action in labelled(skeleton):
        if action == CLOSE:
            path = path[:-1] or [None]
        elif action in BOX_TYPES:
            path.append(opened)
            opened += 1
        else:
            if isinstance(action, Variable) and path[-1] is not None:
                yield action, path[-1], opened
            path.append(None)
