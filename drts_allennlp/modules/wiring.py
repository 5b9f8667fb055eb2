"""How the paper's stages are connected, where the paper and our first design differ."""

from dataclasses import dataclass

from allennlp.common import FromParams


@dataclass(frozen=True)
class Wiring(FromParams):
    """The paper's systems set every field. Each is off by default, as stored archives need.

    Attributes:
        shared_lstm: All stages of the same sizes run one LSTM. Otherwise each has its own.
        starts_from_encoder: A stage starts from the encoder's last states, and not from zeros.
            If their sizes differ, a linear map leads from one to the other.
        one_vector_a_node: A node goes to the next stage as the state that has read it. Otherwise
            it is its action, the features that chose it, and the state at its end.
        parent_at_first_step: That node is the input of its first step, in place of the action
            before. Otherwise it is added to the input of all its steps.
        copies_from_state: Copy scores come from the decoder's state (Eq. 3), and not from the
            features after attention.
        aligns_at_boxes: The alignment is taught where a ``DRS(`` opens, and not at every step.
        ends_atoms: An end symbol follows each atom's arguments (Algorithm 4). Without one,
            ``parent_at_first_step`` keeps the LSTM from ever reading an atom's last argument.
        most_relations: The most in one box (MAX_REL in Algorithm 3), or 0 for no such limit. A box
            that repeats itself may then use up the whole tree's budget, and leave the others empty.
    """

    shared_lstm: bool = False
    starts_from_encoder: bool = False
    one_vector_a_node: bool = False
    parent_at_first_step: bool = False
    copies_from_state: bool = False
    aligns_at_boxes: bool = False
    ends_atoms: bool = False
    most_relations: int = 0
