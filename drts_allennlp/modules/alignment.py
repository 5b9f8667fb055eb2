"""How the decoder uses the alignment of boxes to sentences (section 4.1 of the paper)."""

from allennlp.common import Registrable

from drts_allennlp.dataset_readers.namespaces import NOWHERE, OTHER_SENTENCE, PRESUPPOSED
from drts_allennlp.grammar import Stages

WHOLE_PASSAGE = -1


class Alignment(Registrable):
    """A strategy for using the alignment of boxes to sentences in the paper's decoder stages.

    Attributes:
        supervised: Whether stage 1 learns to align boxes.
        as_features: Whether every stage gets the aligned sentence's representation as a feature.
        beyond_copying: The vocabulary namespaces of the relations that cannot be copied.
    """

    default_implementation = "none"
    supervised = False
    as_features = False
    beyond_copying: tuple[str, ...] = (NOWHERE,)

    def copy_sources(self, stages: Stages) -> list[int]:
        """Return, for each box, the index of the sentence whose words the box may copy.

        `WHOLE_PASSAGE`, the default, lets a box copy from every sentence.
        """
        return [WHOLE_PASSAGE] * len(stages.alignments)


@Alignment.register("none")
class NoAlignment(Alignment):
    """Decodes without alignments. Boxes are aligned afterwards, by where their concepts occur."""


@Alignment.register("features")
class AlignmentFeatures(Alignment):
    """The aligned sentence's representation goes into every scoring layer."""

    supervised = as_features = True


@Alignment.register("copy")
class AlignedCopying(Alignment):
    """Restricts each box to copying from the sentence that the box is aligned to.

    Args:
        presuppositions: Whether the first segment of the root, which holds the presuppositions, may
            copy from every sentence.
        features: Whether the alignments are also used as features.
    """

    supervised = True

    def __init__(self, presuppositions: bool = False, features: bool = False) -> None:
        self._presuppositions = presuppositions
        self.as_features = features
        self.beyond_copying = (NOWHERE, OTHER_SENTENCE, *(() if presuppositions else [PRESUPPOSED]))

    def copy_sources(self, stages: Stages) -> list[int]:
        """Return the index of the sentence that each box is aligned to.

        An unaligned box gets `WHOLE_PASSAGE`. So does the presupposition box, if the option
        ``presuppositions`` is set.
        """
        unrestricted_box = stages.presupposition_box if self._presuppositions else None
        return [
            WHOLE_PASSAGE if box == unrestricted_box or sentence is None else sentence
            for box, sentence in enumerate(stages.alignments)
        ]
