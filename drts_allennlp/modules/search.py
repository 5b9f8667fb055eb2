"""Greedy and beam search for action sequences, with ungrammatical actions masked out."""

from collections.abc import Sequence
from math import exp
from typing import Any, NamedTuple, Protocol

import torch
from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError
from torch import Tensor

from drts_allennlp.grammar import Tracker
from drts_allennlp.modules.tensors import divide

_HIGHEST_SCORE = 1e30  # Finite, so that a softmax is defined whatever the weights are.


class Stepper(Protocol):
    """The interface through which a `Search` runs a stage's network one step at a time.

    A stepper has a row for each passage, and the same number of hypotheses in every row.
    """

    kinds: Tensor  # (actions,): with `ranks`, the `ActionClass` of each action
    ranks: Tensor

    def scores(self, parents: Tensor) -> Tensor:
        """Run the network one step, and return the scores (rows, hypotheses, actions).

        ``parents`` (rows, hypotheses) has the index of the box or atom that each hypothesis's next
        action belongs to.
        """

    def choose(self, numbers: Tensor, origins: Tensor | None = None) -> None:
        """Extend the hypotheses with the actions whose indices are ``numbers``.

        ``origins`` gives the index of the hypothesis that each action extends. Without ``origins``,
        each action extends the hypothesis at its own index.
        """

    def keep(self, rows: Sequence[int]) -> None:
        """Keep the decoding state of these rows of the batch, and drop the finished rest."""

    def action(self, row: int, place: int) -> Any:
        """Return the action just chosen for the hypothesis with index ``place`` in a row."""


class Decoded(NamedTuple):
    """The actions that a search chose for one row, and the probability of each."""

    actions: list[Any]
    likelihoods: list[float]  # each action's probability, normalised over the valid actions


class Search(Registrable):
    """Finds a likely sequence of actions for each row of a batch.

    Args:
        constrained: If false, any action may follow any other, and a tree may be ill-formed.
    """

    default_implementation = "greedy"

    def __init__(self, constrained: bool = True) -> None:
        self.constrained = constrained

    def __call__(
        self, stepper: Stepper, trackers: Sequence[Tracker], limits: Sequence[int]
    ) -> list[Decoded]:
        """Return an action sequence for each row of a batch.

        ``stepper`` scores the actions, and each row's tracker says which actions are valid and when
        the sequence is complete. A sequence that reaches its row's length in ``limits`` is cut off
        there.
        """
        raise NotImplementedError

    def _scores(self, stepper: Stepper, trackers: Sequence[Sequence[Tracker]]) -> Tensor:
        device = stepper.kinds.device
        parents = torch.tensor([[t.parent for t in row] for row in trackers], device=device)
        scores = stepper.scores(parents).float().nan_to_num(0.0, _HIGHEST_SCORE, -torch.inf)
        if not self.constrained:
            return scores
        max_ranks = torch.tensor(
            [[t.max_ranks() for t in row] for row in trackers], dtype=torch.long, device=device
        )
        valid = (stepper.ranks <= max_ranks[..., stepper.kinds]) & (
            stepper.ranks != max_ranks[..., -1:]
        )
        return scores.masked_fill(~valid, -torch.inf)


@Search.register("greedy")
class GreedySearch(Search):
    """Takes the likeliest valid action at each step."""

    def __call__(
        self, stepper: Stepper, trackers: Sequence[Tracker], limits: Sequence[int]
    ) -> list[Decoded]:
        """Return the greedy sequence of each row."""
        trackers = list(trackers)
        sequences = [Decoded([], []) for _ in trackers]
        rows = list(range(len(trackers)))
        while True:
            going = [not trackers[r].done and len(sequences[r].actions) < limits[r] for r in rows]
            if not (rows := _keep(stepper, rows, going)):
                return sequences
            scores = self._scores(stepper, [[trackers[row]] for row in rows])
            numbers = scores.argmax(-1)
            stepper.choose(numbers)
            likelihoods = scores.softmax(-1).gather(2, numbers[..., None]).flatten().tolist()
            for place, row in enumerate(rows):
                action = stepper.action(place, 0)
                trackers[row] = trackers[row].advance(action)
                sequences[row].actions.append(action)
                sequences[row].likelihoods.append(likelihoods[place])


class _Hypothesis(NamedTuple):
    score: float
    tracker: Tracker
    past: tuple[Any, ...] = ()  # (the past before, action, likelihood)

    def sequence(self) -> Decoded:
        actions, likelihoods, past = [], [], self.past
        while past:
            past, action, likelihood = past
            actions.append(action)
            likelihoods.append(likelihood)
        return Decoded(actions[::-1], likelihoods[::-1])


@Search.register("beam")
class BeamSearch(Search):
    """Beam search with ``size`` hypotheses in a stage. The next stage gets only the best result."""

    def __init__(self, size: int = 4, constrained: bool = True) -> None:
        super().__init__(constrained)
        if size < 1:
            raise ConfigurationError(f"a beam's `size` must be at least 1, not {size}")
        self._size = size

    def __call__(
        self, stepper: Stepper, trackers: Sequence[Tracker], limits: Sequence[int]
    ) -> list[Decoded]:
        """Return the likeliest complete sequence that the beam of each row reaches."""
        beams = [[_Hypothesis(0.0, tracker)] for tracker in trackers]
        best = [beam[0] if beam[0].tracker.done else None for beam in beams]
        rows, step = list(range(len(beams))), 0
        while True:
            going = [_may_improve(beams[row], best[row]) for row in rows]
            if not (rows := _keep(stepper, rows, going)):
                return [extended.sequence() if extended else Decoded([], []) for extended in best]
            step += 1
            scores = self._scores(stepper, [[h.tracker for h in beams[row]] for row in rows])
            so_far = torch.tensor(
                [[h.score for h in beams[row]] for row in rows], dtype=torch.double
            )
            totals = (scores.cpu().double().log_softmax(-1) + so_far[..., None]).flatten(1)
            totals, choices = totals.topk(min(self._size, scores.size(-1)))
            origins, numbers = divide(choices, scores.size(-1))
            stepper.choose(numbers.to(scores.device), origins.to(scores.device))
            steps = zip(rows, totals.tolist(), origins.tolist(), strict=True)
            for place, (row, *chosen) in enumerate(steps):
                old, beams[row] = beams[row], []
                for rank, (total, origin) in enumerate(zip(*chosen, strict=True)):
                    # A beam entry with no valid extension keeps a live tracker, but scores -inf.
                    following = old[origin]._replace(score=-torch.inf)
                    if total > -torch.inf:
                        action = stepper.action(place, rank)
                        tracker = old[origin].tracker.advance(action)
                        past = (old[origin].past, action, exp(total - old[origin].score))
                        extended = _Hypothesis(total, tracker, past)
                        rival = best[row]
                        if not tracker.done and step < limits[row]:
                            following = extended
                        elif rival is None or total > rival.score:
                            best[row] = extended
                    beams[row].append(following)


def _may_improve(beam: Sequence[_Hypothesis], best: _Hypothesis | None) -> bool:
    """Return whether a hypothesis in the beam could still beat the best finished sequence.

    Scores only fall, so the search is over once a finished sequence has the highest score.
    """
    return max(hypothesis.score for hypothesis in beam) > (best.score if best else -torch.inf)


def _keep(stepper: Stepper, rows: list[int], going: Sequence[bool]) -> list[int]:
    places = [place for place, goes in enumerate(going) if goes]
    if 0 < len(places) < len(rows):
        stepper.keep(places)
    return [rows[place] for place in places]
