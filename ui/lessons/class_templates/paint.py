"""Paint on a picture, and the scores and the nearest neighbors follow the brush."""

from functools import partial
from itertools import groupby

import numpy as np
from markupsafe import Markup

from engine import LinearModel
from engine.losses import linear_scores
from engine.plain import plain_knn
from sources import ImageSet, write_csv
from ui.lessons.class_templates.paints import BLANK, HORSE, PAINTS, SKETCH
from ui.lessons.class_templates.pieces import heading, tile
from ui.runtime.html import Content, sentence, tag
from ui.runtime.jobs import in_one_step
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.image_choice import ChosenImage, choose_image, image_in_python, telling_example
from ui.widgets.image_sets import choose_images, knn_on, linear_in_python, program_on_images, ready_linear
from ui.widgets.markup import class_bars, class_name, counted, percent, picture, png_bytes, signed
from ui.widgets.pad import Pad, read_pad

PAD = "painting"
STARTS = {"sketch": "Sketch", "blank": "Blank", "image": "Image"}
BRUSH_SIZES = (1, 2, 3, 4, 6, 8, 12, 16)
ERASER = "eraser"
SLIPS = 0.1  # the share of the horse that a challenge's paint may cover
NEIGHBORS, METRIC = 5, "l1"


def paint(stage: Stage) -> None:
    color, size = _choose_brush(stage)
    help = "What lies under your paint: a sketch, plain gray, or a test image or photo"
    start = stage.choice("paint-on", "Paint on", STARTS, help=help)
    under_it = stage.slot()
    images = choose_images(stage)
    model, names = ready_linear(stage, images), images.class_names
    # Only the index is a job. A search takes a few milliseconds, and a progress bar would end the stroke.
    knn = stage.result("Getting k-NN ready", in_one_step, knn_on, images, METRIC)
    if stage.pressed("clear-paint"):
        stage.wipe(PAD)
    with under_it:
        image = (
            choose_image(stage, images, telling_example(images, model, "ship")) if start == "image" else None
        )
        pad = read_pad(stage, PAD, image.pixels if image else SKETCH if start == "sketch" else BLANK)
        stage.button(
            "clear-paint", "Clear the paint", help="Undo brings it back", disabled=not pad.painted.any()
        )

    before, scores = model.scores([pad.under, pad.pixels])
    (rows,), _ = knn.neighbors([pad.pixels], min(NEIGHBORS, len(images.train_labels)))

    winner = int(scores.argmax())
    spared = start == "sketch" and pad.painted[HORSE].mean() <= SLIPS
    stage.goal("new-background", bool(spared and winner != before.argmax()))
    row_height = round(min(22 / len(names), 5), 2)  # fewer classes leave room for larger templates
    templates = stage.cached("templates", model, lambda: _template_column(model, names, row_height - 0.1))
    reach = 1.3 * np.abs(before).max() * np.array([-1, 1])  # room for the bars to move before they rescale
    bars = class_bars(scores, names, signed, winner, reach)
    parts = [
        [heading("*Paint here*"), pad.canvas("A picture to paint on", 31, color, size / 2)],
        [
            heading("*Templates* and their *scores*"),
            tag(".template-scores", templates, bars, style=f"--row-height:{row_height}em"),
        ],
        [
            heading(f"*Nearest* of {counted(len(images.train_labels), 'training image')}"),
            _nearest(images, rows),
        ],
    ]
    shown = [tag("", part) for part in parts[: 2 if stage.brief else 3]]
    stage.figure(tag(".painting", shown), width=57, height=33.4)
    subject = image.title.lower() if image else "this sketch" if start == "sketch" else "plain gray"
    nearest = class_name(images.train_labels[rows[0]], names)
    invitation = None if pad.painted.any() else " Paint, and make another class win."
    says = sentence(" The nearest image says *$nearest*.", nearest=nearest)
    if stage.brief and start == "sketch" and not spared:
        says = sentence(f" Paint covers *{percent(pad.painted[HORSE].mean(), 0)}* of the horse.")
    elif stage.brief:
        says = Markup()
    stage.takeaway(_effect(subject, before, scores, names), says, invitation)

    _explain(stage, before[winner], scores[winner])
    stage.export("Painting (PNG)", "painting.png", partial(png_bytes, pad.pixels))
    table = list(zip(names, before.tolist(), scores.tolist(), strict=True))
    stage.export("Class scores (CSV)", "scores.csv", partial(write_csv, ["class", "before", "after"], table))
    stage.program(_in_python, images, image, pad, len(rows))


