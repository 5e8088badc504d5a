"""Five things that change the numbers and not the subject, and when the classifiers give way."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from engine.alterations import box, clutter, collage, light, shift, warp
from engine.pixel_distance import absolute_difference
from sources import ImageSet, write_csv
from sources.images.image_set import IMAGE_SIDE
from ui.runtime.html import Content, bold, html, progress_bar, tag
from ui.runtime.jobs import Steps
from ui.runtime.stage import Stage
from ui.widgets.image_choice import choose_image, class_called, image_in_python, opening_candidates
from ui.widgets.image_sets import choose_images, knn_on, linear_in_python, linear_on, program_on_images
from ui.widgets.markup import class_name, picture
from ui.widgets.palette import CLASS_STYLES


@dataclass(frozen=True)
class Challenge:
    help: str
    alter: Callable[..., np.ndarray]
    default: int = 0


# Applied in this order: the scene, what stands before it, then the camera and the light.
CHALLENGES = {
    "deformation": Challenge("Bend the subject", warp),
    "clutter": Challenge("Fill the background with other pictures", clutter),
    "occlusion": Challenge("Hide the middle behind a box", box),
    "viewpoint": Challenge("Move the camera sideways, by up to 16 pixels", shift, default=50),
    "illumination": Challenge("Dim the light", light),
}
CLASSIFIERS = ("1-NN", "Linear")
METRIC = "l2"
STEP = 5
AMOUNTS = range(0, 101, STEP)
WIDTH = 14

Sweeps = dict[str, np.ndarray]  # for each challenge alone, (AMOUNTS, CLASSIFIERS) answers


def challenges(stage: Stage) -> None:
    images = choose_images(stage)
    opening = stage.result(f"Indexing {len(images.train_labels):,} images for 1-NN", _opening_image, images)
    image = choose_image(stage, images, opening)
    amounts = {
        name: stage.slider(
            name, name.capitalize(), 0, 100, each.default, step=STEP, show="{}%".format, help=each.help
        )
        for name, each in CHALLENGES.items()
    }
    names, altered = images.class_names, _altered(images, image.pixels, amounts)
    before, after = _answers(images, np.array([image.pixels, altered])).tolist()
    difference = absolute_difference(altered, image.pixels)
    changed = np.count_nonzero(difference)

    def verdicts(answers: list[int]) -> Content:
        return [
            tag(".problem-answer", f"{title}: ", bold(class_name(answer, names)), data_flipped=answer != was)
            for title, answer, was in zip(CLASSIFIERS, answers, before, strict=True)
        ]

    how_many = html(bold(f"{changed:,}"), f" of {difference.size:,} numbers")
    average = f"by {difference.sum() / changed:.0f} on average" if changed else None
    pictures = [
        _captioned(image.pixels, image.title, WIDTH, image.title, verdicts(before)),
        _captioned(altered, "The altered image", WIDTH, "Altered", verdicts(after)),
        _captioned(
            difference, "How much each number changed", WIDTH, "The change",
            [tag(".problem-answer", line) for line in (how_many, average)],
        ),
    ]  # fmt: skip
    sweep, waiting = (_sweep, images, image.pixels.tobytes()), "Trying each challenge at every strength"
    if (job := stage.job(*sweep)).done:
        sweeps = stage.result(waiting, *sweep)
        table = _flip_table(sweeps, amounts, names)
        stage.export("Answers (CSV)", "challenges.csv", lambda: _as_csv(sweeps, names))
    else:
        table = progress_bar(job.fraction, waiting)
    stage.figure(
        tag(".row.problem-top.problem-three", pictures), tag(".problem-sweeps", table), width=52, height=30.5
    )

    if not changed:
        stage.takeaway("No number has changed yet. Move a slider: the subject stays, and the numbers do not.")
    else:
        outcomes = [
            html(
                f"{title} still says "
                if answer == was
                else [f"{title} flips from ", class_name(was, names), " to "],
                bold(class_name(answer, names)),
            )
            for title, was, answer in zip(("1-NN", "the linear classifier"), before, after, strict=True)
        ]
        stage.takeaway(
            "The subject is the same, yet ", how_many, " changed: ", outcomes[0], ", and ", outcomes[1], "."
        )
    stage.program(
        lambda: program_on_images(
            images,
            "from classifier_lab.engine import alterations",
            image_in_python(image),
            *_in_python(amounts),
            linear_in_python(images),
            "knn = engine.KNearestNeighbors().train(data.train_images, data.train_labels)",
            "both = [image, altered]",
            "print((altered != image).sum(), knn.predict(both), linear.predict(both))",
        )
    )
    stage.explain(
        """A good classifier gives the same answer under all five. These two, from later lessons,
        read each pixel in its fixed place: 1-NN copies the label of the nearest training image (L2), and the
        linear classifier matches one template for each class. Each strip tries one challenge alone from 0 to
        100%, and takes a class's color wherever the answer differs from that for the untouched image.""",
        rf"\#\{{p : x'_p \ne x_p\}} = {changed} \qquad \sum_p |x'_p - x_p| = {difference.sum()}",
        source=tuple(each.alter for each in CHALLENGES.values()),
    )


