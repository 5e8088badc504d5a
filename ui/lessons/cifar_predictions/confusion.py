"""A confusion matrix with each class's accuracy, and the images behind the cell that was clicked."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from engine.evaluation import commonest_mistake
from sources import ImageSet
from ui.lessons.cifar_predictions.pieces import page_of, pager, test_thumbnail
from ui.runtime.html import Content, aria, bold, setter, tag
from ui.runtime.stage import Stage
from ui.widgets.markup import class_name, counted, percent

PAGE_SIZE = 20


def confusion_explorer(stage: Stage, images: ImageSet, matrix: np.ndarray, answers: np.ndarray) -> Markup:
    """answers are those for the first test images, which the matrix counts."""
    names = images.class_names
    true, predicted = stage.vector("cell", commonest_mistake(matrix), 0, len(names) - 1).astype(int).tolist()
    inside = np.flatnonzero((images.test_labels[: len(answers)] == true) & (answers == predicted)).tolist()
    page, shown = page_of(inside, stage.number("cell-page", 0, len(images.test_labels), 0), PAGE_SIZE)
    opened = tag(
        ".cifar-predictions-cell",
        tag("p", bold(class_name(true, names))),
        tag("p", "called ", bold(class_name(predicted, names))),
        tag(".muted", counted(len(inside), "test image"), ". Click one." if inside else None),
        tag(".cifar-predictions-thumbs", [test_thumbnail(images, number, 3.6) for number in shown]),
        pager("cell-page", page, len(inside) > (page + 1) * PAGE_SIZE) if len(inside) > PAGE_SIZE else None,
    )
    return tag(".cifar-predictions-confusion", _matrix(matrix, names, (true, predicted)), opened)


def _matrix(matrix: np.ndarray, names: Sequence[str], chosen: tuple[int, int]) -> Markup:
    labels = range(len(names))
    cells: list[Content] = [
        tag(".corner.muted", tag("span", "Predicted →"), tag("span", "True ↓")),
        [tag(".predicted", class_name(label, names)) for label in labels],
        tag(".corner.muted", "Accuracy"),
    ]
    for true, row in enumerate(matrix):
        counts = [_cell(matrix, names, (true, label), chosen) for label in labels]
        cells += [tag(".true", class_name(true, names)), counts, _accuracy(row[true], row.sum())]
    return tag(".cifar-predictions-matrix", cells, style=f"--classes:{len(names)}")


def _cell(matrix: np.ndarray, names: Sequence[str], cell: tuple[int, int], chosen: tuple[int, int]) -> Markup:
    (true, predicted), count = cell, matrix[cell]
    words = f"{names[true]} called {names[predicted]}: {count:,}"
    kind, opens = ".hit" if true == predicted else ".miss", {"cell": cell, "cell-page": 0}
    looks = {"style": f"--share:{count / matrix.max():.3f}", "aria_pressed": aria(cell == chosen)}
    return setter(kind, opens, f"{count or '·'}", aria_label=words, title=words, **looks)


def _accuracy(right: int, count: int) -> Markup:
    share = right / (count or 1)
    shown = percent(share, 0) if count else "–"
    return tag(".accuracy", shown, style=f"--share:{share:.1%}", title=f"{right:,} of {count:,}")
