"""The dataset reader ``drts_coreference``.

It runs parsers, so it belongs to a higher import layer than the models.
"""

import os
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from typing import Any, Optional

import torch
from allennlp.common import Tqdm
from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Instance
from allennlp.models.archival import load_archive

from drts_allennlp.archive_paths import loadable, ranker_path, stored_path
from drts_allennlp.coreference.excerpts import Excerpt, Question, excerpts, is_anaphor
from drts_allennlp.coreference.mentions import Mention
from drts_allennlp.coreference.resolution import Unlinked
from drts_allennlp.corpora.cache import remembered
from drts_allennlp.corpora.conll import Characters
from drts_allennlp.corpora.coreference import Coreferences, read_coreferences
from drts_allennlp.corpora.sources import source_path
from drts_allennlp.dataset_readers.excerpt_field import Answered, ExcerptField
from drts_allennlp.modules.joining.coreference import load_ranker, rank
from drts_allennlp.modules.joining.ranker import Ranker
from drts_allennlp.modules.tensors import group_by_size
from drts_allennlp.predictors import DrtsPredictor
from drts_allennlp.text.spans import token_offsets

_CHARACTERS_AT_ONCE, _WORDS_AT_ONCE = 40_000, 3000
_UNKNOWN = -1.0  # the weight of a candidate that the corpus does not label


