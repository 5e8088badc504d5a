"""A two-layer network keeps many templates for a class, where the linear classifier has one."""

from dataclasses import dataclass, replace

import numpy as np

from engine import LinearClassifier, TwoLayerNetwork
from engine.hidden_layer import Network, backpropagate
from engine.networks.two_layer import TwoLayerModel
from sources import ImageSet
from ui.lessons.beyond_pixels.pieces import unknown
from ui.runtime.html import Content, bold, progress_bar, sentence, setter, tag
from ui.runtime.jobs import Steps
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.image_sets import choose_images, program_on_images
from ui.widgets.markup import class_name, counted, percent, picture, stat, stats

ALL = -1
UNITS = (10, 20, 50, 100)
SNAPSHOTS = 40  # in one run of training
SHOWN_OF_EACH, SHOWN_OF_ONE, SHOWN_IN_BRIEF = 5, 8, 6
SEARCHED, MATCHES = 1000, 2  # images of a class, and the best of them for each template


@dataclass(frozen=True)
class Templates:
    pictures: np.ndarray
    of_class: dict[int, list[int]]  # by label, the strongest first
    answers: np.ndarray | None = None  # on the test set, once training is over
    matches: dict[int, list[int]] | None = None  # for each template, rows of the training set


def many_templates(stage: Stage) -> None:
    images = choose_images(stage)
    names, help = images.class_names, "One class shows more templates, with the images that match each best"
    options = {ALL: "All classes"} | {
        label: names[label] for label in np.unique(images.train_labels).tolist()
    }
    chosen = stage.select("class", "Class", options, help=help)
    hidden = stage.toggle("hidden", "Add a hidden layer", True, help="Off: the linear classifier alone")
    units = stage.steps("units", "Hidden units", UNITS, UNITS[-1], help="Each unit is one template")

    linear: Templates = stage.result("Training the linear classifier", train_linear, images)
    job = stage.job(train_two_layers, images, units) if hidden else None
    network = job.value if job else None
    if chosen == ALL:
        stage.figure(_all_classes(names, linear, network), width=64, height=37)
    elif stage.brief:
        stage.figure(_one_class(images, chosen, linear, network, SHOWN_IN_BRIEF), width=47, height=32)
    else:
        stage.figure(_one_class(images, chosen, linear, network, SHOWN_OF_ONE), width=59, height=37)

    one, many = percent(_accuracy(images, linear) or 0), _accuracy(images, network)
    tested, trained_on = (
        counted(len(images.test_labels), "test image"),
        counted(len(images.train_labels), "image"),
    )
    stage.readout(
        stats(stat(one, "linear"), stat("?" if many is None else percent(many), "two layers")),
        tag(
            ".muted",
            f"Accuracy on {tested}.",
            tag("span.detail", f" Both learn from the pixels of {trained_on}."),
        ),
        progress_bar(job.fraction, "Training the network") if job and many is None else None,
    )
    words = f"One template a class gets *{one}* of {tested} right"
    if many is None:
        words += f". Now *{units} templates* are learning to share the work." if hidden else "."
    else:
        words += (
            f". A hidden layer of *{units} templates*, which vote for the classes, gets *{percent(many)}*."
        )
    stage.takeaway(sentence(words))

    stage.program(_in_python, images, units if hidden else None)
    stage.explain(
        """Each row of W₁ is a template, as in the linear classifier, but it belongs to no class. A *hidden
        unit* says how well the image matches its template, or 0 if it does not. W₂ is a linear classifier
        of those matches, so a class can add up several templates and need not blur them into one. Here each
        template stands under the class whose score it raises most. It is the network of Hard cases, with
        3,072 inputs in place of two.""",
        r"s = W_2 \max(0,\, W_1 x + b_1) + b_2",
        rf"W_1: {units} \times 3072 \qquad W_2: {len(linear.pictures)} \times {units}",
        source=(Network, backpropagate),
    )


def train_linear(images: ImageSet) -> Steps[Templates]:
    """Not the shipped one, so that both classifiers learn from the very same images."""
    model = LinearClassifier().train(images.train_images, images.train_labels).model
    of_class = {label: [row] for row, label in enumerate(model.classes.tolist())}
    yield 1.0, Templates(model.templates(), of_class, model.predict(images.test_images))


