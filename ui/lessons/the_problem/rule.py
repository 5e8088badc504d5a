"""A rule written by hand, beside a classifier that learned the same question from data."""

from functools import partial

import numpy as np

from engine import LinearClassifier, hand_rules
from engine.hand_rules import THRESHOLDS, accuracy_by_threshold, balanced_rows, percent_of_color
from sources import ImageSet, write_csv
from ui.runtime.html import Content, bold, sentence, tag
from ui.runtime.image_library import OWN
from ui.runtime.jobs import Steps
from ui.runtime.programs import Lines
from ui.runtime.shown import Chart
from ui.runtime.stage import Stage
from ui.widgets.charts import axis, chart, curve, guide_at
from ui.widgets.image_choice import class_called
from ui.widgets.image_sets import choose_images, program_on_images
from ui.widgets.markup import class_name, counted, percent, picture
from ui.widgets.palette import AMBER, SLATE, VIOLET

MOST_TRAINED, MOST_TESTED = 4000, 2000
FAILURES, FAILURES_IN_BRIEF = 5, 3
WORTH_REACHING = 2 / 3  # the challenge’s accuracy on the training images
COLORS = {name: f"{name} pixels" for name in hand_rules.COLORS}
REGIONS = {"whole": "the picture", "top": "the top half", "middle": "the middle", "bottom": "the bottom half"}
TRAINING, TEST = range(2)
NOUNS = ("training image", "test image")
BY_HAND, LEARNED = AMBER, VIOLET


def rule(stage: Stage) -> None:
    images = choose_images(stage)
    names, ship = images.class_names, class_called(images, "ship")
    target = stage.select("target", "To find", dict(enumerate(names)), ship, help="What the rule should spot")
    color = stage.select("color", "Look for", COLORS, help="The kind of pixel to count")
    region = stage.select("region", "In", REGIONS, help="Where to count them")
    tuned = stage.toggle("tuned", "Use the best threshold", help="The best one on the training images")
    if not tuned:
        help = "The share of pixels that means yes"
        threshold = stage.slider("threshold", "More than", 0, 100, 50, show="{}%".format, help=help)
    help = "A classifier that learned the same question from examples"
    compared = stage.toggle("learned", "Compare with learning", True, help=help)
    help = "Tune on these, so that the test images stay a fair exam"
    part = TRAINING if stage.toggle("on-training", "Score on the training images", help=help) else TEST

    splits = _balanced_splits(images, target)
    if not all(map(len, splits)):
        stage.figure(tag(".waiting", "Nothing to test."))
        return stage.takeaway("This needs training and test images both of that class and of another.")
    learned = stage.result("Learning the same question from data", _learn, images, target)[part]
    percentages = stage.result("Counting pixels", _count, images, target, color, region)
    labels = images.train_labels[splits[TRAINING]], images.test_labels[splits[TEST]]
    on_train, on_test = map(accuracy_by_threshold, percentages, (each == target for each in labels))
    if tuned:
        threshold = int(THRESHOLDS[on_train.argmax()])
    truth, said = labels[part] == target, percentages[part] > threshold
    by_hand, by_learning = float(np.mean(said == truth)), float(np.mean(learned == truth))

    called = np.array(names)[labels[part]]
    shares = np.where(truth, np.char.mod("%.0f%%", percentages[part]), called)
    card = partial(_card, images, part, splits[part], truth, stage.brief)
    cards = [card(said, _score("Your rule", by_hand, BY_HAND), shares)]
    if compared:
        cards.append(card(learned, _score("Learned", by_learning, LEARNED), called))
    words = f"If more than *{threshold}%* of *{REGIONS[region]}* is *{color}*, say *$name*."
    heading = tag(".the-problem-rule.the-problem-cut", sentence(words, name=class_name(target, names)))
    trained, judged = counted(len(splits[TRAINING]), NOUNS[TRAINING]), counted(len(truth), NOUNS[part])
    if stage.brief:
        footing = tag(".the-problem-footing.muted", f"Accuracy on {judged}. Guessing: 50%.")
        stage.figure(heading, tag(".row.the-problem-top", cards), footing, width=47, height=30)
    else:
        stage.figure(heading, tag(".row.the-problem-top", cards), height=23)
        alt = f"The rule’s accuracy at each threshold. The best is {percent(on_train.max())}."
        stage.chart(partial(_tuning_chart, on_train, threshold, trained), alt, "below", share=0.33)
    fair = target == ship and images.origin != OWN and not tuned
    stage.goal("good-rule", fair and on_train[threshold] > WORTH_REACHING)

    words = f"Your rule is right on *{percent(by_hand)}* of {judged}."
    if compared:
        words += f" A classifier that learned from {trained} {_comparison(by_learning, by_hand, len(truth))}."
    stage.takeaway(sentence(words))
    if not stage.brief:
        stage.note(f"Half of the images are labeled {names[target]}, so guessing gets 50%.")
    header = ["threshold", "train_accuracy", "test_accuracy"]
    columns = THRESHOLDS.tolist(), on_train.tolist(), on_test.tolist()
    stage.export("Accuracy (CSV)", "rule.csv", lambda: write_csv(header, zip(*columns, strict=True)))
    stage.program(_in_python, images, target, color, region, threshold, part)
    stage.explain(
        """A rule has to be invented and tuned again for every class, and most things have no color of their
        own. The data-driven way is the same for all: collect labeled images, train, then test on new ones.
        The one that learns here is the linear classifier of a later lesson.""",
        rf"\text{{accuracy}} = \frac{{{np.sum(said & truth)} \text{{ found}} + "
        rf"{np.sum(~said & ~truth)} \text{{ rightly passed over}}}}{{{len(said)}}} = {by_hand:.3f}",
        source=(percent_of_color, accuracy_by_threshold),
    )


