"""Infers which box introduces each referent, since a tree does not record this."""

from drts_allennlp.meaning.scopes import positions
from drts_allennlp.meaning.tree import Box, Sdrs, Variable, referents_of


def universes(tree: Box) -> list[list[Variable]]:
    """Return the referents that each box introduces, for the boxes in order of opening.

    A referent belongs to the innermost box that is accessible from all its uses. An SDRS has no
    referents, so if that box is an SDRS, the referent goes to the SDRS's first segment.
    """
    walk = list(positions(tree))
    boxes = [position.box for position in walk]
    above = [p.accessible.number if p.accessible else -1 for p in walk]  # has opened earlier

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
