"""The copy mechanism: which relations stage 2 may copy (section 3.2.2 of the paper)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from allennlp.common import Registrable
from torch import Tensor

from drts_allennlp.dataset_readers.namespaces import RELATION_NAMESPACES
from drts_allennlp.grammar import Relation
from drts_allennlp.meaning import to_symbol
from drts_allennlp.modules.alignment import WHOLE_PASSAGE, Alignment
from drts_allennlp.modules.encoding.encoder import Encoding
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.tensors import pad

_PADDING = -2


@dataclass(frozen=True, slots=True)
class Candidates:
    """The relations that can be copied from each passage of a batch.

    Each candidate has a source, which is a sentence or the whole passage. A box may copy only the
    candidates of its own source.
    """

    relations: list[list[Relation]]
    numbers: list[dict[tuple[int, Relation], int]]  # by source and relation
    sources: Tensor  # (batch, candidates)
    states: Tensor  # (batch, candidates, encoding_dim)


class Copying(Registrable):
    """Says which relations the paper's stage 2 may copy. A subclass implements `offers`."""

    default_implementation = "lemma"
    by_token = False  # whether each occurrence of a relation's word is a separate candidate

    def offers(self, passage: Passage) -> Iterator[tuple[int, int, Relation]]:
        """Yield (sentence index, token index, relation) for each relation that can be copied."""
        raise NotImplementedError

    def generated(self, alignment: Alignment) -> Sequence[str]:
        """Return the vocabulary namespaces of the relations that must be generated, not copied."""
        return alignment.beyond_copying

    def candidates(self, encoding: Encoding, sources: Sequence[Sequence[int]]) -> Candidates:
        """Return the relations that can be copied from each passage, with a vector for each.

        ``sources`` gives, for each box of each passage, the sentence that the box may copy from, or
        `WHOLE_PASSAGE`. A relation is one candidate for each such source, represented by the mean
        state of the words that it can be copied from. With ``by_token``, each of these words is a
        separate candidate, and the first word is the training target.
        """
        words = encoding.words.states
        numbers: list[dict[tuple[int, Relation], int]] = []
        copyable: list[list[tuple[int, Relation]]] = []
        cells = []
        for row, passage in enumerate(encoding.passages):
            numbers.append({})
            copyable.append([])
            used_sources, boundaries = set(sources[row]), passage.boundaries
            for sentence, position, relation in self.offers(passage):
                for source in used_sources & {sentence, WHOLE_PASSAGE}:
                    number = numbers[row].setdefault((source, relation), len(copyable[row]))
                    if self.by_token or number == len(copyable[row]):
                        number = len(copyable[row])
                        copyable[row].append((source, relation))
                    cells.append((row, number, boundaries[sentence] + 1 + position))
        sources_of_copies = pad(
            [[source for source, _ in row] for row in copyable], words.device, _PADDING
        )
        weights = words.new_zeros(
            *sources_of_copies.shape, words.size(1)
        )  # (batch, candidates, words)
        weights[torch.tensor(cells, dtype=torch.long).view(-1, 3).unbind(1)] = 1
        states = (weights / weights.sum(-1, keepdim=True).clamp(min=1)) @ words
        return Candidates(
            [[relation for _, relation in row] for row in copyable],
            numbers,
            sources_of_copies,
            states,
        )


@Copying.register("lemma")
class LemmaCopying(Copying):
    """Makes each lemma of the text a copy candidate, as a unary relation."""

    def offers(self, passage: Passage) -> Iterator[tuple[int, int, Relation]]:
        """Yield the lemma of every token as a concept."""
        for number, sentence in enumerate(passage.lemmas):
            for position, lemma in enumerate(sentence):
                yield number, position, Relation(to_symbol(lemma), 1)


@Copying.register("token")
class TokenCopying(LemmaCopying):
    """Makes each token's lemma a separate copy candidate, represented by the token's state.

    This follows Liu, Cohen and Lapata (2018).
    """

    by_token = True


@Copying.register("none")
class NoCopying(Copying):
    """Turns copying off, so that every relation is generated from the vocabulary."""

    def offers(self, passage: Passage) -> Iterator[tuple[int, int, Relation]]:
        """Yield no copy candidates."""
        return iter(())

    def generated(self, alignment: Alignment) -> Sequence[str]:
        """Return the namespaces of all relations."""
        return RELATION_NAMESPACES
