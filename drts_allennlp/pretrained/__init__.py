"""The shipped archives, each with its card. The rankers of antecedents are in ``coreference``."""

from drts_allennlp.archive_paths import DEFAULT_MODEL, model_path, shipped_models

__all__ = ["DEFAULT_MODEL", "model_path", "shipped_models"]
