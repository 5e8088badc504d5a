"""Choosing k on the test set, over many seeds: the score that gets reported, and the one delivered."""

from functools import partial

import numpy as np

from engine import flattery
from engine.datasets import SHAPES
from engine.flattery import CANDIDATES, FRESH_POINTS, TRAINING_POINTS, keep_the_best, try_every_k
from sources import write_csv
from ui.runtime.html import progress_bar, sentence
from ui.runtime.jobs import Steps
from ui.runtime.programs import Lines
from ui.runtime.shown import Chart
from ui.runtime.stage import Stage
from ui.widgets.charts import axis, chart, curve, guide_at, trace
from ui.widgets.markup import counted, percent, signed, stat, stats
from ui.widgets.palette import AMBER, SLATE, VIOLET

SEEDS = 200
SEEDS_PER_STEP = 4
TEST_SIZES = (10, 20, 40, 100, 300)


def peeking(stage: Stage) -> None:
    help = "The one with the best test score is kept"
    peeks = stage.slider("peeks", "Values of k tried on the test set", 1, len(CANDIDATES), 30, help=help)
    help = "Luck counts for more in a small set"
    test_size = stage.steps("test-size", "Test points", TEST_SIZES, 20, help=help)
    with stage.folded("The data"):
        titles = {name: shape.title for name, shape in SHAPES.items()}
        shape = stage.select("shape", "Data", titles, "blobs", help="Each seed draws new points of this kind")
        noise = stage.slider("noise", "Noise", 0.0, 1.0, 0.7, step=0.1, help="How far points stray")

    job = stage.job(_trials, shape, noise, test_size)
    if (trials := job.value) is None:
        stage.wait("Drawing data sets", job.fraction)
    on_test, on_fresh = trials.swapaxes(0, 1)
    reported, delivered = keep_the_best(on_test, on_fresh, peeks)
    gaps = 100 * (reported - delivered)

    promised = stat(percent(reported.mean()), f"reported, on the {test_size} test points", AMBER)
    kept = stat(percent(delivered.mean()), f"delivered, on {FRESH_POINTS} fresh points", VIOLET)
    stage.readout(stats(promised, kept))
    if not job.done:
        stage.readout(progress_bar(job.fraction, f"Seed {len(trials)} of {SEEDS}"))
    stage.note(
        f"Each seed draws a new data set, trains on {TRAINING_POINTS} points and tries values of k from "
        f"{CANDIDATES[0]} to {CANDIDATES[-1]} in a random order."
    )
    alt = "Mean reported and delivered accuracy against the number of peeks, and their gap seed by seed."
    stage.chart(lambda: _chart(flattery.means_by_peeks(on_test, on_fresh), gaps, peeks), alt)
    as_printed = round(100 * float(reported.mean()), 1) - round(100 * float(delivered.mean()), 1)
    stage.takeaway(sentence(_verdict(as_printed, gaps, peeks)))
    stage.explain(
        """A test score is the true accuracy plus luck. Keep the best of several and you keep the luck too,
        which does not come back on fresh points. The more peeks and the smaller the test set, the more it
        flatters. A validation set takes that bias on itself, and leaves the test set clean.""",
        rf"\text{{flattery}} = {reported.mean():.3f} - {delivered.mean():.3f}"
        rf" = {reported.mean() - delivered.mean():z.3f}",
        source=(keep_the_best, try_every_k),
    )
    rows = list(zip(range(len(trials)), reported.tolist(), delivered.tolist(), strict=True))
    header = ["seed", "reported accuracy", "delivered accuracy"]
    stage.export("Every seed (CSV)", "peeking.csv", partial(write_csv, header, rows))
    stage.program(_in_python, shape, noise, test_size, peeks)


def _trials(shape: str, noise: float, test_size: int) -> Steps[np.ndarray]:
    trials = []
    for seed in range(SEEDS):
        trials.append(try_every_k(shape, noise, test_size, seed))
        if len(trials) % SEEDS_PER_STEP == 0:
            yield len(trials) / SEEDS, np.array(trials)


def _verdict(mean: float, gaps: np.ndarray, peeks: int) -> str:
    habit = "Testing one k" if peeks == 1 else f"Keeping the best of {peeks} peeks"
    if peeks > 1 and mean > flattery.margin_of_luck(gaps):
        often = f"*{np.count_nonzero(gaps > 0)} of {counted(len(gaps), 'seed')}*"
        return f"{habit} flatters by *{mean:.1f} percentage points* on average, and overstates in {often}."
    moral = "with no choice made, luck runs both ways" if peeks == 1 else "here it gains nothing clear"
    return f"{habit} is off by *{signed(mean, 1)} percentage points* over {len(gaps)} seeds: {moral}."


def _chart(means: np.ndarray, gaps: np.ndarray, peeks: int) -> Chart:
    counts = np.arange(1, len(means) + 1)
    centers, seeds, width = flattery.histogram(gaps)
    dots = {"size": 14, "color": [AMBER, VIOLET]}
    bars = {"color": np.where(centers > 0, AMBER, SLATE).tolist()}
    traces = [
        curve(counts, means[:, 0], "reported: the best test score", AMBER),
        curve(counts, means[:, 1], "delivered: that k on fresh points", VIOLET, "dash"),
        curve([peeks] * 2, means[peeks - 1], "", SLATE, mode="markers", marker=dots, showlegend=False),
        trace(
            "bar", centers, seeds, width=0.9 * width, xaxis="x2", yaxis="y2", marker=bars, showlegend=False
        ),
    ]
    return chart(
        traces,
        axis("peeks at the test set", domain=[0, 0.5], range=[0, len(counts) + 1]),
        axis("mean accuracy", tickformat=".1~%"),
        xaxis2=axis("gap (percentage points)", domain=[0.61, 1], anchor="y2"),
        yaxis2=axis("seeds", anchor="x2"),
        shapes=[guide_at(peeks), {**guide_at(0), "xref": "x2"}],
    )


def _in_python(shape: str, noise: float, test_size: int, peeks: int) -> Lines:
    return [
        "import numpy as np",
        "from classifier_lab.engine.flattery import keep_the_best, try_every_k",
        f'trials = np.array([try_every_k("{shape}", {noise}, {test_size}, seed) for seed in range({SEEDS})])',
        f"reported, delivered = keep_the_best(trials[:, 0], trials[:, 1], peeks={peeks})",
        "print(reported.mean(), delivered.mean())",
    ]
