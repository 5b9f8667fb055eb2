"""What the decoder does with the sentence that a box is aligned to (section 4.1 of the paper)."""

from allennlp.common import Registrable

from drts_allennlp.dataset_readers.namespaces import NOWHERE, OTHER_SENTENCE, PRESUPPOSED
from drts_allennlp.grammar import Stages

WHOLE_PASSAGE = -1


class Alignment(Registrable):
    default_implementation = "none"
    supervised = False  # whether stage 1 learns to align boxes
    as_features = False  # whether every stage sees the aligned sentence
    beyond_copying: tuple[str, ...] = (NOWHERE,)  # namespaces of what cannot be copied

    def copy_sources(self, stages: Stages) -> list[int]:
        """For each box, the sentence that it may copy from, or `WHOLE_PASSAGE`."""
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

    # Parameters

    presuppositions : lets the first segment of the root copy from every sentence.
    features : uses the alignments as features too.
    """

    supervised = True

    def __init__(self, presuppositions: bool = False, features: bool = False) -> None:
        self._presuppositions = presuppositions
        self.as_features = features
        self.beyond_copying = (NOWHERE, OTHER_SENTENCE, *(() if presuppositions else [PRESUPPOSED]))

    def copy_sources(self, stages: Stages) -> list[int]:
        free = stages.presupposition_box if self._presuppositions else None
        return [
            WHOLE_PASSAGE if box == free or sentence is None else sentence
            for box, sentence in enumerate(stages.alignments)
        ]
