"""Neighbors that share a background and not a class."""

from functools import partial
from typing import NamedTuple

import numpy as np

from engine.backgrounds import ALIKE, RIM, background_color, repaint_background, same_background, shared_with
from sources import ImageSet, write_csv
from ui.runtime.html import Content, bold, progress_bar, sentence, tag
from ui.runtime.image_library import CIFAR
from ui.runtime.jobs import Steps
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.scenes.format import READOUT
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
    ground: np.ndarray  # an image with the background to compare with: the query, or nothing but its paint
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

    queries = {image.title: (image.pixels, image.pixels)}
    if paint := BACKDROPS.get(backdrop):
        queries[f"On {backdrop}"] = repaint_background(image.pixels, paint), np.full_like(image.pixels, paint)
    found = []
    for title, (query, ground) in queries.items():
        rows = ready_neighbors(stage, images, metric, query, k).rows
        alike = same_background(ground, images.train_images[rows])
        right = images.train_labels[rows] == image.label
        found.append(Neighborhood(title, query, ground, rows, alike, right))
    stage.figure([_row(images, image, each, alone=len(found) == 1) for each in found], width=59)
    stage.takeaway(_verdict(images, image, *found))
    own, new = found[0].same_class, found[-1].same_class
    stage.goal("paint-hides-class", own.mean() >= 0.5 and not new.any())
    if stage.keeps(READOUT):
        _show_survey(stage, images, metric, k)

    stage.explain(
        f"""Every pixel has one vote in the distance, and often most pixels are not the object. The strip
        under an image is its background: the mean color of its outer {RIM} pixels, or the paint. Two
        backgrounds count as similar when they lie within {ALIKE} of each other in RGB. For the image and its
        nearest neighbor:""",
        _formula(image.pixels, images.train_images[found[0].rows[0]]),
        source=(background_color, same_background, repaint_background),
    )
    stage.export("Neighbors (CSV)", "backgrounds.csv", partial(_csv, images, found))
    stage.program(_in_python, images, image, metric, k, paint)


def _row(images: ImageSet, image: ChosenImage, found: Neighborhood, alone: bool) -> Content:
    query_width, width = (15, 9.5) if alone else (9.5, 5.5)
    own_class = "?" if image.label is None else images.class_names[image.label]
    neighbors = []
    for row, alike, right in zip(found.rows, found.same_background, found.same_class, strict=True):
        pixels, name = images.train_images[row], images.class_names[images.train_labels[row]]
        neighbors.append(_tile(pixels, pixels, name, width, alike, right))
    likeness = "a similar background" if found.ground is found.query else "a background like the paint"
    shared: list[Content] = [bold(f"{found.same_background.sum()} with {likeness}", color=AMBER)]
    if image.label is not None:
        shared += [", ", bold(f"{found.same_class.sum()} of its class", color=VIOLET)]
    return tag(
        ".row.where-knn-fails-neighborhood" + (".alone" if alone else ""),
        tag(".column", bold(found.title), _tile(found.query, found.ground, own_class, query_width)),
        tag(".column", tag("p", f"Its {len(neighbors)} nearest: ", shared), tag(".row", neighbors)),
    )


def _tile(
    pixels: np.ndarray, ground: np.ndarray, name: str, width: float, alike: bool = False, right: bool = False
) -> Content:
    color = "background:rgb({:.0f} {:.0f} {:.0f})".format(*background_color(ground))
    swatch = tag(".where-knn-fails-swatch", tag("span", "similar") if alike else None, style=color)
    label = tag(".where-knn-fails-class" + (".right" if right else ""), name, title=name)
    return tag(".where-knn-fails-tile", picture(pixels, name, width), swatch, label, style=f"width:{width}em")


def _verdict(
    images: ImageSet, image: ChosenImage, own: Neighborhood, new: Neighborhood | None = None
) -> Content:
    neighbors = counted(len(own.rows), "neighbor")
    if new:
        replaced = np.sum(~np.isin(new.rows, own.rows))
        before = same_background(new.ground, images.train_images[own.rows]).sum()
        return sentence(
            f"Repainting the background replaces *{replaced} of {neighbors}*. "
            f"Those with a background like the paint: {before} before, *{new.same_background.sum()}* now."
        )
    if image.label is None:
        alike = f"*{own.same_background.sum()} of {neighbors}*"
        return sentence(f"Your photo has a background like that of {alike}. Do they show the same thing?")
    if fooled := np.sum(own.same_background & ~own.same_class):
        return sentence(f"In *{fooled} of {neighbors}* the background is similar and the class is not.")
    return "Here no neighbor of another class has a similar background. Try another image, or repaint it."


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


def _in_python(images: ImageSet, image: ChosenImage, metric: str, k: int, paint: tuple | None) -> Lines:
    label = None if image.label is None else f"data.test_labels[{image.number}]"
    repainting = [
        f"(new,), _ = knn.neighbors([repaint_background(image, {paint})])",
        f"paint = np.full_like(image, {paint})",
        'print("replaced:", np.isin(new, rows, invert=True).sum())',
        'print("like the paint:", *(same_background(paint, X[each]).sum() for each in (rows, new)))',
    ]
    return program_on_images(
        images,
        "import numpy as np",
        "from classifier_lab.engine.backgrounds import repaint_background, same_background, shared_with",
        image_in_python(image),
        "X, y = data.train_images, data.train_labels",
        f'knn = engine.KNearestNeighbors({k}, "{metric}").train(X, y)',
        "(rows,), _ = knn.neighbors([image])",
        "alike = same_background(image, X[rows])",
        'print("similar background:", alike.sum())',
        [f'print("and another class:", (alike & (y[rows] != {label})).sum())'] if label else "",
        repainting if paint else "",
        f"images, labels = data.test_images[:{SURVEYED}], data.test_labels[:{SURVEYED}]",
        "nearest, _ = knn.neighbors(images)",
        "for others in nearest, np.random.default_rng(0).integers(len(y), size=nearest.shape):",
        '    print("background and class:", *shared_with(images, labels, X[others], y[others]))',
    )
