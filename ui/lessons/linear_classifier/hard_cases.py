"""What straight borders cannot separate, and the hidden layer that can."""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import cast

import numpy as np

from engine import LinearClassifier, LinearModel
from engine.datasets import PLANE
from engine.hidden_layer import STEPS, Network, backpropagate, train_network
from engine.losses import softmax_loss
from engine.score_lines import zero_line
from engine.score_regions import network_regions
from sources import write_csv
from ui.lessons.linear_classifier import board_view
from ui.runtime.html import Content, aria, bold, html, setter, tag
from ui.runtime.stage import FRAME_MS, Stage
from ui.scenes.point_set import PointSet
from ui.widgets.board import Board, Shape, line
from ui.widgets.board_controls import choose_points
from ui.widgets.knn_board import describe, too_little_to_classify
from ui.widgets.markup import counted, percent, share_formula, stat, stats
from ui.widgets.palette import SLATE

HARD_SETS = {"xor": "XOR", "rings": "A ring", "islands": "Three islands"}
UNITS = (1, 2, 3, 4, 6, 8, 12, 16, 24)
SOLVED = 0.95
# Most of the change comes early, so the film starts with every step and then skips more and more.
SHOWN_STEPS: list[int] = sorted({0, *np.geomspace(1, STEPS, 90).round().astype(int).tolist()})


@dataclass(frozen=True)
class Film:
    """The network at each of SHOWN_STEPS, and its loss."""

    networks: list[Network]
    losses: list[float]


def hard_cases(stage: Stage) -> None:
    top = stage.slot()
    points = choose_points(stage, "hard", "xor", size=200, noise=0.2, classes=2)
    with top:
        _classify(stage, points)


def _classify(stage: Stage, points: PointSet) -> None:
    _offer_hard_sets(stage)
    hidden = stage.toggle("hidden", "Hidden layer", help="Put a layer of units before the linear classifier")
    if not hidden:  # so that switching it on starts the film
        stage.unset("training-step")
        stage.unset("watching")
    alt = describe(
        points, f"The regions of a {'network with a hidden layer' if hidden else 'linear classifier'}"
    )
    if sentence := too_little_to_classify(points):
        stage.show(Board(points, alt, regions=board_view.only_class(stage, points)))
        stage.takeaway(sentence)
    elif hidden:
        _show_network(stage, points, alt)
    else:
        _show_linear(stage, points, alt)


def _offer_hard_sets(stage: Stage) -> None:
    buttons = [
        setter(
            "", {"hard.dataset": name, "hard.classes": 2, "training-step": 0, "watching": True}, title,
            aria_pressed=aria(stage.value("hard.dataset") == name),
        )
        for name, title in HARD_SETS.items()
    ]  # fmt: skip
    help = "Three ways to defeat a straight border"
    stage.control(tag(".segments", buttons, role="group", aria_label="Hard cases", title=help))


@lru_cache(maxsize=32)
def _linear(points: PointSet) -> tuple[LinearModel, np.ndarray]:
    """The trained model, and which points it gets right."""
    x = board_view.to_plane(points, points.xy)
    model = LinearClassifier().train(x, points.labels).model
    return model, model.predict(x) == points.labels


def _show_linear(stage: Stage, points: PointSet, alt: str) -> None:
    model, right = _linear(points)
    stage.show(Board(points, alt, regions=board_view.model_regions(stage, points, model)))
    commonest = np.bincount(points.labels).max() / len(points)
    stage.readout(
        stats(
            stat(percent(right.mean()), "linear, trained"),
            stat(percent(commonest), "always the commonest class"),
        )
    )
    borders = "one straight border gets" if len(points.classes) == 2 else "straight borders get"
    accuracy = bold(board_view.training_accuracy(right))
    if right.mean() >= SOLVED:
        stage.takeaway(
            f"This is no hard case: {borders} ", accuracy, " right. Try XOR, the ring or the islands."
        )
    else:
        stage.takeaway(f"After training, {borders} only ", accuracy, " right. Switch on the hidden layer.")
    stage.explain(
        """A linear classifier gives each class one region, with straight sides and no dents or holes: if two
        points are in it, so is everything between them. XOR, a ring and islands all have one class lying
        between points of the other, so more training cannot help.""",
        share_formula(right.sum(), len(right)),
        source=(LinearModel.predict,),
    )
    stage.program(_linear_in_python, points)


@lru_cache(maxsize=32)
def _film(points: PointSet, units: int, seed: int) -> Film:
    x, rows = board_view.to_plane(points, points.xy), board_view.label_rows(points)
    every_step = list(train_network(x, rows, units, seed))
    networks = [every_step[step] for step in SHOWN_STEPS]
    return Film(networks, [float(softmax_loss(network.scores(x), rows)[0].mean()) for network in networks])


