"""Repaint a car green, and the frog's score rises."""

from collections.abc import Callable
from functools import partial

import numpy as np
from markupsafe import Markup

from engine import LinearModel
from engine.alterations import recolor
from engine.losses import softmax
from sources import ImageSet, write_csv
from ui.lessons.class_templates.pieces import sign, template_tile, tile, unknown
from ui.runtime.html import bold, sentence, tag
from ui.runtime.image_library import CIFAR
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.image_choice import (
    ChosenImage,
    choose_image,
    class_called,
    image_in_python,
    opening_candidates,
)
from ui.widgets.image_sets import linear_in_python, program_on_images, ready_linear
from ui.widgets.markup import class_bars, class_name, counted, percent, signed, stat

CARS = ("automobile", "car")  # in CIFAR-10, and among the generated pictures
RED_CAR = 604  # a test image of CIFAR-10 in which little but the car has a color
CANDIDATES = 80
CLASSMATES = 200  # repainted at every move of the slider
WIDTH = 13.5


def tinted(stage: Stage, images: ImageSet) -> None:
    model, names = ready_linear(stage, images), images.class_names
    fooled = stage.cached("fooled", model, lambda: fooled_cars(images, model, partial(recolor, amount=1)))
    image = choose_image(stage, images, fooled[0])
    help = "Turn every color green, and keep the shading"
    amount = stage.slider("green", "Green", 0, 100, 100, show="{}%".format, help=help) / 100
    altered = recolor(image.pixels, amount)
    before, after, at_most = model.scores([image.pixels, altered, recolor(image.pixels, 1)])
    watched = names.index("frog") if "frog" in names else int(np.argmax(at_most - before))
    was, answer = int(before.argmax()), int(after.argmax())

    def column(pixels: np.ndarray, title: str, scores: np.ndarray) -> Markup:
        lead = int(scores.argmax())
        bars = tag(".detail", class_bars(scores, names, signed, lead, reach=np.array([before, at_most])))
        verdict = tag(
            ".verdict", bold(class_name(lead, names)), tag(".muted", f"score {signed(scores[lead])}")
        )
        scored = verdict if stage.brief else bars
        return tag(".column.scored", tile(pixels, title, WIDTH, bold(title)), scored)

    later = [
        unknown(WIDTH),
        tag(".tile", style=f"width:{WIDTH}em"),
    ]  # the template would give the outcome away
    if amount:
        template = template_tile(model.templates(), watched, names, WIDTH)
        later = [column(altered, f"{amount:.0%} green", after), template]
    pictures = tag(".row.equation", column(image.pixels, image.title, before), sign("→"), later)
    if stage.brief:
        stage.widen()
    stage.figure(pictures, width=47 if stage.brief else 54, height=20 if stage.brief else 31)

    first, last = signed(before[watched]), signed(after[watched])
    if amount == 0:
        words = "In its own colors, the image is called *$answer*. Add some green."
    else:
        _count_classmates(stage, images, model, image.label, amount, watched)
        words = f"Green paint takes the score for *$watched* from {first} to *{last}*, and the answer "
        words += "stays *$answer*." if answer == was else "flips from $was to *$answer*."
    named = partial(class_name, names=names)
    stage.takeaway(sentence(words, watched=named(watched), was=named(was), answer=named(answer)))
    rows = list(zip(names, before.tolist(), after.tolist(), strict=True))
    stage.export("Scores (CSV)", "scores.csv", partial(write_csv, ["class", "original", "tinted"], rows))
    stage.program(_in_python, images, image, amount, watched if amount else answer)
    stage.explain(
        """Each pixel keeps its brightest and its darkest value, and only its hue turns green. So gray stays
        gray, and every outline stays. The scores are linear in the pixels: each changes by the change of the
        image times that class's template. A template that is green where the car is gains, whatever shape
        lies there.""",
        rf"\Delta s_c = W_c \cdot (x_\text{{green}} - x) = {after[watched] - before[watched]:+z.2f}",
        source=(recolor,),
    )


def fooled_cars(images: ImageSet, model: LinearModel, alter: Callable[[np.ndarray], np.ndarray]) -> list[int]:
    """Test images to open on, the best first: cars that the model gets right, and then altered, wrong."""
    label = class_called(images, *CARS)
    numbers = opening_candidates(images, label, CANDIDATES)
    plain = images.test_images[numbers]
    before, after = (softmax(model.scores(each)) for each in (plain, [alter(image) for image in plain]))
    flips = (before.argmax(axis=1) == label) & (after.argmax(axis=1) != label)
    favorite = (numbers == RED_CAR) & (images.origin == CIFAR)
    return list(numbers[np.lexsort((before[:, label] * after.max(axis=1), favorite, flips))[::-1]].tolist())


def _count_classmates(
    stage: Stage, images: ImageSet, model: LinearModel, label: int | None, amount: float, watched: int
) -> None:
    if label is None:
        return
    names, classmates = images.class_names, images.test_images[images.test_labels == label][:CLASSMATES]
    batches = classmates, recolor(classmates, amount)
    plain, green = (percent(np.mean(model.predict(batch) == watched), 0) for batch in batches)
    words = f"of {counted(len(classmates), 'test image')} labeled {names[label]}"
    stage.readout(stat(f"{plain} → {green}", f"{words} are called {names[watched]}, before and after"))


def _in_python(images: ImageSet, image: ChosenImage, amount: float, watched: int) -> Lines:
    return program_on_images(
        images,
        "from classifier_lab.engine.alterations import recolor",
        linear_in_python(images),
        image_in_python(image),
        f"for scores in linear.scores([image, recolor(image, {amount})]):",
        f'    print("score", scores[{watched}], "answer", data.class_names[scores.argmax()])',
    )
