"""Training time, prediction time and stored numbers against the number of training images."""

from functools import partial
from itertools import product

import numpy as np

from engine.costs import CLASSIFIERS, EPOCHS, measure
from engine.plain import NearestNeighbor
from sources import ImageSet, write_csv
from ui.runtime.html import Content, sentence
from ui.runtime.jobs import Steps
from ui.runtime.shown import Chart
from ui.runtime.stage import Stage
from ui.widgets.charts import Part, axis, chart, curve
from ui.widgets.image_sets import choose_images, program_on_images, sizes_up_to
from ui.widgets.markup import counted, duration
from ui.widgets.palette import AMBER, SLATE, VIOLET

SIZES = (100, 300, 1000, 3000, 10_000)
QUERIES, ROUNDS = 2, 3
LINES = {
    "plain": ("plain k-NN", AMBER, "solid"),
    "pruned": ("this app’s k-NN", SLATE, "dot"),
    "linear": ("linear", VIOLET, "dash"),
}
PANELS = ("Training time", "Time for one prediction", "Numbers stored")
GROWTH = {"plain": ("O(1)", "O(N)", "O(N)"), "linear": ("O(N)", "O(1)", "O(1)")}  # in each panel
END_LABEL: Part = {"mode": "markers+text", "textposition": "top left", "cliponaxis": False}
END_LABEL["marker"] = {"size": 24, "opacity": 0}  # unseen: it keeps the text off the line
ON_PAPER = {"xref": "paper", "yref": "paper", "xanchor": "center", "yanchor": "middle", "showarrow": False}


def costs(stage: Stage) -> None:
    stage.widen()
    images = choose_images(stage)
    sizes = _sizes(len(images.train_labels))
    largest = stage.steps("largest", "Training images N", sizes, sizes[-1], help="How far the lines reach")
    logarithmic = stage.toggle("log", "Log scales", True, help="Each step along an axis multiplies")
    if stage.button("again", "Measure again", help="Times depend on what else this machine is doing"):
        stage.set("run", (stage.number("run", 0, 999, 0) + 1) % 1000)
    # No live chart: drawing it would slow down the very work that is being timed.
    run = stage.number("run", 0, 999, 0)
    measured = stage.result("Timing three classifiers", _measure_all, images, sizes, run)
    shown = [size for size in sizes if size <= largest]
    measured = measured[: len(shown)]

    alt = "Training time, prediction time and stored numbers against N, for three classifiers."
    stage.chart(partial(_chart, shown, measured, logarithmic, sizes), alt)
    stage.takeaway(_verdict(shown, measured))
    where = " on the computer that made this site," if stage.timed_elsewhere else ""
    stage.note(
        f"Measured{where} with L1 and k = 1. The app’s own k-NN gives the same answers, but indexes a "
        "large set and prunes what cannot be nearest."
    )
    stage.explain(
        f"""Plain k-NN trains in O(1), since it only keeps the data, and predicts in O(N), since it looks at
        all of it. A linear classifier is the reverse: {EPOCHS} passes over the data to train, then one
        product with W an answer, and the data can be thrown away. That is the way round we want: training
        happens once, in a data center, and predictions happen all day, on a phone. Pruning helps, but still
        visits a summary of every image. For the pixels and labels that k-NN keeps:""",
        rf"N \times (3072 + 1) = {shown[-1]} \times 3073 = {measured[-1, 0, 2]:.0f}",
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
    best = np.full((len(sizes), len(CLASSIFIERS), len(PANELS)), np.inf)
    cases = list(product(enumerate(sizes), enumerate(CLASSIFIERS))) * ROUNDS
    for done, ((row, size), (column, name)) in enumerate(cases, start=1):
        X, y = images.train_images[:size], images.train_labels[:size]
        best[row, column] = np.minimum(best[row, column], measure(name, X, y, images.test_images[:QUERIES]))
        yield done / len(cases), best


def _verdict(sizes: list[int], measured: np.ndarray) -> Content:
    (plain_training, plain_answer, _), _, (linear_training, linear_answer, _) = measured[-1]
    caveat = "" if plain_answer > 2 * linear_answer else " With so few, k-NN is not yet much slower."
    return sentence(
        f"With {counted(sizes[-1], 'image')}, plain k-NN trains in *{duration(plain_training)}* and answers "
        f"in *{duration(plain_answer)}*. The linear classifier trains in *{duration(linear_training)}* and "
        f"answers in *{duration(linear_answer)}*.{caveat}"
    )


def _short_count(value: float) -> str:
    size, unit = (1e6, "M") if value >= 1e6 else (1e3, "k") if value >= 1e3 else (1, "")
    return f"{value / size:g} {unit}".strip()


def _chart(shown: list[int], measured: np.ndarray, logarithmic: bool, sizes: tuple[int, ...]) -> Chart:
    traces, axes, titles = [], {}, []
    scale = "log" if logarithmic else "linear"
    across = {"type": scale, "tickformat": ",", "tickvals": sizes[::-2] if logarithmic else None, "nticks": 4}
    for panel, (title, word) in enumerate(zip(PANELS, (duration, duration, _short_count), strict=True)):
        suffix, values, left = str(panel + 1) if panel else "", measured[:, :, panel], 0.36 * panel
        x, y = f"x{suffix}", f"y{suffix}"
        draw = partial(curve, xaxis=x, yaxis=y, showlegend=False)
        for (key, (name, color, dash)), line in zip(LINES.items(), values.T, strict=True):
            traces.append(draw(shown, line, name, color, dash, mode="lines+markers", showlegend=not panel))
            if key in GROWTH:
                text = f"<b>{GROWTH[key][panel]}</b>"
                traces.append(draw(shown[-1:], line[-1:], name, color, text=text, **END_LABEL))
        ticks, span = _log_ticks(values) if logarithmic else _even_ticks(values)
        up = {"type": scale, "range": span, "tickvals": ticks, "ticktext": list(map(word, ticks))}
        axes[f"xaxis{suffix}"] = axis("training images N", domain=[left, left + 0.28], anchor=y) | across
        axes[f"yaxis{suffix}"] = axis("", domain=[0, 0.88], anchor=x) | up
        titles.append({"text": f"<b>{title}</b>", "x": left + 0.14, "y": 0.98, **ON_PAPER})
    return chart(traces, axes.pop("xaxis"), axes.pop("yaxis"), annotations=titles, **axes)


def _log_ticks(values: np.ndarray) -> tuple[list[float], list[float]]:
    low, high = np.floor(np.log10(values.min())), np.ceil(np.log10(values.max()))
    return (10 ** np.arange(low, high + 1)).tolist(), [low - 0.1, high + 0.1]


def _even_ticks(values: np.ndarray) -> tuple[list[float], list[float]]:
    step = float(f"{values.max() / 4:.1g}")
    return np.arange(0, values.max() + step, step).tolist(), [-0.04 * values.max(), 1.08 * values.max()]
