"""A visitor's table: its first rows as they were read, and its classes in the board's colors."""

from collections.abc import Collection, Mapping, Sequence

from markupsafe import Markup

from sources.tables.grid import Row
from ui.runtime.html import tag
from ui.scenes.point_set import COLOR_NAMES

MAX_CELL_LENGTH = 80


def preview(
    rows: list[Row],
    header_line: int | None,
    names: Sequence[str],
    data_lines: Collection[int],
    roles: Mapping[str, str],
) -> Markup:
    """The rows under the columns' names. Marks the rows that are not data and the chosen columns."""
    chosen = [".chosen" if name in roles else "" for name in names]
    head = [
        tag(f"th{style}", tag("small", roles.get(name)), name[:MAX_CELL_LENGTH])
        for name, style in zip(names, chosen, strict=True)
    ]

    def cells_of(row: Row) -> list[Markup]:
        if names and row.line not in data_lines:
            kind = "header" if row.line == header_line else "skipped"
            text = " | ".join(row.cells)[: 3 * MAX_CELL_LENGTH]
            return [tag("td.not-data", tag("small", kind), text, colspan=len(names))]
        styles = chosen or [""] * len(row.cells)
        return [
            tag(f"td{style}", cell[:MAX_CELL_LENGTH]) for cell, style in zip(row.cells, styles, strict=False)
        ]

    body = [tag("tr", tag("th", row.line), cells_of(row)) for row in rows]
    table = tag("table", tag("thead", tag("tr", tag("th", "Line"), head)), tag("tbody", body))
    return tag(".table-preview", table, tabindex=0, role="region", aria_label="The table's first rows")


def color_slots(class_names: Sequence[str]) -> tuple[list[int], tuple[str, ...]]:
    """Each class's place in the palette, and the names by place. A class called "red" is drawn red."""
    named = [name.casefold() for name in class_names]
    free = (slot for slot, color in enumerate(COLOR_NAMES) if color not in named)
    slots = [COLOR_NAMES.index(name) if name in COLOR_NAMES else next(free) for name in named]
    by_slot = dict(zip(slots, class_names, strict=True))
    names = tuple(by_slot.get(slot, color) for slot, color in enumerate(COLOR_NAMES))
    return slots, names if names == COLOR_NAMES else names[: max(slots) + 1]
