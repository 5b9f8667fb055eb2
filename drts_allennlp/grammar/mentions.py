"""Lists the mentions of variables, so that stage 3 can choose arguments by pointing.

Each argument is a new referent, a constant, or the same variable as an earlier mention.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from drts_allennlp.grammar.stages import CLOSE, Place, Stages, frames, labelled
from drts_allennlp.meaning import Variable
from drts_allennlp.meaning.building import BOX_TYPES
from drts_allennlp.meaning.tree import SEGMENT

PROPOSITION_LABEL, SEGMENT_LABEL, CONCEPT, ROLE, DISCOURSE = range(5)


class Condition(NamedTuple):
    """An atom or a labelled scope, as input to stage 3, which chooses the variables.

    A *mention* is one occurrence of a variable: ``Agent( E1 X1 )`` has two, and ``P1( ... )`` one.

    Attributes:
        kind: Proposition label, segment label, concept, role or discourse relation.
        size: The number of variable mentions.
        name: An atom's relation, or a scope's label as it is written in an argument.
        box: The number of the box that contains the condition.
        anchor: The sentence and token that the condition is anchored to.
        repeat: The number of earlier conditions with the same name and anchor.
    """

    kind: int
    size: int
    name: object
    box: int
    anchor: Place
    repeat: int

    @property
    def is_label(self) -> bool:
        """Whether the condition is a labelled scope, whose variable is known before stage 3."""
        return self.kind <= SEGMENT_LABEL


def list_conditions(stages: Stages) -> list[Condition]:
    """Return the conditions of a tree: the atoms in order, then the labelled scopes in order."""
    boxes = frames(stages.skeleton)
    seen: Counter[object] = Counter()
    anchors = iter(stages.anchors)
    conditions = []
    for number, (frame, relations) in enumerate(zip(boxes, stages.relations, strict=True)):
        segmented = len(frame.segments) > 1
        for relation in relations:
            anchor = next(anchors, None)
            kind = DISCOURSE if segmented else CONCEPT if relation.arity == 1 else ROLE
            key = (relation, anchor, segmented and number)
            conditions.append(Condition(kind, relation.arity, relation, number, anchor, seen[key]))
            seen[key] += 1
    for label, box, inner_box in _labels(stages.skeleton):
        anchor = stages.box_anchors[inner_box] if inner_box < len(stages.box_anchors) else None
        counted = box if label.sort == SEGMENT else anchor
        if label.sort == SEGMENT:
            name = Variable(SEGMENT, seen[counted] + 1)
            conditions.append(Condition(SEGMENT_LABEL, 1, name, box, anchor, seen[counted]))
        else:
            conditions.append(Condition(PROPOSITION_LABEL, 1, label, box, anchor, seen[counted]))
        seen[counted] += 1
    return conditions


def mention_order(conditions: list[Condition]) -> list[tuple[int, int]]:
    """Return the mentions in decoding order, as pairs of condition index and argument index.

    A mention may point only at earlier mentions. Labels come first and concepts next, so a role can
    point at a concept anywhere in the tree.
    """
    order = sorted(
        range(len(conditions)), key=lambda number: (min(conditions[number].kind, ROLE), number)
    )
    return [(number, place) for number in order for place in range(conditions[number].size)]


def _labels(skeleton: tuple[str, ...]) -> Iterator[tuple[Variable, int, int]]:
    """Yield each scope label, with the numbers of the box around the scope and the box inside."""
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
