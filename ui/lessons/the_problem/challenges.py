"""Six things that change an image's numbers and not its label."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from engine.alterations import box, clutter, collage, light, mosaic, turn, warp
from engine.pixel_distance import absolute_difference
from engine.variation import plainest_background
from sources import ImageSet, write_csv
from ui.runtime.html import Content, bold, sentence, setter, tag
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.image_choice import (
    ChosenImage,
    choose_image,
    class_called,
    image_in_python,
    opening_candidates,
)
from ui.widgets.image_sets import choose_images, program_on_images
from ui.widgets.markup import class_name, percent, picture, share_formula


class Challenge(NamedTuple):
    meaning: str
    alter: Callable[..., np.ndarray]
    default: int


CHALLENGES = {
    "viewpoint": Challenge("the camera moves", turn, 80),
    "illumination": Challenge("the light changes", light, 60),
    "deformation": Challenge("the subject bends", warp, 60),
    "occlusion": Challenge("a part is hidden", box, 40),
    "clutter": Challenge("a busy background", clutter, 80),
}
ALL = "all"
TILE_WIDTH, LARGE_WIDTH = 10.6, 18


def challenges(stage: Stage) -> None:
    images = choose_images(stage)
    horse = class_called(images, "horse")
    candidates = opening_candidates(images, horse)
    image = choose_image(stage, images, int(candidates[plainest_background(images.test_images[candidates])]))
    titles = {ALL: "All six"} | {name: name.capitalize() for name in CHALLENGES}
    chosen = stage.select("challenge", "Show", titles, help="One challenge alone shows which numbers change")
    amounts = {name: _choose_amount(stage, name) for name in CHALLENGES if chosen in (ALL, name)}
    altered = {name: _altered(images, image.pixels, name, amount) for name, amount in amounts.items()}
    changed = {name: int(np.count_nonzero(pixels != image.pixels)) for name, pixels in altered.items()}
    size = image.pixels.size

    if chosen == ALL:
        tiles = [_tile(name, pixels) for name, pixels in altered.items()]
        tiles.append(_variation_tile(images, horse if image.label is None else image.label))
        original = tag(".column.the-problem-tile", _original(images, image, TILE_WIDTH))
        stage.figure(tag(".row", original, tag(".the-problem-six", tiles)), width=47, height=30)
        fewest, most = min(changed.values()), max(changed.values())
        counts = f" The first five change between *{fewest:,}* and *{most:,}* of the {size:,} numbers."
        stage.takeaway(sentence("A classifier must ignore all six." + ("" if stage.brief else counts)))
    else:
        if stage.brief:
            stage.widen()
        stage.figure(_close_look(images, image, chosen, altered[chosen]), width=57, height=24)
        stage.takeaway(_verdict(chosen, amounts[chosen], changed[chosen], size))

    rows = [(name, amounts[name], count) for name, count in changed.items()]
    header = ["challenge", "percent", "numbers_changed"]
    stage.export("Changes (CSV)", "challenges.csv", lambda: write_csv(header, rows))
    stage.program(_in_python, images, image, amounts)
    stage.explain(
        """A good classifier gives the same label under all six challenges. The first five are imitated on one
        image. For the viewpoint, the picture stands like a poster while the camera walks around it; a real
        camera would also see new sides of the subject. The sixth shows four other images of one class.

        The share of the numbers that differ from the original:""",
        *(rf"\text{{{name}}}: {share_formula(count, size)}" for name, count in changed.items()),
        source=tuple(CHALLENGES[name].alter for name in amounts),
    )


def _choose_amount(stage: Stage, name: str) -> int:
    meaning, _, default = CHALLENGES[name]
    help = f"How strong this challenge is: {meaning}"
    return stage.slider(name, name.capitalize(), 0, 100, default, step=5, show="{}%".format, help=help)


def _altered(images: ImageSet, pixels: np.ndarray, name: str, amount: int) -> np.ndarray:
    scenery = [collage(images.train_images)] if name == "clutter" else []
    return CHALLENGES[name].alter(pixels, amount / 100, *scenery)


def _original(images: ImageSet, image: ChosenImage, width: float) -> Content:
    caption = image.title if image.label is None else class_name(image.label, images.class_names)
    return picture(image.pixels, image.title, width), tag("b.the-problem-cut", caption)


def _tile(name: str, pixels: np.ndarray) -> Content:
    meaning = CHALLENGES[name].meaning
    face = picture(pixels, "", TILE_WIDTH), bold(name.capitalize()), tag("span.muted", meaning)
    return setter(".column.the-problem-tile", {"challenge": name}, face, title="See which numbers change")


def _variation_tile(images: ImageSet, label: int) -> Content:
    rows = np.flatnonzero(images.train_labels == label)[:4]
    others = tag(".the-problem-blank", "No others")
    if len(rows):
        others = picture(mosaic(images.train_images[rows]), "", TILE_WIDTH)
    face = others, bold("Variation"), tag("span.muted", "within a class")
    return setter(".column.the-problem-tile", {"view": "variation", "class": label}, face, title="See more")


def _close_look(images: ImageSet, image: ChosenImage, name: str, altered: np.ndarray) -> Content:
    difference, title = absolute_difference(altered, image.pixels), name.capitalize()
    changed = np.count_nonzero(difference)
    columns = [
        _original(images, image, LARGE_WIDTH),
        (picture(altered, title, LARGE_WIDTH), bold(title)),
        (picture(difference, "Brighter where the change is larger", LARGE_WIDTH), bold("The difference")),
    ]
    count = sentence(f"*{changed:,}* of {difference.size:,} numbers changed")
    pictures = [tag(".column.the-problem-large", column) for column in columns]
    return tag(".row.the-problem-three", pictures), tag(".the-problem-count", count)


def _verdict(name: str, amount: int, changed: int, size: int) -> Content:
    if changed:
        return sentence(f"{name.capitalize()} alone changes *{percent(changed / size)}* of the numbers.")
    if amount:
        return "No number of this image has changed. Try a stronger challenge, or another image."
    return "No number has changed yet. Move the slider."


def _in_python(images: ImageSet, image: ChosenImage, amounts: Mapping[str, int]) -> Lines:
    lines = ["from classifier_lab.engine import alterations", image_in_python(image)]
    for name, amount in amounts.items():
        scenery = ", alterations.collage(data.train_images)" if name == "clutter" else ""
        lines += [
            f"altered = alterations.{CHALLENGES[name].alter.__name__}(image, {amount / 100}{scenery})",
            f'print("{name}:", (altered != image).sum(), "numbers changed")',
        ]
    return program_on_images(images, lines)
