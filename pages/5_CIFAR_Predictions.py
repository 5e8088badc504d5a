"""Lesson 5: nearest neighbors and a linear classifier on real images."""

from ui.experiments.predictions.arithmetic import arithmetic
from ui.experiments.predictions.evaluate import evaluate
from ui.experiments.predictions.predict import predict
from ui.frame import show_lesson

show_lesson(
    "cifar-predictions",
    {
        "predict": ("Predict", predict),
        "arithmetic": ("The arithmetic", arithmetic),
        "evaluate": ("Evaluate", evaluate),
    },
)
