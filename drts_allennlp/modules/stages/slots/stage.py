"""The stage ``slots``, which decodes a whole tree non-autoregressively."""

from collections.abc import Sequence
from functools import partial
from itertools import repeat
from typing import Any

import numpy as np
import torch
from allennlp.common.checks import ConfigurationError
from torch import Tensor

from drts_allennlp.dataset_readers.slot_field import node_of
from drts_allennlp.grammar import Stages
from drts_allennlp.grammar.slots import Node, SlotGraph, from_slot_graph, graph
from drts_allennlp.grammar.slots.to_tree import MOST_SEGMENTS
from drts_allennlp.modules.detours import straight
from drts_allennlp.modules.encoding.encoder import Encoding
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.search import Search
from drts_allennlp.modules.stages.slots.choosing import choose_links
from drts_allennlp.modules.stages.slots.ensemble import AveragedLinks
from drts_allennlp.modules.stages.slots.links import LinkScorer
from drts_allennlp.modules.stages.slots.losses import link_loss
from drts_allennlp.modules.stages.slots.node_draft import constrained_row
from drts_allennlp.modules.stages.slots.nodes import NodeScorer, choose_labels
from drts_allennlp.modules.stages.slots.rows import Answers, Inventory, Row, node_batch
from drts_allennlp.modules.stages.stage import Loss, Nodes, Parts, Stage, WholeTree
from drts_allennlp.modules.tensors import mixture, pad

# Limits on a passage's nodes and scopes. No text needs more, and they bound the cost of decoding
# for any weights.
_SPARE_NODES, _NODES_A_TOKEN = 16, 3
_SPARE_SCOPES, _TOKENS_A_SCOPE = 40, 2


