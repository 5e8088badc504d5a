"""Training time and prediction time against the number of training images."""

from functools import partial
from itertools import product

import numpy as np

from engine.costs import CLASSIFIERS, Cost, measure
from engine.plain import NearestNeighbor
from sources import ImageSet, write_csv
from ui.runtime.html import Content, sentence
from ui.runtime.jobs import Steps
from ui.runtime.shown import Chart
from ui.runtime.stage import Stage
from ui.widgets.charts import axis, chart, curve, end_label
from ui.widgets.image_sets import choose_images, program_on_images, sizes_up_to
from ui.widgets.markup import counted, duration
from ui.widgets.palette import AMBER, VIOLET

SIZES = (100, 300, 1000, 3000, 10_000)
QUERIES, ROUNDS = 1, 3
LINES = {"plain": ("k-NN", AMBER, "solid"), "linear": ("linear", VIOLET, "dash")}
PANELS = ("Time to train", "Time to predict")
GROWTH = {"plain": ("O(1)", "O(N)"), "linear": ("O(N)", "O(1)")}  # in each panel
ON_PAPER = {"xref": "paper", "yref": "paper", "xanchor": "center", "yanchor": "middle", "showarrow": False}


def costs(stage: Stage) -> None:
    stage.widen()
    images = choose_images(stage)
    sizes = _sizes(len(images.train_labels))
    largest = stage.steps("largest", "Training images N", sizes, sizes[-1], help="How far the lines reach")
    logarithmic = stage.toggle("log", "Log scales", False, help="Each step along an axis multiplies")
    if stage.button("again", "Measure again", help="Times depend on what else this machine is doing"):
        stage.set("run", (stage.number("run", 0, 999, 0) + 1) % 1000)
    # No live chart: drawing it would slow down the very work that is being timed.
    run = stage.number("run", 0, 999, 0)
    every_size = stage.result("Timing both classifiers", _measure_all, images, sizes, run)
    shown = [size for size in sizes if size <= largest]
    measured = every_size[: len(shown)]

    alt = "The time to train and the time to predict against N, for plain k-NN and a linear classifier."
    stage.chart(partial(_chart, shown, every_size, logarithmic, sizes), alt)
    stage.takeaway(_verdict(shown, measured))
    if stage.timed_elsewhere:
        stage.disclose("Measured on the computer that made this site.")
    kept_by_knn, kept_by_linear = measured[-1, :, 2]
    stage.explain(
        """Plain k-NN trains in O(1), since it only keeps the data, and predicts in O(N), since it looks at
        all of it. A linear classifier is the reverse: it passes over the data to train (once, here), and then
        needs only its weights. That is the way round we want: training happens once, in a data center, and
        predictions happen all day, on a phone. The times are for the code below, with L1 and k = 1.""",
        rf"\text{{subtractions for one answer}} = N \times 3072 = {shown[-1] * 3072}",
        rf"\text{{numbers kept: k-NN }} {kept_by_knn:.0f}, \text{{ linear }} {kept_by_linear:.0f}",
        source=(NearestNeighbor, measure),
    )
    header = ["classifier", "training images", "training seconds", "seconds per prediction", "stored numbers"]
    rows = [
        (LINES[name][0], size, *cost)
        for size, row in zip(shown, measured.tolist(), strict=True)
        for name, cost in zip(CLASSIFIERS, row, strict=True)
    ]
    stage.export("Measurements (CSV)", "costs.csv", partial(write_csv, header, rows))
    lines = [
        "from classifier_lab.engine.costs import CLASSIFIERS, measure",
        f"for n in {shown}:",
        "    X, y = data.train_images[:n], data.train_labels[:n]",
        "    for name in CLASSIFIERS:",
        f"        print(n, name, measure(name, X, y, data.test_images[:{QUERIES}]))",
    ]
    stage.program(program_on_images, images, lines)


def _sizes(available: int) -> tuple[int, ...]:
    """A small set gets smaller steps, so that there is still a line to draw."""
    steps = SIZES if available >= SIZES[2] else (3, 10, 30, *SIZES)
    return sizes_up_to(min(available, SIZES[-1]), steps)


