"""The four-pixel example drawn as an equation with editable numbers, over its arithmetic."""

from collections.abc import Iterable

from markupsafe import Markup

from ui.lessons.linear_classifier import worked_example
from ui.lessons.linear_classifier.worked_example import CLASSES, DIGITS, Example, number, written_sum
from ui.runtime.html import bold, html, sentence, tag
from ui.runtime.stage import Stage
from ui.widgets.markup import class_name, decimal, on_gray
from ui.widgets.palette import CLASS_STYLES

FLATTEN, MULTIPLY, ADD_BIAS, LARGEST = 1, 2, 3, 4  # the steps of working it out
STEPS = {
    FLATTEN: "1 Flatten",
    MULTIPLY: "2 Multiply",
    ADD_BIAS: "3 Add the bias",
    LARGEST: "4 Take the largest",
}
TINTS = [f"--tint:{style.color}" for style in CLASS_STYLES]


def draw_example(stage: Stage, example: Example, step: int) -> None:
    marks = [".winner" if step == LARGEST and row in example.winners else "" for row in range(len(CLASSES))]
    # With longer numbers than the lecture's, the figure shrinks to keep each sum on one line.
    weight, score = (max(map(len, map(number, part.flat))) for part in (example.W, example.scores))
    width = 47 + 5 * max(0, weight - 4, score - 6)
    stage.figure(_equation(example, step, marks), _arithmetic(example, step, marks), width=width, height=31)


def _equation(example: Example, step: int, marks: list[str]) -> Markup:
    pixels = [_field("x", (n,), value, f"Pixel {n + 1}", on_gray(value)) for n, value in enumerate(example.x)]
    column = [tag(".cell", number(value), style=on_gray(value)) for value in example.x]
    weights, biases, scores = [], [], []
    for row, name in enumerate(CLASSES):
        for n, weight in enumerate(example.W[row]):
            weights.append(_field("w", (row, n), weight, f"Weight of pixel {n + 1} for {name}", TINTS[row]))
        biases.append(_field("b", (row,), example.b[row], f"Bias for {name}", TINTS[row]))
        score = bold(number(example.scores[row]) if step >= ADD_BIAS else "?")
        scores.append(tag(f".cell{marks[row]}", class_name(row, CLASSES), score, style=TINTS[row]))
    return tag(
        ".equation",
        _block(".image", "2 × 2 image", 2, pixels),
        _block("", "*W* weights", 4, weights),
        tag(".sign", "×"),
        _block(".flat", "↓ *x*", 1, column),
        tag(".sign", "+"),
        _block("", "*b* bias", 1, biases),
        tag(".sign", "="),
        _block(".result", "*f(x)* scores", 1, scores, step >= ADD_BIAS),
    )


def _field(letter: str, index: tuple[int, ...], value: float, label: str, style: str) -> Markup:
    (_, low, high), name = worked_example.ENTRIES[letter], worked_example.setting_name(letter, index)
    entry = {"value": decimal(value, DIGITS), "min": low, "max": high, "step": 1 if letter == "x" else "any"}
    return tag(
        "input.cell", type="number", data_name=name, **entry, aria_label=label, title=label, style=style
    )


def _block(selector: str, title: str, columns: int, cells: Iterable[Markup], used: bool = True) -> Markup:
    grid = tag(".cells", cells, style=f"--columns:{columns}")
    return tag(f".block{selector}{'' if used else '.later'}", tag(".block-title", sentence(title)), grid)


def _arithmetic(example: Example, step: int, marks: list[str]) -> Markup:
    rows = []
    for row, weights in enumerate(example.W):
        parts = [
            (MULTIPLY, written_sum(f"{number(w)}×{x}" for w, x in zip(weights, example.x, strict=True))),
            (MULTIPLY, f"= {number(weights @ example.x)}"),
            (ADD_BIAS, written_sum(["", number(example.b[row])])),
            (ADD_BIAS, html("→ ", bold(number(example.scores[row])))),
        ]
        cells = [tag("td" if step >= first else "td.unreached", words) for first, words in parts]
        rows.append(tag(f"tr{marks[row]}", tag("th", class_name(row, CLASSES)), cells, style=TINTS[row]))
    return tag(f"table.arithmetic{'' if step > FLATTEN else '.unreached'}", tag("tbody", rows))
