"""What straight borders cannot separate, and the hidden layer that can."""

from bisect import bisect_right
from functools import lru_cache, partial

import numpy as np

from engine import LinearClassifier, LinearModel
from engine.datasets import PLANE
from engine.hidden_layer import STEPS, Network, backpropagate, train_network
from engine.score_regions import network_regions
from sources import write_csv
from ui.lessons.linear_classifier import board_view, programs
from ui.runtime.html import aria, sentence, setter, tag
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets.board import Board
from ui.widgets.board_controls import choose_points, generated_points
from ui.widgets.knn_board import describe
from ui.widgets.markup import counted, percent, share_formula, stat, stats
from ui.widgets.palette import SLATE

HARD_SETS = {"xor": "XOR", "rings": "A ring", "islands": "Three islands"}
UNITS = (1, 2, 3, 4, 6, 8, 12, 16, 24)
SOLVED = 0.95
FIRST_SAMPLE = (200, 0.2, 2, 1)  # size, noise, classes and seed
FEWEST_FOR_RING = 3  # the sides of a triangle
# Most of the change comes early, so the animation starts with every step and then skips more and more.
SHOWN_STEPS: list[int] = sorted({0, *np.geomspace(1, STEPS, 90).round().astype(int).tolist()})


def hard_cases(stage: Stage) -> None:
    top = stage.slot()
    points = choose_points(stage, "hard", "xor", *FIRST_SAMPLE)
    with top:
        _offer_hard_sets(stage)
        hidden = stage.toggle(
            "hidden", "Hidden layer", help="Put a layer of units before the linear classifier"
        )
        if not hidden:  # so that switching it on starts the animation
            stage.unset("training-step", "watching")
        classifier = "network with a hidden layer" if hidden else "linear classifier"
        show = _show_network if hidden else _show_linear
        if len(points.classes) < 2:
            show = board_view.show_untrainable
        show(stage, points, describe(points, f"The regions of a {classifier}"))


def _offer_hard_sets(stage: Stage) -> None:
    chosen, start = stage.value("hard.dataset"), {"hard.classes": 2, "training-step": 0, "watching": True}
    buttons = [
        setter("", {"hard.dataset": name, **start}, title, aria_pressed=aria(name == chosen))
        for name, title in HARD_SETS.items()
    ]
    help = "Three ways to defeat a straight border"
    stage.control(
        tag(".segments", buttons, role="group", aria_label="Hard cases", title=help), name="hard-set"
    )


def _show_linear(stage: Stage, points: PointSet, alt: str) -> None:
    if not stage.toggle("trained", "Show the trained classifier", True, help="Off: guess how well it does"):
        stage.show(Board(points, describe(points, "No classifier yet")))
        stage.takeaway("Can straight borders separate these classes?")
        return _explain_linear(stage, points, r"f(x) = Wx + b")
    model, right = _train_linear(points)
    stage.show(Board(points, alt, regions=board_view.model_regions(stage, points, model)))
    commonest = stat(percent(np.bincount(points.labels).max() / len(points)), "always the commonest class")
    stage.readout(stats(stat(percent(right.mean()), "right after training"), commonest))
    borders = "one straight border gets" if len(points.classes) == 2 else "straight borders get"
    if right.mean() >= SOLVED:
        words = f"This is no hard case: {borders} *$accuracy* right."
        words += "" if stage.value("hard.dataset") in HARD_SETS else " Try XOR, the ring or the islands."
    else:
        words = f"After training, {borders} only *$accuracy* right."
        words += " Switch on the hidden layer." * stage.keeps("hidden")
    stage.takeaway(sentence(words, accuracy=board_view.training_accuracy(right)))
    _explain_linear(stage, points, r"\text{accuracy} = " + share_formula(right.sum(), len(right)))


def _explain_linear(stage: Stage, points: PointSet, result: str) -> None:
    stage.explain(
        """A linear classifier gives each class one region, with straight sides and no dents or holes: if two
        points are in it, so is everything between them. XOR, a ring and islands all have one class lying
        between points of the other, so more training cannot help.""",
        r"\text{a border:} \quad (W_a - W_b) \cdot x + b_a - b_b = 0",
        result,
        source=(LinearModel.predict,),
    )
    stage.program(programs.linear, points)


