"""f(x) = Wx + b on a real image with learned weights, one step at a time."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from markupsafe import Markup

from engine import LinearModel
from engine.losses import linear_scores
from sources import ImageSet, write_csv
from ui.lessons.linear_classifier.equation import ADD_BIAS, FLATTEN, LARGEST, MULTIPLY, STEPS
from ui.lessons.linear_classifier.worked_example import written_sum
from ui.runtime.html import Content, bold, sentence, tag
from ui.runtime.image_library import CIFAR
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.image_choice import ChosenImage, choose_image, image_in_python, telling_example
from ui.widgets.image_sets import choose_images, linear_in_python, program_on_images, ready_linear
from ui.widgets.markup import class_name, picture, png_address, signed, with_minus
from ui.widgets.signed_colors import signed_colors

CAT_FACE = 558  # a test image of CIFAR-10 that the back row can make out
CHANNELS = {"red": "#d7381c", "green": "#12a371", "blue": "#1f6fd3"}
WEIGHTS_DRAWN = 14  # at each end of a row


@dataclass(frozen=True)
class Worked:
    """Plain Wx + b on the pixels as they are. The terms are rounded so that the printed numbers add up."""

    x: np.ndarray
    W: np.ndarray
    b: np.ndarray
    scores: np.ndarray
    winner: int

    @property
    def products(self) -> np.ndarray:
        return self.scores - self.b


def real_image(stage: Stage) -> None:
    step = stage.choice("image-step", "", STEPS, LARGEST, help="How far to work it out")
    images = choose_images(stage)
    model, names = ready_linear(stage, images), images.class_names
    has_face = images.origin == CIFAR and len(images.test_labels) > CAT_FACE
    image = choose_image(stage, images, CAT_FACE if has_face else telling_example(images, model, "cat"))
    worked = _work_out(model, image.pixels)

    if step == FLATTEN:
        stage.figure(_flattening(image), width=47, height=31)
    else:
        equation = _equation(image, worked, names, step)
        stage.figure(equation, _one_row(worked, image.label, names, step), width=47, height=31)
    stage.takeaway(_so_far(image, worked, names, step))
    if step > FLATTEN:
        stage.note("W shows the ends of each row: amber is a positive weight, and violet a negative one.")
    table = zip(
        names, worked.products.round(2).tolist(), worked.b.tolist(), worked.scores.tolist(), strict=True
    )
    stage.export("Scores (CSV)", "scores.csv", partial(write_csv, ["class", "Wx", "b", "score"], list(table)))
    stage.program(_in_python, images, image)
    (count, size), top = worked.W.shape, worked.winner
    stage.explain(
        """W and b are the *parameters*. They were learned from the training images, which are then no longer
        needed. Each row of W has one weight for each number of x. Here b is the score of a black image.
        Class Templates subtracts the average image first, which changes b and leaves the scores as they are.
        The second line is the row with the largest score.""",
        rf"\underset{{{count} \times 1}}{{f(x)}} = \underset{{{count} \times {size}}}{{W}}\;"
        rf"\underset{{{size} \times 1}}{{x}} + \underset{{{count} \times 1}}{{b}}",
        rf"s_c = \sum_p W_{{c,p}}\,x_p + b_c = {worked.products[top]:z.2f} {worked.b[top]:+z.2f}"
        f" = {worked.scores[top]:z.2f}",
        source=(linear_scores,),
    )


def _work_out(model: LinearModel, pixels: np.ndarray) -> Worked:
    x, W, b = pixels.flatten(), model.weights, model.bias_at_origin
    scores = linear_scores(W, x, b)
    return Worked(x, W, b.round(2), scores.round(2), int(scores.argmax()))


def _values(pixel: np.ndarray) -> list[Markup]:
    pairs = zip(pixel.tolist(), CHANNELS.values(), strict=True)
    return [tag(".entry", value, style=f"--tint:{color}") for value, color in pairs]


def _flattening(image: ChosenImage) -> Markup:
    pixels = image.pixels.reshape(-1, 3)

    def pixel(place: int) -> Markup:
        color = tag(".color", style="background:rgb({} {} {})".format(*pixels[place]))
        channels = [tag(".muted", name) for name in CHANNELS] if place == 0 else None
        return tag(
            ".pixel",
            tag(".which", f"pixel {place + 1:,}", color),
            tag("", _values(pixels[place])),
            tag("", channels),
        )

    whole = tag(".column", picture(image.pixels, image.title, 21), tag(".shape", "32 × 32 × 3"))
    column = pixel(0), pixel(1), tag(".dots", "⋮"), pixel(len(pixels) - 1)
    flat = tag(".flat-list", tag(".symbol", "x"), column, tag(".shape", f"{pixels.size:,} × 1"))
    return tag(".flattening", whole, tag(".operator", "→"), flat)


def _equation(image: ChosenImage, worked: Worked, names: tuple[str, ...], step: int) -> Markup:
    count, size = worked.W.shape
    marks = [".winner" if step == LARGEST and row == worked.winner else "" for row in range(count)]

    def term(selector: str, title: str, cells: Content, shape: str = "") -> Markup:
        return tag(f".term{selector}", tag(".symbol", title), tag(".entries", cells), tag(".shape", shape))

    def numbers(title: str, values: np.ndarray, marks: list[str]) -> Markup:
        cells = [tag(f".entry{mark}", signed(value)) for value, mark in zip(values, marks, strict=True)]
        return term("", title, cells, f"{count} × 1")

    pixels, plain = image.pixels.reshape(-1, 3), [""] * count
    x = picture(image.pixels, image.title, 6.4), _values(pixels[0]), tag(".dots", "⋮"), _values(pixels[-1])
    bias, scores = numbers("b", worked.b, plain), numbers("f(x)", worked.scores, marks)
    with_bias = tag(".operator", "+"), bias, tag(".operator", "="), scores
    return tag(
        ".product",
        term(".names", "", [tag(f".name{mark}", class_name(row, names)) for row, mark in enumerate(marks)]),
        term(".matrix", "W", _weight_rows(worked.W, names), f"{count} × {size:,}"),
        tag(".operator", "×"),
        term(".vector", "x", x, f"{size:,} × 1"),
        tag(".operator", "→"),
        numbers("Wx", worked.products, plain),
        tag(".rest" if step >= ADD_BIAS else ".rest.unreached", with_bias),
    )


def _weight_rows(W: np.ndarray, names: tuple[str, ...]) -> list[Markup]:
    ends = signed_colors(np.stack([W[:, :WEIGHTS_DRAWN], W[:, -WEIGHTS_DRAWN:]], axis=1))
    rows = []
    for name, both in zip(names, ends, strict=True):
        first, last = (
            tag("img.pixels", src=png_address(end[None]), alt=f"The {which} weights for {name}")
            for which, end in zip(("first", "last"), both, strict=True)
        )
        rows.append(tag(".weights", first, tag("span", "…"), last))
    return rows


def _one_row(worked: Worked, label: int | None, names: tuple[str, ...], step: int) -> Markup:
    """The arithmetic of the image's own class, or of the answer if that is unknown or the last step is on."""
    row = worked.winner if label is None or step == LARGEST else label
    if step == MULTIPLY:
        first, second, last = (f"{worked.W[row, at]:z.6f} × {worked.x[at]}" for at in (0, 1, -1))
        terms, result = [first, second, "…", last], worked.products[row]
    else:
        terms, result = [f"{worked.products[row]:z.2f}", f"{worked.b[row]:z.2f}"], worked.scores[row]
    written = written_sum(map(with_minus, terms))
    return tag(".one-row", class_name(row, names), f":  {written} = ", bold(signed(result)))


def _so_far(image: ChosenImage, worked: Worked, names: tuple[str, ...], step: int) -> Content:
    (count, size), winner = worked.W.shape, worked.winner
    judgment = ", which is right" if image.label == winner else ", but the label is $label"
    words = {
        FLATTEN: f"Read pixel by pixel, the image becomes one column *x* of *{size:,}* numbers.",
        MULTIPLY: f"Each of the {count} rows of *W* multiplies x by its {size:,} weights, and adds them up.",
        ADD_BIAS: "Each class adds its *bias*, which is the same for every image. The result is its score.",
        LARGEST: f"The largest score is *{signed(worked.scores[winner])}*, so the answer is *$winner*"
        f"{'' if image.label is None else judgment}.",
    }[step]
    return sentence(words, winner=class_name(winner, names), label=class_name(image.label or 0, names))


def _in_python(images: ImageSet, image: ChosenImage) -> Lines:
    return program_on_images(
        images,
        linear_in_python(images),
        image_in_python(image),
        "W, b = linear.weights, linear.bias_at_origin",
        "x = image.flatten()",
        "scores = W @ x + b",
        'print("scores", *scores, "answer", data.class_names[scores.argmax()])',
    )