def _settled_points(stage: Stage, points: PointSet) -> PointSet:
    """The points to train on. Training waits for the end of a stroke, so that the pointer never lags."""
    recipe = stage._state.now.recipes["hard"], points.classes
    last_recipe, last = cast(tuple[object, PointSet], stage._state.cache.get("trained on", (None, points)))
    settled = last if stage.dragging and recipe == last_recipe else points
    stage._state.cache["trained on"] = recipe, settled
    return settled


def _choose_frame(stage: Stage) -> int:
    """Which of SHOWN_STEPS to show. While `watching`, it moves on by itself."""
    if stage.stored("watching") is not False:
        now = stage.number("training-step", 0, STEPS, 0)
        following = max([step for step in SHOWN_STEPS if step > now][: stage.animate(0, 1)], default=STEPS)
        stage.set("training-step", following)
        stage.set("watching", following < STEPS)
        if following < STEPS:
            stage.again(FRAME_MS)
    step = stage.steps(
        "training-step", "Training step", SHOWN_STEPS, 0, help="Drag back to see it learn again"
    )
    return SHOWN_STEPS.index(step)


def _show_network(stage: Stage, points: PointSet, alt: str) -> None:
    frame = _choose_frame(stage)
    readout = stage.slot()
    with stage.folded("Hidden units"):
        units = stage.steps("units", "Units", UNITS, 16, help="Each unit is one more line to bend at")
        show_lines = stage.toggle("unit-lines", "Show their lines", help="Borders can bend only on these")
        seed = stage.number_box(
            "network-seed", "Start", 0, 999, 0, help="The seed of the random first weights"
        )
    settled = _settled_points(stage, points)
    film = _film(settled, units, seed)
    network, step = film.networks[frame], SHOWN_STEPS[frame]
    guesses = network.scores(board_view.to_plane(points, points.xy)).argmax(axis=1)
    right, linear_right = guesses == board_view.label_rows(points), _linear(settled)[1]
    regions = board_view.in_class_colors(points, network_regions(network, PLANE, stage.board_size))
    stage.show(Board(points, alt, regions=regions, shapes=_unit_lines(points, network) if show_lines else ()))
    with readout:
        stage.readout(board_view.loss_with_curve(film.losses[: frame + 1], len(SHOWN_STEPS), "softmax loss"))
    stage.takeaway(_lesson(units, step, right, float(linear_right.mean())))

    classes = len(points.classes)
    stage.explain(
        """Each hidden unit is a line: it says 0 on one side and rises on the other. A linear classifier then
        weighs what the units say, so its borders can bend wherever they cross one of those lines. Without
        the max, the two layers would multiply out to a single Wx + b. Both are learned together, by
        gradient descent. The curve and the slider give the early steps more room.""",
        rf"f(x) = \underbrace{{W_2}}_{{{classes} \times {units}}} "
        rf"\max(0,\ \underbrace{{W_1}}_{{{units} \times 2}} x + b_1) + b_2",
        f"L = {film.losses[frame]:.3f}",
        source=(Network, backpropagate),
    )
    curve = list(zip(SHOWN_STEPS, film.losses, strict=True))
    stage.export("Loss curve (CSV)", "loss.csv", partial(write_csv, ["step", "loss"], curve))
    stage.program(_network_in_python, points, units, seed, step)


def _unit_lines(points: PointSet, network: Network) -> list[Shape]:
    lines = (zero_line(w, b, PLANE) for w, b in zip(network.W1, network.b1, strict=True))
    return [
        line(board_view.to_board(points, ends), SLATE, 1.5, dashed=True) for ends in lines if ends is not None
    ]


def _lesson(units: int, step: int, right: np.ndarray, linear_share: float) -> Content:
    result = html(
        f"a layer of {counted(units, 'hidden unit')} gets ", bold(board_view.training_accuracy(right)),
        " right; the linear classifier gets ", bold(percent(linear_share)), ".",
    )  # fmt: skip
    short = step == STEPS and right.mean() < SOLVED
    return html(
        f"After {counted(step, 'step')}, ", result, " Try more units or less noise." if short else None
    )


def _linear_in_python(points: PointSet) -> str:
    return f"""import numpy as np
from classifier_lab.engine import LinearClassifier

{board_view.points_in_python(points)}
accuracy = np.mean(LinearClassifier().train(points, labels).predict(points) == labels)
print(accuracy)"""


def _network_in_python(points: PointSet, units: int, seed: int, step: int) -> str:
    return f"""import numpy as np
from classifier_lab.engine.hidden_layer import train_network

{board_view.points_in_python(points)}
network = list(train_network(points, labels, units={units}, seed={seed}))[{step}]
accuracy = np.mean(np.unique(labels)[network.scores(points).argmax(axis=1)] == labels)
print(accuracy)"""