def _choose_brush(stage: Stage) -> tuple[str | None, int]:
    pots: dict[str, Content] = {
        name: tag("span.paint-pot", role="img", aria_label=name, title=name, style=f"background:{color}")
        for name, color in PAINTS.items()
    }
    brush = stage.choice("brush", "", pots | {ERASER: "Erase"}, "blue", help="The color of the brush")
    show, help = partial(counted, noun="pixel"), "How wide a stroke is"
    return PAINTS.get(brush), stage.steps("brush-size", "Brush", BRUSH_SIZES, 6, show=show, help=help)


def _template_column(model: LinearModel, names: tuple[str, ...], width: float) -> Markup:
    pairs = zip(model.templates(), names, strict=True)
    return tag("", [picture(template, f"The template for {name}", width) for template, name in pairs])


def _nearest(images: ImageSet, rows: np.ndarray) -> Markup:
    tiles = []
    for rank, row in enumerate(rows, 1):
        name = images.class_names[images.train_labels[row]]
        tiles.append(tile(images.train_images[row], f"Neighbor {rank}: {name}", 5, name))
    return tag(".nearest", tiles)


def _effect(subject: str, before: np.ndarray, after: np.ndarray, names: tuple[str, ...]) -> Markup:
    was, winner, helped = (int(scores.argmax()) for scores in (before, after, after - before))
    if np.count_nonzero(after == after[winner]) > 1:
        words = f"No template wins: the highest score, *{signed(after[winner])}*, is shared."
    elif winner == was and round(after[helped], 2) <= round(before[helped], 2):
        words = f"On {subject}, the template for *$winner* scores highest."
    elif winner == was:
        words = f"Your paint helps *$helped* most, from {signed(before[helped])} to *{signed(after[helped])}*"
        words += ", and it keeps the highest score." if helped == winner else ", but *$winner* still leads."
    else:
        words = f"Your paint takes *$winner* from {signed(before[winner])} to *{signed(after[winner])}*, "
        words += "and it now leads in place of $was."
    named = partial(class_name, names=names)
    return sentence(words, was=named(was), winner=named(winner), helped=named(helped))


def _explain(stage: Stage, before: float, after: float) -> None:
    before, after = round(before, 2), round(after, 2)  # so that the printed numbers add up
    stage.explain(
        """A score is a sum over the pixels, so each painted pixel changes it by its own amount, whatever lies
        around it. To raise a score, paint the colors of its template in the template's places: no outline is
        needed. The neighbors are found by the L1 distance, which also compares colors place by place.
        For the highest score:""",
        r"s_c = s_c^{\text{before}} + \sum_{p\ \text{painted}} W_{c,p}\,(x_p - x_p^{\text{before}})",
        f"s_c = {before:z.2f} {after - before:+z.2f} = {after:z.2f}",
        source=(linear_scores, plain_knn),
    )


def _in_python(images: ImageSet, image: ChosenImage | None, pad: Pad, k: int) -> Lines:
    painted = pad.painted if image else np.ones_like(pad.painted)
    return program_on_images(
        images,
        image_in_python(image) if image else "import numpy as np\nimage = np.zeros((32, 32, 3), np.uint8)",
        "paint = {  # for each color, where its runs of pixels start and stop",
        [f"    {color}: {runs}," for color, runs in _runs_by_color(pad.pixels, painted).items()],
        "}",
        "pixels = image.reshape(-1, 3).copy()",
        "for color, runs in paint.items():",
        "    for start, stop in runs:",
        "        pixels[start:stop] = color",
        "painting = pixels.reshape(32, 32, 3)",
        linear_in_python(images),
        "for name, score in zip(data.class_names, linear.scores([painting])[0]):",
        '    print(name, f"{score:+z.2f}")',
        f'knn = engine.KNearestNeighbors(k={k}, metric="{METRIC}")',
        "knn.train(data.train_images, data.train_labels)",
        "(rows,), _ = knn.neighbors([painting])",
        'print("nearest", *(data.class_names[label] for label in data.train_labels[rows]))',
    )


def _runs_by_color(pixels: np.ndarray, painted: np.ndarray) -> dict[tuple[int, ...], list[tuple[int, int]]]:
    runs: dict[tuple[int, ...], list[tuple[int, int]]] = {}
    stop = 0
    for (color, is_paint), run in groupby(zip(pixels.reshape(-1, 3).tolist(), painted.flat, strict=True)):
        start, stop = stop, stop + len(list(run))
        if is_paint:
            runs.setdefault(tuple(color), []).append((start, stop))
    return runs
