"""Lesson 7: f(x) = Wx + b, how it learns, and what it cannot learn."""

from ui.hosts import show_lesson
from ui.lessons.linear_classifier.bias import bias_as_preference
from ui.lessons.linear_classifier.four_pixels import four_pixels
from ui.lessons.linear_classifier.hard_cases import hard_cases
from ui.lessons.linear_classifier.lines import lines_and_arrows
from ui.lessons.linear_classifier.losses import two_losses
from ui.lessons.linear_classifier.real_image import real_image
from ui.runtime.view import View

show_lesson(
    "linear-classifier",
    {
        "four-pixels": View(
            "Four pixels",
            four_pixels,
            ("worked-step",),
            "Change the weight −0.5 in the cat’s row to 2, and watch the answer.",
        ),
        "real-image": View(
            "A real image",
            real_image,
            ("image-step",),
            "Go through the four steps, then press Random: W and b stay the same.",
        ),
        "losses": View(
            "Two losses",
            two_losses,
            ("answer",),
            "Raise the score for ship until the hinge loss is 0. Is the softmax loss 0 too?",
        ),
        "lines": View(
            "Lines and arrows",
            lines_and_arrows,
            ("run", "readout"),
            "Drag each w toward its own class. Then press Run, and see if it does better.",
        ),
        "bias": View(
            "The bias",
            bias_as_preference,
            ("kept", "readout"),
            "Keep only 3% of the red points, then put the old bias back.",
        ),
        "hard-cases": View(
            "Hard cases",
            hard_cases,
            ("hard-set", "hidden", "readout"),
            "Choose the ring, then switch on the hidden layer.",
        ),
    },
)
