"""From the bytes of a table's file to its text."""

import re

from ..code_pages import likely_encoding

MAX_TABLE_BYTES = 5 * 2**20
HOW_TO_SAVE = 'In a spreadsheet, save it as "CSV UTF-8".'

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_WINDOWS = (*(f"cp{number}" for number in (874, 932, 949, *range(1250, 1258))), "gb18030", "big5")
_MAC_AND_DOS = ("mac-roman", "cp850")  # Excel still offers both
_NON_ASCII_WORD = re.compile(rb"(?<![^\s,;])[^\s,;\x80-\xff]*+[\x80-\xff][^\s,;]*")


def decode(raw: bytes) -> tuple[str, str | None]:
    """The text, and the code page it was read in. That is None for Unicode, where there is no doubt."""
    if len(raw) > MAX_TABLE_BYTES:
        raise ValueError(
            f"This table is over the limit of {MAX_TABLE_BYTES >> 20} MB. Keep fewer rows or columns."
        )
    # Only words tell code pages apart: among many digits, "°C" passes for Thai. UTF-16 has zero bytes.
    words = [] if raw.isascii() or b"\0" in raw else _NON_ASCII_WORD.findall(raw)
    encoding = _sure_encoding(b" ".join(dict.fromkeys(words)) or raw)
    text = re.sub(r"\r\n?", "\n", raw.decode(encoding, "replace")).replace("\0", "")
    return text, None if raw.isascii() or encoding.lower().startswith("utf") else encoding


def _sure_encoding(sample: bytes) -> str:
    encoding, confidence = likely_encoding(sample, _UNICODE + _WINDOWS + _MAC_AND_DOS, usual="Windows-1252")
    if encoding is None:
        raise ValueError(f"This file is not text. {HOW_TO_SAVE}")
    if not confidence:
        raise ValueError(
            f"This file is not UTF-8, and its letters can be read in several ways. {HOW_TO_SAVE}"
        )
    return encoding
