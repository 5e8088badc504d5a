"""Lesson 5: nearest neighbors and a linear classifier on real images."""

from ui.hosts import show_lesson
from ui.lessons.cifar_predictions.arithmetic import arithmetic
from ui.lessons.cifar_predictions.code import code
from ui.lessons.cifar_predictions.evaluate import evaluate
from ui.lessons.cifar_predictions.points import pictures_as_points
from ui.lessons.cifar_predictions.predict import predict
from ui.lessons.cifar_predictions.teach.experiment import teach
from ui.runtime.view import View

show_lesson(
    "cifar-predictions",
    {
        "points": View(
            "Pictures as points",
            pictures_as_points,
            ("k",),
            "Set Across to Contrast, and see whether the two classes still lie apart.",
        ),
        "code": View(
            "The code",
            code,
            ("line", "random-image"),
            "Step from train to label, then press Random until predict gets one wrong.",
        ),
        "predict": View(
            "Predict",
            predict,
            ("k", "random-image"),
            "Set Gallery to k-NN’s mistakes, click one, and see what its neighbors share with it.",
        ),
        "arithmetic": View(
            "The arithmetic",
            arithmetic,
            ("metric", "patch"),
            "Click the brightest spot of the difference image, then switch from L1 to L2.",
        ),
        "evaluate": View(
            "Evaluate",
            evaluate,
            ("train-size",),
            "Cut the training images to a tenth, and see how much accuracy is lost.",
        ),
        "teach": View(
            "Teach it yourself",
            teach,
            ("k",),
            "Draw a small circle in a corner. Is it still called a circle?",
        ),
    },
)
