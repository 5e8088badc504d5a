"""Finding the header and the data among a file's titles, notes and totals."""

from functools import cache, cached_property
from itertools import islice
from operator import or_
from statistics import mode

from .cells import SAMPLE_SIZE, holds_a_point, is_number, is_word, tidy
from .grid import Grid, Row
from .text import MAX_TABLE_BYTES

LABEL_NAMES = ("label", "class", "species", "target", "category", "variety")
NOT_A_TABLE = (
    "The table has too few rows, or too few columns of numbers. Each row needs two numbers and a label, "
    "separated by commas, semicolons or tabs, as in: 5.1, 3.5, setosa"
)

_SAME_DIGITS = str.maketrans("0123456789", "1" * 10)


class Layout:
    """The shape of a grid's data, judged by the first rows that hold a point."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        points = (row for row in grid.first_rows if holds_a_point(row.cells))
        self._sample = list(islice(points, SAMPLE_SIZE))
        if not self._sample:
            raise ValueError(NOT_A_TABLE)
        self._width = mode(len(row.cells) for row in reversed(self._sample))
        columns = zip(*(_padded(row.cells, self._width) for row in self._sample), strict=True)
        self._numeric = [
            column
            for column, cells in enumerate(columns)
            if sum(map(is_number, cells)) >= max(1, sum(map(is_word, cells)))
        ]
        if not self._numeric:
            raise ValueError(NOT_A_TABLE)

    @cached_property
    def likely_header(self) -> int | None:
        """Its line number, or None if the file seems to have no header."""
        rows = [row for row in self.grid.first_rows if row.line <= self._sample[-1].line]
        header = _find_header(rows, self._numeric, self._width)
        return self.grid.declared_header or (header.line if header else None)

    def split(self, header_line: int | None) -> tuple[list[str], list[list[str]], list[int]]:
        """The header's cells, which may be empty; the data rows, all of that width; and their lines."""
        if header_line is None:
            full = (row.line for row in self.grid.first_rows if _is_full(row.cells, self._width))
            header, start = [""] * self._width, self.grid.lines.index(next(full))
        elif header_line in self.grid.lines:
            start = self.grid.lines.index(header_line) + 1
            header = tidy(self.grid.rows[start - 1])
        else:
            raise ValueError(f"Line {header_line} is empty or past the end, so it cannot be the header.")
        names = [""] * self._has_row_names(header) + header
        rows, lines = self._data(start, header, len(names))
        if not rows:
            raise ValueError(NOT_A_TABLE)
        return (names, rows[:-1], lines[:-1]) if _ends_in_total(rows) else (names, rows, lines)

    def _has_row_names(self, header: list[str]) -> bool:
        """R's write.table begins each row with a name or number of its own, and gives that column no name."""
        rows = [row.cells for row in self._sample if len(row.cells) == len(header) + 1 == self._width]
        return (
            len({cells[0] for cells in rows}) == len(rows)
            and all(cells[0].isdecimal() or is_word(cells[0]) for cells in rows)
            and any(cells[-1] and holds_a_point(cells[1:]) for cells in rows)
        )

    def _data(self, start: int, header: list[str], width: int) -> tuple[list[list[str]], list[int]]:
        if (len(self.grid.rows) - start) * width > MAX_TABLE_BYTES:
            raise ValueError(f"Most rows have far fewer than the {width} cells that the table begins with.")
        rows, lines, data = [], [], self.grid.rows[start:]
        for cells, line, has_number in zip(
            data, self.grid.lines[start:], self._has_number(data), strict=True
        ):
            if cells == header or not has_number:
                cells = tidy(cells)
                if not any(cells) or cells == header or _is_remark(cells, self._numeric):
                    continue
            if len(cells) != width:
                cells = _fitted(cells, line, width)
            rows.append(cells)
            lines.append(line)
        return rows, lines

    def _has_number(self, rows: list[list[str]]) -> list[bool]:
        """Which rows surely hold one. With all digits made the same, few cells are left to judge."""
        found, judge = [False] * len(rows), cache(lambda shape: is_number(shape.strip()))
        for column in self._numeric[:2]:
            if not all(found):
                cells = "\0".join([cells[column] if column < len(cells) else "" for cells in rows])
                found = list(map(or_, found, map(judge, cells.translate(_SAME_DIGITS).split("\0"))))
        return found


def _is_full(cells: list[str], width: int) -> bool:
    return len(cells) >= width and _filled(cells) >= 2


def _find_header(rows: list[Row], numeric: list[int], width: int) -> Row | None:
    """Of the rows above the data, the one that names most columns: not a title, nor a row of units."""
    above = []
    for row in rows:
        if any(map(is_word, _at(row.cells, numeric))):
            if _is_mistyped_point(row.cells, rows, numeric):
                break
            # Titles and notes fill a cell or two. So does the header "x,y,", but that has the table's width.
            if _filled(row.cells) >= 3 or len(row.cells) == width == _filled(row.cells) + 1:
                above.append(row)
        elif len(row.cells) >= width and holds_a_point(row.cells):
            if not above and _is_numbered_header(row.cells, rows):
                return row
            break

    def rank(row: Row) -> tuple[bool, int]:
        return _filled(row.cells) <= width, len(set(filter(is_word, row.cells)))

    return max(reversed(above), key=rank, default=None)


def _is_mistyped_point(cells: list[str], rows: list[Row], numeric: list[int]) -> bool:
    """A header does not hold both a number and a label that comes again further down."""
    later = [row.cells for row in rows[-SAMPLE_SIZE:] if row.cells != cells]
    return any(map(is_number, _at(cells, numeric))) and any(
        is_word(cell) and any(cell in _at(other, [column]) for other in later)
        for column, cell in enumerate(cells)
    )


def _is_numbered_header(cells: list[str], rows: list[Row]) -> bool:
    """Columns may be named by numbers: "2019, 2020, class", or "0, 1, 2, 3" as pandas does it."""
    if len(cells) > 3 and cells == [str(column) for column in range(len(cells))]:
        return True
    return all(map(str.isdecimal, filter(is_number, cells))) and any(
        cell.casefold() in LABEL_NAMES and sum(cell in row.cells for row in rows) == 1 for cell in cells
    )


def _is_remark(cells: list[str], numeric: list[int]) -> bool:
    """A note or a row of units: words where numbers belong, and no number at all."""
    if any(map(is_number, _at(cells, numeric))):
        return False
    return len(cells) == 1 or any(map(is_word, _at(cells, numeric)))


def _ends_in_total(rows: list[list[str]]) -> bool:
    return any(
        cell.strip().casefold().rstrip(":") in ("total", "totals", "grand total", "sum")
        and sum(cells[column].strip() == cell.strip() for cells in rows) == 1 < len(rows)
        for column, cell in enumerate(rows[-1])
    )


def _fitted(cells: list[str], line: int, width: int) -> list[str]:
    if "".join(cells[width:]).strip():
        raise ValueError(
            f"Line {line} has {len(cells)} cells, but the table has {width} columns. "
            "Name every column, and put quotation marks around a cell that holds the separator."
        )
    return _padded(cells, width)


def _at(cells: list[str], columns: list[int]) -> list[str]:
    return [cells[column] for column in columns if column < len(cells)]


def _padded(cells: list[str], width: int) -> list[str]:
    return (cells + [""] * width)[:width]


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")
