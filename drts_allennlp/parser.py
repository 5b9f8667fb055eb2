"""The Python API for parsing. Torch and AllenNLP are imported only when a model is loaded."""

import gc
import json
import logging
import random
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from enum import Enum
from functools import lru_cache
from math import isnan
from multiprocessing import parent_process
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeVar, overload

from drts_allennlp.archive_paths import DEFAULT_MODEL, shipped_names, stored_path
from drts_allennlp.corpora import Document, Record
from drts_allennlp.errors import DrtsError, ItemError
from drts_allennlp.limits import Limits
from drts_allennlp.outcomes import Outcome
from drts_allennlp.parses import Parse

if TYPE_CHECKING:
    from drts_allennlp.models import Prediction
    from drts_allennlp.predictors import DrtsPredictor


class Precision(str, Enum):
    """The floating-point precision in which a parser computes."""

    FLOAT32 = "float32"
    BFLOAT16 = "bfloat16"
    FLOAT16 = "float16"


PRECISIONS = tuple(precision.value for precision in Precision)
BATCH_SIZE = 512
_BATCH_CHARACTERS = 200_000  # A batch ends early here, which bounds its memory.

_UNPICKLED_PARSERS = 4  # the maximum number of unpickled parsers that a process caches
_LOADING = RLock()  # Loading imports lazily, and changes and restores global state.

Item = TypeVar("Item")


