"""Infers which box introduces each referent, since a tree does not record this."""

from drts_allennlp.meaning.scopes import positions
from drts_allennlp.meaning.tree import Box, Sdrs, Variable, referents_of


def universes(tree: Box) -> list[list[Variable]]:
    """Return the referents that each box introduces, for the boxes in order of opening.

    A referent belongs to the innermost box that is accessible from all its uses. An SDRS has no
    referents, so if that box is an SDRS, the referent goes to the SDRS's first segment.
    """
    box_positions = list(positions(tree))
    boxes = [position.box for position in box_positions]
    # The nearest accessible box of each box. It opened earlier, so it has a lower number.
    above = [p.accessible.number if p.accessible else -1 for p in box_positions]

    binding_box: dict[Variable, int] = {}
    for number, box in enumerate(boxes):
        for referents in (*map(referents_of, box.atoms), *map(referents_of, box.scopes)):
            for referent in referents:
                innermost, other = binding_box.get(referent, number), number
                while innermost != other:
                    innermost, other = min(innermost, other), above[max(innermost, other)]
                binding_box[referent] = innermost

    introduced: list[list[Variable]] = [[] for _ in boxes]
    for referent, box_number in binding_box.items():
        while isinstance(boxes[box_number], Sdrs) and any(
            s.boxes for s in boxes[box_number].scopes
        ):
            box_number += 1
        introduced[box_number].append(referent)
    return introduced
