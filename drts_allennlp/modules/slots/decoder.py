"""The slot decoder, which predicts all nodes in parallel, and then all their arguments."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Optional

import torch
from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from torch import Tensor

from drts_allennlp.meaning.sbn import Sbn
from drts_allennlp.meaning.sbn.sequence import CONNECTORS, MODAL_CONNECTORS, OPERATOR_CONNECTORS
from drts_allennlp.modules.constraints import RoleNames
from drts_allennlp.modules.encoding.encoder import Encoding
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.slots.alignment import all_placements, best_placement
from drts_allennlp.modules.slots.answers import Answers, answers
from drts_allennlp.modules.slots.arguments import ArgumentScorer, ArgumentScores, NodeSequence
from drts_allennlp.modules.slots.boxes import with_boxes
from drts_allennlp.modules.slots.choices import Candidates, Choices, passage_copies
from drts_allennlp.modules.slots.losses import argument_loss, placement_scores
from drts_allennlp.modules.slots.node_draft import SlotScores
from drts_allennlp.modules.slots.nodes import SLOT_KINDS, WORD_SLOT, NodeScorer, Slots
from drts_allennlp.modules.slots.notation import SbnRoles
from drts_allennlp.modules.slots.writing import Node, choose_arguments, choose_nodes, write_sbn
from drts_allennlp.modules.tensors import divide, mixture, pad, pick
from drts_allennlp.text.constants import Copy

# With slots of any kind, a negation before a verb would push the verb into another slot than usual.
_DEFAULT_SLOTS = ["connector", "concept", "word", "concept", "connector"]
_EARLIER_PASS_WEIGHT = 0.5  # of the loss of each pass but the last


class _Example(NamedTuple):
    candidates: Candidates
    copies: list[Copy]
    answers: Answers


class SlotDecoder(torch.nn.Module, FromParams):
    """A non-autoregressive decoder for SBN, whose nodes follow the order of the words.

    Each token has a few output positions, called slots. A slot predicts nothing, a connector (such
    as ``NEGATION``), a frequent concept that has no word in the text (such as ``time.n.08``), or a
    WordNet sense of the token. Training needs no alignment: it sums over all ways to put the gold
    nodes into the slots in their order.

    Args:
        vocab: The vocabulary, which the reader ``pmb`` has filled.
        encoding_dim: The size of the encoder's states.
        slots: The kind of each slot of a token, in order. A ``connector`` slot predicts a
            connector, and a ``concept`` slot predicts a concept that no word spells. There must be
            exactly one ``word`` slot, which predicts such a concept or a sense of the token.
        passes: How many times the slots are scored. Each pass sees the expected predictions of the
            previous pass.
        embedding_dim: The size of a slot's state, and of a concept's vector.
        hidden_dim: The size of the states of the BiLSTM that reads the nodes.
        num_layers: The number of BiLSTM layers.
        dropout: The rate of dropout.
        reads_syntax: Whether the passages come with their syntax. The model sets this.
        members: The size of an ensemble of decoders over the same encoder. They learn one alignment
            of nodes to slots, and their probabilities of nodes, roles and ties are averaged.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        encoding_dim: int,
        slots: Optional[list[str]] = None,
        passes: int = 2,
        embedding_dim: int = 128,
        hidden_dim: int = 256,
        num_layers: int = 2,
        dropout: float = 0.2,
        reads_syntax: bool = False,
        members: int = 1,
    ) -> None:
        super().__init__()
        slots = slots or _DEFAULT_SLOTS
        if not set(slots) <= set(SLOT_KINDS) or slots.count(WORD_SLOT) != 1:
            raise ConfigurationError(f"`slots` are of the kinds {SLOT_KINDS}, with one {WORD_SLOT}")
        if min(passes, members) < 1 or embedding_dim % 2 or hidden_dim % 2:
            raise ConfigurationError("the slot decoder needs a pass, a member, and even sizes")
        self._choices = choices = Choices(vocab)
        self._slots, self._role_names = len(slots), RoleNames(choices.roles)
        sizes = 2 * embedding_dim + encoding_dim, encoding_dim, embedding_dim, hidden_dim
        self._members = [
            (
                NodeScorer(choices, encoding_dim, embedding_dim, slots, passes, dropout),
                ArgumentScorer(choices, *sizes, num_layers, dropout, reads_syntax),
            )
            for _ in range(members)
        ]
        # The first member's weights are named as a single decoder's, which can start from them.
        self.nodes, self.arguments = self._members[0]
        self.others = torch.nn.ModuleList(map(torch.nn.ModuleList, self._members[1:]))
        self._examples: dict[object, _Example] = {}  # training examples, cached across epochs

    def loss(self, encoding: Encoding, gold: Sequence[Sbn]) -> Tensor:
        """Return the negative log-likelihood of each passage's SBN, as a mean over the nodes."""
        examples = list(map(self._example, encoding.passages, gold))
        targets = [example.answers for example in examples]
        candidates, copies = [e.candidates for e in examples], [e.copies for e in examples]
        passes = list(
            zip(*(nodes(encoding, candidates) for nodes, _ in self._members), strict=True)
        )
        counts = torch.tensor([len(row.labels) for row in targets], device=encoding.summary.device)
        # A text with more nodes than slots adds nothing to the loss of the nodes.
        fitting = counts <= self._slots * encoding.words.mask.sum(1)
        total = torch.zeros((), device=counts.device)
        for number, of_members in enumerate(passes, 1):
            slots = _combined(of_members, _geometric_mean)
            gains = placement_scores(slots, self.nodes.word_slot, targets)
            likelihoods = slots.unspelt[..., 0].sum((1, 2)) + all_placements(gains, counts)
            weight = 1 if number == len(passes) else _EARLIER_PASS_WEIGHT
            total = total - weight * (likelihoods * fitting).sum()

        labels, placed = [row.labels for row in targets], best_placement(gains, counts)
        for nodes, scores in self._arguments(encoding, passes[-1], labels, placed, copies):
            loss = argument_loss(scores, nodes.mask & ~nodes.is_box, targets)
            total = total + loss / len(self._members)
        return total / counts.sum()

    def decode(self, encoding: Encoding) -> list[tuple[Sbn, list[list[float]]]]:
        """Return each passage's SBN, with the likelihoods of its nodes and of its arguments."""
        passages, choices = encoding.passages, self._choices
        candidates = list(map(choices.candidates, passages))
        copies = list(map(passage_copies, passages))
        of_members = [nodes(encoding, candidates)[-1] for nodes, _ in self._members]
        slots = _combined(of_members, mixture)
        if encoding.detour:
            slots = self.nodes.with_detour(slots, encoding.detour)
        word_slot, rows = self.nodes.word_slot, range(len(passages))
        has_syntax = all(passage.syntax for passage in passages)
        nodes = choose_nodes(slots, word_slot, choices, candidates)
        if has_syntax:
            nodes = list(
                map(
                    SlotScores(slots, word_slot, choices).constrained,
                    rows,
                    nodes,
                    passages,
                    candidates,
                )
            )
        placed = pad([[node.slot for node in row] for row in nodes], slots.spelt.device)
        labels = [[node.label for node in row] for row in nodes]
        each = [s for _, s in self._arguments(encoding, of_members, labels, placed, copies)]
        scores = each[0]._replace(
            roles=mixture([s.roles for s in each]), ties=mixture([s.ties for s in each])
        )
        if encoding.detour:
            scores = scores._replace(roles=encoding.detour(scores.roles))
        arguments = choose_arguments(scores, choices)
        if has_syntax:
            constrained = SbnRoles(scores, self._role_names, self._slots, word_slot)
            arguments = list(map(constrained, rows, nodes, arguments, passages))
        results = []
        for row, chosen, passage, constants in zip(nodes, arguments, passages, copies, strict=True):
            sbn = write_sbn(row, chosen, choices, passage, constants, self._slots)
            if has_syntax:
                sbn = with_boxes(sbn, passage, self._modals(row, passage))
            of_roles = [role.likelihood for role in chosen.roles]
            results.append((sbn, [[node.likelihood for node in row], of_roles]))
        return results

    def _modals(self, nodes: Sequence[Node], passage: Passage) -> list[dict[int, str]]:
        """For each sentence, map each token at which a modal was predicted to its operator.

        The operator is ``POS`` (possibility) or ``NEC`` (necessity).
        """
        modals: list[dict[int, str]] = [{} for _ in passage.tokens]
        for node in nodes:
            if node.label in MODAL_CONNECTORS:
                sentence, token = passage.place(node.slot // self._slots) or (0, 0)
                modals[sentence][token] = OPERATOR_CONNECTORS[node.label]
        return modals

    def _example(self, passage: Passage, sbn: Sbn) -> _Example:
        key = (passage.tokens, passage.lemmas, sbn)
        if not (example := self._examples.get(key)):
            candidates, copies = self._choices.candidates(passage), passage_copies(passage)
            example = _Example(candidates, copies, answers(sbn, self._choices, candidates, copies))
            if self.training:
                self._examples[key] = example
        return example

    def _arguments(
        self,
        encoding: Encoding,
        of_members: Sequence[Slots],
        labels: Sequence[Sequence[str]],
        placed: Tensor,
        copies: Sequence[Sequence[Copy]],
    ) -> Iterator[tuple[NodeSequence, ArgumentScores]]:
        """Score the nodes' arguments. Yield the node sequence and scores of each ensemble member.

        For each passage, ``labels`` has the nodes' labels, ``placed`` their slot indices, and
        ``copies`` the constants that can be copied from the text. A node for the outermost box is
        prepended to each sequence.
        """
        device = placed.device
        kinds = pad([[True, *(label in CONNECTORS for label in row)] for row in labels], device, -1)
        features = torch.from_numpy(self._choices.label_features(labels)).to(device)
        placed = torch.nn.functional.pad(placed, (1, 0))  # The first box stands at the start.
        positions, _ = divide(placed, self._slots)
        for (nodes, arguments), slots in zip(self._members, of_members, strict=True):
            vectors = nodes.concepts(features)
            concepts = vectors.new_zeros(*placed.shape, vectors.size(1))
            concepts[:, 1:][kinds[:, 1:] >= 0] = vectors
            parts = concepts, pick(slots.states.flatten(1, 2), placed), pick(slots.words, positions)
            inputs = torch.cat(parts, -1)
            sequence = NodeSequence(inputs, positions, kinds > 0, kinds >= 0, encoding.pairs)
            yield sequence, arguments(sequence, slots.words, copies)


def _combined(of_members: Sequence[Slots], mean: Callable[[list[Tensor]], Tensor]) -> Slots:
    """Merge the slot predictions of an ensemble, averaging log-probabilities with ``mean``.

    The hidden states in the result are the first member's.
    """
    return of_members[0]._replace(
        unspelt=mean([slots.unspelt for slots in of_members]),
        spelt=mean([slots.spelt for slots in of_members]),
    )


def _geometric_mean(logs: list[Tensor]) -> Tensor:
    return logs[0] if len(logs) == 1 else torch.stack(logs).mean(0)
