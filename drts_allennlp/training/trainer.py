"""The trainers ``drts_recoverable`` and ``drts_bfloat16``."""

import random
from pathlib import Path
from typing import Any

import torch
from allennlp.training import GradientDescentTrainer, Trainer


@Trainer.register("drts_recoverable", constructor="from_partial_objects")
class RecoverableTrainer(GradientDescentTrainer):
    """AllenNLP's trainer, with random numbers determined by the seed, worker, epoch and batch.

    A checkpoint therefore needs no random state, and a recovered run ends with the same weights as
    an uninterrupted run.
    """

    _best_model_filename: str | None

    def train(self) -> dict[str, Any]:
        """Train the model, and return the run's metrics."""
        self._seed = f"{torch.initial_seed()} {self._rank}"
        self._seeded: tuple[int, int] | None = None
        return super().train()

    def _maybe_restore_checkpoint(self) -> None:
        """Restore the latest checkpoint, keeping the moving average tied to the model's weights.

        AllenNLP would otherwise go on to average the checkpoint's copies of the weights.
        """
        average = self._moving_average
        weights = average._parameters if average else []
        super()._maybe_restore_checkpoint()
        if average:
            average._parameters = weights
        if self._best_model_filename:  # The checkpoint has a path, and the run may have been moved.
            best = Path(self._best_model_filename).name
            self._best_model_filename = str(Path(self._serialization_dir, best))

    def _train_epoch(self, epoch: int) -> dict[str, float]:
        random.seed(f"{self._seed} {epoch}")  # for the order of the batches
        return super()._train_epoch(epoch)

    def batch_outputs(self, batch: Any, for_training: bool) -> dict[str, torch.Tensor]:
        """Seed torch for this step, and return the model's output for a batch."""
        moment = self._epochs_completed, self._batches_in_epoch_completed
        if for_training and moment != self._seeded:  # A step may accumulate several batches.
            torch.manual_seed(random.Random(f"{self._seed} {moment}").getrandbits(63))
            self._seeded = moment
        return super().batch_outputs(batch, for_training)


@Trainer.register("drts_bfloat16", constructor="from_partial_objects")
class Bfloat16Trainer(RecoverableTrainer):
    """A `RecoverableTrainer` that uses bfloat16 mixed precision. The weights stay in float32.

    Training is faster on a processor with native bfloat16 support, and much slower on any other.
    """

    def batch_outputs(self, batch: Any, for_training: bool) -> dict[str, torch.Tensor]:
        """Return the model's output for a batch."""
        with torch.autocast(self.cuda_device.type, torch.bfloat16):
            return super().batch_outputs(batch, for_training)
