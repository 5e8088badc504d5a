"""f(x) = Wx + b on an image of four pixels, one step at a time, with every number editable."""

from collections.abc import Iterable
from enum import IntEnum
from functools import partial

import numpy as np
from markupsafe import Markup

from engine.losses import linear_scores
from sources import write_csv
from ui.lessons.linear_classifier.losses import HINGE_COLOR, SOFTMAX_COLOR, Verdict
from ui.lessons.linear_classifier.worked_example import (
    CLASSES,
    DIGITS,
    ENTRIES,
    Example,
    choose_true_class,
    matrix_in_latex,
    number,
    read_example,
    restore_example,
    setting_name,
    written_sum,
)
from ui.runtime.html import Content, bold, html, tag
from ui.runtime.stage import Stage
from ui.widgets.markup import class_name, decimal, on_gray, stat
from ui.widgets.palette import CLASS_STYLES


class Step(IntEnum):
    FLATTEN = 1
    MULTIPLY = 2
    ADD_BIAS = 3
    LARGEST = 4


STEP_TITLES = {1: "1 Flatten", 2: "2 Multiply", 3: "3 Add the bias", 4: "4 Take the largest"}


def four_pixels(stage: Stage) -> None:
    if stage.pressed("restore"):
        restore_example(stage)
    example = read_example(stage)
    step = stage.choice("worked-step", "", STEP_TITLES, int(Step.LARGEST), help="How far to work it out")
    verdict = Verdict(example.scores, choose_true_class(stage, "truth", default=0))
    if step == Step.LARGEST:
        _show_losses(stage, verdict)
    stage.button("restore", "Restore the lecture’s numbers", help="Put back every pixel, weight and bias")

    winners = np.flatnonzero(example.scores == example.scores.max()).tolist()
    equation, arithmetic = _equation(example, step, winners), _arithmetic(example, step, winners)
    stage.figure(equation, arithmetic, width=47 + 5 * _extra_digits(example), height=31)
    stage.takeaway(_lesson(example, step, winners, verdict.true))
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


def _extra_digits(example: Example) -> int:
    """How much longer than the lecture's the numbers are. The figure shrinks to keep each sum on one line."""
    weight, score = (
        max(len(decimal(value, DIGITS)) for value in part.flat) for part in (example.W, example.scores)
    )
    return max(0, weight - 4, score - 6)


def _show_losses(stage: Stage, verdict: Verdict) -> None:
    terms = [
        tag("p", "+ " if n else None, verdict.hinge_term(rival)) for n, rival in enumerate(verdict.rivals)
    ]
    stage.readout(stat(verdict.hinge, "hinge loss", HINGE_COLOR), tag("", terms))
    powers = [html("e", tag("sup", number(score))) for score in verdict.scores]
    fraction = html(powers[verdict.true], " / (", Markup(" + ").join(powers), ")")
    stage.readout(stat(verdict.softmax, "softmax loss", SOFTMAX_COLOR), tag("p", "−ln(", fraction, ")"))


def _field(letter: str, index: tuple[int, ...], value: float, label: str, style: str) -> Markup:
    _, low, high = ENTRIES[letter]
    return tag(
        "input.linear-cell", type="number", data_name=setting_name(letter, index),
        value=decimal(value, DIGITS), min=low, max=high, step=1 if letter == "x" else "any",
        aria_label=label, title=label, style=style,
    )  # fmt: skip


def _tint(label: int) -> str:
    return f"--tint:{CLASS_STYLES[label].color}"


def _block(selector: str, title: Content, columns: int, cells: Iterable[Markup], used: bool = True) -> Markup:
    return tag(
        f".linear-block{selector}{'' if used else '.linear-later'}",
        tag(".linear-title", title),
        tag(".linear-cells", cells, style=f"--columns:{columns}"),
    )


