"""One template a class: facing left, facing right, and the two-headed compromise."""

from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from engine import LinearClassifier, LinearModel, train_with_checkpoints
from sources import facing_images, shipped_weights, write_csv
from sources.generated import CLASS_NAMES
from ui.lessons.class_templates.exports import offer_slide
from ui.lessons.class_templates.pieces import sheet, tile
from ui.lessons.class_templates.playback import play, rewind
from ui.runtime.html import Content, bold, tag
from ui.runtime.jobs import Steps
from ui.runtime.stage import Stage
from ui.widgets.image_sets import program_on_images, shipped_model
from ui.widgets.markup import percent, picture

FACINGS = {"left": "Facing left", "right": "Facing right", "both": "Facing both ways"}
SIDES = ("left", "right")
CIFAR_NAMES = {"plane": "airplane", "car": "automobile"}
PICTURES = 3000
EXAMPLES = 4
WIDTH = 16
ALIKE = 0.8  # a correlation from which two templates look the same


@dataclass(frozen=True)
class Trained:
    examples: np.ndarray  # (classes, EXAMPLES, 32, 32, 3)
    templates: list[np.ndarray]  # at each checkpoint
    model: LinearModel
    right: dict[str, np.ndarray]  # for each side, how many test pictures of each class it gets right
    tested: int  # of each class and side


def two_heads(stage: Stage) -> None:
    stage.widen()
    choices = {"left": "Left", "right": "Then right", "both": "Then both"}
    facing = stage.choice("facing", "Train on", choices, "both", help="Which way the training pictures face")
    name = stage.select(
        "subject", "Class", {name: name for name in CLASS_NAMES}, "horse", help="Whose template"
    )
    if stage.button("replay", "Replay", help="Watch the newest template form"):
        rewind(stage)
    stage.note("All but the last are from generated drawings, not CIFAR-10. Counts are of test pictures.")
    trained = stage.result("Training on each facing", _train_each)
    label, reached = CLASS_NAMES.index(name), list(FACINGS)[: list(FACINGS).index(facing) + 1]
    last = len(trained[facing].templates) - 1
    shown = play(stage, facing, last, ready=last)

    moments = {way: shown if way == facing else last for way in reached}
    columns = [
        _column(way, trained[way], label, moments.get(way), moments.get(way) == last) for way in FACINGS
    ]
    stage.figure(sheet(columns, _cifar_column(name, revealed=facing == "both")), width=70, height=27)

    left, right, both = (trained[way].model.weights[label] for way in FACINGS)
    likeness = float(np.corrcoef(both, (left + right) / 2)[0, 1])
    stage.takeaway(
        _blend_verdict(name, likeness) if facing == "both" else _side_verdict(trained[facing], facing, label)
    )
    templates = np.array([trained[way].templates[-1][label] for way in reached])
    offer_slide(
        stage, templates, [f"facing {way}" for way in reached], f"Generated pictures: the {name} template"
    )
    stage.export("Accuracy by facing (CSV)", "facing.csv", lambda: _as_csv(trained))
    stage.program(
        lambda: program_on_images(
            None,
            f'data = sources.facing_images("{facing}", {PICTURES})',
            "linear = engine.LinearClassifier().train(data.train_images, data.train_labels)",
            f"template = linear.templates()[{label}]",
        )
    )
    stage.explain(
        f"""The three sets of {PICTURES:,} drawings differ only in which way things face. A linear classifier
        has one row of W for a class, however many looks the class has, so that row must match them all at
        once. CIFAR-10 does not record which way its horses face, but its template gives them away.""",
        r"\operatorname{corr}\left(W_\text{both},\ \tfrac12 (W_\text{left} + W_\text{right})\right)"
        f" = {likeness:.2f}",
        source=(LinearModel.templates,),
    )


def _train_each() -> Steps[dict[str, Trained] | None]:
    sets, trained = {}, dict[str, Trained]()
    for way in FACINGS:
        sets[way] = facing_images(way, PICTURES)
        yield len(sets) / 6, None
    for way, data in sets.items():
        X, y, templates = data.train_images, data.train_labels, []
        for checkpoint in train_with_checkpoints(LinearClassifier(), X, y, X[:1], y[:1]):
            templates.append(checkpoint.model.templates())
            yield (3 + len(trained) + checkpoint.step / checkpoint.steps) / 6, None
        model, truth = checkpoint.model, data.test_labels  # the labels are the same in every set
        right = {
            side: np.bincount(truth, model.predict(sets[side].test_images) == truth).astype(int)
            for side in SIDES
        }
        examples = np.array([X[y == label][:EXAMPLES] for label in model.classes])
        trained[way] = Trained(examples, templates, model, right, len(truth) // len(CLASS_NAMES))
    yield 1.0, trained


def _column(way: str, trained: Trained, label: int, moment: int | None, finished: bool) -> Markup:
    alt = f"{CLASS_NAMES[label]}, {FACINGS[way].lower()}"
    examples = [
        picture(pixels, f"A training picture: {alt}", WIDTH / EXAMPLES - 0.2)
        for pixels in trained.examples[label]
    ]
    marks = [
        ["finds ", bold(int(trained.right[side][label])), f" of {trained.tested} facing {side}"]
        for side in SIDES
    ]
    template = _unknown() if moment is None else tile(
        trained.templates[moment][label], f"The template for {alt}", WIDTH, *(marks if finished else [])
    )  # fmt: skip
    return _titled(FACINGS[way], examples, template)


def _cifar_column(name: str, revealed: bool) -> Markup:
    names, name = shipped_weights().class_names, CIFAR_NAMES.get(name, name)
    if name not in names:
        return _titled("CIFAR-10", f"It has no {name} class.", _unknown("–"))
    pixels = shipped_model().templates()[names.index(name)]
    template = tile(pixels, f"CIFAR-10’s template for {name}", WIDTH) if revealed else _unknown()
    return _titled(f"CIFAR-10’s {name}", "Real photos, facing any way", template)


def _titled(title: str, examples: Content, template: Content) -> Markup:
    return tag(
        ".templates-facing",
        bold(title),
        tag(".templates-examples.muted", examples),
        template,
        style=f"width:{WIDTH}em",
    )


def _unknown(symbol: str = "?") -> Markup:
    return tag(".templates-unknown", tag("span", symbol))


def _side_verdict(trained: Trained, side: str, label: int) -> Content:
    other = SIDES[1 - SIDES.index(side)]
    seen, unseen = (trained.right[way][label] / trained.tested for way in (side, other))
    return [
        f"Trained on pictures facing {side}, it recognizes ", bold(percent(seen, 0)),
        f" of {trained.tested} {CLASS_NAMES[label]} test pictures facing {side}",
        ", but only " if unseen < seen else " and ", bold(percent(unseen, 0)), f" once they face {other}.",
    ]  # fmt: skip


def _blend_verdict(name: str, likeness: float) -> Content:
    outcome = "a horse with two heads" if name == "horse" else f"a {name} that faces both ways at once"
    return [
        "One template must serve both facings, ",
        f"so it is the other two laid over each other: {outcome}" if likeness >= ALIKE
        else "though here it only loosely resembles the other two laid over each other",
        " (correlation ", bold(f"{likeness:.2f}"), ").",
    ]  # fmt: skip


def _as_csv(trained: dict[str, Trained]) -> bytes:
    rows = (
        [way, side, name, int(count), result.tested]
        for way, result in trained.items()
        for side, counts in result.right.items()
        for name, count in zip(CLASS_NAMES, counts, strict=True)
    )
    return write_csv(["trained_facing", "tested_facing", "class", "correct", "test_pictures"], rows)
