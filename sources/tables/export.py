"""CSV files that open safely in a spreadsheet and read back without loss."""

import csv
import io
from collections.abc import Iterable
from itertools import chain

from .cells import escape


def write_csv(header: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    """Numbers keep every digit, and a string such as "=1+1" stays text."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [escape(cell) if isinstance(cell, str) else cell for cell in row] for row in chain([header], rows)
    )
    return text.getvalue().encode("utf-8-sig")  # without the byte-order mark, Excel garbles accents
