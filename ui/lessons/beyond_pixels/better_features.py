"""One query and one k-NN, under four descriptions of an image."""

from functools import partial

import numpy as np

from engine import color_features, edge_features
from engine.networks.convnet import ConvNet
from engine.voting import vote
from sources import ImageSet, write_csv
from ui.lessons.beyond_pixels.descriptions import (
    DESCRIPTIONS,
    LEARNED,
    NEIGHBORS,
    PIXELS,
    USUAL_COUNT,
    Described,
    describe,
    describe_and_score,
    nearest_to,
    tested_with,
)
from ui.lessons.beyond_pixels.pieces import answer, example_of, in_turn, meter, training_note, unknown
from ui.runtime.html import Content, bold, progress_bar, sentence, tag
from ui.runtime.jobs import Job
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.board_controls import usable_k
from ui.widgets.image_choice import ChosenImage, choose_image, image_in_python
from ui.widgets.image_sets import choose_images, program_on_images, sizes_up_to
from ui.widgets.markup import class_name, counted, percent, picture

TRAIN_COUNTS = (USUAL_COUNT, 10_000, 20_000)
TILE = 5
NEAREST_IN_BRIEF = 3


def better_features(stage: Stage) -> None:
    if not stage.brief:
        stage.widen()
    images = choose_images(stage)
    image = choose_image(stage, images, example_of(images, 0, "horse"))
    k = stage.slider("k", "Neighbors k", 1, NEIGHBORS, NEIGHBORS, help="How many of the nearest images vote")
    count = _choose_count(stage, images)
    learned = stage.toggle(
        "learned", "Show learned", True, help="Off: guess how well a network’s features do"
    )
    k, tested = usable_k(stage, k, count, "training image"), counted(tested_with(images, count), "test image")

    names = [name for name in DESCRIPTIONS if learned or name != LEARNED]
    started = in_turn(stage.job(describe_and_score, images, name, count) for name in names)
    jobs = dict(zip(names, started, strict=False))
    accuracies = {name: float(job.value.accuracies[k - 1]) for name, job in jobs.items() if job.value}

    heads = (
        tag("", tag("span.detail", "Described by")),
        tag("", f"Nearest of {count:,}", tag("span.detail", " training images")),
        tag(".detail", "Vote"),
        tag("", f"Accuracy, {tested}"),
    )
    rows = [_row(stage, images, image, name, jobs.get(name), k) for name in DESCRIPTIONS]
    label = None if image.label is None else class_name(image.label, images.class_names)
    query = tag(
        ".column.query",
        bold("Query" if stage.brief else image.title),
        picture(image.pixels, image.title, 9),
        label,
    )
    table = tag(".descriptions", tag(".description.heads.muted", heads), rows)
    stage.figure(tag(".row", query, table), width=47 if stage.brief else 94, height=30)

    stage.takeaway(_verdict(accuracies, k, tested) if len(accuracies) == len(names) else _MEANWHILE)
    stage.note(training_note(images))
    by_k = [(name, *job.value.accuracies.tolist()) for name, job in jobs.items() if job.value]
    header = ["description", *(f"k = {each + 1}" for each in range(min(NEIGHBORS, count)))]
    stage.export("Accuracies (CSV)", "features.csv", partial(write_csv, header, by_k))
    stage.program(_in_python, images, image, names, count, k)
    stage.explain(
        """A *feature* is a number computed from an image. k-NN stays as it was, with the L2 distance, and
        only what it compares changes. **Colors** counts how many pixels have each color, wherever they are.
        **Edges** counts, in each cell of a grid, how much edge runs in each direction. People designed those
        two. **Learned** is the last layer of a convolutional network, which found its features by gradient
        descent: each square in its picture is one unit, and brighter is stronger.""",
        r"d(a, b) = \lVert \phi(a) - \phi(b) \rVert_2",
        *(rf"\phi = \text{{{name}}}: \quad {share:.3f}" for name, share in accuracies.items()),
        source=(color_features, edge_features, ConvNet.features),
    )


_MEANWHILE = "The classifier stays the same. Only the numbers that describe each image change."


def _choose_count(stage: Stage, images: ImageSet) -> int:
    usual, *more = sizes_up_to(len(images.train_labels), TRAIN_COUNTS)
    help = "How many training images to search. The same share of the test images is scored."
    return stage.steps("train-size", "Search", [usual, *more], usual, help=help) if more else usual


def _row(
    stage: Stage, images: ImageSet, image: ChosenImage, name: str, job: Job[Described | None] | None, k: int
) -> Content:
    description, pixels = DESCRIPTIONS[name], image.pixels.tobytes()
    features = stage.cached(name, pixels, lambda: describe(name, image.pixels[None])[0])
    words = tag("", bold(description.title), tag(".muted.detail", f"{features.size:,} numbers"))
    head = tag(".kind", words, picture(description.draw(features), f"The image as {name}", 6))
    if job is None:
        return tag(".description", head, unknown())
    rows = stage.job(nearest_to, images, job.value, pixels).value if job.value else None
    if job.value is None or rows is None:
        return tag(".description", head, progress_bar(job.fraction, "Describing and comparing the images"))

    labels, names, accuracy = images.train_labels[rows], images.class_names, job.value.accuracies[k - 1]
    tiles = [
        tag(
            ".neighbor" + (".alike" if label == image.label else "") + (".silent" if place >= k else ""),
            picture(images.train_images[row], names[label], TILE),
            tag(".caption.detail", names[label]),
        )
        for place, (row, label) in enumerate(
            zip(rows[: NEAREST_IN_BRIEF if stage.brief else None], labels, strict=False)
        )
    ]
    winner = answer(vote(labels[None, :k], len(names))[0], image.label, names)
    if np.count_nonzero((votes := np.bincount(labels[:k])) == votes.max()) > 1:
        winner = tag(
            "",
            winner,
            tag(".muted", "after a tie", title="A tie goes to the class of the closest tied image"),
        )
    score = tag(".score", bold(percent(accuracy)), meter(accuracy))
    return tag(".description", head, tag(".neighbors", tiles), tag(".vote.detail", winner), score)


def _verdict(accuracies: dict[str, float], k: int, tested: str) -> Content:
    words = {name: "learned features" if name == LEARNED else name for name in accuracies}
    *first, last = (f"*{percent(share)}* by {words[name]}" for name, share in accuracies.items())
    return sentence(f"Of {tested}, the same {k}-NN gets {', '.join(first)} and {last}.")


def _in_python(images: ImageSet, image: ChosenImage, names: list[str], count: int, k: int) -> Lines:
    return program_on_images(
        images,
        "import numpy as np",
        image_in_python(image),
        f"data = data.first({count}, {tested_with(images, count)})",
        "for name, describe, dtype in [",
        [
            f'    ("{name}", {DESCRIPTIONS[name].code}, np.{"uint8" if name == PIXELS else "float16"}),'
            for name in names
        ],
        "]:",
        "    parts = data.train_images, data.test_images, [image]",
        "    X, test_X, query = (describe(part).astype(dtype) for part in parts)",
        f"    knn = engine.KNearestNeighbors({k}).train(X, data.train_labels)",
        "    print(name, knn.score(test_X, data.test_labels), data.class_names[knn.predict(query)[0]])",
    )