def train_two_layers(images: ImageSet, units: int) -> Steps[Templates]:
    for now in TwoLayerNetwork(units).steps(images.train_images, images.train_labels):
        if now.step % -(-now.steps // SNAPSHOTS) == 0 or now.step == now.steps:
            model = now.snapshot()
            groups = zip(model.classes.tolist(), model.units_by_class(), strict=True)
            templates = Templates(model.templates(), {label: group.tolist() for label, group in groups})
        yield now.step / now.steps, templates
    matches: dict[int, list[int]] = {}
    for label, group in templates.of_class.items():
        matches |= _best_matches(images, model, label, group)
        yield 1.0, templates
    yield 1.0, replace(templates, answers=model.predict(images.test_images), matches=matches)


def _accuracy(images: ImageSet, templates: Templates | None) -> float | None:
    if templates is None or templates.answers is None:
        return None
    return float(np.mean(templates.answers == images.test_labels))


def _best_matches(
    images: ImageSet, model: TwoLayerModel, label: int, units: list[int]
) -> dict[int, list[int]]:
    rows = np.flatnonzero(images.train_labels == label)[:SEARCHED]
    hidden = model.hidden(images.train_images[rows])
    best = np.argsort(-hidden, axis=0, kind="stable")[:MATCHES]
    return {unit: [int(rows[at]) for at in best[:, unit] if hidden[at, unit] > 0] for unit in units}


def _all_classes(names: tuple[str, ...], linear: Templates, network: Templates | None) -> Content:
    def family(label: int) -> Content:
        units = network.of_class[label] if network else []
        one = picture(
            linear.pictures[linear.of_class[label][0]], f"The linear template for {names[label]}", 5.3
        )
        many = _pictures(network, units[:SHOWN_OF_EACH], names[label], 5.3) if network else unknown()
        more = tag(".caption.muted", f"+ {extra} more" if (extra := len(units) - SHOWN_OF_EACH) > 0 else None)
        content = tag(".caption", bold(names[label])), one, tag(".many", many), more
        return setter(".family", {"class": label}, content, title="Look closer at this class")

    legend = tag("", bold("Linear"), "one template"), tag("", bold("Two layers"), "many templates")
    return tag(".families", tag(".legend", legend), map(family, linear.of_class))


def _one_class(
    images: ImageSet, label: int, linear: Templates, network: Templates | None, most: int
) -> Content:
    name = images.class_names[label]
    template = picture(linear.pictures[linear.of_class[label][0]], f"The linear template for {name}", 12)
    back = setter(".action.detail", {"class": ALL}, "All classes")
    one = tag(".column.one", bold("Linear"), template, class_name(label, images.class_names), back)
    if network is None:
        return tag(".row.closer", one, unknown())
    voters = network.of_class[label]
    units, tiles = voters[:most], []
    for unit, drawn in zip(units, _pictures(network, units, name, 10.4), strict=True):
        rows = network.matches[unit] if network.matches else []
        matches = [picture(images.train_images[row], f"A matching {name}", 5.1) for row in rows]
        tiles.append(tag(".unit", drawn, tag(".matches", matches)))
    which = f"{len(units)} of " if units != voters else ""
    heading = bold(f"Two layers: {which}{counted(len(voters), 'template')}")
    words = "Under each, its best matches" if units else "No unit favors it"
    return tag(".row.closer", one, tag(".column", heading, tag(".units", tiles), tag(".muted", words)))


def _pictures(network: Templates, units: list[int], name: str, width: float) -> list[Content]:
    return [picture(network.pictures[unit], f"A template that votes for {name}", width) for unit in units]


def _in_python(images: ImageSet, units: int | None) -> Lines:
    network = [
        f"network = engine.TwoLayerNetwork(units={units}).train(X, y)",
        "templates = [network.templates()[units] for units in network.units_by_class()]",
        'print("two layers", network.score(data.test_images, data.test_labels))',
    ]
    return program_on_images(
        images,
        "X, y = data.train_images, data.train_labels",
        'print("linear", engine.LinearClassifier().train(X, y).score(data.test_images, data.test_labels))',
        network if units else "",
    )
