"""All that a person needs to check how a table was read. It is small, whatever the size of the file."""

from dataclasses import dataclass, replace
from typing import Literal

from .grid import Row, read_grid
from .layout import Layout
from .points import PointTable, Table

ROWS_SHOWN = 12  # counted from the header


@dataclass(frozen=True)
class Reading:
    """Filled in as far as the file could be read. `fault` says what stopped it."""

    first_rows: list[Row]
    header_line: int | None
    code_page: str | None
    names: tuple[str, ...] = ()
    data_lines: tuple[int, ...] = ()  # the first few
    feature_columns: tuple[str, ...] = ()
    label_columns: tuple[str, ...] = ()
    chosen: tuple[str, ...] = ()  # x, y and the label
    points: PointTable | None = None
    fault: str = ""


def read_table(raw: bytes, header_line: int | Literal["guess"] | None, *chosen: str) -> Reading:
    """Raises ValueError only for a fault that no choice of header or columns can mend."""
    layout = Layout(read_grid(raw))
    above = sum(row.line <= (layout.likely_header or 0) for row in layout.grid.first_rows)
    rows = layout.grid.first_rows[: above + ROWS_SHOWN]
    line = layout.likely_header if header_line == "guess" else header_line
    reading = Reading(rows, line, layout.grid.code_page)
    try:
        table = Table(layout, line)
        x, y, label = table.choose(*chosen)
        reading = replace(
            reading,
            names=tuple(table.names),
            data_lines=tuple(table.lines[: len(rows)]),
            feature_columns=table.feature_columns,
            label_columns=table.label_columns(label),
            chosen=(x, y, label),
        )
        return replace(reading, points=table.points(x, y, label))
    except ValueError as error:
        return replace(reading, fault=str(error))
