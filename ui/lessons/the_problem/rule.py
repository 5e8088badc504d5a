"""A rule written by hand, beside a classifier that learned the same question from data."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from engine import LinearClassifier
from engine.hand_rules import (
    COLORS,
    REGIONS,
    THRESHOLDS,
    accuracy_by_threshold,
    balanced_rows,
    percent_of_color,
)
from sources import ImageSet, write_csv
from ui.runtime.html import Content, bold, tag
from ui.runtime.jobs import Steps
from ui.runtime.shown import Chart
from ui.runtime.stage import Stage
from ui.widgets.charts import axis, chart, curve, guide_at
from ui.widgets.image_choice import class_called
from ui.widgets.image_sets import choose_images, program_on_images
from ui.widgets.markup import class_name, counted, percent, picture
from ui.widgets.palette import AMBER, SLATE, VIOLET

MOST_TRAINED, MOST_TESTED = 4000, 2000
FAILURES = 5
REGION_WORDS = {
    "whole": "the picture",
    "top": "the top half",
    "middle": "the middle",
    "bottom": "the bottom half",
}
BY_HAND, LEARNED = AMBER, VIOLET


@dataclass(frozen=True)
class Question:
    """Is it the target class or not? Half of the images are."""

    train_rows: np.ndarray
    test_rows: np.ndarray
    truth: np.ndarray  # for test_rows, as is `learned`
    learned: np.ndarray


def rule(stage: Stage) -> None:
    images = choose_images(stage)
    names = images.class_names
    target = stage.select(
        "target",
        "To find",
        dict(enumerate(names)),
        class_called(images, "ship"),
        help="The class that the rule should spot",
    )
    color = stage.select(
        "color", "Look for", {name: f"{name} pixels" for name in COLORS}, help="The kind of pixel to count"
    )
    region = stage.select(
        "region", "In", {name: REGION_WORDS[name] for name in REGIONS}, help="Where to count them"
    )
    tuned = stage.toggle(
        "tuned", "Use the best threshold", help="The one that does best on the training images"
    )
    threshold = (
        0
        if tuned
        else stage.slider(
            "threshold", "More than", 0, 100, 50, show="{}%".format, help="The share of pixels that means yes"
        )
    )
    compared = stage.toggle(
        "learned", "Compare with learning", True, help="A linear classifier, trained on the same question"
    )

    question = stage.result("Learning the same question from data", _learn, images, target)
    on_train, percentages = stage.result("Counting pixels", _count, images, target, color, region)
    if tuned:
        threshold = int(THRESHOLDS[on_train.argmax()])
    said = percentages > threshold
    by_hand, learned = (float(np.mean(answers == question.truth)) for answers in (said, question.learned))

    def label_of(at: int) -> str:
        return names[images.test_labels[question.test_rows[at]]]

    cards = [
        _card(
            images,
            question,
            said,
            "Your rule",
            BY_HAND,
            lambda at: f"{percentages[at]:.0f}%" if question.truth[at] else label_of(at),
        ),
        _card(images, question, question.learned, "Learned from data", LEARNED, label_of)
        if compared
        else None,
    ]
    sentence = tag(
        ".problem-rule.problem-cut", "If more than ", bold(f"{threshold}%"), " of ",
        bold(REGION_WORDS[region]), " is ", bold(color), ", say ", bold(class_name(target, names)), ".",
    )  # fmt: skip
    stage.figure(sentence, tag(".row.problem-top", cards), width=56, height=23)
    trained = counted(len(question.train_rows), "training image")
    stage.chart(
        lambda: _tuning_chart(on_train, threshold, trained), place="below", share=0.33,
        alt=f"The rule’s accuracy at each threshold. The best is {percent(on_train.max())}.",
    )  # fmt: skip

    ending: Content = "."
    if compared:
        verb = (
            "beats it with "
            if learned > by_hand
            else "only matches it: "
            if learned == by_hand
            else "gets only "
        )
        ending = [f". A classifier that learned from {trained} {verb}", bold(percent(learned)), "."]
    stage.takeaway(
        "Your rule is right on ", bold(percent(by_hand)), f" of {counted(len(said), 'test image')}", ending
    )
    stage.note(f"Half of the images are labeled {names[target]}, so guessing gets 50%.")
    on_test = accuracy_by_threshold(percentages, question.truth)
    table = list(zip(THRESHOLDS.tolist(), on_train.tolist(), on_test.tolist(), strict=True))
    stage.export(
        "Accuracy (CSV)",
        "rule.csv",
        lambda: write_csv(["threshold", "train_accuracy", "test_accuracy"], table),
    )
    stage.program(
        lambda: program_on_images(
            images,
            "from classifier_lab.engine.hand_rules import balanced_rows, percent_of_color",
            f"rows = balanced_rows(data.test_labels, {target}, {MOST_TESTED})",
            f'said = percent_of_color(data.test_images[rows], "{color}", "{region}") > {threshold}',
            f"accuracy = (said == (data.test_labels[rows] == {target})).mean()",
        )
    )
    stage.explain(
        """A rule has to be invented and tuned again for every class, and most things have no color of their
        own. The data-driven way is the same for all: collect labeled images, train, then test on new ones.
        The learned classifier here is linear, with a weight for each of the 3,072 numbers.""",
        rf"\text{{accuracy}} = \frac{{{np.sum(said & question.truth)} \text{{ found}} + "
        rf"{np.sum(~said & ~question.truth)} \text{{ rightly passed over}}}}{{{len(said)}}} = {by_hand:.3f}",
        source=(percent_of_color, accuracy_by_threshold),
    )


def _balanced_splits(images: ImageSet, target: int) -> tuple[np.ndarray, np.ndarray]:
    train = balanced_rows(images.train_labels, target, MOST_TRAINED)
    return train, balanced_rows(images.test_labels, target, MOST_TESTED)


def _learn(images: ImageSet, target: int) -> Steps[Question]:
    train, test = _balanced_splits(images, target)
    classifier = LinearClassifier().train(images.train_images[train], images.train_labels[train] == target)
    yield (
        1.0,
        Question(
            train, test, images.test_labels[test] == target, classifier.predict(images.test_images[test])
        ),
    )


def _count(images: ImageSet, target: int, color: str, region: str) -> Steps[tuple[np.ndarray, np.ndarray]]:
    """The training accuracy at each threshold, and each test image's percentage of the color."""
    train, test = _balanced_splits(images, target)
    on_train = accuracy_by_threshold(
        percent_of_color(images.train_images[train], color, region), images.train_labels[train] == target
    )
    yield 1.0, (on_train, percent_of_color(images.test_images[test], color, region))


