"""One template a class: facing left, facing right, and the two-headed compromise."""

from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

import sources
from engine import LinearClassifier, LinearModel, train_with_checkpoints
from ui.lessons.class_templates.exports import offer_slide
from ui.lessons.class_templates.pieces import clearly_above, sheet, tile, unknown
from ui.lessons.class_templates.playback import play
from ui.runtime.html import Content, bold, sentence, tag
from ui.runtime.jobs import Steps
from ui.runtime.programs import Lines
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
    names: tuple[str, ...]
    examples: np.ndarray  # (classes, EXAMPLES, 32, 32, 3)
    templates: list[np.ndarray]  # at each checkpoint
    model: LinearModel
    right: dict[str, np.ndarray]  # for each side, how many test pictures of each class it gets right
    tested: int  # of each class and side


def two_heads(stage: Stage) -> None:
    stage.widen()
    choices = {"left": "Left", "right": "Then right", "both": "Then both"}
    facing = stage.choice("facing", "Train on", choices, "both", help="Which way the training pictures face")
    subject = stage.slot()
    stage.button("replay", "Replay", help="Watch the newest template form")
    stage.disclose("The first three use generated drawings.")
    trained = stage.result("Training on each facing", _train_each)
    names, last = trained[facing].names, len(trained[facing].templates) - 1
    with subject:
        name = stage.select(
            "subject", "Class", {name: name for name in names}, "horse", help="Whose template"
        )
    label, reached = names.index(name), list(FACINGS)[: list(FACINGS).index(facing) + 1]
    left, right, both = (trained[way].model.weights[label] for way in FACINGS)
    likeness = float(np.corrcoef(both, (left + right) / 2)[0, 1])
    symmetric = np.corrcoef(left, right)[0, 1] >= ALIKE

    moments = dict.fromkeys(reached, last) | {facing: play(stage, facing, last)}
    columns = [_column(way, trained[way], label, moments.get(way)) for way in FACINGS]
    stage.figure(
        sheet(columns, _cifar_column(name, revealed=facing == "both")),
        width=68,
        height=22.5 if stage.brief else 27,
    )
    if not stage.brief:
        stage.note("Counts are of test pictures.")
    words = (
        _blend_words(name, likeness, symmetric)
        if facing == "both"
        else _side_words(trained[facing], facing, label)
    )
    stage.takeaway(sentence(words))
    templates = np.array([trained[way].templates[-1][label] for way in reached])
    titles = [f"facing {way}" for way in reached]
    offer_slide(stage, templates, titles, f"Generated pictures: the {name} template")
    stage.export("Accuracy by facing (CSV)", "facing.csv", lambda: _as_csv(trained))
    stage.program(_in_python, facing, label)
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
        sets[way] = sources.facing_images(way, PICTURES)
        yield len(sets) / 6, None
    for way, data in sets.items():
        X, y, templates = data.train_images, data.train_labels, []
        for checkpoint in train_with_checkpoints(LinearClassifier(), X, y, X[:1], y[:1]):
            templates.append(checkpoint.model.templates())
            yield (3 + len(trained) + checkpoint.step / checkpoint.steps) / 6, None
        model, truth = checkpoint.model, data.test_labels  # the labels are the same in every set
        hits = {side: model.predict(sets[side].test_images) == truth for side in SIDES}
        right = {side: np.bincount(truth, hits[side]).astype(int) for side in SIDES}
        faces_left = np.all(sets["left"].train_images == X, axis=(1, 2, 3))
        examples = np.array([_examples(X[y == label], faces_left[y == label]) for label in model.classes])
        trained[way] = Trained(
            data.class_names, examples, templates, model, right, len(truth) // len(examples)
        )
    yield 1.0, trained


def _examples(pictures: np.ndarray, faces_left: np.ndarray) -> np.ndarray:
    """The first few, from each side in turn if both are there."""
    place_on_its_side = np.where(faces_left, np.cumsum(faces_left), np.cumsum(~faces_left))
    return pictures[np.lexsort((~faces_left, place_on_its_side))[:EXAMPLES]]


