"""From the bytes of a CSV or TSV file to rows of cells."""

import csv
import io
import re
from typing import NamedTuple

from .cells import is_number, tidy

MAX_TABLE_BYTES = 5 * 2**20
MAX_COLUMNS = 1_000
SAMPLE_ROWS = 200

# Unicode and Excel's Western default. Short tables hold too few letters to tell more code pages apart.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# The comma comes late because it may be a decimal mark, and the space because labels hold spaces.
_SEPARATORS = "\t;|, "


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_rows(raw: bytes) -> tuple[list[Row], str]:
    """The rows that hold anything, and the separator between their cells."""
    text = _decode(raw)
    separator = _find_separator(text)
    text = re.sub(rf'" +(?=[{separator}\n]|$)', '"', text) if separator != " " else text
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if len(cells) > MAX_COLUMNS:
                raise ValueError(f"Line {line} has {len(cells):,} columns. The limit is {MAX_COLUMNS:,}.")
            if any(tidied := [tidy(cell) for cell in cells]):
                rows.append(Row(line, tidied))
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f'Line {line} cannot be split into cells: look there for a stray or unclosed quotation mark (").'
        ) from error
    return rows, separator


def holds_a_point(cells: list[str]) -> bool:
    return len(cells) >= 3 and sum(map(is_number, cells)) >= 2


def _decode(raw: bytes) -> str:
    import chardet  # here, so that pages without a table do not wait for it

    if len(raw) > MAX_TABLE_BYTES:
        raise ValueError(
            f"This table is over the limit of {MAX_TABLE_BYTES >> 20} MB. Keep fewer rows or columns."
        )
    encoding = chardet.detect(raw, include_encodings=_ENCODINGS, max_bytes=MAX_TABLE_BYTES)["encoding"]
    if encoding is None:
        raise ValueError('This file is not text. In a spreadsheet, save it as "CSV UTF-8".')
    return re.sub(r"\r\n?", "\n", raw.decode(encoding, errors="replace"))


def _find_separator(text: str) -> str:
    """The first separator that splits a good share of the lines into points."""
    # Separators inside quotation marks do not count.
    head = re.sub(r'"([^"\n]*)"', lambda quoted: "0" if is_number(tidy(quoted[1])) else "a", text[:100_000])
    lines = [line for line in head.split("\n") if line.strip()][:SAMPLE_ROWS]
    scores = {
        separator: sum(holds_a_point([tidy(cell) for cell in line.split(separator)]) for line in lines)
        for separator in _SEPARATORS
    }
    return next(separator for separator, score in scores.items() if 2 * score >= max(scores.values()))
