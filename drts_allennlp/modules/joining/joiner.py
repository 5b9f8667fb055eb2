"""Joins the trees of a document's separately parsed parts, optionally linking their referents."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

import torch
from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError
from torch import Tensor

from drts_allennlp.corpora import Document
from drts_allennlp.corpora.document import LINK_DISTANCE
from drts_allennlp.meaning import Box, Variable, join, rename, renumber
from drts_allennlp.meaning.dialects import NOW
from drts_allennlp.meaning.grounding.presupposition import merge, presupposed_boxes
from drts_allennlp.modules.joining.referents import Referent, referents


def _nows(tree: Box) -> Iterator[Variable]:
    """Yield the time variables that stand for the time of speaking.

    Events and propositions that the adverb "now" modifies are left out, because they are distinct.
    """
    terms = (a.arguments[0] for box in tree.boxes() for a in box.atoms if a.relation == NOW)
    return (term for term in terms if isinstance(term, Variable) and term.sort == "T")


class Joiner(torch.nn.Module, Registrable):
    """Joins the trees of a document's parts into one tree. A subclass implements `forward`."""

    default_implementation = "flat"

    def loss(self, documents: Sequence[Document]) -> Tensor | float:
        """Return the joiner's loss on a batch of documents, or 0 if it is not trainable."""
        return 0.0

    def forward(self, parts: Sequence[Document]) -> Box:
        """Return the document's tree, given each part with its text and its tree.

        The parts' boxes are aligned to the sentences of the whole document.
        """
        raise NotImplementedError


@Joiner.register("flat")
class FlatJoiner(Joiner):
    """Joins trees as SDRS segments that are chained by ``CONTINUATION`` and share no referent."""

    def forward(self, parts: Sequence[Document]) -> Box:
        """Return one tree with the parts' trees as consecutive segments."""
        return join([part.tree for part in parts if part.tree])


@Joiner.register("presuppositions")
class PresuppositionJoiner(FlatJoiner):
    """Joins trees, and gathers their presuppositions in one box with a single ``now`` referent.

    Linking any other referents is left to `Coreference`.
    """

    def forward(self, parts: Sequence[Document]) -> Box:
        """Return one tree: a segment with all presuppositions, then the rest of each part."""
        trees = [part.tree for part in parts if part.tree]
        if len(trees) == 1 or not any(map(presupposed_boxes, trees)):
            return super().forward(parts)
        names: dict[Variable, Variable] = {}
        fresh_numbers = count(1)

        def apart(tree: Box) -> Box:
            names.clear()
            names.update({now: now._replace(number=0) for now in _nows(tree)})
            return rename(
                tree,
                lambda v: (
                    names.get(v) or names.setdefault(v, Variable(v.sort, next(fresh_numbers)))
                ),
            )

        return merge(list(map(apart, trees)))


class Linker(FlatJoiner):
    """A joiner that links each sentence's referents to earlier ones. A subclass implements `link`.

    Args:
        presuppositions: Whether the corpus has a presupposition box, as GMB 1.0.0 does. If true,
            trees without that box, as in the sentence files, are joined without links. If false, as
            for GMB 2.2.0, any entity may corefer with an earlier referent, and all sentences share
            one ``now``.
    """

    def __init__(self, presuppositions: bool = True) -> None:
        super().__init__()
        self._presuppositions = presuppositions

    def may_be_known(self, mention: Referent) -> bool:
        """Return whether a referent may corefer with a referent of an earlier sentence.

        A presupposed referent may, such as that of a name or of "the dog". So may an entity that
        has no concepts except those of pronouns. In a corpus without a presupposition box, any
        entity may.
        """
        entity = mention.variable.sort == "X"
        return mention.presupposed or (entity and not (self._presuppositions and mention.names))

    def link(self, mentions: list[Referent], known: list[Referent]) -> dict[Variable, Variable]:
        """Map the variable of each of a sentence's ``mentions`` to the variable of its antecedent.

        Antecedents are chosen from the ``known`` referents. A mention without one is left out.
        """
        raise NotImplementedError

    def forward(self, parts: Sequence[Document]) -> Box:
        """Return the sentences' trees with their referents linked and presuppositions gathered."""
        if self._presuppositions and not any(p.tree and presupposed_boxes(p.tree) for p in parts):
            return super().forward(parts)
        if any(len(part.sentences) > 1 for part in parts):
            raise ConfigurationError("linking referents needs `window: {sentences: 1}`")
        variable_counts: Counter[str] = Counter()
        linked: list[Document] = []
        now: Variable | None = None
        for part in parts:
            assert part.tree is not None
            tree = renumber(part.tree, variable_counts)
            links = self.link(
                referents([replace(part, tree=tree)]), referents(linked[-LINK_DISTANCE:])
            )
            if not self._presuppositions:
                now = now or next(_nows(tree), None)
                links |= {time: now for time in _nows(tree) if now}
            linked.append(replace(part, tree=rename(tree, lambda v, to=links: to.get(v, v))))  # type: ignore[misc]
        return merge([part.tree for part in linked if part.tree])


@Joiner.register("names")
class NameLinker(Linker):
    """Links a presupposed referent to the most recent referent that has all of its concepts.

    For example, `now` is linked to the `now` of an earlier sentence.
    """

    def link(self, mentions: list[Referent], known: list[Referent]) -> dict[Variable, Variable]:
        """Link each mention to the most recent ``known`` referent that has all its concepts."""
        links = {}
        for mention in mentions:
            matches = [
                candidate
                for candidate in known
                if mention.names <= candidate.names
                and mention.variable.sort == candidate.variable.sort
            ]
            if self.may_be_known(mention) and mention.names and matches:
                links[mention.variable] = min(
                    matches, key=lambda candidate: candidate.distance
                ).variable
        return links
