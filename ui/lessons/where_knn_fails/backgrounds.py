"""Neighbors that share a background and not a class."""

from functools import partial
from typing import NamedTuple

import numpy as np

from engine.backgrounds import ALIKE, RIM, background_color, repaint_background, same_background, shared_with
from sources import ImageSet, write_csv
from ui.runtime.html import Content, bold, progress_bar, sentence, tag
from ui.runtime.image_library import CIFAR
from ui.runtime.jobs import Steps
from ui.runtime.stage import Stage
from ui.widgets.board_controls import choose_metric
from ui.widgets.image_choice import ChosenImage, choose_image, image_in_python
from ui.widgets.image_search import ready_neighbors
from ui.widgets.image_sets import choose_images, knn_on, program_on_images
from ui.widgets.markup import counted, percent, picture
from ui.widgets.palette import AMBER, VIOLET

NEIGHBORS = 8
SURVEYED, SURVEYED_PER_STEP = 200, 20
BACKDROPS = {"white": (255, 255, 255), "sky": (110, 160, 220), "grass": (85, 125, 55), "black": (0, 0, 0)}


class Neighborhood(NamedTuple):
    title: str
    query: np.ndarray
    rows: np.ndarray
    same_background: np.ndarray
    same_class: np.ndarray


def backgrounds(stage: Stage) -> None:
    images = choose_images(stage)
    on_plain_ground = 10 if images.origin == CIFAR else 4  # a plane, or a generated car
    image = choose_image(stage, images, default=min(on_plain_ground, len(images.test_labels) - 1))
    metric = choose_metric(stage)
    options = {"own": "No"} | {name: name.capitalize() for name in BACKDROPS}
    help = "Paint over the pixels that look like the image’s edges"
    backdrop = stage.choice("backdrop", "Repaint", options, "grass", help=help)
    k = min(NEIGHBORS, len(images.train_labels))

    queries = {image.title: image.pixels}
    if backdrop in BACKDROPS:
        queries[f"On {backdrop}"] = repaint_background(image.pixels, BACKDROPS[backdrop])
    found = []
    for title, query in queries.items():
        rows = ready_neighbors(stage, images, metric, query, k).rows
        alike = same_background(query, images.train_images[rows])
        found.append(Neighborhood(title, query, rows, alike, images.train_labels[rows] == image.label))
    stage.figure([_row(images, image, each, alone=len(found) == 1) for each in found], width=59)
    stage.takeaway(_verdict(image, *found))
    _show_survey(stage, images, metric, k)

    stage.explain(
        f"""Every pixel has one vote in the distance, and most pixels are not the object. The strip under an
        image is its background: the mean color of its outer {RIM} pixels. Two backgrounds count as the same
        when they lie within {ALIKE} of each other in RGB. For the image and its nearest neighbor:""",
        _formula(image.pixels, images.train_images[found[0].rows[0]]),
        source=(background_color, same_background, repaint_background),
    )
    stage.export("Neighbors (CSV)", "backgrounds.csv", partial(_csv, images, found))
    lines = [
        "from classifier_lab.engine.backgrounds import same_background",
        f'knn = engine.KNearestNeighbors({k}, "{metric}").train(data.train_images, data.train_labels)',
        "(rows,), _ = knn.neighbors([image])",
        "print(data.train_labels[rows], same_background(image, data.train_images[rows]))",
    ]
    stage.program(program_on_images, images, image_in_python(image), lines)


def _row(images: ImageSet, image: ChosenImage, found: Neighborhood, alone: bool) -> Content:
    query_width, width = (15, 9.5) if alone else (9.5, 5.5)
    own_class = "?" if image.label is None else images.class_names[image.label]
    neighbors = [
        _tile(images.train_images[row], images.class_names[images.train_labels[row]], width, alike, right)
        for row, alike, right in zip(found.rows, found.same_background, found.same_class, strict=True)
    ]
    shared: list[Content] = [bold(f"{found.same_background.sum()} share its background", color=AMBER)]
    if image.label is not None:
        shared += [", ", bold(f"{found.same_class.sum()} its class", color=VIOLET)]
    return tag(
        ".row.where-knn-fails-neighborhood.alone" if alone else ".row.where-knn-fails-neighborhood",
        tag(".column", bold(found.title), _tile(found.query, own_class, query_width)),
        tag(".column", tag("p", f"Of its {len(neighbors)} nearest, ", shared), tag(".row", neighbors)),
    )


