"""Tint a car green, and the frog's score rises."""

from functools import partial

import numpy as np

from engine.alterations import tint_middle
from sources import ImageSet, write_csv
from ui.lessons.class_templates.pieces import sign, template_tile, tile
from ui.runtime.html import bold, sentence, tag
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.image_choice import ChosenImage, choose_image, image_in_python, telling_example
from ui.widgets.image_sets import linear_in_python, program_on_images, ready_linear
from ui.widgets.markup import class_bars, class_name, counted, percent, signed, stat

LEAF_GREEN = (110, 180, 25)
CLASSMATES = 200  # tinted at every move of the slider


def tinted(stage: Stage, images: ImageSet) -> None:
    model, names = ready_linear(stage, images), images.class_names
    image = choose_image(stage, images, telling_example(images, model, "automobile", "car"))
    help = "Tint the middle of the image"
    amount = stage.slider("green", "Green", 0, 100, 60, show="{}%".format, help=help) / 100
    altered, greenest = (tint_middle(image.pixels, share, LEAF_GREEN) for share in (amount, 1))
    before, after, at_most = model.scores([image.pixels, altered, greenest])
    watched = names.index("frog") if "frog" in names else int(np.argmax(at_most - before))
    was, answer = int(before.argmax()), int(after.argmax())

    def column(pixels: np.ndarray, title: str, scores: np.ndarray) -> str:
        bars = class_bars(scores, names, signed, int(scores.argmax()), reach=np.array([before, at_most]))
        return tag(".column.scored", tile(pixels, title, 12.5, bold(title)), bars)

    template = template_tile(model.templates(), watched, names, 12.5)
    pair = column(image.pixels, image.title, before), sign("→"), column(altered, f"{amount:.0%} green", after)
    stage.figure(tag(".row.equation", pair, template), width=53, height=30)
    if image.label is not None:
        classmates = images.test_images[np.flatnonzero(images.test_labels == image.label)[:CLASSMATES]]
        batches = classmates, tint_middle(classmates, amount, LEAF_GREEN)
        plain, green = (percent(np.mean(model.predict(batch) == watched), 0) for batch in batches)
        words = f"of {counted(len(classmates), 'test image')} labeled {names[image.label]}"
        stage.readout(stat(f"{plain} → {green}", f"{words} are called {names[watched]}, before and after"))

    first, last = signed(before[watched]), signed(after[watched])
    if amount == 0:
        words = f"Untinted, *$watched* scores *{first}* and the answer is *$answer*. Add some green."
    else:
        words = f"Green paint takes the score for *$watched* from {first} to *{last}*, and the answer "
        words += "stays *$answer*." if answer == was else "flips from $was to *$answer*."
    named = partial(class_name, names=names)
    stage.takeaway(sentence(words, watched=named(watched), was=named(was), answer=named(answer)))
    rows = list(zip(names, before.tolist(), after.tolist(), strict=True))
    stage.export("Scores (CSV)", "scores.csv", partial(write_csv, ["class", "original", "tinted"], rows))
    stage.program(_in_python, images, image, amount, watched)
    stage.explain(
        """The scores are linear in the pixels, so a tint changes each by the tint times that class's
        template. A template that is green in the middle gains, whatever shape lies under the paint.""",
        rf"\Delta s_c = W_c \cdot (x_\text{{tinted}} - x) = {after[watched] - before[watched]:+z.2f}",
        source=(tint_middle,),
    )


def _in_python(images: ImageSet, image: ChosenImage, amount: float, watched: int) -> Lines:
    return program_on_images(
        images,
        "from classifier_lab.engine.alterations import tint_middle",
        linear_in_python(images),
        image_in_python(image),
        f"for scores in linear.scores([image, tint_middle(image, {amount}, {LEAF_GREEN})]):",
        f'    print("score", scores[{watched}], "answer", data.class_names[scores.argmax()])',
    )
