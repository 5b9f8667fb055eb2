"""What the decoder does with the sentence that a box is aligned to (section 4.1 of the paper)."""

from allennlp.common import Registrable

from drts_allennlp.dataset_readers.namespaces import NOWHERE, OTHER_SENTENCE, PRESUPPOSED
from drts_allennlp.grammar import Stages

WHOLE_PASSAGE = -1


class Alignment(Registrable):
    """Says what the paper's stages do with the sentence that a box is aligned to.

    Attributes:
        supervised: Whether stage 1 learns to align boxes.
        as_features: Whether every stage sees the aligned sentence.
        beyond_copying: The namespaces of the relations that cannot be copied.
    """

    default_implementation = "none"
    supervised = False
    as_features = False
    beyond_copying: tuple[str, ...] = (NOWHERE,)

    def copy_sources(self, stages: Stages) -> list[int]:
        """Return, for each box, the sentence that it may copy from, or `WHOLE_PASSAGE`."""
        return [WHOLE_PASSAGE] * len(stages.alignments)


@Alignment.register("none")
class NoAlignment(Alignment):
    """Boxes are aligned after decoding, by where their concepts occur."""


@Alignment.register("features")
class AlignmentFeatures(Alignment):
    """The aligned sentence's representation goes into every scoring layer."""

    supervised = as_features = True


@Alignment.register("copy")
class AlignedCopying(Alignment):
    """A box copies only from its own sentence.

    Args:
        presuppositions: Lets the first segment of the root copy from every sentence.
        features: Uses the alignments as features too.
    """

    supervised = True

    def __init__(self, presuppositions: bool = False, features: bool = False) -> None:
        self._presuppositions = presuppositions
        self.as_features = features
        self.beyond_copying = (NOWHERE, OTHER_SENTENCE, *(() if presuppositions else [PRESUPPOSED]))

    def copy_sources(self, stages: Stages) -> list[int]:
        """Return each box's own sentence, or `WHOLE_PASSAGE` if it has none or is set free."""
        free = stages.presupposition_box if self._presuppositions else None
        return [
            WHOLE_PASSAGE if box == free or sentence is None else sentence
            for box, sentence in enumerate(stages.alignments)
        ]
