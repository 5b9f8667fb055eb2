"""The patches that make AllenNLP work with current libraries, by the module they apply to.

Each patch in `REPAIRS` is a context manager around the execution of its module. The code before
``yield`` prepares the import, and the code after ``yield`` modifies the imported module.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import wraps
from importlib import import_module
from importlib.util import find_spec
from inspect import signature
from types import ModuleType
from typing import Any

from .postponing import postponing

PLUGIN = "drts_allennlp.plugin"


@contextmanager
def _import_without_torchvision(module: Any) -> Iterator[None]:
    """Let a vision module be imported without torchvision, by supplying empty placeholder modules.

    Nothing else in AllenNLP needs torchvision.
    """
    names = ("torchvision", "torchvision.ops", "torchvision.ops.boxes")
    missing = () if find_spec("torchvision") else names
    for name in missing:
        sys.modules[name] = ModuleType(name)
    try:
        yield
    finally:
        for name in missing:
            del sys.modules[name]


@contextmanager
def _supply_adamw(module: Any) -> Iterator[None]:
    """Substitute torch's ``AdamW`` for ``transformers.AdamW``, which has been removed."""
    import torch

    if sys.version_info < (3, 11):  # The transformers version that AllenNLP pins still has AdamW.
        yield
        return

    class AdamW(torch.optim.AdamW):
        def __init__(self, *args: Any, correct_bias: bool = True, **kwargs: Any) -> None:
            if not correct_bias:
                raise ValueError("correct_bias must be true: torch's AdamW always corrects")
            super().__init__(*args, **kwargs)

    class Adafactor(torch.optim.Optimizer):
        """A base class for AllenNLP, which loads the real ``Adafactor`` when instantiated."""

        def __init__(self, *args: Any, **kwargs: Any) -> None:
            Adafactor.__bases__ = (import_module("transformers").Adafactor,)
            super().__init__(*args, **kwargs)

    with postponing("transformers", AdamW=AdamW, Adafactor=Adafactor)(module):
        yield


@contextmanager
def _drop_add_special_tokens(module: Any) -> Iterator[None]:
    """Make ``get_tokenizer`` drop the argument ``add_special_tokens``.

    Current tokenizers reject this argument, because they have a method of the same name.
    """
    with postponing("transformers")(module):
        yield
    get_tokenizer = module.get_tokenizer

    @wraps(get_tokenizer)
    def repaired(model_name: str, **kwargs: Any) -> Any:
        kwargs.pop("add_special_tokens", None)
        return get_tokenizer(model_name, **kwargs)

    module.get_tokenizer = repaired


@contextmanager
def _postpone_downloads(module: Any) -> Iterator[None]:
    """Avoid importing the ``cached_path`` library for local files and writable lock files.

    That library is slow to import, because it loads the clients of three cloud services.
    """
    parts = (f"cached_path.{part}" for part in ("cache_file", "common", "file_lock", "meta"))
    with postponing("cached_path", *parts)(module):
        yield
    from filelock import FileLock

    fetch, tolerant_lock = module.cached_path, module.FileLock

    @wraps(fetch)
    def repaired(url_or_filename: Any, *args: Any, **kwargs: Any) -> str:
        is_local = not (args or kwargs) and os.path.exists(url_or_filename)
        return str(url_or_filename) if is_local else fetch(url_or_filename, *args, **kwargs)

    def lock(path: Any, timeout: float = -1, read_only_ok: bool = False) -> Any:
        is_writable = os.access(path if os.path.exists(path) else os.path.dirname(path), os.W_OK)
        return (
            FileLock(path, timeout) if is_writable else tolerant_lock(path, timeout, read_only_ok)
        )

    module.cached_path, module.FileLock = repaired, lock


@contextmanager
def _accept_verbose(module: Any) -> Iterator[None]:
    """Make AllenNLP's plateau scheduler stop passing ``verbose`` to ``ReduceLROnPlateau``.

    Current versions of torch no longer accept that argument.
    """
    yield
    from unittest.mock import patch

    from torch.optim import lr_scheduler

    plateau = lr_scheduler.ReduceLROnPlateau
    if "verbose" in signature(plateau).parameters:
        return
    wrapper = module.ReduceOnPlateauLearningRateScheduler
    initialise = wrapper.__init__

    def quiet_plateau(*args: Any, verbose: bool = False, **kwargs: Any) -> Any:
        return plateau(*args, **kwargs)

    @wraps(initialise)
    def repaired(*args: Any, **kwargs: Any) -> None:
        with patch.object(lr_scheduler, "ReduceLROnPlateau", quiet_plateau):
            initialise(*args, **kwargs)

    wrapper.__init__ = repaired


