"""What the text in a table's cells means: a number, a missing value or a word."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import filterfalse, islice

SAMPLE_SIZE = 200  # how many rows or cells a guess looks at

# Numbers as programs write them, by decimal mark. They need none of the slower checks.
PLAIN_NUMBER = {point: re.compile(rf"[-+]?\d{{1,99}}([{point}]\d*)?([eE][-+]?\d\d?)?") for point in ".,"}

# As R, pandas, databases and spreadsheets write a missing value. "None" is left to be a class name.
_MISSING = {
    *("", "-", "–", "—", "--", "?", ".", "na", "n/a", "n.a.", "<na>", "nan", "null", "∞"),
    *(sign + word for sign in ("", "+", "-") for word in ("inf", "infinity")),
    *("#n/a", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!"),
}
_VALID_WITH_EITHER_MARK = re.compile(r"[^.,]*|[-+]?[1-9]\d{0,2}[.,]\d{3}")
_NUMBER = {
    point: re.compile(
        rf"[-+]?(?=[{point}]?\d)"
        rf"(\d*|[1-9]\d{{0,2}}([{grouping} '’]\d{{3}})+)"  # whole part, plain or in thousands
        rf"([{point}]\d*)?([eE][-+]?\d+)?"
    )
    for point, grouping in (".,", ",.")
}
_TO_PYTHON = {point: str.maketrans(point, ".", f"{grouping} '’") for point, grouping in (".,", ",.")}
_TYPOGRAPHIC = str.maketrans("−–－．，", "---.,")
_ACCOUNTING_MINUS = re.compile(r"^\((.+)\)$|^(.+)-$")
_UNIT = re.compile(r"^[$€£]|(?<=\d) ?[$€£%°]\w?$|(?<=\d) [^\W\d][\w/]{0,5}$")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def tidy(cells: Sequence[str]) -> list[str]:
    """Without stray spaces, and with one spelling of each accent. Joined, as that is many times quicker."""
    text = " ".join("\0".join(cells).split()).replace(" \0", "\0").replace("\0 ", "\0")
    return unicodedata.normalize("NFC", text).split("\0")


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def is_number(cell: str) -> bool:
    return bool(PLAIN_NUMBER["."].fullmatch(cell)) or any(
        to_number(cell, point) is not None for point in ".,"
    )


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def holds_a_point(cells: list[str]) -> bool:
    return len(cells) >= 3 and sum(map(is_number, cells)) >= 2


def to_number(cell: str, point: str) -> float | None:
    """The cell's value if its decimal mark is `point`, or None. A unit, as in "5 cm", is left off."""
    if not _NUMBER[point].fullmatch(cell):
        cell = _UNIT.sub("", cell.translate(_TYPOGRAPHIC))
        cell = _ACCOUNTING_MINUS.sub(r"-\1\2", cell)
        if not _NUMBER[point].fullmatch(cell):
            return None
    value = float(cell.translate(_TO_PYTHON[point]))
    return value if math.isfinite(value) else None


def quick_reader(first: str, point: str, grouped: bool) -> Callable[[str], float | None]:
    """to_number for the cells that are plainly written, with the unit of the first. None for all others.

    Thousands marks are read only if `grouped`.
    """
    grouping, unit = ("," if point == "." else "."), unit_of(first)
    before = unit if first.startswith(unit) else ""
    after = "" if before else first[len(first.removesuffix(unit).rstrip()) :]
    if unit_of(f"{before}1{after}") != unit:  # such as one on each side
        return lambda cell: None
    thousands = rf"|[-+]?[1-9]\d{{0,2}}(?:[{grouping}]\d{{3}}){{1,9}}(?:[{point}]\d+)?" if grouped else ""
    number = rf"({PLAIN_NUMBER[point].pattern}{thousands})"
    match = re.compile(rf"{re.escape(before)}{number}(?<=\d){re.escape(after)}").fullmatch

    def read(cell: str) -> float | None:
        found = match(cell)
        return float(found[1].replace(grouping, "").replace(",", ".")) if found else None

    return read


def unit_of(cell: str) -> str:
    return "".join(_UNIT.findall(cell)).strip()


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that most cells can only be read with. "1,5" and "0.125" tell; "15" and "1,500" do not."""
    telling = islice(filterfalse(_VALID_WITH_EITHER_MARK.fullmatch, cells), 10 * SAMPLE_SIZE)
    lead = sum((to_number(cell, ".") is not None) - (to_number(cell, ",") is not None) for cell in telling)
    return None if lead == 0 else "." if lead > 0 else ","


def escape(text: str) -> str:
    """Put a spreadsheet's "this is text" apostrophe before what would pass for a formula or a gap."""
    return f"'{text}" if _needs_escape(text) else text


def unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_escape(cell[1:]) else cell


def _needs_escape(text: str) -> bool:
    text = text.lstrip("' ")
    return text.startswith(_FORMULA_STARTS) or (text != "" and is_missing(text))