def _show_network(stage: Stage, points: PointSet, alt: str) -> None:
    step, readout = _choose_step(stage), stage.slot()
    with stage.folded("Hidden units"):
        units = stage.steps("units", "Units", UNITS, 16, help="Each unit is one more line to bend at")
        show_lines = stage.toggle("unit-lines", "Show their lines", help="Borders can bend only on these")
        seed = stage.number_box(
            "network-seed", "Start", 0, 999, 0, help="The seed of the random first weights"
        )

    # Training waits for the end of a stroke, so that the pointer never lags.
    recipe = [stage.value(f"hard.{name}") for name in ("dataset", "size", "noise", "classes", "seed")]
    trained_on = stage.hold("trained on", (recipe, points.classes), lambda: points)
    (networks, losses), at = _train_network(trained_on, units, seed), SHOWN_STEPS.index(step)
    network, (x, rows) = networks[at], board_view.examples(points)
    right, linear_right = network.scores(x).argmax(axis=1) == rows, _train_linear(trained_on)[1]

    regions = board_view.in_class_colors(points, network_regions(network, PLANE, stage.board_size))
    unit_lines = zip(network.W1, network.b1, strict=True) if show_lines else ()
    shapes = [shape for w, b in unit_lines for shape in board_view.dashed_line(points, w, b, SLATE, 1.5)]
    stage.show(Board(points, alt, regions=regions, shapes=shapes))
    with readout:
        curve = board_view.loss_with_curve(losses[: at + 1], len(SHOWN_STEPS), "loss")
        stage.readout(curve, stat(percent(right.mean()), "of the points right") if stage.brief else None)
    is_ring = points.same_as(generated_points("rings", *FIRST_SAMPLE))
    stage.goal("fewest-units", step == STEPS and units <= FEWEST_FOR_RING and bool(right.all()), fair=is_ring)

    words = f"After {counted(step, 'step')}, a layer of {counted(units, 'hidden unit')} gets "
    words += f"*{board_view.training_accuracy(right)}* right; "
    words += f"the linear classifier gets *{percent(linear_right.mean())}*."
    stage.takeaway(
        sentence(words), _advice(stage, units) if step == STEPS and right.mean() < SOLVED else None
    )
    stage.explain(
        """Each hidden unit is a line: it says 0 on one side and rises on the other. A linear classifier then
        weighs what the units say, so its borders can bend wherever they cross one of those lines. Without
        the max, the two layers would multiply out to a single Wx + b. Both are learned together, by
        gradient descent. The curve and the slider give the early steps more room.""",
        rf"f(x) = \underbrace{{W_2}}_{{{len(points.classes)} \times {units}}} "
        rf"\max(0,\ \underbrace{{W_1}}_{{{units} \times 2}} x + b_1) + b_2",
        f"L = {losses[at]:.3f}",
        source=(Network, backpropagate),
    )
    table = list(zip(SHOWN_STEPS, losses, strict=True))
    stage.export("Loss curve (CSV)", "loss.csv", partial(write_csv, ["step", "loss"], table))
    stage.program(programs.network, points, units, seed, step)


def _advice(stage: Stage, units: int) -> str | None:
    """Only what the controls still allow."""
    possible = {
        "more units": units < max(UNITS) and stage.keeps("units"),
        "less noise": stage.value("hard.noise") and not stage.brief,
    }
    changes = [change for change, allowed in possible.items() if allowed]
    return f" Try {' or '.join(changes)}." if changes else None


def _choose_step(stage: Stage) -> int:
    """One of SHOWN_STEPS. While `watching`, it moves on by itself."""
    if stage.stored("watching") is not False:
        now = bisect_right(SHOWN_STEPS, stage.number("training-step", 0, STEPS, 0)) - 1
        following = SHOWN_STEPS[stage.animate(now, len(SHOWN_STEPS) - 1)]
        stage.set("training-step", following)
        stage.set("watching", following < STEPS)
    return stage.steps(
        "training-step", "Training step", SHOWN_STEPS, 0, help="Drag back to see it learn again"
    )


@lru_cache(maxsize=32)
def _train_linear(points: PointSet) -> tuple[LinearModel, np.ndarray]:
    """The model, and which points it gets right."""
    x, rows = board_view.examples(points)
    model = LinearClassifier().train(x, rows).model
    return model, model.predict(x) == rows


@lru_cache(maxsize=32)
def _train_network(points: PointSet, units: int, seed: int) -> tuple[list[Network], list[float]]:
    """The network at each of SHOWN_STEPS, and its loss."""
    x, rows = board_view.examples(points)
    networks = [
        network for step, network in enumerate(train_network(x, rows, units, seed)) if step in SHOWN_STEPS
    ]
    return networks, [backpropagate(network, x, rows)[0] for network in networks]
