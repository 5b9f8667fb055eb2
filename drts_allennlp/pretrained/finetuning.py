"""Fine-tunes a trained model on a few corrected output lines."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any

import torch
from allennlp.common import Params, Tqdm
from allennlp.common.util import lazy_groups_of
from allennlp.data import DatasetReader, Instance, Vocabulary
from allennlp.data.data_loaders import SimpleDataLoader
from allennlp.models import Model
from allennlp.models.model import remove_weights_related_keys_from_params
from allennlp.training import Trainer

from drts_allennlp.corpora import GOLD_FIRST, Document, Record
from drts_allennlp.dataset_readers import namespaces, sbn_field, slot_field
from drts_allennlp.meaning import Box
from drts_allennlp.models import Prediction
from drts_allennlp.predictors import DrtsPredictor, preparation
from drts_allennlp.pretrained.archives import open_archive, pack
from drts_allennlp.pretrained.corrections import check_notation, corrected, writer_of
from drts_allennlp.pretrained.new_labels import grown_weights, learn_new_labels, rehearsal
from drts_allennlp.pretrained.reproduction import is_reproduced, with_replacements_anchored
from drts_allennlp.text import split

_WORDS = ("tokens", "lemmas")
# The slot decoders number these labels last, so their tables can grow at the end.
_GROWING = [slot_field.NODE_LABELS, slot_field.ROLE_LABELS, sbn_field.UNSPELT_NODES]
_GROWING += [sbn_field.ROLES, sbn_field.UNCOPIED_CONSTANTS]
_FIXED = (sbn_field.CONSTANT_ROLES, namespaces.UNSPELT, namespaces.NOWHERE, namespaces.TERMS)
_SAMPLE = "The farmer sold a goat to Ann."  # Its parse shows the notation of a model.
_BATCH_SIZE, _PARSED_AT_ONCE, _MOST_NAMED = 8, 64, 12


@dataclass(frozen=True)
class FineTuning:
    """One run of fine-tuning.

    Attributes:
        base: The shipped model or the archive to start from.
        records: The corrected lines, or any items with trees or SBN.
        folder: The directory for the run's files, including the TensorBoard logs.
        epochs: The number of passes over the records.
        learning_rate: The initial learning rate, which decays to a tenth of this value.
        say: A callback that receives each message about labels and progress.
    """

    base: str
    records: Sequence[Record]
    folder: Path
    epochs: int
    learning_rate: float
    say: Callable[[str], None]

    def run(self, target: Path) -> None:
        """Fine-tune the base model, and write a self-contained packed archive to ``target``.

        Raises:
            DrtsError: If a record is invalid, has no tree, has a tree in another notation, or has
                an edit that cannot be learnt; or if the base model cannot be loaded.
        """
        archive = open_archive(self.base)
        predictor = DrtsPredictor(archive.model, archive.validation_dataset_reader)
        records = self._to_learn(predictor)
        limits = archive.validation_dataset_reader.limits
        golds = [split(record.document(GOLD_FIRST, limits), limits) for record in records]
        before = _parses(predictor, golds)
        records = list(map(_anchored, records, before))
        config = Params(deepcopy(archive.config.as_dict(quiet=True)))
        remove_weights_related_keys_from_params(config)
        settings = config.as_dict(quiet=True)
        read = _reader(settings).record_to_instances
        instances = list(chain.from_iterable(map(read, records)))
        vocab = self._extended(archive.model.vocab, instances)
        random.seed(0)
        torch.manual_seed(0)
        model = Model.from_params(Params(deepcopy(settings["model"])), vocab=vocab)
        model.load_state_dict(grown_weights(archive.model.state_dict(), model.state_dict()))

        loader = SimpleDataLoader(instances, _BATCH_SIZE, shuffle=True, vocab=vocab)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.say(f"Training on {len(instances)} item(s), for {self.epochs} epoch(s)")
        trees = [record.tree(GOLD_FIRST) for record in records], [p.tree for p in before]
        rehearsed = list(chain.from_iterable(map(read, rehearsal(predictor, *trees))))
        repeated = instances * max(1, len(rehearsed) // len(instances) // 2)
        mixed = SimpleDataLoader(repeated + rehearsed, _BATCH_SIZE, shuffle=True, vocab=vocab)
        learn_new_labels(model, archive.model.state_dict(), mixed, self.epochs)
        parts = {"model": model, "data_loader": loader, "serialization_dir": str(self.folder)}
        Trainer.from_params(Params(self._trainer()), **parts).train()
        vocab.save_to_files(str(self.folder / "vocabulary"))
        torch.save(model.state_dict(), self.folder / "best.th")
        config.to_file(str(self.folder / "config.json"))
        pack(self.folder, target)
        packed = open_archive(target)
        after = _parses(DrtsPredictor(packed.model, packed.validation_dataset_reader), golds)
        self._report(records, before, after)

    def _report(
        self, records: Sequence[Record], before: Sequence[Prediction], after: Sequence[Prediction]
    ) -> None:
        """Report how many of the records that the base model got wrong are now parsed correctly."""
        results = [
            (record.location, is_reproduced(record.tree(GOLD_FIRST), old.tree, new.tree))
            for record, old, new in zip(records, before, after, strict=True)
            if isinstance(old.tree, Box) and isinstance(new.tree, Box)
        ]
        learnt = sum(result is True for _, result in results)
        missed = [str(location) for location, result in results if result is False]
        self.say(f"The model now reproduces {learnt} of {learnt + len(missed)} correction(s)")
        if missed:
            self.say(f"Not wholly reproduced, which more --epochs may change: {_listed(missed)}")

    def _to_learn(self, predictor: DrtsPredictor) -> list[Record]:
        """Return the training records, with each tree or SBN that the user edited set as ``gold``.

        The number of edited lines is reported. A record in the wrong notation raises a `DrtsError`.
        """
        sample = predictor.predict_documents([Document(text=_SAMPLE)])[0].to_parse()
        limits = predictor._dataset_reader.limits
        records, changed = [], 0
        for original in self.records:
            is_edited = preparation.is_edited(original, limits)
            record = preparation.without_tokens(original) if is_edited else original
            parse = None
            if writer_of(record) == sample.parsed_with and not is_edited:
                parse = predictor.predict_documents([record.document(limits=limits)])[0].to_parse()
            correction = corrected(record, parse)
            records.append(correction or record)
            changed += bool(correction or is_edited)
        check_notation(records, sample, self.base)
        if lines := sum("clauses" in record.fields for record in records):
            self.say(f"{changed} of {lines} parsed line(s) have been corrected")
        return records

    def _trainer(self) -> dict[str, Any]:
        rate = self.learning_rate
        return {
            "type": "drts_recoverable",
            "cuda_device": -1,
            "num_epochs": self.epochs,
            "optimizer": {"type": "drts_adam", "lr": rate, "weight_decay": 0.0},
            "learning_rate_scheduler": {"type": "polynomial_decay", "end_learning_rate": rate / 10},
            "grad_norm": 1.0,
            "checkpointer": None,
            "run_confidence_checks": False,
            "callbacks": [
                {
                    "type": "tensorboard",
                    "summary_interval": 1,
                    "should_log_parameter_statistics": False,
                }
            ],
        }

    def _extended(self, base_vocab: Vocabulary, instances: Iterable[Instance]) -> Vocabulary:
        """Return a copy of the vocabulary with the new words and labels, and report the labels."""
        vocab, counts = deepcopy(base_vocab), defaultdict(Counter)  # type: ignore[var-annotated]
        for instance in instances:
            instance.index_fields(base_vocab)  # It gives the lemmas that the model will see.
            instance.count_vocab_items(counts)
            instance.indexed = False
        for namespace in (*_WORDS, *_GROWING, *_FIXED):
            old = set(namespaces.labels(base_vocab, namespace))
            new = [label for label in counts[namespace] if label not in old]
            names = _listed(new)
            if new and namespace in _FIXED:
                self.say(f"Warning: this decoder cannot learn {len(new)} new label(s): {names}")
            elif new and old:
                vocab.add_tokens_to_namespace(new, namespace)
                if namespace in _GROWING:
                    self.say(f"Learning {len(new)} new label(s): {names}")
        return vocab


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + ", ..." * (len(names) > _MOST_NAMED)


def _parses(predictor: DrtsPredictor, documents: Sequence[Document]) -> list[Prediction]:
    batches = lazy_groups_of(Tqdm.tqdm(documents, desc="Parsing"), _PARSED_AT_ONCE)
    return [parsed for batch in batches for parsed in predictor.predict_documents(batch)]


def _anchored(record: Record, parsed: Prediction) -> Record:
    """Return the record with each concept that the user substituted anchored to a token.

    If the user changed ``close`` in the model's parse (``parsed``) to ``shut``, then ``shut`` is
    anchored to "closed". A record with SBN is returned unchanged, since SBN is aligned during
    training.
    """
    if parsed.sbn or not isinstance(parsed.tree, Box):
        return record
    gold = record.aligned(record.tree(GOLD_FIRST), parsed.document)
    tree = with_replacements_anchored(replace(parsed.document, tree=gold), parsed.tree)
    fields = {key: value for key, value in record.fields.items() if key not in GOLD_FIRST}
    return replace(record, fields=fields, annotation=tree) if tree else record


def _reader(settings: Mapping[str, Any]) -> DatasetReader:
    """Build the dataset reader for the fine-tuning records from the base model's config.

    A GMB reader yields single sentences if the model parses one sentence at a time, and otherwise
    whole documents.
    """
    config = deepcopy(settings.get("validation_dataset_reader") or settings["dataset_reader"])
    if config["type"] == "gmb":
        is_cut = (settings["model"].get("window") or {}).get("sentences") == 1
        config["unit"] = "linked_sentence" if is_cut else "document"
    return DatasetReader.from_params(Params(config))
