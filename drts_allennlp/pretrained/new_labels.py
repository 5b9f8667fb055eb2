"""Adds labels to a trained model, and teaches it where they belong and where they do not."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import torch
from allennlp.data.data_loaders import SimpleDataLoader
from allennlp.models import Model
from torch import Tensor

from drts_allennlp.corpora import Document, Record
from drts_allennlp.errors import Location
from drts_allennlp.meaning import Atom, Box
from drts_allennlp.predictors import DrtsPredictor

_REHEARSAL = Path(__file__).with_name("rehearsal.txt")  # everyday sentences, written for this
_OF_WORDS = "token_embedder"  # in the name of a weight
_NEW_LABEL_RATE = 0.02
_LEAST_STEPS = 200  # A new label needs this many updates, however few the records are.


def rehearsal(
    predictor: DrtsPredictor, golds: Sequence[Box], parsed: Sequence[object]
) -> Iterator[Record]:
    """Yield the base model's parses of some everyday sentences, as extra training records.

    Without these records, a model that has learnt ``shut`` for "closed" would predict it for every
    verb. A parse is skipped if it has a label that the user has replaced everywhere: a label that
    occurs in the base model's trees (``parsed``) but not in the corrected trees (``golds``).
    """
    trees = [tree for tree in parsed if isinstance(tree, Box)]
    replaced = _labels(trees) - _labels(golds)
    texts = _REHEARSAL.read_text(encoding="utf-8").splitlines()
    for prediction in predictor.predict_documents([Document(text=text) for text in texts]):
        if isinstance(prediction.tree, Box) and replaced.isdisjoint(_labels([prediction.tree])):
            fields = {"text": prediction.document.text} | (
                {"gold": str(prediction.sbn)} if prediction.sbn else {}
            )
            yield Record(Location(_REHEARSAL.name), fields, annotation=prediction.tree)


def _labels(trees: Sequence[Box]) -> set[str]:
    return {c.relation for tree in trees for c in tree.conditions() if isinstance(c, Atom)}


def learn_new_labels(
    model: Model, old: Mapping[str, Tensor], loader: SimpleDataLoader, epochs: int
) -> None:
    """Train only the weight rows that were added for new labels, at a high learning rate.

    ``old`` is the base model's state dict, whose shapes show which rows are new. At the learning
    rate of the rest of the model, the new rows would never catch up.
    """
    grown = {
        weight: len(old[name])
        for name, weight in model.named_parameters()
        if weight.shape != old[name].shape and _OF_WORDS not in name
    }
    if not grown:
        return
    optimizer = torch.optim.Adam(list(grown), _NEW_LABEL_RATE)
    for batch in (
        batch for _ in range(max(epochs, _LEAST_STEPS // len(loader))) for batch in loader
    ):
        loss = model.train()(**batch)["loss"]
        gradients = torch.autograd.grad(loss, list(grown), allow_unused=True)
        for (weight, old_rows), gradient in zip(grown.items(), gradients, strict=True):
            weight.grad = gradient
            if weight.grad is not None:
                weight.grad[:old_rows] = 0
        optimizer.step()
    optimizer.zero_grad()


def grown_weights(old: Mapping[str, Tensor], fresh: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Return the old weights, extended with rows for the new words and labels.

    A new word starts with the unknown word's embedding, and a new label with the mean of the old
    rows.
    """
    weights = dict(old)
    for name, weight in old.items():
        if weight.shape != fresh[name].shape:
            start = weight[1] if _OF_WORDS in name else weight.mean(0)
            weights[name] = torch.cat(
                [weight, start.expand(len(fresh[name]) - len(weight), *start.shape)]
            )
    return weights
