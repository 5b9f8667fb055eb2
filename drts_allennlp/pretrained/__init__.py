"""The shipped model archives and their model cards. Antecedent rankers are in ``coreference``."""

from drts_allennlp.archive_paths import DEFAULT_MODEL, model_path, shipped_models

__all__ = ["DEFAULT_MODEL", "model_path", "shipped_models"]
