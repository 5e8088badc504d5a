"""The scenes on k-NN on images."""

import re

import numpy as np

import harness.visitor
from engine.plain import NearestNeighbor
from harness.offered_controls import offered_controls
from harness.visitor import text_of
from tests.ui.lecture_claims.reading import percents


def images_of(step):
    library, on_cifar = harness.visitor.LIBRARY, step.shown.values["images"] == "cifar"
    *_, (_, images) = library.load_cifar(library.find_cifar()) if on_cifar else library.load_generated()
    return images


def figure(step):
    return " ".join(text_of(str(step.shown.figure).replace("<", " <")).split())


def running(step):
    return " ".join(text_of(line).strip() for line in re.findall("<mark>(.*?)</mark>", step.shown.figure))


def distances(step):
    images = images_of(step)
    query = images.test_images[step.shown.values["image"]].astype(np.int16)
    return np.array([np.abs(example - query).sum() for example in images.train_images])


def the_tables_subtract(step):
    example, query, differences = np.reshape(
        re.findall(r'">(\d+)</span>', step.shown.figure), (3, 16)
    ).astype(int)
    return "np.abs" in running(step) and np.array_equal(np.abs(example - query), differences)


def argmin_is_a_position(before, after):
    position = f"{distances(after).argmin():,}"
    return (
        position not in figure(before)
        and f"nearest = {position}" in figure(after)
        and "argmin" in running(after)
    )


def the_label_is_the_slides(step):
    images = images_of(step)
    slide = NearestNeighbor().train(images.train_images, images.train_labels)
    (label,) = slide.predict([images.test_images[step.shown.values["image"]]])
    return step.says.endswith(f": {images.class_names[label]}.")


def the_vote_outvotes_the_nearest(before, after):
    """By a plain lead, and without all the others."""
    first, second = re.search(r"(\d) [a-z]+, (\d) [a-z]+", figure(after)).groups()
    return (
        figure(before).endswith("wrong") and figure(after).endswith("right") and int(second) < int(first) < 8
    )


def only_predict_slows_down(before, after):
    """Timings vary, so this counts what an answer has to read."""
    rows = after.export("costs")
    most = max(row[0] for row in rows)
    few, many = (sorted({row[-1] for row in rows if row[0] == size}) for size in (100, most))
    asked, answered = (str(step.shown.chart["figure"]) for step in (before, after))
    return (
        most >= 5000
        and few[0] == many[0]
        and many[1] > 0.9 * most / 100 * few[1]
        and all(len(trace["x"]) == 1 for trace in before.shown.chart["figure"]["data"])
        and "O(" not in asked
        and "O(N)" in answered
    )


def accuracy_rises_slowly(before, after):
    few, many = percents(before.says)[0], percents(after.says)[0]
    return before.export("curve")[-1][0] == 500 and few + 5 < many < min(2 * few, 75)


HOLDS = {
    "train only remembers": lambda step, _: (
        running(step) == "self.X = np.asarray(X) self.y = np.asarray(y)"
        and f"{len(images_of(step).train_labels):,} × 3,072" in figure(step)
    ),
    "predict: the differences": lambda step, _: the_tables_subtract(step),
    "predict: the sum": lambda step, _: figure(step).endswith(f"= {distances(step)[0]:,}"),
    "predict: argmin": argmin_is_a_position,
    "predict: the label": lambda step, _: the_label_is_the_slides(step),
    "Pictures vote too": the_vote_outvotes_the_nearest,
    "Who pays when": only_predict_slows_down,
    "How good is it?": accuracy_rises_slowly,
    "Why pixel distance fails": lambda before, after: (
        figure(before).count("L2 = ?") == 3
        and figure(after).count("L2 = 1,500 ") == 2
        and figure(after).endswith("L2 = 1,500")
    ),
    "Covering space": lambda before, after: "1,048,576" in after.says and "takes 64 points" in before.says,
    "The curse of dimensionality": lambda step, _: "3,072 dimensions" in step.says and "atoms" in step.says,
}


def try_each(goal, part, control):
    """A student who clicks through what is in view, in order."""

    def solve(visitor):
        for event in offered_controls(visitor.frame, (part,))[control]:
            if visitor.send(**event).settle().shown.meets(goal):
                return

    return solve


def search_the_gallery(goal):
    def solve(visitor):
        for _ in range(4):
            try_each(goal, "figure", "view, image")(visitor)
            if visitor.shown.meets(goal):
                return
            pager = next(
                events
                for name, events in offered_controls(visitor.frame, ("figure",)).items()
                if "page" in name
            )
            visitor.send(**pager[-1]).settle()

    return solve


SOLVES = {
    "Where do they differ?": try_each("most-unlike-patch", "figure", "patch"),
    "Saved by the vote": search_the_gallery("vote-mends"),
    "Sure, and wrong": search_the_gallery("all-agree-wrongly"),
    "Only the background": try_each("paint-hides-class", "panel", "backdrop"),
    "Out of images": lambda visitor: visitor.set(dimensions=8),
}
