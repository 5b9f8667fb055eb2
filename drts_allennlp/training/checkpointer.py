"""The checkpointer ``drts_atomic``."""

import logging
from contextlib import suppress
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.training import Checkpointer
from allennlp.training.trainer import TrainerCheckpoint

from drts_allennlp.files import replacing

logger = logging.getLogger(__name__)


@Checkpointer.register("drts_atomic")
class AtomicCheckpointer(Checkpointer):
    """A checkpointer that writes atomically, so that a killed run leaves no partial checkpoint.

    Its options and files are the same as those of AllenNLP's checkpointer.
    """

    def save_checkpoint(self, trainer: Any) -> None:
        """Write the trainer's state and the model's weights, and remove old checkpoints."""
        if state := trainer.get_checkpoint_state():
            progress = state.trainer_state
            moment = progress["epochs_completed"], progress["batches_in_epoch_completed"]
            is_validated = moment[1] == 0 and trainer._should_validate_this_epoch
            is_best = is_validated and trainer._metric_tracker.is_best_so_far()
            # A checkpoint is recognised by its model file, so the model file is written last.
            _save(progress | {"is_best": is_best}, self._training_state_path(*moment))
            _save(state.model_state, self._model_state_path(*moment))
        super().save_checkpoint(trainer)  # It finds the files written, and removes old ones.

    def load_checkpoint(self) -> TrainerCheckpoint | None:
        """Return the latest checkpoint or `None`, and delete a killed run's unfinished files.

        The trainer writes ``best.th`` after a checkpoint, so that file is restored too.
        """
        folder = Path(self._serialization_dir)
        if self._is_primary:
            for unfinished in folder.glob(".*.unfinished"):
                unfinished.unlink()
        state = self._latest_whole_checkpoint()
        if state and state.trainer_state.get("is_best") and not self.state_is_sharded:
            averages = state.trainer_state.get("moving_average", {}).get("shadows", {})
            state.trainer_state["best_model_filename"] = best = str(folder / "best.th")
            if self._is_primary:
                _save({**state.model_state, **averages}, best)
        return state

    def _latest_whole_checkpoint(self) -> TrainerCheckpoint | None:
        """Load the latest undamaged checkpoint.

        A damaged checkpoint is renamed and skipped with a warning. If there is no earlier
        checkpoint, an error is raised.
        """
        while True:
            try:
                return super().load_checkpoint()
            except (OSError, EOFError, RuntimeError, KeyError, UnpicklingError) as error:
                *earlier, latest = sorted(self._find_all_checkpoints())
                weights = Path(self._model_state_path(*latest))
                if not earlier:
                    raise ConfigurationError(
                        f"the only checkpoint, {weights}, is damaged: {error}; "
                        "train again in a new folder"
                    ) from None
                logger.warning("The checkpoint %s is damaged, so the one before is used", weights)
                for path in (weights, Path(self._training_state_path(*latest))):
                    with suppress(FileNotFoundError):
                        path.replace(path.with_name(f"damaged_{path.name}"))


def _save(state: Any, path: str) -> None:
    with replacing(path) as file:
        torch.save(state, file)
