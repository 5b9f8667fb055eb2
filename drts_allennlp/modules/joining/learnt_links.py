"""Links referents across sentences with a trained ranker of candidate antecedents."""

from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import torch
from allennlp.data import Vocabulary
from torch import Tensor

from drts_allennlp.corpora import Document
from drts_allennlp.dataset_readers.namespaces import labels
from drts_allennlp.meaning import Variable
from drts_allennlp.modules.joining.joiner import Joiner, Linker
from drts_allennlp.modules.joining.referents import Referent, referents
from drts_allennlp.modules.tensors import pad

_PADDING = 0
_MANY = 4  # the cap on counts of mentions, of similar candidates and of sentences in features
_MANY_NAMES = 3
_WEIGHT = 0.02  # of the linker's loss, which would otherwise dominate the clipped gradient norm

_Question = tuple[Referent, list[Referent]]  # a mention, and its candidate antecedents


@lru_cache(maxsize=100_000)
def _hash(feature: tuple[object, ...]) -> int:
    return crc32(repr(feature).encode())


@Joiner.register("learnt")
class LearntLinker(Linker):
    """Links a mention to the earlier referent that a small network ranks first, or to none.

    The network reads trees and not encoder states, so it can be trained on sentences in any order.
    If the reader's ``unit`` is ``linked_sentence``, each training sentence carries the ``earlier``
    sentences of its document.

    Args:
        vocab: The vocabulary.
        words: How many of the most frequent ``lemmas`` have features of their own. All other lemmas
            count as one rare word, so that the network generalises from rare names to unseen names.
        features: The size of the table that features are hashed into.
        hidden_dim: The size of the hidden layer.
        dropout: The probability of dropping each of a referent's features in training.
        presuppositions: As in `Linker`.
        eagerness: A bonus for linking "he" or "she" when the best candidate is a name in the
            previous sentence. The GMB leaves about a quarter of these pronouns unresolved, so the
            network learns to link them too rarely.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        words: int = 200,
        features: int = 8192,
        hidden_dim: int = 32,
        dropout: float = 0.2,
        presuppositions: bool = True,
        eagerness: float = 1.5,
    ) -> None:
        super().__init__(presuppositions)
        self.features = torch.nn.Embedding(features, hidden_dim, _PADDING)
        self.output = torch.nn.Linear(hidden_dim, 1)
        self._dropout = dropout
        self._eagerness = eagerness
        self._common = set(labels(vocab, "lemmas")[:words])
        torch.nn.init.normal_(self.features.weight[1:], std=0.1)

    def loss(self, documents: Sequence[Document]) -> Tensor | float:
        """Return the loss of linking each training sentence to its ``earlier`` sentences."""
        questions = [
            question
            for document in documents
            if document.earlier
            for question in self._questions(referents([document]), referents(document.earlier))
        ]
        if not questions:
            return 0 * (self.features.weight[0].sum() + self.output(self.features.weight[0]).sum())
        answers = [
            next(
                (
                    n
                    for n, candidate in enumerate(known, 1)
                    if candidate.variable == mention.variable
                ),
                0,
            )
            for mention, known in questions
        ]
        scores = self._scores(questions)
        targets = torch.tensor(answers, device=scores.device)
        total = torch.nn.functional.cross_entropy(scores, targets, reduction="sum")
        return _WEIGHT * total / len(documents)

    def link(self, mentions: list[Referent], known: list[Referent]) -> dict[Variable, Variable]:
        """Link each mention to its best candidate, unless having no antecedent scores higher."""
        questions = self._questions(mentions, known)
        if not questions:
            return {}
        scores = self._scores(questions).nan_to_num(0, 0)
        for row, (mention, candidates) in enumerate(questions):
            if _kind(mention) == "he or she":
                best = candidates[int(scores[row, 1 : 1 + len(candidates)].argmax())]
                scores[row, 0] -= self._eagerness * (best.distance == 1 and _kind(best) == "name")
        choices = scores.argmax(-1).tolist()
        return {
            mention.variable: candidates[choice - 1].variable
            for (mention, candidates), choice in zip(questions, choices, strict=True)
            if choice
        }

    def _questions(self, mentions: list[Referent], known: list[Referent]) -> list[_Question]:
        known = sorted(known, key=lambda referent: (referent.distance, -(referent.token or 0)))
        known = [referent for referent in known if referent.names or referent.pronouns]
        questions = [
            (
                mention,
                [referent for referent in known if referent.variable.sort == mention.variable.sort],
            )
            for mention in filter(self.may_be_known, mentions)
        ]
        return [(mention, candidates) for mention, candidates in questions if candidates]

    def _scores(self, questions: Sequence[_Question]) -> Tensor:
        """Score each mention's candidate antecedents, as (mentions, 1 + most candidates).

        Each of the ``questions`` pairs a mention with its candidates. Column 0 stands for no
        antecedent, and always scores 0.
        """
        device = self.output.weight.device
        places: dict[int, int] = {}
        described, pairs, pair_rows = [], [], []
        for mention, known in questions:
            described.append(_describe("mention", mention, self._common))
            mention_row = len(described) - 1
            for candidate in known:
                if id(candidate) not in places:
                    places[id(candidate)] = len(described)
                    described.append(_describe("known", candidate, self._common))
                pair_rows.append((mention_row, places[id(candidate)]))
            pairs += _compare(mention, known)
        hidden = self._embed(described, self._dropout)[torch.tensor(pair_rows, device=device)].sum(
            1
        )
        scores = self.output(torch.relu(hidden + self._embed(pairs, 0.0)))[:, 0]
        rows = scores.split([len(known) for _, known in questions])
        padded = torch.nn.utils.rnn.pad_sequence(list(rows), True, -torch.inf)
        return torch.nn.functional.pad(padded, (1, 0))

    def _embed(self, rows: Sequence[Sequence[tuple[object, ...]]], dropout: float) -> Tensor:
        size, device = self.features.num_embeddings - 1, self.output.weight.device
        ids = pad([[1 + _hash(feature) % size for feature in row] for row in rows], device)
        if self.training and dropout:
            ids = ids * (torch.rand(ids.shape, device=device) >= dropout)
        return self.features(ids).sum(1)


def _kind(referent: Referent) -> str:
    if referent.names:
        return "name" if referent.capital else "noun"
    pronoun = min(referent.pronouns, default="bare")
    return "he or she" if pronoun in ("male", "female") else pronoun


def _describe(side: str, referent: Referent, common: set[str]) -> list[tuple[object, ...]]:
    token = referent.token
    words = {word for name in referent.names for word in name.split("_")}
    head = referent.head.rpartition("_")[2]
    return [
        (side, "kind", _kind(referent), referent.presupposed),
        (side, "head", head in common and head, referent.capital),
        *((side, "word", word) for word in sorted(words & common - {head})),
        (side, "token", token and token.bit_length()),
        (side, "mentions", min(referent.mentions, _MANY)),
        *((side, "role", role) for role in sorted(referent.roles)),
    ]


def _overlap(ours: set[str], theirs: set[str]) -> tuple[bool, ...]:
    return bool(ours), bool(ours & theirs), ours <= theirs, theirs <= ours


def _compare(mention: Referent, known: list[Referent]) -> list[list[tuple[object, ...]]]:
    """Return the features of the mention paired with each ``known`` referent.

    ``known`` must list the most recent referent first.
    """
    kind, rows = _kind(mention), []
    rivals: dict[object, int] = {}
    for candidate in known:
        names, pronouns = mention.names & candidate.names, mention.pronouns & candidate.pronouns
        likeness = (bool(names), bool(pronouns), _kind(candidate), candidate.presupposed)
        rivals[likeness] = rank = rivals.get(likeness, 0) + 1
        row: list[tuple[object, ...]] = [
            (kind, "like", *likeness),
            (kind, "rank", *likeness[:2], min(rank, _MANY)),
            (kind, "distance", *likeness[:2], min(candidate.distance, _MANY)),
            (kind, "pronouns", bool(pronouns), *sorted(candidate.pronouns)),
        ]
        if names:
            row += [
                (kind, "names", *_overlap(mention.names, candidate.names)),
                (
                    kind,
                    "sizes",
                    min(len(mention.names), _MANY_NAMES),
                    min(len(candidate.names), _MANY_NAMES),
                ),
                (kind, "head", mention.head == candidate.head, mention.head in candidate.names),
                (kind, "modifiers", *_overlap(mention.modifiers, candidate.modifiers)),
            ]
        rows.append(row)
    return rows
