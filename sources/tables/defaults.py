"""Which columns to show until a person chooses."""

import re
from itertools import pairwise

from .cells import SAMPLE_SIZE
from .columns import MAX_CLASSES, Column
from .layout import LABEL_NAMES

_BOOKKEEPING = re.compile(
    r"(.*[ _.])?(id|year)|(?-i:.*[a-z]I[dD])|index|row.?(id|names?|number)?|no\.?|nr\.?|#|fold|part"
    r"|sample.?(number|no\.?)|unnamed: \d+",
    re.IGNORECASE,
)


def default_label(columns: list[Column], features: list[Column]) -> Column:
    """Called "label" or the like; or else a few words; or else a few whole numbers. Last, then first."""
    if len(features) == 2:
        columns = [column for column in columns if not column.is_numeric] or columns

    def rank(column: Column) -> tuple[bool, ...]:
        few = column.class_count <= MAX_CLASSES
        return (
            column.name.casefold() in LABEL_NAMES,
            few and not _BOOKKEEPING.fullmatch(column.name) and not column.has_fractions,
            column.class_count > 1,
            not column.is_numeric,
            column is columns[-1],
        )

    return max(columns, key=rank)


def default_features(columns: list[Column], leftmost: Column) -> list[Column]:
    """The first two that measure something: IDs, row numbers, years and constants are a last resort."""

    def rank(column: Column) -> tuple[bool, ...]:
        return (
            column.name.casefold() not in ("x", "y"),
            bool(_BOOKKEEPING.fullmatch(column.name)) or (column is leftmost and _is_unnamed_id(column)),
            _counts_rows(column) or len(column.spellings) == 1,
        )

    return sorted(sorted(columns, key=rank)[:2], key=lambda c: (c.name.casefold() == "y", columns.index(c)))


def _is_unnamed_id(column: Column) -> bool:
    """Whole numbers that hardly ever repeat. Real lists of IDs do hold a few repeats."""
    return (
        not column.has_header and _is_whole(column.cells) and len(column.spellings) >= 0.9 * len(column.cells)
    )


def _counts_rows(column: Column) -> bool:
    """Whole numbers that rise from row to row, starting at 0 or 1."""
    cells = column.cells[: 10 * SAMPLE_SIZE]
    return cells[0] in ("0", "1") and _is_whole(cells) and all(a < b for a, b in pairwise(map(int, cells)))


def _is_whole(cells: list[str]) -> bool:
    return all(cell.isdecimal() and len(cell) < 20 for cell in cells)
