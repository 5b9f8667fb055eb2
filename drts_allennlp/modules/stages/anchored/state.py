"""What an anchored stage knows at a step, whether it is taught or decodes."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad as pad_sides

from drts_allennlp.modules.encoding.encoder import Memory
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.tensors import Lookup

END = 0  # the label that closes a node. It alone stands at the end of the passage, and only there.
UNKNOWN, START = -1, -2


class Step(NamedTuple):
    """An action at a position among the encoder's states. The start, 0, is no token."""

    action: Any
    position: int


@dataclass(frozen=True, slots=True)
class Context:
    """All that stays fixed while a stage runs over a batch. Tensors are (batch, words, ...)."""

    passages: list[Passage]
    words: Memory
    as_previous: Lookup  # each word as it is fed after a step, and while it is the home
    as_home: Lookup
    as_anchor: Lookup
    room: Tensor  # the tokens from each word to the end of its sentence
    boxes: Tensor  # the number of known boxes that are anchored at or before each word
    ends: Tensor  # (batch, 1)
    homes: Tensor  # (batch, boxes): the anchor of each known box
    parents: Lookup  # (batch, nodes, embedding_dim)


@dataclass(frozen=True, slots=True)
class Prefix:
    """What a stage has decoded before each step. Tensors are (batch, steps, ...)."""

    labels: Tensor  # of the step before
    positions: Tensor
    last: Tensor  # the latest position that was not the end
    coverage: Tensor  # (batch, steps, words): the actions at each word
    history: Tensor  # (batch, steps, 1 + steps so far): the start, then every position


def all_prefixes(labels: Tensor, positions: Tensor, width: int) -> Prefix:
    """Return the prefix before each step of whole sequences, as decoding would build it.

    ``labels`` and ``positions`` are (batch, steps), and ``width`` counts the encoder's states.
    """
    history = pad_sides(positions, (1, 0))
    before, previous = pad_sides(labels, (1, 0), value=START)[:, :-1], history[:, :-1]
    steps = torch.arange(labels.size(1), device=labels.device)
    last = previous.gather(1, (steps * (before != END)).cummax(1).values)
    uses = torch.nn.functional.one_hot(positions, width) * (labels != END)[..., None]
    histories = history[:, None].expand(-1, labels.size(1), -1)
    return Prefix(before, previous, last, uses.cumsum(1) - uses, histories)
