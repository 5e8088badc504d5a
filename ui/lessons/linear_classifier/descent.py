"""Gradient descent on a board, one step a frame. It lives in settings, so links and undo keep it."""

import numpy as np

from engine.plain_descent import Task
from ui.runtime.stage import Stage
from ui.widgets.palette import CLASS_STYLES

RUN_STEPS = 60  # the curve holds as many: a setting has room for 64 numbers
MAX_STEP = 9999
LARGEST_WEIGHT = 1000.0

# A row (w1, w2, b) for each class: a poor guess, with the arrows well apart.
_ANGLES = np.radians([105, 215, 340, 40, 160, 275, 70, 190, 310, 10])
FIRST_GUESS = np.column_stack([0.8 * np.cos(_ANGLES), 0.8 * np.sin(_ANGLES), np.full(10, -0.6)]).round(2)


class Descent:
    """The weights and how far they have come, all kept in settings. It runs while step < until."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.weights = stage.vector("weights", FIRST_GUESS.ravel(), -LARGEST_WEIGHT, LARGEST_WEIGHT).reshape(
            -1, 3
        )
        self.step = stage.number("step", 0, MAX_STEP, 0)
        self.until = min(stage.number("until", 0, MAX_STEP, 0), self.step + 10 * RUN_STEPS)
        curve = stage.vector("curve", [-1.0] * RUN_STEPS, -1, 1e9)  # negative: no such step yet
        self.earlier_losses: list[float] = curve[curve >= 0].tolist()

    @property
    def running(self) -> bool:
        return self.step < self.until

    def obey_buttons(self) -> None:
        if self.stage.pressed("reset-weights"):
            self.restart(FIRST_GUESS.copy())
            for label in range(len(CLASS_STYLES)):
                self.stage.unset(f"foot{label}")
        elif self.stage.pressed("one-step"):
            self.until = self.step + 1
        elif self.stage.pressed("run"):
            self.until = self.step if self.running else self.step + RUN_STEPS

    def restart(self, weights: np.ndarray) -> None:
        self.weights, self.step, self.until, self.earlier_losses = weights, 0, 0, []

    def advance(self, task: Task, classes: list[int]) -> None:
        self.earlier_losses = [*self.earlier_losses, task.loss(self.weights[classes])][-RUN_STEPS:]
        self.weights[classes] = task.stepped(self.weights[classes])
        self.step += 1

    def save(self) -> None:
        self.weights = self.weights.clip(-LARGEST_WEIGHT, LARGEST_WEIGHT).round(5)
        curve = [-1.0] * (RUN_STEPS - len(self.earlier_losses)) + self.earlier_losses
        self.stage.set("weights", self.weights.ravel().tolist())
        self.stage.set("curve", np.round(curve, 3).tolist())
        self.stage.set("step", self.step)
        self.stage.set("until", self.until)