def _altered(images: ImageSet, pixels: np.ndarray, amounts: Mapping[str, int]) -> np.ndarray:
    for name, amount in amounts.items():
        scenery = [collage(images.train_images)] if name == "clutter" else []
        pixels = CHALLENGES[name].alter(pixels, amount / 100, *scenery)
    return pixels


def _in_python(amounts: Mapping[str, int]) -> list[str]:
    lines = ["altered = image"]
    for name, amount in amounts.items():
        scenery = ", alterations.collage(data.train_images)" if name == "clutter" else ""
        if amount:
            lines.append(
                f"altered = alterations.{CHALLENGES[name].alter.__name__}(altered, {amount / 100}{scenery})"
            )
    return lines


def _answers(images: ImageSet, queries: np.ndarray) -> np.ndarray:
    return np.column_stack([knn_on(images, METRIC).predict(queries), linear_on(images).predict(queries)])


def _opening_image(images: ImageSet) -> Steps[int]:
    """An image that both classifiers get right if there is one, so that a flip is a loss."""
    label = class_called(images, "horse")
    numbers = opening_candidates(images, label)
    yield 1.0, int(numbers[(_answers(images, images.test_images[numbers]) == label).sum(axis=1).argmax()])


def _sweep(images: ImageSet, raw: bytes) -> Steps[Sweeps | None]:
    pixels = np.frombuffer(raw, np.uint8).reshape(IMAGE_SIDE, IMAGE_SIDE, 3)
    sweeps = {}
    for name in CHALLENGES:
        sweeps[name] = _answers(
            images, np.array([_altered(images, pixels, {name: amount}) for amount in AMOUNTS])
        )
        yield len(sweeps) / len(CHALLENGES), None
    yield 1.0, sweeps


def _flip_table(sweeps: Sweeps, amounts: Mapping[str, int], names: tuple[str, ...]) -> Markup:
    cells: list[Content] = [
        tag(".muted", "Each alone"),
        [tag("b.problem-span", f"When {title} flips") for title in CLASSIFIERS],
    ]
    for name, answers in sweeps.items():
        cells += [tag("", name.capitalize()), [_strip(column, amounts[name], names) for column in answers.T]]
    return tag(".problem-flips", cells)


def _strip(answers: np.ndarray, amount: int, names: tuple[str, ...]) -> Content:
    """The answer at each strength, with the slider's place marked, and the first flip in words."""
    flipped = answers != answers[0]
    blocks = [
        tag(
            "i",
            style=flip and f"background:{CLASS_STYLES[answer].color}",
            data_here=at == round(amount / STEP),
        )
        for at, (answer, flip) in enumerate(zip(answers, flipped.tolist(), strict=True))
    ]
    first = int(flipped.argmax())
    words = [f"{AMOUNTS[first]}% ", class_name(answers[first], names)] if flipped.any() else "never"
    return tag(".problem-strip", blocks), tag(".problem-cut", words)


def _as_csv(sweeps: Sweeps, names: tuple[str, ...]) -> bytes:
    rows = (
        [name, amount, *(names[answer] for answer in pair)]
        for name, answers in sweeps.items()
        for amount, pair in zip(AMOUNTS, answers, strict=True)
    )
    return write_csv(["challenge", "percent", *CLASSIFIERS], rows)


def _captioned(pixels: np.ndarray, alt: str, width: float, title: Content, caption: Content) -> Content:
    """An image under a title and over a caption."""
    return tag(".column", bold(title), picture(pixels, alt, width), tag(".muted", caption))
