"""One score, pixel by pixel: image × template, summed, plus the bias."""

import numpy as np

from engine import LinearModel
from sources import ImageSet, write_csv
from ui.lessons.class_templates.pieces import sheet, sign, swatch, template_tile, tile
from ui.lessons.class_templates.three_templates import three_templates
from ui.runtime.html import aria, bold, sentence, setter, tag
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.image_choice import ChosenImage, choose_image, image_in_python, telling_example
from ui.widgets.image_sets import choose_images, linear_in_python, program_on_images, ready_linear
from ui.widgets.markup import class_name, signed
from ui.widgets.signed_colors import NEGATIVE, POSITIVE, signed_colors

WINNER = -1  # the value of the setting "template" that follows the highest score


def one_score(stage: Stage) -> None:
    images = choose_images(stage)
    model, names = ready_linear(stage, images), images.class_names
    compared = stage.toggle("three", "Compare three templates", help="The best match beside two others")
    opening = telling_example(images, model, "ship" if compared else "horse")
    image = choose_image(stage, images, opening)
    if compared:
        return three_templates(stage, images, model, image, image.number - opening)
    options = {WINNER: "The highest score", **dict(enumerate(names))}
    chosen = stage.select("template", "Template", options, help="The class whose score is worked out")
    scores, maps = model.scores([image.pixels])[0], model.contributions(image.pixels)
    winner = int(scores.argmax())
    label = winner if chosen == WINNER else chosen
    # Worked back from the rounded score, so that the printed numbers add up.
    score, bias = round(scores[label], 2), round(model.bias[label], 2)
    total, gained = score - bias, round(maps[label].clip(min=0).sum(), 2)

    colored, alt = signed_colors(maps), "What each pixel adds"
    truth = None if image.label is None else ["labeled ", class_name(image.label, names)]
    equation = [
        tile(image.pixels, image.title, 15, bold(image.title), truth),
        sign("×"),
        template_tile(model.templates(), label, names, 15),
        sign("="),
        tile(colored[label], f"{alt} to the score", 15, bold(alt), f"{signed(total)} in all"),
    ]
    picks = []
    for row, name in enumerate(names):
        small = tile(colored[row], f"{alt} for {name}", 5, name, bold(signed(scores[row])))
        help = f"Work out the score for {name}"
        picks.append(setter(".pick", {"template": row}, small, title=help, aria_pressed=aria(row == label)))
    stage.figure(
        tag(".row.equation", equation),
        tag(".picks.detail", sheet(picks)),
        width=55,
        height=20 if stage.brief else 29,
    )
    terms = [
        ([swatch(POSITIVE), "pixels in favor"], gained),
        ([swatch(NEGATIVE), "pixels against"], total - gained),
        ("bias", bias),
        (["score for ", class_name(label, names)], score),
    ]
    stage.readout(tag(".sum", [tag("p", tag("span", term), signed(value)) for term, value in terms]))

    words = f"The pixels add up to *{signed(total)}* and the bias is *{signed(bias)}*, "
    words += f"so *$name* scores *{signed(score)}*"
    words += (
        ", the highest score."
        if label == winner
        else f". The answer is *$winner*, with {signed(scores[winner])}."
    )
    stage.takeaway(sentence(words, name=class_name(label, names), winner=class_name(winner, names)))
    stage.note("The average training image is subtracted before multiplying.")
    stage.export("What each pixel adds (CSV)", "contributions.csv", lambda: _as_csv(maps[label]))
    stage.program(_in_python, images, image, label)
    stage.explain(
        """A score is a dot product: each number of the image, less its average over the training set, times
        the weight in the same place. The map adds the three products of each pixel. A pixel counts in favor
        where image and template lean the same way. All the maps share one color scale.""",
        rf"s_c = \sum_p W_{{c,p}}\,(x_p - \bar x_p) + b_c = {total:z.2f} {bias:+z.2f} = {score:z.2f}",
        source=(LinearModel.contributions,),
    )


def _as_csv(contributions: np.ndarray) -> bytes:
    rows = ([*place, float(value)] for place, value in np.ndenumerate(contributions))
    return write_csv(["row", "column", "contribution"], rows)


def _in_python(images: ImageSet, image: ChosenImage, label: int) -> Lines:
    return program_on_images(
        images,
        linear_in_python(images),
        image_in_python(image),
        f"print(linear.contributions(image)[{label}].sum() + linear.bias[{label}])",
        f"print(linear.scores([image])[0, {label}])",
    )
