"""Mini-batch gradient descent with momentum, for any model whose parameters are a list of arrays."""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np

MOMENTUM = 0.9
MAX_LOSS_GROWTH = 20  # a loss this many times the untrained one is no passing overshoot

# Takes the row numbers of a batch; returns the loss on them and a gradient for each parameter.
Objective = Callable[[np.ndarray], tuple[float, Sequence[np.ndarray]]]


class DivergedError(ValueError):
    """The loss grew instead of falling."""


def shuffled_batches(example_count: int, batch_count: int, epochs: int, seed: int) -> Iterator[np.ndarray]:
    """Row numbers, batch by batch. An epoch is batch_count batches and shows every example once."""
    rng = np.random.default_rng(seed)
    for _ in range(epochs):
        yield from np.array_split(rng.permutation(example_count), batch_count)


def descend(
    parameters: Sequence[np.ndarray],
    objective: Objective,
    batches: Iterator[np.ndarray],
    steps: int,
    step_size: float,
) -> Iterator[int]:
    """Change the parameters in place, one batch a step, yielding the number of steps taken so far.

    The step size falls evenly to zero, so the noise of single batches dies away at the end.
    """
    velocities = [np.zeros_like(parameter) for parameter in parameters]
    batch = next(batches)
    first_loss, gradients = objective(batch)
    for step in range(steps):
        with np.errstate(over="ignore", invalid="ignore"):  # reported below, in plain words
            for parameter, velocity, gradient in zip(parameters, velocities, gradients, strict=True):
                velocity *= MOMENTUM
                velocity -= step_size * (1 - step / steps) * gradient
                parameter += velocity
            batch = next(batches, batch)  # the last batch also judges the last step
            loss, gradients = objective(batch)
        if not loss <= MAX_LOSS_GROWTH * max(first_loss, 1):  # NaN fails every comparison
            raise DivergedError(_explain_divergence(first_loss, loss, step + 1, step_size))
        yield step + 1


def _explain_divergence(first_loss: float, loss: float, step: int, step_size: float) -> str:
    outcome = f"{loss:.3g}" if math.isfinite(loss) else "more than a number can hold"
    return (
        f"Training diverged: by step {step} the loss had grown from {first_loss:.3g} to {outcome}. "
        f"With a step size of {step_size:g}, each step jumps over the lowest point and lands higher up "
        "the other side. Try a smaller step size."
    )
