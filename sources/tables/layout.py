"""Finding the header and the data among a file's titles, notes and totals."""

from statistics import mode

from .cells import is_number, is_word, unescape
from .text import MAX_TABLE_BYTES, SAMPLE_ROWS, Row, holds_a_point

LABEL_NAMES = ("label", "class", "species", "target", "category", "variety")
NOT_A_TABLE = (
    "The table has too few rows, or too few columns of numbers. Each row needs two numbers and a label, "
    "separated by commas, semicolons or tabs, as in: 5.1, 3.5, setosa"
)


def split_table(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """A distinct name for each column, and the data rows, all of that width."""
    sample = [row for row in rows[: 10 * SAMPLE_ROWS] if holds_a_point(row.cells)][:SAMPLE_ROWS]
    if not sample:
        raise ValueError(NOT_A_TABLE)
    width = mode(len(row.cells) for row in reversed(sample))
    numeric = [
        column
        for column, cells in enumerate(zip(*(_padded(row.cells, width) for row in sample), strict=True))
        if any(map(is_number, cells)) and sum(map(is_number, cells)) >= sum(map(is_word, cells))
    ]

    header = _find_header(rows[: rows.index(sample[-1]) + 1], numeric, width)
    if header:
        width = len(header.cells)
        rows = [row for row in rows if row.line > header.line and row.cells != header.cells]
    else:
        rows = rows[next(i for i, row in enumerate(rows) if _is_full(row.cells, width)) :]
    if len(rows) * width > MAX_TABLE_BYTES:
        raise ValueError(f"Most rows have far fewer than the {width} cells that the table begins with.")
    data = [_fitted(row, width) for row in rows if not _is_remark(row.cells, numeric)]
    if not data:
        raise ValueError(NOT_A_TABLE)
    if _is_total(data):
        data.pop()
    return _column_names(header.cells if header else [""] * width), data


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
    return max(reversed(above), key=lambda row: len(set(filter(is_word, row.cells))), default=None)


def _is_mistyped_point(cells: list[str], rows: list[Row], numeric: list[int]) -> bool:
    """A header does not hold both a number and a label that comes again further down."""
    later = [row.cells for row in rows[-SAMPLE_ROWS:] if row.cells != cells]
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


def _is_total(data: list[Row]) -> bool:
    return any(
        cell.casefold().rstrip(":") in ("total", "totals", "grand total", "sum")
        and sum(row.cells[column] == cell for row in data) == 1 < len(data)
        for column, cell in enumerate(data[-1].cells)
    )


def _fitted(row: Row, width: int) -> Row:
    if any(row.cells[width:]):
        raise ValueError(
            f"Line {row.line} has {len(row.cells)} cells, but the table has {width} columns. "
            "Name every column, and put quotation marks around a cell that holds the separator."
        )
    return row if len(row.cells) == width else Row(row.line, _padded(row.cells, width))


def _column_names(header: list[str]) -> list[str]:
    names: list[str] = []
    for position, cell in enumerate(header, start=1):
        name = unescape(cell) or f"Column {position}"
        while name in names:
            name = f"{name} ({position})"
        names.append(name)
    return names


def _at(cells: list[str], columns: list[int]) -> list[str]:
    return [cells[column] for column in columns if column < len(cells)]


def _padded(cells: list[str], width: int) -> list[str]:
    return (cells + [""] * width)[:width]


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")
