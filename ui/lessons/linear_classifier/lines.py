"""A linear classifier on the board: set its weights by hand, or let gradient descent do it."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from engine import KNearestNeighbors
from engine.datasets import PLANE
from engine.linear import loss_and_gradients
from engine.plain_descent import Task, step_downhill
from engine.score_regions import linear_regions
from sources import write_csv
from ui.lessons.linear_classifier import board_view
from ui.lessons.linear_classifier.descent import MAX_STEP, RUN_STEPS, Descent
from ui.lessons.linear_classifier.line_handles import FEW_CLASSES, ClassLine
from ui.lessons.linear_classifier.worked_example import matrix_in_latex, written_sum
from ui.runtime.html import Content, bold, html, tag
from ui.runtime.stage import FRAME_MS, Stage
from ui.scenes.point_set import PointSet
from ui.widgets.board import Board
from ui.widgets.board_controls import choose_k, choose_points, usable_k
from ui.widgets.knn_board import describe, regions_of, too_little_to_classify
from ui.widgets.markup import class_name, counted, percent, with_minus

STEP_SIZES = (0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)
REGULARIZATIONS = (0.0, 0.01, 0.03, 0.1, 0.3)
LOSS_TITLES = {"softmax": "Softmax", "svm": "Hinge"}


def lines_and_arrows(stage: Stage) -> None:
    top = stage.slot()
    beside = stage.toggle("beside-knn", "Beside k-NN", help="Show k-NN’s regions for the same points")
    k = choose_k(stage) if beside else 0
    points = choose_points(stage, "lines", size=60, noise=0.25)
    task = _choose_task(stage, points)
    with top:
        _descend(stage, points, task, k)


def _descend(stage: Stage, points: PointSet, task: Task, k: int) -> None:
    beside = k > 0
    trainable = len(points.classes) > 1
    class_lines = [ClassLine(stage, points, label) for label in points.classes]
    descent = _update_weights(stage, task, class_lines, trainable)
    _offer_buttons(stage, descent.running, trainable)
    rows = descent.weights[points.classes]
    board = _linear_board(stage, points, rows, class_lines)
    if not trainable:
        stage.show(*([board, _knn_board(stage, points, k)] if beside else [board]))
        return stage.takeaway(too_little_to_classify(points))

    losses = [*descent.earlier_losses, task.loss(rows)]
    curve = board_view.loss_with_curve(losses, RUN_STEPS + 1, f"loss at step {descent.step:,}")
    if beside:
        stage.readout(curve)
        _show_beside_knn(stage, board, task.right(rows), usable_k(stage, k, len(points)))
    else:
        stage.readout(curve, _score_formulas(points, rows) if len(rows) <= FEW_CLASSES else None)
        stage.show(board)
        stage.takeaway(_lesson(descent, losses, task.right(rows)))
    _explain(stage, points, task, rows)


def _offer_buttons(stage: Stage, running: bool, trainable: bool) -> None:
    with stage.row():
        help = f"Take {RUN_STEPS} steps of gradient descent"
        stage.button("run", "Pause" if running else "Run", help=help, primary=True, disabled=not trainable)
        stage.button("one-step", "Step", help="Take one step downhill", disabled=not trainable)
        stage.button("reset-weights", "Reset", help="Go back to the first guess")


def _choose_task(stage: Stage, points: PointSet) -> Task:
    with stage.folded("Loss and step size"):
        loss = stage.choice("loss", "Loss", LOSS_TITLES, help="What gradient descent makes small")
        step_size = stage.steps("step-size", "Step size", STEP_SIZES, 0.1, help="Large steps overshoot")
        regularization = stage.steps(
            "regularization", "Regularization", REGULARIZATIONS, 0.01, help="A cost on long arrows"
        )
    x = board_view.to_plane(points, points.xy)
    return Task(x, board_view.label_rows(points), loss, regularization, step_size)


def _update_weights(stage: Stage, task: Task, class_lines: list[ClassLine], trainable: bool) -> Descent:
    descent = Descent(stage)
    before = descent.weights.tolist(), descent.step, descent.until
    descent.obey_buttons()
    for class_line in class_lines:
        if (row := class_line.after_drag(descent.weights[class_line.label])) is not None:
            descent.weights[class_line.label] = row
            descent.restart(descent.weights)
    if not trainable or descent.step == MAX_STEP:
        descent.until = descent.step
    for _ in range(stage.animate(descent.step, min(descent.until, MAX_STEP)) - descent.step):
        descent.advance(task, [class_line.label for class_line in class_lines])
    if before != (descent.weights.tolist(), descent.step, descent.until):
        descent.save()
    if descent.running:
        stage.again(FRAME_MS)
    return descent


def _linear_board(stage: Stage, points: PointSet, rows: np.ndarray, class_lines: list[ClassLine]) -> Board:
    alt = describe(points, "A linear classifier’s regions, with a line and an arrow for each class")
    if not len(points):
        return Board(points, alt)
    drawn = [class_line.drawn(row) for class_line, row in zip(class_lines, rows, strict=True)]
    regions = linear_regions(rows[:, :2], rows[:, 2], PLANE, stage.board_size)
    return Board(
        points, alt, regions=board_view.in_class_colors(points, regions),
        shapes=[shape for shapes, _ in drawn for shape in shapes],
        handles=[handle for _, handles in drawn for handle in handles],
    )  # fmt: skip


def _score_formulas(points: PointSet, rows: np.ndarray) -> Content:
    style = "z.2f" if points.bounds == PLANE else "z.3g"  # a table's units can be of any size
    cells = []
    for label, (w1, w2, b) in zip(points.classes, board_view.in_board_units(points, rows), strict=True):
        terms = map(with_minus, (f"{w1:{style}} x", f"{w2:{style}} y", f"{b:{style}}"))
        cells += [class_name(label, points.class_names), tag("span", "= ", written_sum(terms))]
    return tag(".linear-formulas", cells)


def _knn_board(stage: Stage, points: PointSet, k: int) -> Board:
    return Board(points, describe(points, "k-NN’s regions"), regions=regions_of(stage, points, k, "l2"))


def _show_beside_knn(stage: Stage, board: Board, right: np.ndarray, k: int) -> None:
    points = board.points
    knn = _knn_board(stage, points, k)
    stage.show(
        replace(board, title=_title("Linear", right)),
        replace(knn, title=_title(f"k-NN, k = {k}", _right_by_knn(points, k))),
    )
    stage.takeaway(
        "The linear classifier draws straight borders from ", bold(f"{3 * len(points.classes)} numbers"),
        "; k-NN keeps all ", bold(counted(len(points), "point")), " and can bend. They disagree on ",
        bold(percent(float(np.mean(board.regions != knn.regions)))), " of the board.",
    )  # fmt: skip


@lru_cache(maxsize=16)
def _right_by_knn(points: PointSet, k: int) -> np.ndarray:
    return KNearestNeighbors(k).train(points.xy, points.labels).predict(points.xy) == points.labels


def _title(name: str, right: np.ndarray) -> Content:
    return html(bold(name), tag("span.muted", ": ", board_view.training_accuracy(right)))


def _lesson(descent: Descent, losses: list[float], right: np.ndarray) -> Content:
    accuracy = bold(board_view.training_accuracy(right))
    if len(losses) == 1:
        return html(
            "Each score is 0 on its line and grows along its arrow; the highest wins. ", accuracy,
            " are right: drag a handle, or Run.",
        )  # fmt: skip
    steps = f"{'the last ' if descent.step >= len(losses) else ''}{counted(len(losses) - 1, 'step')}"
    first, last = (bold(board_view.written_loss(losses[n])) for n in (0, -1))
    return html(
        f"In {steps} the loss went from ", first, " to ", last, ", and ", accuracy, " are right.",
        None if descent.running else _advice(np.diff(losses)),
    )  # fmt: skip


def _advice(changes: np.ndarray) -> str | None:
    rises = np.count_nonzero(changes > 0.01)
    if rises > 2:
        return f" It rose on {rises} of them: try a smaller step size."
    return " It is still falling." if changes[-1] < -0.002 else None


def _explain(stage: Stage, points: PointSet, task: Task, rows: np.ndarray) -> None:
    own_rows = board_view.in_board_units(points, rows)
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
    header = [
        "class",
        *(f"weight of {name or axis}" for name, axis in zip(points.axis_names, "xy", strict=True)),
    ]
    table = [[points.class_names[c], *row] for c, row in zip(points.classes, own_rows.tolist(), strict=True)]
    stage.export("Weights (CSV)", "weights.csv", partial(write_csv, [*header, "bias"], table))
    stage.program(_in_python, points, task, rows)


def _in_python(points: PointSet, task: Task, rows: np.ndarray) -> str:
    return f"""import numpy as np
from classifier_lab.engine.losses import LOSSES, linear_scores
from classifier_lab.engine.plain_descent import step_downhill

{board_view.points_in_python(points)}
_, rows = np.unique(labels, return_inverse=True)
W, b = np.array({rows[:, :2].tolist()}), np.array({rows[:, 2].tolist()})
accuracy = np.mean(linear_scores(W, points, b).argmax(axis=1) == rows)
print(accuracy)

# The next step of gradient descent:
loss, regularization, step_size = LOSSES["{task.loss_name}"], {task.regularization}, {task.step_size}
W, b = step_downhill(W, b, points, rows, loss, regularization, step_size)"""