class Parser:
    """Parses English, given as raw text or as a tokenized `Document`. Create a parser with `load`.

    Args:
        predictor: The predictor of a loaded model.
        precision: ``float32``, ``bfloat16`` or ``float16``.

    Examples:
        >>> parse = Parser.load("gmb-sentence")("A bridge collapsed.")
        >>> parse.sentences
        (('A', 'bridge', 'collapsed', '.'),)
        >>> "collapse" in {clause.relation for clause in parse.clauses}
        True
    """

    def __init__(self, predictor: "DrtsPredictor", precision: str = "float32") -> None:
        if precision not in PRECISIONS:
            raise DrtsError(f"the precision is one of {', '.join(PRECISIONS)}; not {precision!r}")
        if predictor.cuda_device < 0 and precision not in cpu_precisions():
            raise DrtsError(f"{precision} needs a GPU: torch has no such LSTM for this processor")
        self.predictor = predictor
        self._precision = precision
        self._source: tuple[Any, ...] | None = None  # the arguments for `_unpickled`, set by `load`

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the parser as its arguments to `load`. Each process loads the model only once."""
        if self._source is None:
            raise TypeError("only a Parser from Parser.load can be pickled")
        return _unpickled, (type(self), *self._source)

    @classmethod
    def load(
        cls,
        model: str | Path = DEFAULT_MODEL,
        *,
        overrides: Mapping[str, Any] | None = None,
        limits: Limits | None = None,
        device: str | int = "cpu",
        precision: str = "float32",
        skip_long: bool = False,
        n_best: int = 0,
    ) -> "Parser":
        """Load a model, and return its parser.

        Args:
            model: A shipped model's name, an archive, or a run's folder.
            overrides: Changes to the model's config, as in ``{"model.search": {"type": "beam"}}``.
            limits: Size limits on input. The default is the limits in the model's config.
            device: ``cpu``, ``cuda`` or ``cuda:1``.
            precision: ``float32``, or ``bfloat16`` or ``float16`` for mixed precision.
            skip_long: Whether a sentence past the limit on tokens is left out, with a warning.
                Otherwise its document is refused.
            n_best: The maximum number of trees in a parse's ``alternatives``.

        Raises:
            DrtsError: If the model cannot be loaded, or this machine lacks the device or the
                precision.
        """
        path = stored_path(model)
        overrides = {**(overrides or {}), "model.n_best": n_best} if n_best else overrides
        with _LOADING, collector_paused(), _global_state_restored():
            from drts_allennlp.predictors import DrtsPredictor
            from drts_allennlp.pretrained.archives import open_archive

            archive = open_archive(model, overrides, _cuda_device(device))
        reader = archive.validation_dataset_reader
        limits = limits or reader.limits
        reader.limits = replace(limits, skip_long=skip_long or limits.skip_long)
        parser = cls(DrtsPredictor(archive.model, reader), precision)
        # A shipped model goes by its name, so that another machine finds its own copy.
        name, changed = (
            (model, 0) if model in shipped_names() else (path.absolute(), path.stat().st_mtime_ns)
        )
        parser._source = (name, changed, json.dumps(overrides), reader.limits, device, precision)
        return parser

    def __call__(self, text: str | Document) -> Parse:
        """Return the parse of one text. Bad input raises a `DrtsError`."""
        (prediction,) = self._predictions([self._document(text)])
        return prediction.to_parse()

    @overload
    def pipe(self, texts: Iterable[str | Document], batch_size: int = ...) -> Iterator[Parse]: ...

    @overload
    def pipe(
        self, texts: Iterable[str | Document], batch_size: int = ..., *, return_errors: bool
    ) -> Iterator[Parse | ItemError]: ...

    def pipe(
        self,
        texts: Iterable[str | Document],
        batch_size: int = BATCH_SIZE,
        *,
        return_errors: bool = False,
    ) -> Iterator[Parse | ItemError]:
        """Parse texts in batches, and return an iterator over the parses in input order.

        Args:
            texts: The texts. `None` and NaN, which tables use for empty cells, count as empty text.
            batch_size: The maximum number of texts that are read ahead and parsed at once.
            return_errors: Whether to yield the error for a text that cannot be parsed, instead of
                raising it.

        Raises:
            ItemError: When the iterator reaches a text that cannot be parsed, after yielding all
                earlier parses. Iteration can then continue with the next text.
        """
        results = self._results([texts] if isinstance(texts, str) else texts, batch_size)
        return results if return_errors else map(_raised, results)  # A generator ends on raising.

    def _results(self, texts: Iterable[Any], batch_size: int) -> Iterator[Parse | ItemError]:
        def checked(index: int, text: Any) -> Document | ItemError:
            is_missing = text is None or type(text).__name__ == "NAType" or _is_nan(text)
            try:
                return self._document("" if is_missing else text)
            except DrtsError as error:
                return ItemError(index, str(error))
            except TypeError as error:
                return _ItemTypeError(index, str(error))

        items = ((index, checked(index, text)) for index, text in enumerate(texts))
        for batch in _batches(items, batch_size, lambda item: _text_of(item[1])):
            documents = [item for _, item in batch if isinstance(item, Document)]
            predictions = iter(self._predictions(documents))
            for index, item in batch:
                if isinstance(item, ItemError):
                    yield item
                elif (prediction := next(predictions)).error:
                    yield ItemError(index, prediction.error)
                else:
                    yield prediction.to_parse()

    def _predictions(self, documents: list[Document]) -> list["Prediction"]:
        with self._computing():
            return self.predictor.predict_documents(documents)

    def lines(
        self, records: Iterable[Record], batch_size: int = BATCH_SIZE
    ) -> Iterator[dict[str, Any]]:
        """Yield the output line of each record, as ``drts parse`` writes it.

        A bad record does not raise: its line has an ``error``.
        """
        for batch in record_batches(records, batch_size):
            with self._computing():
                lines = self.predictor.predict_records(batch)
            yield from lines

    def outcomes(
        self, records: Iterable[Record], batch_size: int = BATCH_SIZE
    ) -> Iterator[Outcome]:
        """Yield an `Outcome` for each record. This is like `lines`, without converting to JSON."""
        for batch in record_batches(records, batch_size):
            with self._computing():
                outcomes = self.predictor.predict_outcomes(batch)
            yield from outcomes

    def _document(self, item: str | Document) -> Document:
        if not isinstance(item, str | Document):
            raise TypeError(f"a text is a str or a Document, not {type(item).__name__}")
        return self.predictor.checked(Document(text=item) if isinstance(item, str) else item)

    @contextmanager
    def _computing(self) -> Iterator[None]:
        import torch

        device = "cpu" if self.predictor.cuda_device < 0 else "cuda"
        mixed = self._precision != "float32"
        with (
            torch.autocast(device, getattr(torch, self._precision)) if mixed else nullcontext(),
            collector_paused(),
        ):
            yield


class _ItemTypeError(ItemError, TypeError):
    """The error for an input item that is neither a string nor a document."""


def _is_nan(item: object) -> bool:
    return isinstance(item, float) and isnan(item)


def _text_of(item: Document | ItemError) -> object:
    return (item.text or item.sentences) if isinstance(item, Document) else ""


def _raised(result: Parse | ItemError) -> Parse:
    if isinstance(result, ItemError):
        raise result
    return result


@lru_cache(_UNPICKLED_PARSERS)
def _unpickled(
    kind: type[Parser],
    model: str | Path,
    changed: int,
    overrides: str,
    limits: Limits,
    device: str | int,
    precision: str,
) -> Parser:
    """Load a parser that is being unpickled, and cache it for this process.

    ``changed`` is the archive's modification time. It is only part of the cache key, where it
    distinguishes two archives that had the same path.
    """
    import torch

    if parent_process():  # A forked worker hangs if it uses its parent's pool of threads.
        torch.set_num_threads(1)
    return kind.load(
        model, overrides=json.loads(overrides), limits=limits, device=device, precision=precision
    )


def record_batches(records: Iterable[Record], size: int) -> Iterator[list[Record]]:
    """Yield batches of at most ``size`` records. A batch ends early if its texts are long."""
    return _batches(records, size, lambda r: r.fields.get("text") or r.fields.get("sentences"))


def _batches(
    items: Iterable[Item], size: int, text: Callable[[Item], object]
) -> Iterator[list[Item]]:
    """Yield batches of items, limited by ``size`` and by the total length of their texts.

    If iterating over ``items`` raises, the incomplete batch is yielded before the error is
    re-raised.
    """
    batch: list[Item] = []
    characters = 0
    try:
        for item in items:
            batch.append(item)
            characters += len(str(text(item)))
            if len(batch) >= size or characters >= _BATCH_CHARACTERS:
                yield batch
                batch, characters = [], 0
    except Exception:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def is_cpu(device: str | int) -> bool:
    """Return whether a device name or an AllenNLP device number refers to the CPU."""
    return str(device).strip().lower() in ("cpu", "-1")


def cpu_precisions() -> tuple[str, ...]:
    """Return the precisions that this CPU supports for parsing. Torch 1.12 has only float32."""
    import torch

    has_bfloat16 = getattr(torch.ops.mkldnn, "_is_mkldnn_bf16_supported", bool)
    return ("float32", "bfloat16") if has_bfloat16() else ("float32",)


def _cuda_device(device: str | int) -> int:
    """Return AllenNLP's number for a device: -1 for the CPU, or the index of a GPU."""
    import torch

    if is_cpu(device):
        return -1
    name = str(device).strip().lower()
    if not (match := re.fullmatch(r"cuda|(?:cuda:)?([0-9]+)", name)):
        raise DrtsError(f"the device is cpu, cuda, or like cuda:1; not {device!r}")
    if (number := int(match[1] or 0)) >= torch.cuda.device_count():
        raise DrtsError(
            f"there is no device {name}: torch finds {torch.cuda.device_count()} GPU(s)"
        )
    return number


@contextmanager
def _global_state_restored() -> Iterator[None]:
    """Restore the logger class and the random states on exit. Loading a model changes them."""
    logger_class, state = logging.getLoggerClass(), random.getstate()
    try:
        import torch

        with torch.random.fork_rng(devices=[]):
            yield
    finally:
        logging.setLoggerClass(logger_class)
        random.setstate(state)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause Python's cyclic garbage collector, which can waste a quarter of the running time."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()
