"""Labeled 2D points from a CSV or TSV file, or from pasted text."""

import re
from dataclasses import dataclass

import numpy as np

from .columns import MAX_CLASSES, Column, read_columns
from .layout import LABEL_NAMES, NOT_A_TABLE

MAX_POINTS = 2_000

_BOOKKEEPING = re.compile(
    r"(.*[ _.])?(id|year)|index|row.?(id|names?|number)?|no\.?|nr\.?|#|sample.?(number|no\.?)|unnamed: \d+",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class PointTable:
    points: np.ndarray  # (N, 2) float, in the file's own units and order
    labels: np.ndarray  # (N,) positions in class_names
    class_names: tuple[str, ...]
    axis_names: tuple[str, str]
    label_name: str
    feature_columns: tuple[str, ...]  # what x and y may be
    label_columns: tuple[str, ...]  # what label may be
    missing_rows: int  # left out, since x, y or the label was missing
    complete_rows: int  # more than N if the points are a sample


def read_points(
    raw: bytes, x: str | None = None, y: str | None = None, label: str | None = None
) -> PointTable:
    """Two columns as coordinates and one as classes. Those not named are chosen sensibly."""
    columns = [column for column in read_columns(raw) if column.spellings]
    features = [column for column in columns if column.is_numeric]
    if len(features) < 2 or len(columns) < 3:
        raise ValueError(NOT_A_TABLE)

    if label is None:
        label_column = _default_label([column for column in columns if column.name not in (x, y)], features)
    else:
        label_column = _named(label, columns, "column")
    spare = _default_features([column for column in features if column.name not in (x, y, label_column.name)])
    spare += features  # only reached if the chosen label leaves too few
    x_column, y_column = (
        spare.pop(0) if name is None else _named(name, features, "column of numbers") for name in (x, y)
    )

    points = np.column_stack([x_column.numbers(), y_column.numbers()])
    labeled = [cell in label_column.spellings for cell in label_column.cells]
    complete = np.flatnonzero(~np.isnan(points).any(axis=1) & labeled)
    if not len(complete):
        raise ValueError(f'No row has all of "{x_column.name}", "{y_column.name}" and "{label_column.name}".')
    labels, class_names = label_column.classes(complete)
    kept = _sample(labels)
    return PointTable(
        points=points[complete[kept]],
        labels=labels[kept],
        class_names=class_names,
        axis_names=(x_column.name, y_column.name),
        label_name=label_column.name,
        feature_columns=tuple(column.name for column in features),
        label_columns=tuple(
            column.name
            for column in columns
            if column is label_column or 2 <= column.class_count <= MAX_CLASSES
        ),
        missing_rows=len(points) - len(complete),
        complete_rows=len(complete),
    )


def _named(name: str, columns: list[Column], kind: str) -> Column:
    for column in columns:
        if column.name == name:
            return column
    raise ValueError(f'There is no {kind} named "{name}". Choose from: {", ".join(c.name for c in columns)}.')


def _default_label(columns: list[Column], features: list[Column]) -> Column:
    """Called "label" or the like; or else a few words; or else a few whole numbers. Last, then first."""
    if len(features) == 2:
        columns = [column for column in columns if not column.is_numeric] or columns

    def rank(column: Column) -> tuple[bool, ...]:
        few = column.class_count <= MAX_CLASSES
        return (
            column.name.casefold() in LABEL_NAMES,
            few and not _BOOKKEEPING.fullmatch(column.name) and not _has_fractions(column),
            column.class_count > 1,
            not column.is_numeric,
            column is columns[-1],
        )

    return max(columns, key=rank)


def _has_fractions(column: Column) -> bool:
    return column.is_numeric and any(re.search(r"[.,]\d*[1-9]", cell) for cell in column.spellings)


def _default_features(columns: list[Column]) -> list[Column]:
    """The first two that measure something: row numbers, years and constants are a last resort."""

    def rank(column: Column) -> tuple[bool, ...]:
        return (
            column.name.casefold() not in ("x", "y"),
            bool(_BOOKKEEPING.fullmatch(column.name)),
            _counts_rows(column) or len(column.spellings) == 1,
        )

    return sorted(sorted(columns, key=rank)[:2], key=lambda c: (c.name.casefold() == "y", columns.index(c)))


def _counts_rows(column: Column) -> bool:
    """Whole numbers that rise from row to row, starting at 0 or 1."""
    if column.cells[0] not in ("0", "1") or not all(c.isdecimal() and len(c) < 10 for c in column.cells):
        return False
    return bool((np.diff([int(cell) for cell in column.cells]) > 0).all())


def _sample(labels: np.ndarray) -> np.ndarray:
    """At most MAX_POINTS rows, the same ones every time, with no class lost."""
    priority = np.random.default_rng(0).random(len(labels))
    priority[np.unique(labels, return_index=True)[1]] = -1
    return np.sort(np.argsort(priority)[:MAX_POINTS])
