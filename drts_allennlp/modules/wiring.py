"""Options for connecting the decoder's stages, where the paper and our first design differ."""

from dataclasses import dataclass

from allennlp.common import FromParams


@dataclass(frozen=True)
class Wiring(FromParams):
    """Options for how the paper's decoder stages are connected.

    The paper's systems set every field. Each field is off by default, because stored archives
    depend on these defaults.

    Attributes:
        shared_lstm: Whether all stages of the same sizes share one LSTM. Otherwise each stage has
            its own LSTM.
        starts_from_encoder: Whether a stage's initial state is the encoder's final states instead
            of zeros. If the sizes differ, a linear layer maps the encoder's states to the stage's
            size.
        one_vector_a_node: Whether a node is passed to the next stage as the LSTM state that has
            read the node. Otherwise the node is represented by its action, the features that chose
            the action, and the state at the node's end.
        parent_at_first_step: Whether a parent node from the previous stage is the input only at the
            first step under that node, in place of the previous action. Otherwise the parent is
            added to the input of every step under it.
        copies_from_state: Whether copy scores come from the decoder's state (Eq. 3) instead of the
            features after attention.
        aligns_at_boxes: Whether the alignment is supervised only where a ``DRS(`` opens, instead of
            at every step.
        ends_atoms: Whether an end symbol follows each atom's arguments (Algorithm 4). Without the
            symbol, ``parent_at_first_step`` keeps the LSTM from ever reading an atom's last
            argument.
        most_relations: The maximum number of relations in one box (MAX_REL in Algorithm 3), or 0
            for no limit. Without a limit, a box that repeats itself may use up the whole tree's
            budget, and leave the other boxes empty.
    """

    shared_lstm: bool = False
    starts_from_encoder: bool = False
    one_vector_a_node: bool = False
    parent_at_first_step: bool = False
    copies_from_state: bool = False
    aligns_at_boxes: bool = False
    ends_atoms: bool = False
    most_relations: int = 0