def _equation(example: Example, step: int, winners: list[int]) -> Markup:
    pixels = [_field("x", (n,), value, f"Pixel {n + 1}", on_gray(value)) for n, value in enumerate(example.x)]
    column = [tag(".linear-cell", number(value), style=on_gray(value)) for value in example.x]
    weights = [
        _field("w", (row, n), value, f"Weight of pixel {n + 1} for {CLASSES[row]}", _tint(row))
        for (row, n), value in np.ndenumerate(example.W)
    ]
    biases = [
        _field("b", (row,), value, f"Bias for {CLASSES[row]}", _tint(row))
        for row, value in enumerate(example.b)
    ]
    scores = [
        tag(
            ".linear-cell.linear-winner" if step == Step.LARGEST and row in winners else ".linear-cell",
            class_name(row, CLASSES), bold(number(score) if step >= Step.ADD_BIAS else "?"), style=_tint(row),
        )
        for row, score in enumerate(example.scores)
    ]  # fmt: skip
    return tag(
        ".linear-equation",
        _block(".linear-image", "2 × 2 image", 2, pixels),
        _block("", html(bold("W"), " weights"), 4, weights, step >= Step.MULTIPLY),
        tag(".linear-sign", "×"),
        _block(".linear-flat", html("↓ ", bold("x")), 1, column),
        tag(".linear-sign", "+"),
        _block("", html(bold("b"), " bias"), 1, biases, step >= Step.ADD_BIAS),
        tag(".linear-sign", "="),
        _block(".linear-result", html(bold("f(x)"), " scores"), 1, scores, step >= Step.ADD_BIAS),
    )


def _arithmetic(example: Example, step: int, winners: list[int]) -> Markup:
    rows = []
    for row, (weights, bias) in enumerate(zip(example.W, example.b, strict=True)):
        products = written_sum(f"{number(w)}×{x}" for w, x in zip(weights, example.x, strict=True))
        cells = [
            (Step.MULTIPLY, products),
            (Step.MULTIPLY, f"= {number(weights @ example.x)}"),
            (Step.ADD_BIAS, written_sum(["", number(bias)])),
            (Step.ADD_BIAS, html("→ ", bold(number(example.scores[row])))),
        ]
        rows.append(
            tag(
                "tr.linear-winner" if step == Step.LARGEST and row in winners else "tr",
                tag("th", class_name(row, CLASSES)),
                [tag("td" if step >= first else "td.linear-unreached", words) for first, words in cells],
                style=_tint(row),
            )
        )
    return tag(
        f"table.linear-arithmetic{'' if step > Step.FLATTEN else '.linear-unreached'}", tag("tbody", rows)
    )


def _lesson(example: Example, step: int, winners: list[int], true: int) -> Content:
    if step == Step.FLATTEN:
        listed = bold(f"x = [{', '.join(map(number, example.x))}]")
        return html("Read row by row, the 2 × 2 image becomes a column of four numbers: ", listed, ".")
    if step == Step.MULTIPLY:
        listed = bold(f"Wx = [{', '.join(map(number, example.W @ example.x))}]")
        return html(
            "Each class multiplies the pixels by its own row of weights and adds them up: ", listed, "."
        )
    if step == Step.ADD_BIAS:
        listed = bold(f"Wx + b = [{', '.join(map(number, example.scores))}]")
        return html("Each class adds its bias, which is the same for every image: ", listed, ".")
    best = bold(number(example.scores.max()))
    named = Markup(" and ").join(bold(class_name(label, CLASSES)) for label in winners)
    if len(winners) > 1:
        return html("The largest score, ", best, ", is shared by ", named, ": these weights cannot choose.")
    judgment = (
        "which is right" if winners == [true] else html("but the true class is ", class_name(true, CLASSES))
    )
    return html("The largest score is ", best, ", so the answer is ", named, ", ", judgment, ".")


def _csv(example: Example) -> bytes:
    header = ["class", *(f"weight of pixel {n + 1} ({x})" for n, x in enumerate(example.x)), "bias", "score"]
    numbers = np.column_stack([example.W, example.b, example.scores]).tolist()
    return write_csv(header, ([name, *row] for name, row in zip(CLASSES, numbers, strict=True)))


def _in_python(example: Example) -> str:
    return f"""import numpy as np
from classifier_lab.engine.losses import linear_scores

image = np.array({example.x.reshape(2, 2).tolist()})
W = np.array({example.W.tolist()})
b = np.array({example.b.tolist()})
scores = linear_scores(W, image.flatten(), b)
print(scores, scores.argmax())"""
