"""Labeled 2D points from a CSV, TSV or ARFF file, or from pasted text."""

from dataclasses import dataclass
from operator import itemgetter
from typing import Literal

import numpy as np

from .cells import SAMPLE_SIZE, decimal_mark, tidy, unescape
from .columns import MAX_CLASSES, Column
from .defaults import default_features, default_label
from .grid import read_grid
from .layout import NOT_A_TABLE, Layout

MAX_POINTS = 2_000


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


class Table:
    """The named columns under one choice of header. A fault in a column shows only once it is chosen."""

    def __init__(self, layout: Layout, header_line: int | None) -> None:
        header, rows, self.lines = layout.split(header_line)
        table_mark = decimal_mark(cell for cells in rows[:SAMPLE_SIZE] for cell in tidy(cells))
        usual_mark = "," if layout.grid.separator == ";" else "."
        self.names = _distinct_names(header)
        columns = (
            Column(
                name, bool(header[n]), tidy([*map(itemgetter(n), rows)]), self.lines, table_mark, usual_mark
            )
            for n, name in enumerate(self.names)
        )
        self._columns = [column for column in columns if column.spellings]
        self._features = [column for column in self._columns if column.is_numeric]
        if len(self._features) < 2 or len(self._columns) < 3:
            raise ValueError(NOT_A_TABLE)

    @property
    def feature_columns(self) -> tuple[str, ...]:
        return tuple(column.name for column in self._features)

    def label_columns(self, chosen: str) -> tuple[str, ...]:
        """The columns with a usable number of classes, and the chosen one."""
        return tuple(c.name for c in self._columns if c.name == chosen or 2 <= c.class_count <= MAX_CLASSES)

    def choose(
        self, x: str | None = None, y: str | None = None, label: str | None = None
    ) -> tuple[str, str, str]:
        """The names of x, y and the label, with a default for each that is not given."""
        if label is None:
            label = default_label([c for c in self._columns if c.name not in (x, y)], self._features).name
        unused = [column for column in self._features if column.name not in (x, y, label)]
        spare = default_features(unused, self._columns[0]) + self._features  # the label may leave too few
        x, y = (spare.pop(0).name if name is None else name for name in (x, y))
        return x, y, label

    def points(self, x: str | None = None, y: str | None = None, label: str | None = None) -> PointTable:
        x, y, label = self.choose(x, y, label)
        label_column = _named(label, self._columns, "column")
        points = np.column_stack(
            [_named(name, self._features, "column of numbers").numbers for name in (x, y)]
        )
        complete = np.flatnonzero(~np.isnan(points).any(axis=1) & label_column.filled)
        if not len(complete):
            raise ValueError(f'No row has all of "{x}", "{y}" and "{label}".')
        labels, class_names = label_column.classes(complete)
        kept = _sample(labels)
        return PointTable(
            points=points[complete[kept]],
            labels=labels[kept],
            class_names=class_names,
            axis_names=(x, y),
            label_name=label,
            feature_columns=self.feature_columns,
            label_columns=self.label_columns(label),
            missing_rows=len(points) - len(complete),
            complete_rows=len(complete),
        )


def read_points(
    raw: bytes,
    x: str | None = None,
    y: str | None = None,
    label: str | None = None,
    *,
    header_line: int | Literal["guess"] | None = "guess",
) -> PointTable:
    """Two columns as coordinates and one as classes. Those not named are chosen sensibly."""
    layout = Layout(read_grid(raw))
    return Table(layout, layout.likely_header if header_line == "guess" else header_line).points(x, y, label)


def _distinct_names(header: list[str]) -> list[str]:
    names: list[str] = []
    for position, cell in enumerate(header, start=1):
        name = unescape(cell) or f"Column {position}"
        while name in names:
            name = f"{name} ({position})"
        names.append(name)
    return names


def _named(name: str, columns: list[Column], kind: str) -> Column:
    for column in columns:
        if column.name == name:
            return column
    raise ValueError(f'There is no {kind} named "{name}". Choose from: {", ".join(c.name for c in columns)}.')


def _sample(labels: np.ndarray) -> np.ndarray:
    """At most MAX_POINTS rows, the same ones every time, with no class lost."""
    priority = np.random.default_rng(0).random(len(labels))
    priority[np.unique(labels, return_index=True)[1]] = -1
    return np.sort(np.argsort(priority)[:MAX_POINTS])
