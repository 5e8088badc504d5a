"""Cross-validation on images."""

import numpy as np

from engine.alterations import mosaic
from engine.cross_validation import fold_indices
from sources import ImageSet
from ui.lessons.choosing_k import fold_scores
from ui.lessons.choosing_k.fold_scores import FoldScores, cross_validation_steps, side_by_side
from ui.runtime.html import Content, aria, bold, setter, tag
from ui.runtime.jobs import Steps
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.image_sets import choose_images, program_on_images
from ui.widgets.markup import percent, picture

COUNTS = (500, 1000, 2000, 5000)
FOLDS = 5
COMPARED = {"l2": "L2", "l1": "L1", "both": "Both"}


def image_folds(stage: Stage) -> None:
    stage.widen()
    images = choose_images(stage)
    with stage.folded("How many"):
        help = "The first so many are cut into folds"
        wanted = stage.steps("count", "Training images", COUNTS, COUNTS[-1], help=help)
    compared = stage.choice("distances", "Distance", COMPARED, help="The distance is a hyperparameter too")
    count = min(wanted, len(images.train_labels))
    if count < 2:
        stage.figure(tag(".waiting", "One training image cannot be cut into folds."))
        return stage.takeaway("Cross-validation needs at least two training images. Choose a larger set.")
    folds = min(FOLDS, count)
    averaged, fold = fold_scores.choose_averaging(stage), fold_scores.choose_fold(stage, range(1, folds + 1))

    by_metric = []
    for metric in ("l1", "l2") if compared == "both" else (compared,):
        label = f"Cross-validating {count:,} images with the {metric.upper()} distance"
        by_metric.append(stage.result(label, _cross_validated, images, count, folds, metric))
    scores = side_by_side(by_metric)

    if stage.brief:
        stage.figure(_rounds(scores, fold, averaged), width=29, height=23)
    else:
        stage.figure(_table(images, scores, fold, averaged), width=35, height=28)
    fold_scores.show(stage, scores, fold, averaged, "image", share=0.54)
    remark = "The folds are consecutive blocks, and a tied vote goes to the lowest label."
    fold_scores.explain(stage, scores, remark)
    stage.program(_in_python, images, scores)


def _cross_validated(images: ImageSet, count: int, folds: int, metric: str) -> Steps[FoldScores | None]:
    X, y = images.train_images[:count], images.train_labels[:count]
    return cross_validation_steps(
        X, y, dict(enumerate(fold_indices(count, folds), start=1)), metric, ties="lowest"
    )


def _rounds(scores: FoldScores, held_out: int, averaged: bool) -> Content:
    """A row for each round: the fold that it holds out, and the k that this fold alone would choose."""
    folds = range(len(scores.sizes))
    key = [tag("span", tag(f"i.{role}"), word) for role, word in (("trains", "train"), ("held", "validate"))]
    cells: list[Content] = [tag(".choosing-k-roles", key), bold("best k")]
    for held in folds:
        boxes = [tag("i.held", f"fold {held + 1}") if fold == held else tag("i.trains") for fold in folds]
        _, row = scores.of_fold(held).leaders()[0]
        known = averaged or held == held_out
        cells += [
            tag(".choosing-k-round", boxes),
            tag("b.choosing-k-choice", scores.ks[row] if known else "?"),
        ]
    by_mean = scores.ks[scores.leaders()[0][1]] if averaged else "?"
    cells += [tag("b.choosing-k-mean", "by the mean of all"), tag("b.choosing-k-choice", by_mean)]
    return tag(".choosing-k-rounds", cells)


def _table(images: ImageSet, scores: FoldScores, held_out: int, averaged: bool) -> Content:
    metric, best = scores.leaders()[0]
    heads = [_fold_head(images, scores.sizes, fold, fold == held_out) for fold in range(len(scores.sizes))]

    def cell(fold: int, right: int) -> Content:
        return tag("td.held-out", right) if fold == held_out else tag("td", right if averaged else "?")

    rows = [
        tag(
            "tr.best" if averaged and row == best else "tr",
            tag("th", k, scope="row"),
            [cell(fold, right) for fold, right in enumerate(rights)],
            tag("td", percent(scores.accuracy[metric][row].mean(), 2) if averaged else "?"),
        )
        for row, (k, rights) in enumerate(zip(scores.ks, scores.right(metric).tolist(), strict=True))
    ]
    sizes = " or ".join(f"{size:,}" for size in np.unique(scores.sizes))
    return tag(
        "table.choosing-k-table",
        tag("caption", f"Right answers out of each fold’s {sizes}, with {metric.upper()}"),
        tag("thead", tag("tr", tag("th", "k", scope="col"), heads, tag("th", "mean", scope="col"))),
        tag("tbody", rows),
    )


def _fold_head(images: ImageSet, sizes: np.ndarray, fold: int, held_out: bool) -> Content:
    first = sizes[:fold].sum()
    sample = picture(mosaic(images.train_images[first : first + sizes[fold]]), "The fold’s first images", 3.3)
    face = f"fold {fold + 1}", sample, tag("small", "validate" if held_out else "train")
    button = setter("", {"fold": fold + 1}, face, aria_pressed=aria(held_out), title="Hold this fold out")
    return tag("th", button, scope="col")


def _in_python(images: ImageSet, scores: FoldScores) -> Lines:
    count = scores.sizes.sum()
    return program_on_images(
        images,
        f"X, y, ks = data.train_images[:{count}], data.train_labels[:{count}], {scores.ks}",
        f"for metric in {list(scores.accuracy)}:",
        f"    table = engine.cross_validate(X, y, ks, {len(scores.sizes)}, metric, shuffle=False)",
        "    print(metric, table, table.mean(axis=1))  # a row for each k",
    )
