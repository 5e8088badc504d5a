"""Gradient descent on a board, one step a frame. It lives in the scene, so links and undo keep it."""

from dataclasses import dataclass, field
from typing import Annotated
from zlib import crc32

import numpy as np
from pydantic import Field

from engine.plain_descent import Task
from ui.lessons.linear_classifier.line_handles import ClassLine, reset_handles
from ui.runtime.records import Record
from ui.runtime.stage import Stage

RUN_STEPS = 60  # the history holds as many: a record's field has room for 64 numbers
MAX_STEP = 9999
LARGEST_WEIGHT = 1000.0

# A row (w1, w2, b) for each class: a poor guess, with the arrows well apart.
_ANGLES = np.radians([105, 215, 340, 40, 160, 275, 70, 190, 310, 10])
FIRST_GUESS = np.column_stack([0.8 * np.cos(_ANGLES), 0.8 * np.sin(_ANGLES), np.full(10, -0.6)]).round(2)


class LossHistory(Record):
    name, lasts = "descent", "scene"
    losses: list[Annotated[float, Field(ge=0, le=1e9)]] = Field([], max_length=RUN_STEPS)
    task: str | None = Field(None, max_length=8)  # version 1 noted none: those fit the points they came with


@dataclass
class Descent:
    weights: np.ndarray
    step: int = 0
    until: int = 0
    earlier_losses: list[float] = field(default_factory=list)
    by_hand: bool = False  # no step was taken since the first guess

    @property
    def running(self) -> bool:
        return self.step < self.until


def continue_descent(stage: Stage, task: Task, class_lines: list[ClassLine]) -> Descent:
    """The stored descent, after this frame's button, drag or steps."""
    weights = stage.vector("weights", FIRST_GUESS.ravel(), -LARGEST_WEIGHT, LARGEST_WEIGHT).reshape(-1, 3)
    step, until = (stage.number(name, 0, MAX_STEP, 0) for name in ("step", "until"))
    history, fingerprint = stage.recall(LossHistory), _fingerprint(task)
    descent = Descent(weights.copy(), step, until, history.losses)
    if history.losses and history.task not in (None, fingerprint):  # count again from these weights
        descent = Descent(weights.copy(), until=max(until - step, 0))
    if stage.pressed("reset-weights"):
        descent = Descent(FIRST_GUESS.copy())
        reset_handles(stage)
        stage.remember(history := LossHistory(losses=[], task=None))
    elif stage.pressed("one-step"):
        descent.until = descent.step + 1
    elif stage.pressed("run"):
        descent.until = descent.step + (0 if descent.running else RUN_STEPS)
    for class_line in class_lines:
        if (row := class_line.after_drag(descent.weights[class_line.label])) is not None:
            descent.weights[class_line.label] = row
            descent = Descent(descent.weights)

    classes = [class_line.label for class_line in class_lines]
    descent.until = min(descent.until, MAX_STEP, descent.step + (10 * RUN_STEPS if len(classes) > 1 else 0))
    for _ in range(stage.animate(descent.step, descent.until) - descent.step):
        rows = descent.weights[classes]
        descent.earlier_losses = [*descent.earlier_losses, round(task.loss(rows), 3)][-RUN_STEPS:]
        descent.weights[classes] = task.stepped(rows).clip(-LARGEST_WEIGHT, LARGEST_WEIGHT)
        descent.step += 1
    if (descent.step, descent.until) != (step, until) or not np.array_equal(descent.weights, weights):
        descent.weights = descent.weights.clip(-LARGEST_WEIGHT, LARGEST_WEIGHT).round(5)
        stage.set("weights", descent.weights.ravel().tolist())
        stage.set("step", descent.step)
        stage.set("until", descent.until)
    if history.losses or descent.earlier_losses:
        stage.remember(LossHistory(losses=descent.earlier_losses, task=fingerprint))
    descent.by_hand = not (history.task or history.losses or descent.step)
    return descent


def _fingerprint(task: Task) -> str:
    """Of all that a loss depends on, besides the weights."""
    formula = f"{task.loss_name} {task.regularization}".encode()
    return f"{crc32(formula + np.column_stack([task.x + 0.0, task.labels]).tobytes()):08x}"
