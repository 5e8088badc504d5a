"""The lesson's boards as programs, each of which prints the numbers on its page."""

import numpy as np

from engine.datasets import PLANE
from engine.plain_descent import Task
from engine.standard_plane import to_plane
from ui.runtime.programs import Lines
from ui.scenes.point_set import PointSet


def descent(points: PointSet, task: Task, rows: np.ndarray, k: int, size: tuple[int, int]) -> Lines:
    """With k-NN beside it, unless k is 0."""
    return [
        "from classifier_lab.engine.linear import loss_and_gradients",
        "from classifier_lab.engine.losses import LOSSES, linear_scores",
        "from classifier_lab.engine.plain_descent import step_downhill",
        _points(points),
        "_, rows = np.unique(labels, return_inverse=True)",
        f"W, b = np.array({rows[:, :2].tolist()}), np.array({rows[:, 2].tolist()})",
        f'loss, regularization = LOSSES["{task.loss_name}"], {task.regularization}',
        'print("loss", loss_and_gradients(W, b, points, rows, loss, regularization)[0])',
        'print("accuracy", np.mean(linear_scores(W, points, b).argmax(axis=1) == rows))',
        *(_beside_knn(points, k, size) if k else []),
        f"W, b = step_downhill(W, b, points, rows, loss, regularization, {task.step_size})  # the next step",
    ]


def bias(points: PointSet, rare: int, share: float, old_bias: bool, size: tuple[int, int]) -> Lines:
    row = points.classes.index(rare)
    return [
        "from classifier_lab.engine.imbalance import fit_around, thinned",
        "from classifier_lab.engine.score_regions import linear_regions",
        _points(points),
        f"kept = thinned(labels, rare={rare}, share={share})",
        "before = fit_around(points.mean(axis=0), points, labels)",
        "after = fit_around(points.mean(axis=0), points[kept], labels[kept])",
        "from dataclasses import replace\nafter = replace(after, bias=before.bias)" if old_bias else "",
        "for model in (before, after):",
        f"    regions = linear_regions(model.weights, model.bias_at_origin, {PLANE}, {size})",
        f'    print("bias", model.bias[{row}], "area", np.mean(regions == {row}))',
    ]


def linear(points: PointSet) -> Lines:
    return [
        "from classifier_lab.engine import LinearClassifier",
        _points(points),
        'print("linear", LinearClassifier().train(points, labels).score(points, labels))',
    ]


def network(points: PointSet, units: int, seed: int, step: int) -> Lines:
    return [
        linear(points),
        "from classifier_lab.engine.hidden_layer import train_network",
        f"network = list(train_network(points, labels, units={units}, seed={seed}))[{step}]",
        "answers = np.unique(labels)[network.scores(points).argmax(axis=1)]",
        'print("hidden layer", np.mean(answers == labels))',
    ]


def _beside_knn(points: PointSet, k: int, size: tuple[int, int]) -> list[str]:
    own_units = "points" if points.bounds == PLANE else f"{points.xy.tolist()}  # in the table's own units"
    return [
        "from classifier_lab.engine import knn_regions",
        "from classifier_lab.engine.score_regions import linear_regions",
        f"xy = {own_units}",
        f"by_knn = knn_regions(xy, rows, k={k}, bounds={points.bounds}, size={size})",
        f"differs, tied = by_knn != linear_regions(W, b, {PLANE}, {size}), by_knn < 0",
        'print("disagreement", np.mean(differs & ~tied), "tied", tied.mean())',
    ]


def _points(points: PointSet) -> Lines:
    remark = "" if points.bounds == PLANE else "  # scaled to the board: x from -6 to 6, y from -4.5 to 4.5"
    return [
        "import numpy as np",
        f"points = np.array({to_plane(points.xy, points.bounds).tolist()}){remark}",
        f"labels = np.array({points.labels.tolist()})",
    ]