def _measure_all(images: ImageSet, sizes: tuple[int, ...], run: int) -> Steps[np.ndarray]:
    """(sizes, classifiers, costs), each the best of its rounds. A new value of run makes it a new job."""
    best = np.full((len(sizes), len(CLASSIFIERS), len(Cost._fields)), np.inf)
    cases = list(product(enumerate(sizes), enumerate(CLASSIFIERS))) * ROUNDS
    for done, ((row, size), (column, name)) in enumerate(cases, start=1):
        X, y = images.train_images[:size], images.train_labels[:size]
        best[row, column] = np.minimum(best[row, column], measure(name, X, y, images.test_images[:QUERIES]))
        yield done / len(cases), best


def _verdict(sizes: list[int], measured: np.ndarray) -> Content:
    (plain_training, plain_answer, _), (linear_training, linear_answer, _) = measured[-1]
    caveat = "" if plain_answer > 2 * linear_answer else " With so few, k-NN is not yet much slower."
    return sentence(
        f"With {counted(sizes[-1], 'image')}, plain k-NN trains in *{duration(plain_training)}* and answers "
        f"in *{duration(plain_answer)}*. The linear classifier trains in *{duration(linear_training)}* and "
        f"answers in *{duration(linear_answer)}*.{caveat}"
    )


def _chart(shown: list[int], measured: np.ndarray, logarithmic: bool, sizes: tuple[int, ...]) -> Chart:
    """The axes span every size, so that they stand still while the lines grow."""
    traces, axes, titles = [], {}, []
    named = 2 * shown[-1] > sizes[-1] and len(shown) > 1  # the lines are long enough to show their growth
    scale = "log" if logarithmic else "linear"
    reach = (
        np.log10([sizes[0] / 1.3, sizes[-1] * 1.3]) if logarithmic else sizes[-1] * np.array([-0.03, 1.08])
    )
    marks = sizes[::-2] if logarithmic else [0, sizes[-1] // 2, sizes[-1]]
    across = {"type": scale, "range": reach.tolist(), "tickformat": ",", "tickvals": marks, "zeroline": False}
    for panel, title in enumerate(PANELS):
        suffix, values, left = str(panel + 1) if panel else "", measured[:, :, panel], 0.56 * panel
        x, y = f"x{suffix}", f"y{suffix}"
        for (key, (name, color, dash)), line in zip(LINES.items(), values[: len(shown)].T, strict=True):
            style = {"mode": "lines+markers", "marker": {"size": 11}, "showlegend": not (panel or named)}
            traces.append(curve(shown, line, name, color, dash, 5, xaxis=x, yaxis=y, **style))
            if named:
                words = f"{name}: {GROWTH[key][panel]}"
                traces.append(end_label(shown[-1], line[-1], words, "top left", xaxis=x, yaxis=y))
        ticks, span = _log_ticks(values) if logarithmic else _even_ticks(values)
        labels = [duration(tick) if logarithmic else f"{1000 * tick:g}" for tick in ticks]
        up = {"type": scale, "range": span, "tickvals": ticks, "ticktext": labels}
        axes[f"xaxis{suffix}"] = axis("training images N", domain=[left, left + 0.44], anchor=y) | across
        axes[f"yaxis{suffix}"] = axis("" if logarithmic else "milliseconds", domain=[0, 0.9], anchor=x) | up
        titles.append({"text": f"<b>{title}</b>", "x": left + 0.22, "y": 0.98, **ON_PAPER})
    return chart(traces, axes.pop("xaxis"), axes.pop("yaxis"), annotations=titles, **axes)


def _log_ticks(values: np.ndarray) -> tuple[list[float], list[float]]:
    low, high = np.floor(np.log10(values.min())), np.ceil(np.log10(values.max()))
    return (10 ** np.arange(low, high + 1)).tolist(), [low - 0.1, high + 0.1]


def _even_ticks(values: np.ndarray) -> tuple[list[float], list[float]]:
    step = float(f"{values.max() / 4:.1g}")
    return np.arange(0, values.max() + step, step).tolist(), [-0.04 * values.max(), 1.15 * values.max()]
