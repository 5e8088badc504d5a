"""A file's text as rows of cells, before anything is known about the header or the columns."""

import csv
import io
import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from .arff import split_arff
from .cells import SAMPLE_SIZE, holds_a_point, is_number, is_word, tidy
from .text import decode

MAX_COLUMNS = 1_000

# The comma comes late because it may be a decimal mark, and the space because labels hold spaces.
_SEPARATORS = "\t;|, "
_OPENING_COMMENTS = re.compile(r"(?:(?:#+(?: (?!of ).*)?)?\n)*+")  # "# of legs" is a column's name


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True, eq=False)
class Grid:
    rows: list[list[str]]  # those that hold anything, not yet tidied
    lines: list[int]  # where each row begins in the file, from 1
    separator: str
    declared_header: int | None = None  # its line, if the format leaves no doubt
    code_page: str | None = None  # what a file that is not Unicode was read as

    @cached_property
    def first_rows(self) -> list[Row]:
        """Tidied, and enough to reach well into the data."""
        return list(islice(map(Row, self.lines, map(tidy, self.rows)), 10 * SAMPLE_SIZE))


def read_grid(raw: bytes) -> Grid:
    text, code_page = decode(raw)
    return replace(_parse(text), code_page=code_page)


def _parse(text: str) -> Grid:
    if arff := split_arff(text):
        names, data = arff
        if len(names) > MAX_COLUMNS:
            raise ValueError(f"This table has {len(names):,} columns. The limit is {MAX_COLUMNS:,}.")
        grid = _split(data)
        return Grid([names, *grid.rows], [1, *grid.lines], grid.separator, declared_header=1)

    comments = _OPENING_COMMENTS.findall(text[:100_000])[0]
    grid = _split("\n" * comments.count("\n") + text[len(comments) :])
    if not grid.rows:
        return grid
    above = {
        line: _comment_cells(comment, grid)
        for line, comment in enumerate(comments.split("\n"), start=1)
        if comment.strip("# ")
    }
    return Grid([*above.values(), *_with_class_names(grid.rows)], [*above, *grid.lines], grid.separator)


def _split(text: str) -> Grid:
    separator = _find_separator(text)
    text = text.replace("\t", " ") if separator == " " else re.sub(rf'" +(?=[{separator}\n]|$)', '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows, lines, line = [], [], 1
    try:
        for cells in reader:
            if len(cells) > MAX_COLUMNS:
                raise ValueError(f"Line {line} has {len(cells):,} columns. The limit is {MAX_COLUMNS:,}.")
            if any(cells):
                rows.append(cells)
                lines.append(line)
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f'Line {line} cannot be split into cells: look there for a stray or unclosed quotation mark (").'
        ) from error
    if separator == "\t" and "\t\t" in text and _is_aligned_with_tabs(rows):
        rows = [list(filter(None, cells)) for cells in rows]
    return Grid(rows, lines, separator)


def _find_separator(text: str) -> str:
    """The first separator that splits a good share of the lines into points."""
    # Separators inside quotation marks do not count.
    head = text.lstrip("\n")[:100_000]
    head = re.sub(r'"([^"\n]*)"', lambda quoted: "0" if is_number(quoted[1].strip()) else "a", head)
    lines = [line for line in head.split("\n") if line.strip()][:SAMPLE_SIZE]
    scores = {
        separator: sum(holds_a_point(tidy(line.split(separator))) for line in lines)
        for separator in _SEPARATORS
    }
    if not any(scores.values()):
        return max(_SEPARATORS.strip(" "), key=head.count)
    return next(separator for separator, score in scores.items() if 2 * score >= max(scores.values()))


def _is_aligned_with_tabs(rows: list[list[str]]) -> bool:
    """Empty cells are padding, not missing values, if they move about but all rows are equally full."""
    patterns = {pattern for pattern in {tuple(map(bool, cells)) for cells in rows} if sum(pattern) >= 3}
    return len(patterns) > 1 and len(set(map(sum, patterns))) == 1


def _comment_cells(comment: str, grid: Grid) -> list[str]:
    """np.savetxt writes the header as a comment. One that does not name each column stays a single cell."""
    text = comment.strip("# ")
    for cells in (text.split(grid.separator), text.split(), text.split(",")):
        if len(cells) == len(grid.rows[0]) and not holds_a_point(tidy(cells)):
            return cells
    return [comment]


def _with_class_names(rows: list[list[str]]) -> list[list[str]]:
    """scikit-learn's files open with "rows,features,name,name,...", and number the classes in that order."""
    first, data = tidy(rows[0]), rows[1:]
    names = {str(number): name for number, name in enumerate(filter(None, first[2:]))}
    if (
        len(names) > 1
        and first[0].isdecimal()
        and all(map(is_word, names.values()))
        and all(str(len(cells) - 1) == first[1] and cells[-1].strip() in names for cells in data)
    ):
        return [[",".join(first)], *([*cells[:-1], names[cells[-1].strip()]] for cells in data)]
    return rows
