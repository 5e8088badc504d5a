"""f(x) = Wx + b on an image of four pixels, one step at a time, with every number editable."""

from functools import partial

import numpy as np
from markupsafe import Markup

from engine.losses import linear_scores
from sources import write_csv
from ui.lessons.linear_classifier import worked_example
from ui.lessons.linear_classifier.equation import ADD_BIAS, FLATTEN, LARGEST, MULTIPLY, STEPS, draw_example
from ui.lessons.linear_classifier.worked_example import CLASSES, Example, matrix_in_latex, number
from ui.runtime.html import Content, bold, sentence
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.markup import class_name

# By a challenge's name: the only part that may change, the class that must win, and the lead it must pass.
GOALS = {
    "cat-by-weights": ("w", "cat", 0),
    "ship-by-bias": ("b", "ship", 0),
    "cat-by-pixels": ("x", "cat", 100),
}


def four_pixels(stage: Stage) -> None:
    if stage.pressed("restore"):
        worked_example.restore_example(stage)
    example = worked_example.read_example(stage)
    step = stage.choice("worked-step", "", STEPS, LARGEST, help="How far to work it out")
    true = worked_example.choose_true_class(stage, "truth", default=0)
    draw_example(stage, example, step)
    stage.takeaway(_answer(example, true) if step == LARGEST else _so_far(example, step))
    second, first = np.sort(example.scores)[-2:]
    for goal, (letter, winner, lead) in GOALS.items():
        wins = example.winners == [CLASSES.index(winner)] and bool(first - second > lead)
        stage.goal(goal, wins, fair=example.edited <= {letter})
    stage.button("restore", "Restore the lecture’s numbers", help="Put back every pixel, weight and bias")
    if not stage.brief:
        stage.note("Click any pixel, weight or bias to change it.")
    W, x, b, scores = map(matrix_in_latex, (example.W, example.x, example.b, example.scores))
    stage.explain(
        """Each row of W belongs to one class and has a weight for every pixel. The bias is what the class
        scores before it sees the image. For CIFAR-10, x has 3,072 numbers and W is 10 × 3,072; once they
        are learned, W and b are all that is kept of the training images.""",
        f"Wx = {W} {x}",
        f"f(x) = Wx + {b} = {scores}",
        source=(linear_scores,),
    )
    stage.export("Weights and scores (CSV)", "four-pixels.csv", partial(_csv, example))
    stage.program(_in_python, example)


def _so_far(example: Example, step: int) -> Content:
    x, W = example.x, example.W
    words, name, values = {
        FLATTEN: ("Read row by row, the 2 × 2 image becomes a column of four numbers", "x", x),
        MULTIPLY: (
            "Each class multiplies the pixels by its own row of weights and adds them up",
            "Wx",
            W @ x,
        ),
        ADD_BIAS: ("Each class adds its bias, which is the same for every image", "Wx + b", example.scores),
    }[step]
    return sentence(f"{words}: *{name} = [{', '.join(map(number, values))}]*.")


def _answer(example: Example, true: int) -> Content:
    best, winners = number(example.scores.max()), example.winners
    if len(winners) > 1:
        words = f"The largest score, *{best}*, is shared by $named: these weights cannot choose."
    else:
        judgment = "which is right" if winners == [true] else "but the true class is $true"
        words = f"The largest score is *{best}*, so the answer is $named, {judgment}."
    named = Markup(" and ").join(bold(class_name(label, CLASSES)) for label in winners)
    return sentence(words, named=named, true=class_name(true, CLASSES))


def _csv(example: Example) -> bytes:
    header = ["class", *(f"weight of pixel {n + 1} ({x})" for n, x in enumerate(example.x)), "bias", "score"]
    numbers = np.column_stack([example.W, example.b, example.scores]).tolist()
    return write_csv(header, ([name, *row] for name, row in zip(CLASSES, numbers, strict=True)))


def _in_python(example: Example) -> Lines:
    return [
        "import numpy as np",
        "from classifier_lab.engine.losses import linear_scores",
        f"image = np.array({example.x.reshape(2, 2).tolist()})",
        f"W, b = np.array({example.W.tolist()}), np.array({example.b.tolist()})",
        "scores = linear_scores(W, image.flatten(), b)",
        'print("scores", *scores, "answer", scores.argmax())',
    ]
