"""As dimensions grow, the nearest point is hardly nearer than the farthest."""

from functools import partial
from typing import NamedTuple

import numpy as np

from engine.dimensions import noise_and_pixels, relative_distances
from engine.distances import DISTANCES
from sources import ImageSet, write_csv
from ui.lessons.where_knn_fails.covering import DIMENSIONS, choose_dimensions
from ui.runtime.html import sentence
from ui.runtime.jobs import Steps
from ui.runtime.programs import Lines
from ui.runtime.shown import Chart
from ui.runtime.stage import Stage
from ui.widgets.board_controls import choose_metric
from ui.widgets.charts import axis, chart, curve, guide_at, trace
from ui.widgets.image_sets import choose_images, program_on_images
from ui.widgets.markup import counted, percent, stat, stats
from ui.widgets.palette import AMBER, VIOLET

POINTS, QUERIES, BINS = 500, 20, 40
EDGES = np.linspace(0, 1, BINS + 1)
TICKS = [1, 3, 12, 48, 384, 3072]
KINDS = {"random points": (VIOLET, "solid"), "images": (AMBER, "dash")}
MORALS = (  # from this share of the farthest distance up
    (0.8, "all are about equally far"),
    (0.5, "the distances are closing in"),
    (0, "“nearest” still means something"),
)


class Contrast(NamedTuple):
    """Both arrays start with (kinds, dimensions), and are means over the queries."""

    nearest: np.ndarray  # the nearest distance, as a share of the farthest
    histograms: np.ndarray
    points: int
    queries: int


def closing_in(stage: Stage) -> None:
    dimensions, metric = choose_dimensions(stage), choose_metric(stage)
    images = choose_images(stage)
    contrast = stage.result("Measuring distances", _measure, images, metric)
    at = DIMENSIONS.index(dimensions)
    of_random, of_images = contrast.nearest[:, at]

    alt = "The nearest distance as a share of the farthest, against the dimensions, and all the distances."
    stage.chart(partial(_chart, contrast, at), alt)
    among_random = stat(percent(of_random, 0), "nearest ÷ farthest among random points", VIOLET)
    words = f"the same among images, on {counted(dimensions, 'value')} of each"
    stage.readout(stats(among_random, stat(percent(of_images, 0), words, AMBER)))
    moral = next(words for least, words in MORALS if round(of_random, 2) >= least)
    if contrast.points == 1:
        moral = "with one point, the nearest is the farthest. Choose a larger set"
    elif of_images < of_random - 0.1:
        moral += f". Images keep more contrast, at {percent(of_images, 0)}"
    words = f"In {counted(dimensions, 'dimension')}, the nearest random point is *{percent(of_random, 0)}*"
    stage.takeaway(sentence(f"{words} as far away as the farthest: {moral}."))
    queries = counted(contrast.queries, "query point")
    stage.note(f"Means over {queries}, each against {contrast.points:,} others.")
    stage.explain(
        """A distance adds up one term for each dimension. Over many independent terms the highs and lows
        cancel, so every distance comes out near the same value. The random points are images of pure noise;
        in real ones the pixels go together, so they behave like points in far fewer dimensions.
        For fewer than 3,072 dimensions, a random choice of each image's values is used.""",
        rf"\text{{mean of }} \frac{{d_\text{{nearest}}}}{{d_\text{{farthest}}}} = {of_random:.3f}",
        source=(DISTANCES[metric], relative_distances),
    )
    header = ["dimensions", *(f"nearest / farthest among {kind}" for kind in KINDS)]
    rows = list(zip(DIMENSIONS, *contrast.nearest.tolist(), strict=True))
    stage.export("Nearest ÷ farthest (CSV)", "closing_in.csv", partial(write_csv, header, rows))
    stage.program(_in_python, images, contrast.points, metric, dimensions)


def _measure(images: ImageSet, metric: str) -> Steps[Contrast]:
    train, test = images.train_images[:POINTS], images.test_images[:QUERIES]
    kinds = noise_and_pixels(np.vstack([train, test]))
    nearest, histograms = [], []
    for query in range(len(train), len(train) + len(test)):
        pairs = [(rows[: len(train)], rows[query]) for rows in kinds]
        shares = np.array([relative_distances(*pair, DIMENSIONS, DISTANCES[metric]) for pair in pairs])
        nearest.append(shares.min(axis=-1))
        histograms.append(np.apply_along_axis(lambda row: np.histogram(row, EDGES)[0] / len(row), -1, shares))
        so_far = Contrast(np.mean(nearest, axis=0), np.mean(histograms, axis=0), len(train), len(nearest))
        yield len(nearest) / len(test), so_far


def _chart(contrast: Contrast, at: int) -> Chart:
    traces = []
    marker = {"size": [0] * at + [14], "opacity": 1}  # a curve ends at the slider, so it gives nothing away
    bars = {"offset": 0, "width": 1 / BINS, "opacity": 0.7, "xaxis": "x2", "yaxis": "y2", "showlegend": False}
    for kind, (name, (color, dash)) in enumerate(KINDS.items()):
        line = DIMENSIONS[: at + 1], contrast.nearest[kind, : at + 1]
        traces.append(curve(*line, name, color, dash, mode="lines+markers", marker=marker))
        traces.append(
            trace("bar", EDGES[:-1], contrast.histograms[kind, at], marker={"color": color}, **bars)
        )
    x = axis("dimensions", type="log", range=[-0.2, 3.7], tickvals=TICKS, domain=[0, 0.45])
    y = axis("nearest ÷ farthest", tickformat=".0%", range=[-0.02, 1.02])
    x2 = axis("each distance ÷ the farthest", tickformat=".0%", range=[0, 1], domain=[0.57, 1], anchor="y2")
    space = counted(DIMENSIONS[at], "dimension")
    y2 = axis(f"share of the points, in {space}", tickformat=".1~%", anchor="x2")
    return chart(traces, x, y, xaxis2=x2, yaxis2=y2, barmode="overlay", shapes=[guide_at(DIMENSIONS[at])])


def _in_python(images: ImageSet, points: int, metric: str, dimensions: int) -> Lines:
    return program_on_images(
        images,
        "import numpy as np",
        "from classifier_lab.engine.dimensions import noise_and_pixels, relative_distances",
        f"from classifier_lab.engine.distances import {metric}_distance",
        f"images = np.vstack([data.train_images[:{points}], data.test_images[:{QUERIES}]])",
        f"for kind, values in zip({list(KINDS)}, noise_and_pixels(images)):",
        f"    rows, queries = np.split(values, [{points}])",
        f"    shares = [relative_distances(rows, q, [{dimensions}], {metric}_distance) for q in queries]",
        "    print(kind, np.min(shares, axis=-1).mean())",
    )
