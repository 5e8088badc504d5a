"""One column of a table, read as numbers or as classes."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse, islice, repeat

import numpy as np

from .cells import (
    PLAIN_NUMBER,
    SAMPLE_SIZE,
    decimal_mark,
    is_missing,
    is_number,
    quick_reader,
    to_number,
    unescape,
    unit_of,
)

MAX_CLASSES = 10


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    has_header: bool  # otherwise the name is made up
    cells: list[str]
    lines: list[int]
    table_mark: str | None  # the decimal mark, if any cell in the table gives it away
    usual_mark: str  # the one that goes with the file's separator

    @cached_property
    def spellings(self) -> list[str]:
        """The different cells in order, without the missing values. Beside a "+", a "-" is a class."""
        cells = dict.fromkeys(self.cells)
        dashes = [dash for dash in "-–—" if dash in cells and "+" in cells]
        return [*filterfalse(is_missing, cells), *dashes]

    @cached_property
    def filled(self) -> np.ndarray:
        """Which rows have a value."""
        return np.fromiter(map(set(self.spellings).__contains__, self.cells), bool)

    @cached_property
    def is_numeric(self) -> bool:
        """Mostly numbers. A stray word is then reported by `numbers`, and does not hide the column."""
        sample = list(islice(filterfalse(is_missing, self.cells), SAMPLE_SIZE))
        return 2 * sum(map(is_number, sample)) >= len(sample) > 0

    @cached_property
    def has_fractions(self) -> bool:
        values = (to_number(cell, self._mark or self.usual_mark) for cell in self.spellings[:SAMPLE_SIZE])
        return self.is_numeric and any(value % 1 for value in values if value)

    @cached_property
    def class_count(self) -> int:
        """Counted only as far as one past the limit."""
        keys = set()
        for cell in self.spellings:
            keys.add(_class_key(self._class_name(cell)))
            if len(keys) > MAX_CLASSES:
                break
        return len(keys)

    @cached_property
    def numbers(self) -> np.ndarray:
        """Floats, with NaN for a missing value."""
        read = quick_reader(self.spellings[0], self._mark or self.usual_mark, grouped=bool(self._mark))
        values = {
            cell: self._number(cell) if (value := read(cell)) is None else value for cell in self.spellings
        }
        return np.fromiter(map(values.get, self.cells, repeat(np.nan)), float)

    def classes(self, rows: np.ndarray) -> tuple[np.ndarray, tuple[str, ...]]:
        """The class numbers of these rows, and the classes' names in order, each as most often spelled."""
        cells = [self.cells[row] for row in rows.tolist()]
        spelled = {cell: self._class_name(cell) for cell, _ in Counter(cells).most_common()}
        names = {_class_key(name): name for name in reversed(spelled.values())}
        if len(names) > MAX_CLASSES:
            raise ValueError(
                f'The label column "{self.name}" has {len(names):,} different values. '
                f"The limit is {MAX_CLASSES} classes: merge some, or leave some out."
            )
        order = sorted(names)
        labels = {cell: order.index(_class_key(name)) for cell, name in spelled.items()}
        return np.array([labels[cell] for cell in cells]), tuple(names[key] for key in order)

    @cached_property
    def _mark(self) -> str | None:
        return decimal_mark(self.spellings) or self.table_mark

    def _number(self, cell: str) -> float:
        value, first = to_number(cell, self._mark or self.usual_mark), self.spellings[0]
        if value is None and is_number(cell):
            raise self._fault(cell, "mixes decimal points and commas. Use one of them throughout")
        if value is None:
            raise self._fault(cell, "is not a number. Correct it, or empty the cell")
        if self._mark is None and ("," if self.usual_mark == "." else ".") in cell:
            raise self._fault(
                cell, "could be a decimal or thousands. End a decimal with a 0, and write thousands as 1234"
            )
        if unit_of(cell) != unit_of(first):
            raise self._fault(cell, f'is not in the same unit as "{first}". Leave the units out')
        return value

    def _class_name(self, cell: str) -> str:
        """A whole number that was saved as a float, such as 1.0 or 1.000e+00, is named without decimals."""
        mark = self._mark or self.usual_mark
        if mark in cell and PLAIN_NUMBER[mark].fullmatch(cell):
            value = float(cell.replace(",", "."))
            return str(int(value)) if value.is_integer() else cell
        return unescape(cell)

    def _fault(self, cell: str, fault: str) -> ValueError:
        line = self.lines[self.cells.index(cell)]
        return ValueError(f'Line {line}, column "{self.name}": "{cell[:40]}" {fault}.')


def _class_key(name: str) -> tuple[bool, int, str]:
    """Equal for two spellings of one class. Sorts whole numbers by value, then words by alphabet."""
    text = unicodedata.normalize("NFKC", name).casefold()
    return (False, int(text), "") if re.fullmatch(r"[-+]?\d{1,15}", text) else (True, 0, text)