def _tile(pixels: np.ndarray, name: str, width: float, alike: bool = False, right: bool = False) -> Content:
    color = "rgb({:.0f} {:.0f} {:.0f})".format(*background_color(pixels))
    return tag(
        ".where-knn-fails-tile",
        picture(pixels, name, width),
        tag(".where-knn-fails-swatch", tag("span", "same") if alike else None, style=f"background:{color}"),
        tag(".where-knn-fails-class.right" if right else ".where-knn-fails-class", name, title=name),
        style=f"width:{width}em",
    )


def _verdict(image: ChosenImage, own: Neighborhood, repainted: Neighborhood | None = None) -> Content:
    count, neighbors = len(own.rows), counted(len(own.rows), "neighbor")
    if repainted:
        replaced, followed = np.sum(~np.isin(repainted.rows, own.rows)), repainted.same_background.sum()
        return sentence(
            f"Repainting the background replaces *{replaced} of {neighbors}*, "
            f"and *{followed} of {count}* now have the new background."
        )
    if image.label is None:
        alike = f"*{own.same_background.sum()} of {neighbors}*"
        return sentence(f"Your photo has the same background as {alike}. Are they the same thing?")
    if fooled := np.sum(own.same_background & ~own.same_class):
        return sentence(f"In *{fooled} of {neighbors}* the background matches and the class does not.")
    return "Here no neighbor of another class shares the background. Try another image, or repaint this one."


def _show_survey(stage: Stage, images: ImageSet, metric: str, k: int) -> None:
    """One image proves little, so the same is counted over many."""
    count = min(SURVEYED, len(images.test_labels))
    job = stage.job(_survey, images, metric, k, count)
    if job.value is None:
        return stage.readout(progress_bar(job.fraction, "Counting over more test images"))
    rows = [
        tag("tr", tag("th", name, scope="row"), [tag("td", percent(share, 0)) for share in shares])
        for name, shares in zip((f"{k} nearest", f"{k} at random"), job.value, strict=True)
    ]
    heads = tag("th", bold("background", color=AMBER)), tag("th", bold("class", color=VIOLET))
    title = tag("span.muted", f"How often training images match, over {counted(count, 'test image')}")
    stage.readout(title, tag("table.where-knn-fails-table", tag("tr", tag("td"), heads), rows))


def _survey(images: ImageSet, metric: str, k: int, count: int) -> Steps[np.ndarray | None]:
    """(nearest or random, background or class) shares."""
    random, total = np.random.default_rng(0), np.zeros((2, 2))
    for start in range(0, count, SURVEYED_PER_STEP):
        batch = slice(start, min(start + SURVEYED_PER_STEP, count))
        queries, labels = images.test_images[batch], images.test_labels[batch]
        nearest, _ = knn_on(images, metric).neighbors(queries, k)
        for kind, rows in enumerate((nearest, random.integers(len(images.train_labels), size=nearest.shape))):
            shares = shared_with(queries, labels, images.train_images[rows], images.train_labels[rows])
            total[kind] += len(queries) * shares
        yield batch.stop / count, total / count if batch.stop == count else None


def _formula(*pair: np.ndarray) -> str:
    colors = background_color(np.array(pair)).round()
    first, second = ("({:.0f}, {:.0f}, {:.0f})".format(*color) for color in colors)
    return rf"\lVert {first} - {second} \rVert = {np.linalg.norm(colors[0] - colors[1]):.0f}"


def _csv(images: ImageSet, found: list[Neighborhood]) -> bytes:
    rows = (
        (each.title, row, images.class_names[images.train_labels[row]], "same" if alike else "other")
        for each in found
        for row, alike in zip(each.rows.tolist(), each.same_background, strict=True)
    )
    return write_csv(["query", "training image", "class", "background"], rows)