def _comparison(learned: float, by_hand: float, count: int) -> str:
    result = f"*{percent(learned)}*"
    if learned == by_hand:
        return f"also gets {result}"
    if abs(learned - by_hand) <= count**-0.5:  # about two standard errors of an accuracy
        return f"gets {result}, a gap that could be chance"
    return f"beats it with {result}" if learned > by_hand else f"does worse, with {result}"


def _balanced_splits(images: ImageSet, target: int) -> tuple[np.ndarray, np.ndarray]:
    """Training rows and test rows. In each, half of the images have the target class."""
    train = balanced_rows(images.train_labels, target, MOST_TRAINED)
    return train, balanced_rows(images.test_labels, target, MOST_TESTED)


def _pixels(images: ImageSet, target: int) -> list[np.ndarray]:
    train, test = _balanced_splits(images, target)
    return [images.train_images[train], images.test_images[test]]


def _learn(images: ImageSet, target: int) -> Steps[list[np.ndarray] | None]:
    """Whether a linear classifier takes each training image, and each test image, for the target."""
    pixels, (train, _) = _pixels(images, target), _balanced_splits(images, target)
    for now in LinearClassifier().steps(pixels[TRAINING], images.train_labels[train] == target):
        last = now.step == now.steps
        yield now.step / now.steps, list(map(now.snapshot().predict, pixels)) if last else None


def _count(images: ImageSet, target: int, color: str, region: str) -> Steps[list[np.ndarray]]:
    """The percentage of the color in each training image, and in each test image."""
    yield 1.0, [percent_of_color(pixels, color, region) for pixels in _pixels(images, target)]


def _card(
    images: ImageSet,
    part: int,
    rows: np.ndarray,
    truth: np.ndarray,
    brief: bool,
    said: np.ndarray,
    title: Content,
    notes: np.ndarray,
) -> Content:
    """A classifier's accuracy over its two kinds of failure."""
    parts, (most, width) = [], (FAILURES_IN_BRIEF, 6.9) if brief else (FAILURES, 4.9)
    for kind, wrong in (("Missed", truth & ~said), ("False alarms", said & ~truth)):
        examples = []
        for row, note in zip(rows[wrong][:most], notes[wrong], strict=False):
            shown = picture(
                (images.train_images, images.test_images)[part][row], f"{NOUNS[part]} {row}", width
            )
            examples.append(tag(".column", shown, tag(".the-problem-cut.muted.detail", note)))
        count = sentence(f"{kind}: *{wrong.sum():,}* of {len(truth) // 2:,}")
        parts += [tag("", count), tag(".the-problem-failures", examples)]
    return tag(".the-problem-card", title, parts)


def _score(title: str, accuracy: float, color: str) -> Content:
    return tag(".the-problem-score", bold(title, color=color), bold(percent(accuracy), color=color))


def _tuning_chart(accuracy: np.ndarray, threshold: int, trained: str) -> Chart:
    by_hand = curve(THRESHOLDS, accuracy, f"your rule on {trained}", BY_HAND)
    guessing = curve([0, 100], [0.5, 0.5], "guessing", SLATE, "dash")
    x = axis("threshold", ticksuffix="%", range=[-1, 101], standoff=2)
    y = axis("accuracy", tickformat=".0%", nticks=4)
    return chart([by_hand, guessing], x, y, shapes=[guide_at(threshold)])


def _in_python(images: ImageSet, target: int, color: str, region: str, threshold: int, part: int) -> Lines:
    split = ("train", "test")[part]
    return program_on_images(
        images,
        "from classifier_lab.engine.hand_rules import balanced_rows, percent_of_color",
        f"train = balanced_rows(data.train_labels, {target}, {MOST_TRAINED})",
        f"test = balanced_rows(data.test_labels, {target}, {MOST_TESTED})",
        f"images, truth = data.{split}_images[{split}], data.{split}_labels[{split}] == {target}",
        f'said = percent_of_color(images, "{color}", "{region}") > {threshold}',
        'print(f"Your rule: {(said == truth).mean():.1%}")',
        "linear = engine.LinearClassifier()",
        f"linear.train(data.train_images[train], data.train_labels[train] == {target})",
        'print(f"Learned from data: {linear.score(images, truth):.1%}")',
    )