def _card(
    images: ImageSet,
    question: Question,
    said: np.ndarray,
    title: str,
    color: str,
    caption: Callable[[int], str],
) -> Markup:
    """A classifier's accuracy over its two kinds of failure."""
    truth, parts = question.truth, []
    for kind, wrong in (("Missed", truth & ~said), ("False alarms", said & ~truth)):
        examples = [
            tag(
                ".column",
                picture(images.test_images[row], f"Test image {row}", 4.9),
                tag(".problem-cut.muted", caption(at)),
            )
            for at, row in zip(np.flatnonzero(wrong)[:FAILURES], question.test_rows[wrong], strict=False)
        ]
        parts += [
            tag("", f"{kind}: ", bold(f"{wrong.sum():,}"), f" of {len(truth) // 2:,}"),
            tag(".problem-failures", examples),
        ]
    heading = tag(
        ".problem-score",
        tag("span", title),
        tag("span", percent(np.mean(said == truth))),
        style=f"color:{color}",
    )
    return tag(".problem-card", heading, parts)


def _tuning_chart(accuracy: np.ndarray, threshold: int, trained: str) -> Chart:
    traces = [
        curve(THRESHOLDS, accuracy, f"your rule on {trained}", BY_HAND),
        curve([0, 100], [0.5, 0.5], "guessing", SLATE, "dash"),
    ]
    return chart(
        traces, axis("threshold", ticksuffix="%", range=[-1, 101], standoff=2),
        axis("accuracy", tickformat=".0%", nticks=4), shapes=[guide_at(threshold)],
    )  # fmt: skip
