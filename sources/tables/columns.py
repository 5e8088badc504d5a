"""One column of a table, read as numbers or as classes."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from .cells import decimal_mark, is_missing, is_number, to_number, unescape, unit_of
from .layout import split_table
from .text import SAMPLE_ROWS, read_rows

MAX_CLASSES = 10


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: tuple[str, ...]
    lines: list[int]
    table_mark: str | None  # the decimal mark, if any cell in the table gives it away
    usual_mark: str  # the one that goes with the file's separator

    @cached_property
    def spellings(self) -> Counter[str]:
        """How often each cell occurs, without the missing values."""
        return Counter({cell: count for cell, count in Counter(self.cells).items() if not is_missing(cell)})

    @cached_property
    def is_numeric(self) -> bool:
        """Mostly numbers. A stray word is then reported by `numbers`, and does not hide the column."""
        sample = list(islice((cell for cell in self.cells if cell in self.spellings), SAMPLE_ROWS))
        return 2 * sum(map(is_number, sample)) >= len(sample) > 0

    @cached_property
    def class_count(self) -> int:
        """Counted only as far as one past the limit."""
        keys = set()
        for cell in self.spellings:
            keys.add(_class_key(cell))
            if len(keys) > MAX_CLASSES:
                break
        return len(keys)

    def numbers(self) -> np.ndarray:
        """Floats, with NaN for a missing value."""
        mark = decimal_mark(self.spellings) or self.table_mark
        values, first = {}, next(iter(self.spellings))
        unit = unit_of(first)
        for cell in self.spellings:
            value = values[cell] = to_number(cell, mark or self.usual_mark)
            if value is None and is_number(cell):
                raise self._fault(cell, "mixes decimal points and commas. Use one of them throughout")
            if value is None:
                raise self._fault(cell, "is not a number. Correct it, or empty the cell")
            if mark is None and ("," if self.usual_mark == "." else ".") in cell:
                raise self._fault(
                    cell,
                    "could be a decimal or thousands. End a decimal with a 0, and write thousands as 1234",
                )
            if unit_of(cell) != unit:
                raise self._fault(cell, f'is not in the same unit as "{first}". Leave the units out')
        return np.array([values.get(cell, np.nan) for cell in self.cells], float)

    def classes(self, rows: np.ndarray) -> tuple[np.ndarray, tuple[str, ...]]:
        """The class numbers of these rows, and the classes' names in order, each as most often spelled."""
        cells = [self.cells[row] for row in rows]
        keys = {cell: _class_key(cell) for cell, _ in Counter(cells).most_common()}
        names = {key: unescape(cell) for cell, key in reversed(keys.items())}
        if len(names) > MAX_CLASSES:
            raise ValueError(
                f'The label column "{self.name}" has {len(names):,} different values. '
                f"The limit is {MAX_CLASSES} classes: merge some, or leave some out."
            )
        order = sorted(names)
        return np.array([order.index(keys[cell]) for cell in cells]), tuple(names[key] for key in order)

    def _fault(self, cell: str, fault: str) -> ValueError:
        line = self.lines[self.cells.index(cell)]
        return ValueError(f'Line {line}, column "{self.name}": "{cell[:40]}" {fault}.')


def read_columns(raw: bytes) -> list[Column]:
    rows, separator = read_rows(raw)
    names, data = split_table(rows)
    lines = [row.line for row in data]
    table_mark = decimal_mark(cell for row in data[:SAMPLE_ROWS] for cell in row.cells)
    usual_mark = "," if separator == ";" else "."
    columns = zip(names, zip(*(row.cells for row in data), strict=True), strict=True)
    return [Column(name, cells, lines, table_mark, usual_mark) for name, cells in columns]


def _class_key(cell: str) -> tuple[bool, float, str]:
    """Equal for two spellings of one class. Sorts whole numbers by value, then words by alphabet."""
    text = unicodedata.normalize("NFKC", unescape(cell)).casefold()
    whole = re.fullmatch(r"([-+]?\d{1,15})([.,]0{1,2})?", text)
    return (False, float(whole[1]), "") if whole else (True, 0.0, text)
