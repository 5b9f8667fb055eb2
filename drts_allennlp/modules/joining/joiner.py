"""Joins trees side by side, or with their referents linked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import torch
from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError
from torch import Tensor

from drts_allennlp.corpora import Document
from drts_allennlp.corpora.document import LINK_DISTANCE
from drts_allennlp.meaning import Box, Variable, join, rename, renumber
from drts_allennlp.meaning.grounding.presupposition import merge, presupposed_boxes
from drts_allennlp.modules.joining.referents import Referent, referents


class Joiner(torch.nn.Module, Registrable):
    default_implementation = "flat"

    def loss(self, documents: Sequence[Document]) -> Tensor | float:
        return 0.0

    def forward(self, parts: Sequence[Document]) -> Box:
        """Each part has its text and its tree. Boxes are aligned within the whole document."""
        raise NotImplementedError


@Joiner.register("flat")
class FlatJoiner(Joiner):
    """An SDRS whose segments are chained by ``CONTINUATION``, and share no referent."""

    def forward(self, parts: Sequence[Document]) -> Box:
        return join([part.tree for part in parts if part.tree])


class Linker(FlatJoiner):
    """Links each sentence's referents to earlier ones, and gathers the presuppositions.

    # Parameters

    presuppositions : whether the corpus has a box of presuppositions, as GMB 1.0.0 does. Trees
        without one, as in the sentence files, are then joined flat. If it is false, as for
        GMB 2.2.0, any entity may be a known one.
    """

    def __init__(self, presuppositions: bool = True) -> None:
        super().__init__()
        self._presuppositions = presuppositions

    def may_be_known(self, mention: Referent) -> bool:
        """What is presupposed may, and so may an entity that nothing describes."""
        entity = mention.variable.sort == "X"
        return mention.presupposed or (entity and not (self._presuppositions and mention.names))

    def link(self, mentions: list[Referent], known: list[Referent]) -> dict[Variable, Variable]:
        """For those of a sentence's referents that are known, the variable that they have."""
        raise NotImplementedError

    def forward(self, parts: Sequence[Document]) -> Box:
        if self._presuppositions and not any(p.tree and presupposed_boxes(p.tree) for p in parts):
            return super().forward(parts)
        if any(len(part.sentences) > 1 for part in parts):
            raise ConfigurationError("linking referents needs `window: {sentences: 1}`")
        taken: Counter[str] = Counter()
        linked: list[Document] = []
        for part in parts:
            assert part.tree is not None
            tree = renumber(part.tree, taken)
            links = self.link(
                referents([replace(part, tree=tree)]), referents(linked[-LINK_DISTANCE:])
            )
            linked.append(replace(part, tree=rename(tree, lambda v, to=links: to.get(v, v))))  # type: ignore[misc]
        return merge([part.tree for part in linked if part.tree])


@Joiner.register("names")
class NameLinker(Linker):
    """A presupposed referent is the latest one that has all its concepts. That covers `now`."""

    def link(self, mentions: list[Referent], known: list[Referent]) -> dict[Variable, Variable]:
        links = {}
        for mention in mentions:
            same = [
                other
                for other in known
                if mention.names <= other.names and mention.variable.sort == other.variable.sort
            ]
            if self.may_be_known(mention) and mention.names and same:
                links[mention.variable] = min(same, key=lambda other: other.distance).variable
        return links