@contextmanager
def _trust_numpy_scalars(module: Any) -> Iterator[None]:
    """Allow ``torch.load`` to read NumPy scalars, which a trainer's checkpoint contains.

    Current versions of torch refuse them by default.
    """
    yield
    import numpy
    import torch

    if hasattr(torch.serialization, "add_safe_globals"):
        rebuild_scalar: Any = numpy.float64(0).__reduce__()[0]
        dtypes = [type(numpy.dtype(name)) for name in ("float32", "float64", "int64", "bool")]
        torch.serialization.add_safe_globals([rebuild_scalar, numpy.dtype, *dtypes])


@contextmanager
def _discover_plugin(module: Any) -> Iterator[None]:
    """Add this package to AllenNLP's default plugins, since AllenNLP ignores entry points."""
    yield
    module.DEFAULT_PLUGINS = (*module.DEFAULT_PLUGINS, PLUGIN)


@contextmanager
def _load_plugin_for_archives(module: Any) -> Iterator[None]:
    """Make ``load_archive`` import this package's plugin, so that its components are registered."""
    yield
    load_readers = module._load_dataset_readers

    @wraps(load_readers)
    def repaired(*args: Any, **kwargs: Any) -> Any:
        import_module(PLUGIN)
        return load_readers(*args, **kwargs)

    module._load_dataset_readers = repaired


@contextmanager
def _let_predictors_read(module: Any) -> Iterator[None]:
    """Make ``allennlp predict`` read its input through a predictor's ``load_file``, if it has one.

    AllenNLP's own reader hides line numbers from the predictor, and stops at the first bad byte.
    """
    yield
    read_lines = module._PredictManager._get_json_data

    def repaired(self: Any) -> Any:
        load_file = getattr(self._predictor, "load_file", None)
        return load_file(self._input_file) if load_file else read_lines(self)

    module._PredictManager._get_json_data = repaired


REPAIRS: dict[str, Callable[[Any], AbstractContextManager[None]]] = {
    "allennlp": postponing("transformers"),
    "allennlp.commands.predict": _let_predictors_read,
    "allennlp.common.cached_transformers": _drop_add_special_tokens,
    "allennlp.common.file_utils": _postpone_downloads,
    "allennlp.common.plugins": _discover_plugin,
    "allennlp.common.push_to_hf": postponing("huggingface_hub"),
    "allennlp.data.data_loaders.data_collator": postponing("transformers.data.data_collator"),
    "allennlp.data.image_loader": _import_without_torchvision,
    "allennlp.data.tokenizers.pretrained_transformer_tokenizer": postponing("transformers"),
    "allennlp.data.vocabulary": postponing("transformers"),
    "allennlp.models.archival": _load_plugin_for_archives,
    "allennlp.modules.token_embedders.pretrained_transformer_embedder": postponing("transformers"),
    "allennlp.modules.transformer.activation_layer": postponing(
        "transformers.models.bert.modeling_bert"
    ),
    "allennlp.modules.vision.grid_embedder": _import_without_torchvision,
    "allennlp.modules.vision.region_detector": _import_without_torchvision,
    "allennlp.training.callbacks.tensorboard": postponing("tensorboardX"),
    "allennlp.training.checkpointer": _trust_numpy_scalars,
    "allennlp.training.learning_rate_schedulers.learning_rate_scheduler": postponing(
        "transformers.optimization"
    ),
    "allennlp.training.learning_rate_schedulers.pytorch_lr_schedulers": _accept_verbose,
    "allennlp.training.metrics.auc": postponing("sklearn"),
    "allennlp.training.metrics.evalb_bracketing_scorer": postponing("nltk"),
    "allennlp.training.metrics.spearman_correlation": postponing("scipy.stats"),
    "allennlp.training.optimizers": _supply_adamw,
}
