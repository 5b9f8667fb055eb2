"""Averages the link probabilities of the members of an ensemble, for decoding."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from drts_allennlp.modules.stages.slots.links import Ends, Links
from drts_allennlp.modules.tensors import mixture


class AveragedLinks:
    """Scores links with an ensemble of decoders, through the same methods as `Links`.

    Each method calls every member, and returns the logarithm of their mean probability. Each member
    has its own vectors for the referents, so ``referents`` is a list here. ``detour`` is applied to
    the scores of the nodes' boxes and of the roles, and may force a second choice to get another
    parse.
    """

    def __init__(self, members: Sequence[Links], detour: Callable[[Tensor], Tensor]) -> None:
        self._members, self._detour = members, detour

    def homes(self) -> Tensor:
        """See `Links.homes`."""
        scores = mixture([member.homes() for member in self._members])
        return torch.cat([scores[:, :1], self._detour(scores[:, 1:])], 1)  # The root is in no box.

    def mentions(self) -> Tensor:
        """See `Links.mentions`."""
        return mixture([member.mentions() for member in self._members])

    def referents(self, lasts: Tensor) -> tuple[Sequence[Ends], Tensor]:
        """See `Links.referents`."""
        referents, masks = zip(*(member.referents(lasts) for member in self._members), strict=True)
        return referents, masks[0]

    def arguments(self, referents: Sequence[Ends], is_referent: Tensor) -> Tensor:
        """See `Links.arguments`."""
        each = zip(self._members, referents, strict=True)
        return mixture([member.arguments(ends, is_referent) for member, ends in each])

    def roles(self, referents: Sequence[Ends], is_referent: Tensor) -> tuple[Tensor, Tensor]:
        """See `Links.roles`. All members score the same pairs."""
        each = zip(self._members, referents, strict=True)
        pairs, scores = zip(
            *(member.roles(ends, is_referent) for member, ends in each), strict=True
        )
        return pairs[0], self._detour(mixture(scores))

    def role_homes(
        self, referents: Sequence[Ends], roles: Tensor, stated: Tensor, depths: Tensor
    ) -> Tensor:
        """See `Links.role_homes`."""
        each = zip(self._members, referents, strict=True)
        return mixture([member.role_homes(ends, roles, stated, depths) for member, ends in each])