@Stage.register("slots")
class SlotStage(Stage):
    """Decodes a whole tree non-autoregressively, so that no word can be skipped.

    First every token predicts its nodes: concepts, numbers, prepositions, and the scopes that the
    token introduces. Then the scopes are nested, each node gets its box and its referent, and each
    pair of referents gets a role or no role. This must be a model's only stage, and it needs a
    reader with ``target: slots``.

    Args:
        parts: What the model's stages share.
        parent_dim: Not used, since no stage comes before.
        embedding_dim: The size of a pair's vector.
        hidden_dim: The size of a slot's state, and of the states of the BiLSTM over the nodes.
        num_layers: The number of BiLSTM layers.
        slots: The maximum number of nodes per token.
        links_pronouns: Whether a pronoun may get an antecedent in its sentence, as learnt from the
            corpus. A model with a ``coreference`` component leaves pronouns to that component.
        members: The size of an ensemble of decoders over the same encoder. Each learns on its own,
            and their probabilities are averaged at every step of decoding.
    """

    searches = False

    def __init__(
        self,
        parts: Parts,
        parent_dim: int,
        embedding_dim: int = 64,
        hidden_dim: int = 256,
        num_layers: int = 2,
        slots: int = 6,
        links_pronouns: bool = True,
        members: int = 1,
    ) -> None:
        super().__init__()
        if min(slots, members) < 1 or hidden_dim % 2:
            raise ConfigurationError(
                "the stage `slots` needs `slots` and `members` of at least 1 and an even "
                f"`hidden_dim`, but got {slots}, {members} and {hidden_dim}"
            )
        self._inventory = inventory = Inventory(parts.vocab)
        dim, dropout = parts.encoding_dim, parts.dropout
        sizes = 1 + len(inventory.labels), len(inventory.roles), slots, dim, embedding_dim
        self._members = [
            (
                NodeScorer(inventory.labels, dim, hidden_dim, slots, dropout),
                LinkScorer(*sizes, hidden_dim, num_layers, dropout, parts.reads_syntax),
            )
            for _ in range(members)
        ]
        # The first member's weights are named as a single decoder's, which can start from them.
        self.nodes, self.links = self._members[0]
        self.others = torch.nn.ModuleList(map(torch.nn.ModuleList, self._members[1:]))
        self._output_dim, self._links_pronouns = parent_dim, links_pronouns
        self._answers: dict[int, tuple[SlotGraph, Answers]] = {}  # cached across epochs, by id

    def get_output_dim(self) -> int:
        """Return the size of the parent nodes, which this stage passes on unchanged."""
        return self._output_dim

    def used_parts(self) -> set[str]:
        """Return the empty set: this stage uses no optional component, such as ``attention``."""
        return set()

    def teach(self, encoding: Encoding, parents: Nodes, gold: Sequence[Any]) -> tuple[Loss, Nodes]:
        """Return the loss of the passages' gold `SlotGraph` targets, and ``parents`` unchanged."""
        if not all(isinstance(target, SlotGraph) for target in gold):
            raise ConfigurationError("the stage `slots` needs a reader with `target: slots`")
        answers = list(map(self._answer, gold, encoding.passages))
        words, (_, is_token, states) = encoding.words.states, _node_sources(encoding)
        slot_labels = (
            torch.from_numpy(np.concatenate([a.slot_labels for a in answers]))
            .to(words.device)
            .long()
        )
        nodes = node_batch([a.row for a in answers], self.nodes.slots, words.device)
        losses = [
            node_scorer.loss(states, is_token, slot_labels)
            + link_loss(link_scorer(nodes, words, encoding.pairs), nodes, answers)
            for node_scorer, link_scorer in self._members
        ]
        return Loss(torch.stack(losses).mean(), int(nodes.mask.sum())), parents

    def decode(
        self, encoding: Encoding, parents: Nodes, trees: Sequence[Stages], search: Search
    ) -> tuple[list[WholeTree], Nodes]:
        """Return each passage's tree, and ``parents`` unchanged. ``search`` is not used."""
        rows, node_likelihoods = self.predict_nodes(encoding)
        nodes = node_batch(rows, self.nodes.slots, encoding.words.states.device)
        each = [scorer(nodes, encoding.words.states, encoding.pairs) for _, scorer in self._members]
        links = AveragedLinks(each, encoding.detour or straight)
        chosen = choose_links(
            links, nodes, rows, encoding.passages, self._inventory, self._links_pronouns
        )
        return [
            WholeTree(from_slot_graph(slot_graph), (of_nodes, *of_links))
            for of_nodes, (slot_graph, *of_links) in zip(node_likelihoods, chosen, strict=True)
        ], parents

    def _answer(self, gold: SlotGraph, passage: Passage) -> Answers:
        if id(gold) in self._answers:
            return self._answers[id(gold)][1]
        answers = self._inventory.answers(gold, passage, self.nodes.slots)
        if self.training:
            self._answers[id(gold)] = gold, answers
        return answers

    def predict_nodes(self, encoding: Encoding) -> tuple[list[Row], list[list[float]]]:
        """Return the nodes that the tokens of each passage predict, and their likelihoods."""
        places, is_token, states = _node_sources(encoding)
        scorers = [scorer for scorer, _ in self._members]
        labels, likelihoods = choose_labels(scorers, states, is_token, encoding.detour or straight)
        sources, slots = labels.nonzero().unbind(1)
        slot_labels = (places[sources], labels[sources, slots], likelihoods[sources, slots])
        passages = encoding.passages
        rows = [Row([Node(None, graph.ROOT)], [0], [0]) for _ in passages]
        node_likelihoods: list[list[float]] = [[] for _ in passages]
        node_limits = [_SPARE_NODES + _NODES_A_TOKEN * passage.token_count for passage in passages]
        scopes = [_SPARE_SCOPES + passage.token_count // _TOKENS_A_SCOPE for passage in passages]
        segments = [MOST_SEGMENTS] * len(passages)
        for (number, position), label, likelihood in zip(
            *(t.tolist() for t in slot_labels), strict=True
        ):
            passage, row = passages[number], rows[number]
            words = (passage.place(position), passage.tokens, passage.lemmas)
            node = node_of(self._inventory.labels[label - 1], *words)
            opens, is_sdrs = node.kind in graph.BOX_COUNTS, node.kind == graph.SEGMENTS
            fits = opens <= scopes[number] and is_sdrs <= segments[number]
            if fits and len(row.nodes) <= node_limits[number]:
                scopes[number] -= opens
                segments[number] -= is_sdrs
                row.nodes.append(node)
                row.labels.append(label)
                row.positions.append(position)
                node_likelihoods[number].append(likelihood)
        if all(passage.syntax for passage in passages):
            scores = (partial(self._first_scores, row) for row in encoding.words.states)
            rows = list(map(constrained_row, rows, passages, repeat(self._inventory), scores))
        return rows, node_likelihoods

    def _first_scores(self, states: Tensor, position: int) -> list[float]:
        each = (scorer.first_scores(states, position) for scorer, _ in self._members)
        return mixture([scores.float().log_softmax(-1) for scores in each]).tolist()


def _node_sources(encoding: Encoding) -> tuple[Tensor, Tensor, Tensor]:
    """Return the encoder positions that predict nodes: each passage's start, and its tokens.

    The three tensors hold each position's (batch row, position) pair, whether it is a token, and
    its encoder state.
    """
    states = encoding.words.states
    has_slots = pad([[1, *passage.room[1:]] for passage in encoding.passages], states.device) > 0
    places = has_slots.nonzero()
    return places, places[:, 1] > 0, states[has_slots]
