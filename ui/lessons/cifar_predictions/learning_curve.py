"""k-NN's accuracy on the same test images, as its training set grows."""

from functools import partial

import numpy as np

from sources import write_csv
from ui.lessons.cifar_predictions.classifiers import TRAIN_SIZES, Setup
from ui.lessons.cifar_predictions.neighbor_table import ALL_CLASSES, NeighborTable, search_test_images
from ui.runtime.shown import Chart
from ui.runtime.stage import Stage
from ui.widgets.charts import Part, axis, chart, curve, end_label
from ui.widgets.image_sets import sizes_up_to
from ui.widgets.markup import counted, percent
from ui.widgets.palette import AMBER, SLATE, VIOLET

TICKS = [10, 100, 1000, 10_000]


def show_learning_curve(
    stage: Stage, setup: Setup, table: NeighborTable, count: int, linear: float | None
) -> None:
    """It ends at the chosen training size, which `table` is for. `linear` is a level to compare with."""
    images, tables = setup.images, {}
    sizes = sizes_up_to(len(images.train_labels), TRAIN_SIZES)
    for size in (size for size in sizes if size < setup.train_size):
        job = stage.job(search_test_images, images, setup.metric, size, count, ALL_CLASSES)
        if not job.done or job.value is None:
            break  # one at a time, so the curve grows from the left
        tables[size] = job.value
    else:
        if len(table.numbers) == count:
            tables[setup.train_size] = table
    truth = images.test_labels[:count]
    accuracies = {
        size: float((setup.answers(each, setup.k) == truth).mean()) for size, each in tables.items()
    }
    alt = f"The accuracy of {setup.k}-NN against the number of training images."
    stage.chart(partial(_chart, setup, sizes, accuracies, count, linear), alt)
    header = ["training images", f"accuracy of {setup.k}-NN"]
    stage.export("Learning curve (CSV)", "learning_curve.csv", partial(write_csv, header, accuracies.items()))


def _chart(
    setup: Setup, sizes: tuple[int, ...], accuracies: dict[int, float], count: int, linear: float | None
) -> Chart:
    """Both axes are fixed, so the curve is seen against all that is left to gain."""
    name, xs, ys = f"{setup.k}-NN", list(accuracies), list(accuracies.values())
    span = [sizes[0] / 1.3, sizes[-1] * 2]
    traces = [
        *_level(span, 1 / len(setup.images.class_names), "guessing", SLATE, "bottom left"),
        curve(xs, ys, name, AMBER, width=5, mode="lines+markers", marker={"size": 11}),
        *(end_label(xs[-1], share, f"{name}: {percent(share)}", "top center") for share in ys[-1:]),
    ]
    if linear is not None:
        traces += _level(span[::-1], linear, f"linear: {percent(linear)}", VIOLET, "top right")
    ticks = [tick for tick in TICKS if 3 * tick < sizes[-1]] + [sizes[-1]]
    x = axis("training images", type="log", range=np.log10(span).tolist(), tickvals=ticks, tickformat=",")
    y = axis(f"accuracy on {counted(count, 'test image')}", range=[0, 1.02], tickformat=".0%")
    return chart(traces, x, y, showlegend=False)


def _level(span: list[float], share: float, words: str, color: str, side: str) -> list[Part]:
    return [curve(span, [share, share], words, color, "dot", 2.5), end_label(span[-1], share, words, side)]
