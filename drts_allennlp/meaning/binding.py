"""Where each referent is introduced, which a tree does not say."""

from drts_allennlp.meaning.tree import Box, Sdrs, Variable, referents_of

_BINDING = ("IMP", "DUP")  # the first box's referents are accessible in the second


def universes(tree: Box) -> list[list[Variable]]:
    """Return the referents that each box introduces, for the boxes in order of opening.

    A referent belongs to the innermost box that is accessible from all its uses. An SDRS has no
    referents, so one that would belong there goes to its first segment.
    """
    boxes: list[Box] = []
    above: list[int] = []  # the next accessible box, which has always opened earlier
    waiting: list[tuple[Box, int, tuple[Box, ...]]] = [(tree, -1, ())]
    while waiting:
        box, parent, bound = waiting.pop()
        number = len(boxes)
        boxes.append(box)
        above.append(parent)
        waiting += ((consequent, number, ()) for consequent in bound[::-1])
        for scope in box.scopes[::-1]:
            if scope.kind in _BINDING and scope.boxes:
                waiting.append((scope.boxes[0], number, scope.boxes[1:]))
            else:
                waiting += ((child, number, ()) for child in scope.boxes[::-1])

    homes: dict[Variable, int] = {}
    for number, box in enumerate(boxes):
        for used in (*map(referents_of, box.atoms), *map(referents_of, box.scopes)):
            for referent in used:
                one, other = homes.get(referent, number), number
                while one != other:
                    one, other = min(one, other), above[max(one, other)]
                homes[referent] = one

    introduced: list[list[Variable]] = [[] for _ in boxes]
    for referent, home in homes.items():
        while isinstance(boxes[home], Sdrs) and any(s.boxes for s in boxes[home].scopes):
            home += 1
        introduced[home].append(referent)
    return introduced
