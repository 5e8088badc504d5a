"""A linear classifier on the board: set its weights by hand, or let gradient descent do it."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from engine import KNearestNeighbors
from engine.datasets import PLANE
from engine.linear import loss_and_gradients
from engine.plain_descent import Task, step_downhill
from engine.score_regions import linear_regions
from engine.standard_plane import weights_from_plane
from engine.voting import TIED, outright_winner
from sources import write_csv
from ui.lessons.linear_classifier import board_view, programs
from ui.lessons.linear_classifier.descent import RUN_STEPS, Descent, continue_descent
from ui.lessons.linear_classifier.line_handles import FEW_CLASSES, ClassLine
from ui.lessons.linear_classifier.worked_example import matrix_in_latex, written_sum
from ui.runtime.html import Content, bold, html, sentence, tag
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets.board import Board
from ui.widgets.board_controls import choose_k, choose_points, generated_points, usable_k
from ui.widgets.knn_board import describe, regions_of, too_little_to_classify
from ui.widgets.markup import class_name, counted, percent, stat, with_minus

STEP_SIZES = (0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)
REGULARIZATIONS = (0.0, 0.01, 0.03, 0.1, 0.3)
FIRST_POINTS = ("blobs", 60, 0.25, 3, 1)  # shape, size, noise, classes and seed
BY_HAND = 0.9  # the accuracy that the challenge asks for
LOSS_TITLES = {"softmax": "Softmax", "svm": "Hinge"}


def lines_and_arrows(stage: Stage) -> None:
    buttons, readout = stage.slot(), stage.slot()
    beside = stage.toggle("beside-knn", "Beside k-NN", help="Show k-NN’s regions for the same points")
    k = choose_k(stage) if beside else 0
    points = choose_points(stage, "lines", *FIRST_POINTS)
    task, trainable = _choose_task(stage, points), len(points.classes) > 1

    class_lines = [ClassLine(stage, points, label) for label in points.classes]
    descent = continue_descent(stage, task, class_lines)
    rows = descent.weights[points.classes]
    with buttons:
        _offer_buttons(stage, descent.running, trainable)
    boards = [_linear_board(stage, points, rows, class_lines)]
    if k:
        boards.append(
            Board(points, describe(points, "k-NN’s regions"), regions=regions_of(stage, points, k, "l2"))
        )
    if not trainable:
        stage.show(*boards)
        return stage.takeaway(too_little_to_classify(points))

    untouched = points.same_as(generated_points(*FIRST_POINTS))
    stage.goal("lines-by-hand", bool(task.right(rows).mean() >= BY_HAND), fair=untouched and descent.by_hand)
    losses = [*descent.earlier_losses, task.loss(rows)]
    with readout:
        curve = board_view.loss_with_curve(losses, RUN_STEPS + 1, f"loss at step {descent.step:,}")
        right = stat(percent(task.right(rows).mean()), "of the points right") if stage.brief else None
        stage.readout(curve, right, None if k or len(rows) > FEW_CLASSES else _score_formulas(points, rows))
    if k:
        _show_beside_knn(stage, boards, task.right(rows), usable_k(stage, k, len(points)))
    else:
        stage.show(*boards)
        stage.takeaway(sentence(_progress(descent, losses, task.right(rows), task.step_size)))
    _explain(stage, points, task, rows)
    stage.export("Weights (CSV)", "weights.csv", partial(_csv, points, rows))
    stage.program(programs.descent, points, task, rows, min(k, len(points)), stage.board_size)


def _offer_buttons(stage: Stage, running: bool, trainable: bool) -> None:
    with stage.row():
        help = f"Take {RUN_STEPS} steps of gradient descent"
        stage.button("run", "Pause" if running else "Run", help=help, primary=True, disabled=not trainable)
        stage.button("one-step", "Step", help="Take one step downhill", disabled=not trainable)
        stage.button("reset-weights", "First guess", help="Put the lines back where they started")


def _choose_task(stage: Stage, points: PointSet) -> Task:
    with stage.folded("Loss and step size"):
        loss = stage.choice("loss", "Loss", LOSS_TITLES, help="What gradient descent makes small")
        step_size = stage.steps("step-size", "Step size", STEP_SIZES, 0.1, help="Large steps overshoot")
        help = "A cost on long arrows"
        regularization = stage.steps("regularization", "Regularization", REGULARIZATIONS, 0.01, help=help)
    return Task(*board_view.examples(points), loss, regularization, step_size)


def _linear_board(stage: Stage, points: PointSet, rows: np.ndarray, class_lines: list[ClassLine]) -> Board:
    alt = describe(points, "A linear classifier’s regions, with a line and an arrow for each class")
    if not len(points):
        return Board(points, alt)
    drawn = [class_line.drawn(row) for class_line, row in zip(class_lines, rows, strict=True)]
    shapes = [shape for its_shapes, _ in drawn for shape in its_shapes]
    handles = [handle for _, its_handles in drawn for handle in its_handles]
    winners = linear_regions(rows[:, :2], rows[:, 2], PLANE, stage.board_size)
    return Board(
        points, alt, regions=board_view.in_class_colors(points, winners), shapes=shapes, handles=handles
    )


def _score_formulas(points: PointSet, rows: np.ndarray) -> Content:
    style = "z.2f" if points.bounds == PLANE else "z.3g"  # a table's units can be of any size
    cells = []
    for label, (w1, w2, b) in zip(points.classes, weights_from_plane(rows, points.bounds), strict=True):
        terms = map(with_minus, (f"{w1:{style}} x", f"{w2:{style}} y", f"{b:{style}}"))
        cells += [class_name(label, points.class_names), tag("span", "= ", written_sum(terms))]
    return tag(".formulas.detail", cells)


def _show_beside_knn(stage: Stage, boards: list[Board], right: np.ndarray, k: int) -> None:
    (linear, knn), points = boards, boards[0].points
    stage.show(
        replace(linear, title=_title("Linear", right)),
        replace(knn, title=_title(f"k-NN, k = {k}", _right_by_knn(points, k))),
    )
    words = f"The linear classifier’s straight borders need *{3 * len(points.classes)} numbers*; "
    words += f"k-NN keeps all *{counted(len(points), 'point')}* and can bend. "
    tied = np.asarray(knn.regions) == TIED
    words += f"They differ on *{percent(np.mean((linear.regions != knn.regions) & ~tied))}* of the board"
    words += f"; {percent(tied.mean())} is tied." if tied.any() else "."
    stage.takeaway(sentence(words))


@lru_cache(maxsize=16)
def _right_by_knn(points: PointSet, k: int) -> np.ndarray:
    """A tied vote is not right: the board gives it to no class."""
    shares = KNearestNeighbors(k).train(points.xy, points.labels).predict_proba(points.xy)
    return outright_winner(shares) == board_view.examples(points)[1]


def _title(name: str, right: np.ndarray) -> Content:
    return html(bold(name), tag("span.muted", ": ", board_view.training_accuracy(right)))


def _progress(descent: Descent, losses: list[float], right: np.ndarray, step_size: float) -> str:
    accuracy = f"*{board_view.training_accuracy(right)}* are right"
    if len(losses) == 1:
        rule = "Each score is 0 on its line and grows along its arrow; the highest wins."
        return f"{rule} {accuracy}."
    steps = f"{'the last ' if descent.step >= len(losses) else ''}{counted(len(losses) - 1, 'step')}"
    first, last = board_view.written_loss(losses[0]), board_view.written_loss(losses[-1])
    advice = "" if descent.running else _advice(np.diff(losses), step_size)
    return f"In {steps} the loss went from *{first}* to *{last}*, and {accuracy}.{advice}"


def _advice(changes: np.ndarray, step_size: float) -> str:
    rises = np.count_nonzero(changes > 0.01)
    if rises > 2:
        return (
            f" It rose on {rises} of them{': try a smaller step size' if step_size > STEP_SIZES[0] else ''}."
        )
    return " It is still falling." if changes[-1] < -0.002 else ""


def _explain(stage: Stage, points: PointSet, task: Task, rows: np.ndarray) -> None:
    own_rows = weights_from_plane(rows, points.bounds)
    W, b = matrix_in_latex(own_rows[:, :2]), matrix_in_latex(own_rows[:, 2])
    stage.explain(
        """Each class has a row of W, drawn as its arrow, and a bias. Dragging the handle marked 0 slides
        the line and changes only the bias; dragging w turns and stretches the weights around that handle. A
        longer arrow makes the score rise faster. The borders lie where the two highest scores are equal, so
        they are straight, but they are not the dashed lines.

        The loss is the mean over the points, plus a cost on large weights. Its gradient says how each
        number would raise it, and a step moves them all a little the other way.""",
        f"f(x) = {W} x + {b}",
        rf"W \leftarrow W - {task.step_size:g} \, \nabla_W L \qquad L = {task.loss(rows):.3f}",
        source=(loss_and_gradients, step_downhill),
    )


def _csv(points: PointSet, rows: np.ndarray) -> bytes:
    axes = [f"weight of {name or axis}" for name, axis in zip(points.axis_names, "xy", strict=True)]
    table = zip(points.classes, weights_from_plane(rows, points.bounds).tolist(), strict=True)
    return write_csv(["class", *axes, "bias"], ([points.class_names[label], *row] for label, row in table))
