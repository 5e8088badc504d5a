"""Five things that change the numbers and not the subject, and when the classifiers' answers flip."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from engine.alterations import box, clutter, collage, light, shift, warp
from engine.pixel_distance import absolute_difference
from sources import ImageSet, write_csv
from sources.images.image_set import IMAGE_SIDE
from ui.runtime.html import Content, bold, progress_bar, sentence, tag
from ui.runtime.jobs import Steps
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.image_choice import (
    ChosenImage,
    choose_image,
    class_called,
    image_in_python,
    opening_candidates,
)
from ui.widgets.image_search import ready_neighbors
from ui.widgets.image_sets import (
    choose_images,
    knn_on,
    linear_in_python,
    linear_on,
    program_on_images,
    ready_linear,
)
from ui.widgets.markup import class_name, picture
from ui.widgets.palette import CLASS_STYLES


class Challenge(NamedTuple):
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
MILD = 50  # up to here, what is not hidden can still be seen
AMOUNTS = range(0, 101, STEP)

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
    before, after = (_ready_answers(stage, images, pixels) for pixels in (image.pixels, altered))
    difference = absolute_difference(altered, image.pixels)
    changed = np.count_nonzero(difference)
    job = stage.job(_sweep, images, image.pixels.tobytes())

    how_many = sentence(f"*{changed:,}* of {difference.size:,} numbers")
    average = f"by {difference.sum() / changed:.0f} on average" if changed else None
    change = [tag(".the-problem-answer", line) for line in (how_many, average)]
    truth = None if image.label is None else (": ", class_name(image.label, names))
    pictures = [
        _captioned(image.title, image.pixels, _verdicts(before, image.label, names), truth),
        _captioned("Altered", altered, _verdicts(after, image.label, names)),
        _captioned("The change", difference, change),
    ]
    table = progress_bar(job.fraction, "Trying each challenge at every strength")
    if sweeps := job.value:
        table = _flip_table(sweeps, amounts, names)
        stage.export("Answers (CSV)", "challenges.csv", lambda: _as_csv(sweeps, names))
    rows = tag(".row.the-problem-top.the-problem-three", pictures), tag(".the-problem-sweeps", table)
    stage.figure(rows, width=52, height=30.5)

    if changed:
        in_view = max(amounts.values()) <= MILD and not amounts["occlusion"]
        lead = "The subject is the same, yet " if in_view else ""
        knn, linear = (_outcome(was, now, names) for was, now in zip(before, after, strict=True))
        words = f"{lead}$many changed: 1-NN $knn, and the linear classifier $linear."
        stage.takeaway(sentence(words, many=how_many, knn=knn, linear=linear))
    elif any(amounts.values()):
        stage.takeaway("No number of this image has changed. Try a stronger challenge, or another image.")
    else:
        stage.takeaway("No number has changed yet. Move a slider, and watch the two answers.")
    stage.program(_in_python, images, image, amounts)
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


def _ready_answers(stage: Stage, images: ImageSet, pixels: np.ndarray) -> tuple[int, int]:
    (nearest,) = ready_neighbors(stage, images, METRIC, pixels, 1).rows
    return int(images.train_labels[nearest]), int(ready_linear(stage, images).predict(pixels[None])[0])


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
        altered = [_altered(images, pixels, {name: amount}) for amount in AMOUNTS]
        sweeps[name] = _answers(images, np.array(altered))
        yield len(sweeps) / len(CHALLENGES), None
    yield 1.0, sweeps


def _captioned(title: str, pixels: np.ndarray, caption: Content, truth: Content = None) -> Content:
    heading = tag("b.the-problem-answer.title", title, truth)
    return tag(".column", heading, picture(pixels, title, 14), tag("", caption))


def _verdicts(answers: Sequence[int], label: int | None, names: tuple[str, ...]) -> Content:
    lines = []
    for title, answer in zip(CLASSIFIERS, answers, strict=True):
        mark = None if label is None else "right" if answer == label else "wrong"
        said = f"{title}: ", bold(class_name(answer, names)), mark and f", {mark}"
        lines.append(tag(".the-problem-answer", said, data_mark=mark))
    return lines


def _outcome(was: int, now: int, names: tuple[str, ...]) -> Content:
    words = "still says *$now*" if now == was else "flips from $was to *$now*"
    return sentence(words, was=class_name(was, names), now=class_name(now, names))


def _flip_table(sweeps: Sweeps, amounts: Mapping[str, int], names: tuple[str, ...]) -> Markup:
    titles = [tag("b.the-problem-span", f"When {title} flips") for title in CLASSIFIERS]
    cells: list[Content] = [tag(".muted", "Each alone"), titles]
    for name, answers in sweeps.items():
        cells += [tag("", name.capitalize()), [_strip(column, amounts[name], names) for column in answers.T]]
    return tag(".the-problem-flips", cells)


def _strip(answers: np.ndarray, amount: int, names: tuple[str, ...]) -> Content:
    """The answer at each strength, with the slider's place marked, and the first flip in words."""
    flipped = answers != answers[0]
    colors = np.where(flipped, [f"background:{CLASS_STYLES[answer].color}" for answer in answers], "")
    blocks = [tag("i", style=color, data_here=at == round(amount / STEP)) for at, color in enumerate(colors)]
    first = int(flipped.argmax())
    words = [f"{AMOUNTS[first]}% ", class_name(answers[first], names)] if flipped.any() else "never"
    return tag(".the-problem-strip", blocks), tag(".the-problem-cut", words)


def _as_csv(sweeps: Sweeps, names: tuple[str, ...]) -> bytes:
    rows = (
        [name, amount, *(names[answer] for answer in pair)]
        for name, answers in sweeps.items()
        for amount, pair in zip(AMOUNTS, answers, strict=True)
    )
    return write_csv(["challenge", "percent", *CLASSIFIERS], rows)


def _in_python(images: ImageSet, image: ChosenImage, amounts: Mapping[str, int]) -> Lines:
    lines = ["from classifier_lab.engine import alterations", image_in_python(image), "altered = image"]
    for name in filter(amounts.get, amounts):
        scenery = ", alterations.collage(data.train_images)" if name == "clutter" else ""
        call = f"{CHALLENGES[name].alter.__name__}(altered, {amounts[name] / 100}{scenery})"
        lines.append(f"altered = alterations.{call}")
    lines += [
        linear_in_python(images),
        "knn = engine.KNearestNeighbors().train(data.train_images, data.train_labels)",
        'print((altered != image).sum(), "numbers changed")',
        'for title, classifier in ("1-NN:", knn), ("Linear:", linear):',
        "    was, now = classifier.predict([image, altered])",
        '    print(title, data.class_names[was], "->", data.class_names[now])',
    ]
    return program_on_images(images, lines)
