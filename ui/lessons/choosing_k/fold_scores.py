"""The scores of a cross-validation, and how points and images alike show them."""

import time
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from engine.cross_validation import fold_by_fold, in_steps
from sources import write_csv
from ui.runtime.html import sentence
from ui.runtime.jobs import Steps
from ui.runtime.shown import Chart
from ui.runtime.stage import Stage
from ui.widgets.charts import Part, axis, chart, curve
from ui.widgets.markup import counted, duration, percent
from ui.widgets.palette import METRIC_COLORS

ROWS_A_STEP = 256  # a fifth of a second in a browser
KS = (1, 3, 5, 8, 10, 12, 15, 20, 50, 100)

Folds = dict[int, np.ndarray]  # the rows of each, by its number


@dataclass(frozen=True)
class FoldScores:
    ks: Sequence[int]
    numbers: Sequence[int]  # of the folds, from 1; an empty fold is left out
    sizes: np.ndarray  # how many examples each fold holds
    accuracy: Mapping[str, np.ndarray]  # by metric: (ks, folds)
    seconds: float

    def right(self, metric: str) -> np.ndarray:
        return (self.accuracy[metric] * self.sizes).round().astype(int)

    def of_fold(self, fold: int) -> Self:
        """The accuracies of the fold at that position alone."""
        return replace(self, accuracy={metric: table[:, [fold]] for metric, table in self.accuracy.items()})

    def leaders(self) -> list[tuple[str, int]]:
        """Each metric and row with the highest mean, the smallest k first."""
        cases = [(metric, row) for row in range(len(self.ks)) for metric in self.accuracy]
        means = np.round([self.accuracy[metric][row].mean() for metric, row in cases], 12)
        return [case for case, mean in zip(cases, means, strict=True) if mean == means.max()]


def cross_validation_steps(
    X: np.ndarray, y: np.ndarray, folds: Folds, metric: str, ties: str
) -> Steps[FoldScores | None]:
    """The scores come last. The time between steps, when other jobs run, is not counted."""
    sizes = np.array([len(fold) for fold in folds.values()])
    ks = [k for k in KS if k <= sizes.sum() - sizes.max()]
    columns, seconds, start = [], 0.0, time.perf_counter()
    for column in in_steps(X, y, ks, list(folds.values()), metric, ties, ROWS_A_STEP):
        columns += [] if column is None else [column]
        seconds += time.perf_counter() - start
        yield len(columns) / len(folds) or None, None
        start = time.perf_counter()
    yield 1.0, FoldScores(ks, list(folds), sizes, {metric: np.column_stack(columns)}, seconds)


def side_by_side(runs: list[FoldScores]) -> FoldScores:
    """Runs on the same folds, each with its own metric."""
    accuracy = {metric: table for run in runs for metric, table in run.accuracy.items()}
    return replace(runs[0], accuracy=accuracy, seconds=sum(run.seconds for run in runs))


def choose_fold(stage: Stage, numbers: Sequence[int]) -> int:
    """The position among them of the fold that is held out."""
    fold = bisect_left(numbers, stage.number("fold", 1, numbers[-1], 1))
    help = "Hold out the next fold and train on the others"
    if stage.button("next-fold", "Next fold", primary=True, help=help):
        fold = (fold + 1) % len(numbers)
        stage.set("fold", numbers[fold])
    return fold


def choose_averaging(stage: Stage) -> bool:
    help = "Off: trust the one fold that is held out"
    return stage.toggle("all-folds", "Average all folds", True, help=help)


def show(stage: Stage, scores: FoldScores, fold: int, averaged: bool, noun: str, share: float) -> None:
    """The chart, the takeaway, the cost and the export."""
    alt = "Validation accuracy against k: a dot for each fold, and their mean with one standard deviation."
    stage.chart(partial(_chart, scores, fold, averaged), alt, share=share)
    stage.takeaway(sentence(_verdict(scores, noun) if averaged else _verdict_of_one(scores, fold, noun)))
    folds, metrics = len(scores.sizes), len(scores.accuracy)
    pairs = metrics * int(scores.sizes @ (scores.sizes.sum() - scores.sizes))
    took = "" if stage.timed_elsewhere else f" It took {duration(scores.seconds)}."
    cost = (
        f"The cost: {folds} folds × {counted(len(scores.ks), 'value')} of k × "
        f"{counted(metrics, 'distance')} = {folds * len(scores.ks) * metrics} trials, with {pairs:,} pairs "
        f"of {noun}s to compare.{took}"
    )
    if not stage.brief:
        stage.note(cost)
    stage.export("Every fold (CSV)", "cross_validation.csv", partial(_csv, scores))


