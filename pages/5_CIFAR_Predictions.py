"""Lesson 5: nearest neighbors and a linear classifier on real images."""

from ui.experiments import predictions
from ui.frame import show_lesson

show_lesson(
    "cifar-predictions",
    {
        "predict": ("Predict", predictions.predict),
        "arithmetic": ("The arithmetic", predictions.arithmetic),
        "evaluate": ("Evaluate", predictions.evaluate),
    },
)
