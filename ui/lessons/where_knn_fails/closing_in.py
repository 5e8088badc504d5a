"""As dimensions grow, the nearest point is hardly nearer than the farthest."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.dimensions import noise_and_pixels, relative_distances
from engine.distances import DISTANCES
from sources import ImageSet, write_csv
from ui.lessons.where_knn_fails.covering import DIMENSIONS, choose_dimensions
from ui.runtime.html import bold
from ui.runtime.jobs import Steps
from ui.runtime.shown import Chart
from ui.runtime.stage import Stage
from ui.widgets.board_controls import choose_metric
from ui.widgets.charts import axis, chart, curve, guide_at, trace
from ui.widgets.image_sets import choose_images
from ui.widgets.markup import counted, percent, stat, stats
from ui.widgets.palette import AMBER, VIOLET

POINTS, QUERIES = 500, 20
EDGES = np.linspace(0, 1, 41)
KINDS = {"random points": VIOLET, "images": AMBER}


@dataclass(frozen=True, eq=False)
class Contrast:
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
    stage.readout(
        stats(
            stat(percent(of_random, 0), "nearest ÷ farthest among random points", VIOLET),
            stat(
                percent(of_images, 0),
                f"the same among images, on {counted(dimensions, 'value')} of each",
                AMBER,
            ),
        )
    )
    if contrast.points == 1:
        moral = "with one point, the nearest is the farthest. Choose a larger set"
    elif of_random < 0.5:
        moral = "“nearest” still means something"
    elif of_images < of_random - 0.1:
        moral = f"all are about equally far. Images keep more contrast, at {percent(of_images, 0)}"
    else:
        moral = "all are about equally far"
    stage.takeaway(
        f"In {counted(dimensions, 'dimension')}, the nearest random point is ", bold(percent(of_random, 0)),
        f" as far away as the farthest: {moral}.",
    )  # fmt: skip
    stage.note(
        f"Means over {counted(contrast.queries, 'query point')}, each against {contrast.points:,} others."
    )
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
    stage.program(
        lambda: [
            "import numpy as np",
            "from classifier_lab.engine.dimensions import relative_distances",
            f"from classifier_lab.engine.distances import {metric}_distance",
            f"shape = ({contrast.points + contrast.queries}, 3072)",
            "noise = np.random.default_rng(0).integers(0, 256, shape, np.uint8)",
            f"rows, queries = np.split(noise, [{contrast.points}])",
            f"shares = [relative_distances(rows, q, [{dimensions}], {metric}_distance) for q in queries]",
            "print(np.min(shares, axis=-1).mean())",
        ]
    )


def _measure(images: ImageSet, metric: str) -> Steps[Contrast]:
    train, test = images.train_images[:POINTS], images.test_images[:QUERIES]
    kinds = noise_and_pixels(np.vstack([train, test]))
    nearest, histograms = [], []
    for query in range(len(train), len(train) + len(test)):
        shares = np.array(
            [
                relative_distances(rows[: len(train)], rows[query], DIMENSIONS, DISTANCES[metric])
                for rows in kinds
            ]
        )
        nearest.append(shares.min(axis=-1))
        histograms.append(np.apply_along_axis(lambda row: np.histogram(row, EDGES)[0] / len(row), -1, shares))
        so_far = Contrast(np.mean(nearest, axis=0), np.mean(histograms, axis=0), len(train), len(nearest))
        yield len(nearest) / len(test), so_far


def _chart(contrast: Contrast, at: int) -> Chart:
    traces = []
    for (name, color), nearest, histograms in zip(
        KINDS.items(), contrast.nearest, contrast.histograms, strict=True
    ):
        dash = "dash" if name == "images" else "solid"
        sizes = [0] * at + [14]  # the curve ends at the slider, so that it gives nothing away
        traces += [
            curve(DIMENSIONS[: at + 1], nearest[: at + 1], name, color, dash,
                  mode="lines+markers", marker={"size": sizes, "opacity": 1}),
            trace("bar", EDGES[:-1], histograms[at], offset=0, width=EDGES[1], marker={"color": color},
                  opacity=0.7, xaxis="x2", yaxis="y2", showlegend=False),
        ]  # fmt: skip
    return chart(
        traces,
        axis(
            "dimensions", type="log", range=[-0.2, 3.7], tickvals=[1, 3, 12, 48, 384, 3072], domain=[0, 0.45]
        ),
        axis("nearest ÷ farthest", tickformat=".0%", range=[-0.02, 1.02]),
        xaxis2=axis(
            "each distance ÷ the farthest", tickformat=".0%", range=[0, 1], domain=[0.57, 1], anchor="y2"
        ),
        yaxis2=axis(
            f"share of the points, in {counted(DIMENSIONS[at], 'dimension')}", tickformat=".1~%", anchor="x2"
        ),
        barmode="overlay",
        shapes=[guide_at(DIMENSIONS[at])],
    )