def explain(stage: Stage, scores: FoldScores, remark: str) -> None:
    metric, row = scores.leaders()[0]
    accuracy = scores.accuracy[metric][row]
    terms = " + ".join(f"{share:.3f}" for share in accuracy)
    stage.explain(
        f"""One validation set can be lucky. Cross-validation cuts the examples into folds, holds each out in
        turn while the others train, and averages. The bars reach one standard deviation either way. Every
        fold is another training run, which is why large models rarely afford it; here one search a fold
        serves every k. {remark} For k = {scores.ks[row]} with {metric.upper()}:""",
        rf"\frac{{{terms}}}{{{len(accuracy)}}} = {accuracy.mean():.4f}",
        source=(fold_by_fold,),
    )


def _verdict(scores: FoldScores, noun: str) -> str:
    (metric, row), *equals = scores.leaders()
    accuracy = scores.accuracy[metric][row]
    spread = f"Single folds range from {percent(accuracy.min())} to {percent(accuracy.max())}."
    return (
        f"Over {len(accuracy)} folds of {scores.sizes.sum():,} {noun}s, "
        f"*k = {scores.ks[row]} with {metric.upper()}* {'ties for' if equals else 'has'} the best mean: "
        f"*{percent(accuracy.mean(), 2)}*. "
    ) + (spread if np.ptp(accuracy) else "Every fold gives the same.")


def _verdict_of_one(scores: FoldScores, fold: int, noun: str) -> str:
    alone = scores.of_fold(fold)
    (metric, row), *equals = alone.leaders()
    choice = f"*k = {scores.ks[row]} with {metric.upper()}*: *{percent(alone.accuracy[metric][row, 0])}*"
    size = counted(int(scores.sizes[fold]), noun)
    tie = f", tied with {counted(len(equals), 'other choice')}" if equals else ""
    verdict = f"Fold {scores.numbers[fold]} alone would choose {choice} on its {size}{tie}."
    return f"{verdict} Does the next fold agree?"


def _chart(scores: FoldScores, fold: int, averaged: bool) -> Chart:
    traces = []
    for position, (metric, accuracy) in enumerate(scores.accuracy.items()):
        color, name = METRIC_COLORS[metric], metric.upper()
        x = np.arange(len(scores.ks)) + 0.3 * (position - (len(scores.accuracy) - 1) / 2)
        symbol, dash = ("diamond", "dash") if metric == "l1" else ("circle", "solid")
        if averaged:
            dots = {"size": 8, "opacity": 0.4, "symbol": symbol}
            spread = {"array": accuracy.std(axis=1).tolist(), "thickness": 2, "width": 4}
            xs, ys = x.repeat(accuracy.shape[1]), accuracy.ravel()
            traces.append(curve(xs, ys, "", color, mode="markers", marker=dots, showlegend=False))
            traces.append(curve(x, accuracy.mean(axis=1), f"{name} mean", color, dash, error_y=spread))
        rings = {"size": 12, "symbol": f"{symbol}-open", "line": {"width": 2}}
        mode = "markers" if averaged else "lines+markers"
        label = f"fold {scores.numbers[fold]}" if averaged else f"{name}, fold {scores.numbers[fold]}"
        traces.append(curve(x, accuracy[:, fold], label, color, dash, mode=mode, marker=rings))
    every_dot = np.array(list(scores.accuracy.values()))  # the axis holds still from fold to fold
    margin = 0.01 + 0.06 * np.ptp(every_dot)
    span = [every_dot.min() - margin, every_dot.max() + margin]
    ticks: Part = {"tickvals": list(range(len(scores.ks))), "ticktext": list(map(str, scores.ks))}
    across = axis("neighbors k", range=[-0.5, len(scores.ks) - 0.5], zeroline=False, tickangle=0, **ticks)
    return chart(traces, across, axis("validation accuracy", tickformat=".1~%", range=span))


def _csv(scores: FoldScores) -> bytes:
    rows = (
        (metric, scores.ks[row], scores.numbers[fold], int(right), int(scores.sizes[fold]))
        for metric in scores.accuracy
        for (row, fold), right in np.ndenumerate(scores.right(metric))
    )
    return write_csv(["distance", "k", "fold", "right", "out of"], rows)
