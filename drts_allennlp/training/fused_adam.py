"""The optimizer ``drts_adam``."""

from typing import Any, Optional

import torch
from allennlp.training.optimizers import Optimizer, make_parameter_groups


@Optimizer.register("drts_adam")
class FusedAdam(Optimizer, torch.optim.AdamW):
    """AllenNLP's ``adamw`` with torch's fused kernel, which passes over the weights only once.

    Args:
        model_parameters: The named weights, which the trainer supplies.
        lr: The learning rate.
        betas: The decay rates of the first and second moment estimates.
        weight_decay: The weight decay coefficient.
        parameter_groups: As in AllenNLP: patterns of parameter names, each with the optimizer
            settings for the parameters that match.
    """

    def __init__(
        self,
        model_parameters: list[tuple[str, torch.nn.Parameter]],
        lr: float = 0.001,
        betas: tuple[float, float] = (0.9, 0.999),
        weight_decay: float = 0.0,
        parameter_groups: Optional[list[tuple[list[str], dict[str, Any]]]] = None,
    ) -> None:
        weights = make_parameter_groups(model_parameters, parameter_groups)
        fused = {"fused": True} if torch.__version__ >= "2.4" else {}
        super().__init__(weights, lr=lr, betas=betas, weight_decay=weight_decay, **fused)
