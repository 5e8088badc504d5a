"""One image against three templates: the best match has the highest score."""

import numpy as np
from markupsafe import Markup

from engine import LinearModel
from sources import ImageSet
from ui.lessons.class_templates.pieces import swatch, unknown
from ui.runtime.html import bold, sentence, tag
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.image_choice import ChosenImage, image_in_python
from ui.widgets.image_sets import linear_in_python, program_on_images
from ui.widgets.markup import class_name, picture, signed
from ui.widgets.signed_colors import NEGATIVE, POSITIVE, signed_colors

WIDTH = 10.6


def three_templates(
    stage: Stage, images: ImageSet, model: LinearModel, image: ChosenImage, turn: int
) -> None:
    """The best match is the last when `turn` is 0, and moves one place with each turn."""
    scored = stage.toggle("scored", "Show the scores", True, help="Off: guess which template matches best")
    scores, names = model.scores([image.pixels])[0], images.class_names
    ranked = np.argsort(-scores, kind="stable").tolist()
    best, worst = ranked[0], ranked[-1]
    labels = np.roll(list(dict.fromkeys([ranked[len(ranked) // 2], worst, best])), turn).tolist()
    templates, maps = model.templates(), signed_colors(model.contributions(image.pixels))

    def column(place: int, label: int) -> Markup:
        title = class_name(label, names) if scored else f"Template {place}"
        result = [unknown(WIDTH)]
        if scored:
            adds = picture(maps[label], f"What each pixel adds for {names[label]}", WIDTH)
            result = [adds, tag(".score", signed(scores[label]))]
        template = picture(templates[label], f"Template {place}", WIDTH)
        lead = ".lead" if scored and label == best else ""
        return tag(
            f".rival{lead}", tag(".caption", bold(title)), template, tag(".muted", "× image ="), result
        )

    legend = tag(".legend", tag("", swatch(POSITIVE), "agree"), tag("", swatch(NEGATIVE), "disagree"))
    query = tag(".rival", tag(".caption", bold("Image")), picture(image.pixels, image.title, WIDTH))
    columns = [column(place, label) for place, label in enumerate(labels, 1)]
    stage.figure(tag(".rivals", tag("", query, legend if scored else None), columns), width=47, height=29)

    words = "Which template is most like the image? That one gets the highest score."
    if scored:
        words = f"The template for *$best* scores highest, *{signed(scores[best])}*, "
        words += f"and the one for $worst lowest, *{signed(scores[worst])}*."
    stage.takeaway(sentence(words, best=class_name(best, names), worst=class_name(worst, names)))
    stage.program(_in_python, images, image, labels)
    stage.explain(
        """A dot product multiplies two lists of numbers, place by place, and adds the products. Here the
        average training image is subtracted first, so both lists have positive and negative numbers. A
        product is positive where image and template lean the same way, and negative where they do not.""",
        r"s_c = W_c \cdot (x - \bar x) + b_c",
        *(rf"s_{place} = {scores[label]:z.2f}" for place, label in enumerate(labels, 1) if scored),
        source=(LinearModel.contributions,),
    )


def _in_python(images: ImageSet, image: ChosenImage, labels: list[int]) -> Lines:
    return program_on_images(
        images,
        linear_in_python(images),
        image_in_python(image),
        f"print(*linear.scores([image])[0, {labels}])",
    )