@DatasetReader.register("drts_coreference")
class CoreferenceReader(DatasetReader):
    """Reads coreference corpora as training instances for an antecedent ranker.

    Each text from `read_coreferences` is parsed and cut into excerpts, in which the correct
    antecedents of the anaphors are labelled. The ranker is thus trained on the same mentions that
    the parsers will give it at inference.

    Args:
        parsers: The shipped models or archives that parse the texts, taking batches in turn.
        only_pronouns: Whether only pronouns are used as anaphors, and not names or nouns.
        teacher: A ranker whose probabilities label the pronouns of texts without gold chains.
        teacher_bfloat16: Whether the teacher runs in bfloat16 mixed precision.
        cache_directory: A folder in which each corpus's excerpts are cached as a pickle, until the
            corpus or a model changes.
    """

    def __init__(
        self,
        parsers: Optional[list[str]] = None,
        only_pronouns: bool = False,
        teacher: Optional[str] = None,
        teacher_bfloat16: bool = False,
        cache_directory: Optional[str] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self._names = parsers or ["gmb-document", "pmb-en", "gmb-sentence"]
        self._only_pronouns, self._teacher = only_pronouns, teacher
        self._bfloat16, self._cache = teacher_bfloat16, cache_directory
        self._parsers: dict[str, DrtsPredictor] = {}

    def text_to_instance(self, answered: Answered) -> Instance:
        """Return the instance for an excerpt whose anaphors are labelled with their antecedents."""
        return Instance({"excerpt": ExcerptField(answered)})

    def _read(self, file_path: Any) -> Iterable[Instance]:
        for source in map(
            str, [file_path] if isinstance(file_path, str | os.PathLike) else file_path
        ):
            texts = list(read_coreferences(source))
            is_taught = any(text.chains is None for text in texts)
            if is_taught and not self._teacher:
                origin = next(text.document.origin for text in texts if text.chains is None)
                raise ConfigurationError(f"{origin}: a text without `chains` needs a `teacher`")
            parsed: Iterable[Coreferences] = self._parsed(texts)
            path, model_paths = Path(source_path(source)[0]), list(map(stored_path, self._names))
            if self._cache:
                parsed = remembered(
                    Path(self._cache), path, (source, self._names), parsed, model_paths
                )
            answered: Iterable[Answered] = self._with_answers(parsed)
            if self._cache and self._teacher and is_taught:
                options = source, self._names, self._only_pronouns, self._bfloat16
                model_paths = [*model_paths, ranker_path(self._teacher)]
                answered = remembered(Path(self._cache), path, options, answered, model_paths)
            yield from map(self.text_to_instance, answered)

    def _parsed(self, texts: Sequence[Coreferences]) -> Iterator[Coreferences]:
        """Parse the texts, and yield each text with its tokens and its tree."""
        size = sum(len(text.document.text or "") for text in texts) / max(1, len(texts))
        count = max(1, min(int(_CHARACTERS_AT_ONCE / (1 + size)), len(texts) // len(self._names)))
        waiting = iter(texts)
        for name in cycle(self._names):
            if not (batch := list(islice(waiting, count))):
                return
            predictions = self._parser(name).predict_documents([text.document for text in batch])
            for text, prediction in zip(batch, predictions, strict=True):
                parsed = replace(prediction.to_parse().document, origin=text.document.origin)
                yield text._replace(document=parsed)

    def _parser(self, name: str) -> DrtsPredictor:
        if name not in self._parsers:
            with loadable(name) as path:
                archive = load_archive(path, overrides={"model.coreference": None})
            reader = archive.validation_dataset_reader
            reader.limits = replace(reader.limits, skip_long=True)
            self._parsers[name] = DrtsPredictor(archive.model, reader)
        return self._parsers[name]

    def _with_answers(self, parsed: Iterable[Coreferences]) -> Iterator[Answered]:
        unlabelled: list[Excerpt] = []
        for text in parsed:
            parse = Unlinked.of(text.document)
            if text.chains is None:
                unlabelled += excerpts(
                    parse.sentences, parse.mentions, lambda m: m.is_third_person_pronoun
                )
            else:
                yield from self._labelled(text, parse)
        ranker = load_ranker(self._teacher or "") if unlabelled else None
        sizes = [len(excerpt.words) for excerpt in unlabelled]
        for group in Tqdm.tqdm(
            list(group_by_size(sizes, _WORDS_AT_ONCE)), desc="teaching", disable=not ranker
        ):
            assert ranker is not None
            yield from self._labelled_by_teacher([unlabelled[number] for number in group], ranker)

    def _labelled(self, text: Coreferences, parse: Unlinked) -> Iterator[Answered]:
        entities = _entities(text, parse.mentions, text.chains or ())
        gap_pronouns = _entities(text, parse.mentions, [[text.asked]]) if text.asked else None
        labelled = (
            gap_pronouns if text.asked else (parse.mentions if text.is_complete else entities)
        )
        anaphors = {
            mention
            for mention in labelled or ()
            if is_anaphor(mention) and (mention.is_pronoun or not self._only_pronouns)
        }
        firsts = {
            entities[mention]: mention
            for mention in reversed(parse.mentions)
            if mention in entities
        }
        for excerpt in excerpts(parse.sentences, parse.mentions, anaphors.__contains__):
            weigh = _gap_weights if text.asked else _gold_weights
            rows = [(q, weigh(excerpt, q, entities, firsts)) for q in excerpt.questions]
            if rows := [(question, row) for question, row in rows if max(row) > 0]:
                questions, answers = zip(*rows, strict=True)
                yield Answered(excerpt._replace(questions=list(questions)), answers)

    def _labelled_by_teacher(
        self, unlabelled: Sequence[Excerpt], ranker: Ranker
    ) -> Iterator[Answered]:
        with torch.no_grad(), torch.autocast("cpu", torch.bfloat16, self._bfloat16):
            rankings = rank(ranker, unlabelled)
        for excerpt in unlabelled:
            anaphors = (excerpt.mentions[question.anaphor] for question in excerpt.questions)
            yield Answered(excerpt, [list(rankings[m].values()) for m in anaphors], is_taught=True)


def _entities(
    text: Coreferences, mentions: Sequence[Mention], chains: Sequence[Sequence[Characters]]
) -> dict[Mention, int]:
    """Map each of the parser's mentions that is in a gold chain to the index of that chain.

    ``chains`` holds the character offsets of each gold mention's head word. A head is matched to
    the last mention that starts before the head ends, provided that the two overlap.
    """
    offsets = token_offsets(text.document)
    if offsets is None:
        raise ConfigurationError(
            f"{text.document.origin}: the tokens in `sentences` do not match `text`; "
            "correct them, or remove `sentences`"
        )
    starts = [offsets[m.sentence][m.tokens.start][0] for m in mentions]
    entities: dict[Mention, int] = {}
    for number, heads in enumerate(chains):
        for start, end in heads:
            count = bisect_right(starts, end - 1)
            for mention in mentions[max(0, count - 1) : count]:
                if start < offsets[mention.sentence][mention.tokens[-1]][1]:
                    entities.setdefault(mention, number)
    return entities


def _gold_weights(
    excerpt: Excerpt,
    question: Question,
    entities: Mapping[Mention, int],
    firsts: Mapping[int, Mention],
) -> list[float]:
    """Return an anaphor's target weights: first for "no antecedent", then for each candidate.

    ``entities`` maps mentions to gold chain indices, and ``firsts`` maps each chain to its first
    mention. A candidate in the anaphor's chain has weight 1. If a pronoun has antecedents but none
    is among the candidates, all weights are 0.
    """
    anaphor = excerpt.mentions[question.anaphor]
    entity = entities.get(anaphor, -1)
    row = [float(entities.get(excerpt.mentions[c]) == entity) for c in question.candidates]
    is_new = not anaphor.is_pronoun or firsts.get(entity, anaphor) is anaphor
    return [float(is_new and not any(row)), *row]


def _gap_weights(
    excerpt: Excerpt, question: Question, entities: Mapping[Mention, int], _: object
) -> list[float]:
    """Return a pronoun's target weights in the GAP corpus, which labels only two candidate names.

    The first weight, for "no antecedent", is 0. A candidate gets 1 if it is the correct name (chain
    0 in ``entities``), `_UNKNOWN` if it is unlabelled and may be correct, as a pronoun may, and
    otherwise 0. A name that shares a word with a labelled name is treated as the same entity.
    """
    words = {word: entity for mention, entity in entities.items() for word in mention.name}
    row = []
    for mention in (excerpt.mentions[candidate] for candidate in question.candidates):
        alike = {words.get(word) for word in mention.name}
        entity = entities.get(mention, next(iter(alike)) if len(alike) == 1 else None)
        is_open = entity is None and (mention.is_pronoun or 0 in alike)
        row.append(_UNKNOWN if is_open else float(entity == 0))
    return [0.0, *row]
