"""The state of an anchored stage at each step, in both training and decoding."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad as pad_sides

from drts_allennlp.modules.encoding.encoder import Memory
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.tensors import Lookup

END = 0  # the label that closes a node; a step has it exactly if it points at the passage's end
UNKNOWN, START = -1, -2


class Step(NamedTuple):
    """An action at a position among the encoder's states.

    Position 0 is the start of the passage, and stands for no token.
    """

    action: Any
    position: int


@dataclass(frozen=True, slots=True)
class Context:
    """The inputs that stay fixed while a stage runs over a batch.

    Tensors are (batch, words, ...).
    """

    passages: list[Passage]
    words: Memory
    as_previous: Lookup  # each word's LSTM input when it is the previous step's token
    as_home: Lookup  # each word's LSTM input when it is the token of the open node
    as_anchor: Lookup  # each word's input to the label scorer
    room: Tensor  # the number of tokens from each word to the end of its sentence
    boxes: Tensor  # the number of known boxes that are anchored at or before each word
    ends: Tensor  # (batch, 1): the position of the end of the passage
    homes: Tensor  # (batch, boxes): the anchor of each known box
    parents: Lookup  # (batch, nodes, embedding_dim)


@dataclass(frozen=True, slots=True)
class Prefix:
    """What a stage has decoded before each step. Tensors are (batch, steps, ...)."""

    labels: Tensor  # of the step before
    positions: Tensor
    last: Tensor  # the latest position that was not the end
    coverage: Tensor  # (batch, steps, words): the number of actions so far at each word
    history: Tensor  # (batch, steps, 1 + steps so far): the start, then every position


def all_prefixes(labels: Tensor, positions: Tensor, width: int) -> Prefix:
    """Return the decoding history (a `Prefix`) before every step of complete sequences.

    Training uses this to compute at once what decoding builds step by step. ``labels`` and
    ``positions`` are (batch, steps), and ``width`` is the number of encoder states.
    """
    history = pad_sides(positions, (1, 0))
    before, previous = pad_sides(labels, (1, 0), value=START)[:, :-1], history[:, :-1]
    steps = torch.arange(labels.size(1), device=labels.device)
    last = previous.gather(1, (steps * (before != END)).cummax(1).values)
    uses = torch.nn.functional.one_hot(positions, width) * (labels != END)[..., None]
    histories = history[:, None].expand(-1, labels.size(1), -1)
    return Prefix(before, previous, last, uses.cumsum(1) - uses, histories)
