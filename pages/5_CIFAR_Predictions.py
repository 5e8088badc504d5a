"""Lesson 5: nearest neighbors and a linear classifier on real images."""

from ui.hosts import show_lesson
from ui.lessons.cifar_predictions.arithmetic import arithmetic
from ui.lessons.cifar_predictions.evaluate import evaluate
from ui.lessons.cifar_predictions.points import pictures_as_points
from ui.lessons.cifar_predictions.predict import predict
from ui.lessons.cifar_predictions.teach.experiment import teach
from ui.runtime.view import View

show_lesson(
    "cifar-predictions",
    {
        "points": View("Pictures as points", pictures_as_points, ("k",)),
        "predict": View("Predict", predict, ("k",)),
        "arithmetic": View("The arithmetic", arithmetic, ("metric",)),
        "evaluate": View("Evaluate", evaluate, ("train-size",)),
        "teach": View("Teach it yourself", teach, ("k",)),
    },
)