def _column(way: str, trained: Trained, label: int, moment: int | None) -> Markup:
    alt, width = f"{trained.names[label]}, {FACINGS[way].lower()}", WIDTH / EXAMPLES - 0.2
    examples = [picture(pixels, f"A training picture: {alt}", width) for pixels in trained.examples[label]]
    if moment is None:
        return _titled(FACINGS[way], examples, unknown(WIDTH))
    sides = SIDES if moment == len(trained.templates) - 1 else ()
    counts = [
        tag(".detail", sentence(f"finds *{trained.right[side][label]}* of {trained.tested} facing {side}"))
        for side in sides
    ]
    template = tile(trained.templates[moment][label], f"The template for {alt}", WIDTH, *counts)
    return _titled(FACINGS[way], examples, template)


def _cifar_column(name: str, revealed: bool) -> Markup:
    names, name = sources.shipped_weights().class_names, CIFAR_NAMES.get(name, name)
    if name not in names:
        return _titled("CIFAR-10", f"It has no {name} class.", unknown(WIDTH, "–"))
    pixels = shipped_model().templates()[names.index(name)]
    template = tile(pixels, f"CIFAR-10’s template for {name}", WIDTH) if revealed else unknown(WIDTH)
    return _titled(f"CIFAR-10’s {name}", "Real photos", template)


def _titled(title: str, examples: Content, template: Content) -> Markup:
    return tag(".facing", bold(title), tag(".examples.muted", examples), template, style=f"width:{WIDTH}em")


def _side_words(trained: Trained, side: str, label: int) -> str:
    other = SIDES[1 - SIDES.index(side)]
    seen, unseen = (trained.right[way][label] / trained.tested for way in (side, other))
    contrast = ", but only" if clearly_above(seen, unseen, trained.tested) else " and"
    return (
        f"Trained on pictures facing {side}, it recognizes *{percent(seen, 0)}* of {trained.tested} "
        f"{trained.names[label]} test pictures facing {side}{contrast} "
        f"*{percent(unseen, 0)}* once they face {other}."
    )


def _blend_words(name: str, likeness: float, symmetric: bool) -> str:
    outcome = "a horse with two heads" if name == "horse" else f"a {name} that faces both ways at once"
    if symmetric:
        outcome = "they were much alike, so little changes"
    blend = f"so it is the other two laid over each other: {outcome}"
    if likeness < ALIKE:
        blend = "though here it only loosely resembles the other two laid over each other"
    return f"One template must serve both facings, {blend} (correlation *{likeness:.2f}*)."


def _as_csv(trained: dict[str, Trained]) -> bytes:
    rows = (
        [way, side, name, int(count), result.tested]
        for way, result in trained.items()
        for side, counts in result.right.items()
        for name, count in zip(result.names, counts, strict=True)
    )
    return sources.write_csv(["trained_facing", "tested_facing", "class", "correct", "test_pictures"], rows)


def _in_python(facing: str, label: int) -> Lines:
    blend = [
        f"left, right, both = (train(data).model.weights[{label}] for data in sets.values())",
        'print("correlation", np.corrcoef(both, (left + right) / 2)[0, 1])',
    ]
    one_side = [
        f'linear = train(sets["{facing}"])',
        f"for side in {SIDES}:",
        f"    pictures = sets[side].test_images[sets[side].test_labels == {label}]",
        f"    print(side, np.mean(linear.predict(pictures) == {label}))",
    ]
    return program_on_images(
        None,
        "import numpy as np",
        f"sets = {{way: sources.facing_images(way, {PICTURES}) for way in {tuple(FACINGS)}}}",
        "def train(data):",
        "    return engine.LinearClassifier().train(data.train_images, data.train_labels)",
        blend if facing == "both" else one_side,
    )
