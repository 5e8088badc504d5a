"""The paths in a zip as text. Windows writes them in the computer's own code page and does not say which."""

import re
import struct
import unicodedata
from zipfile import ZipInfo

from ..code_pages import likely_encoding

UNKNOWN_LETTER = "\ufffd"

_UTF8_FLAG = 0x800
_UNICODE_PATH_FIELD = 0x7075
_WINDOWS_CODE_PAGES = (437, 720, 737, 775, 850, 852, 857, 862, 866, 874, 932, 949, 1258)
_ENCODINGS = ("utf-8", "gb18030", "big5", *(f"cp{number}" for number in _WINDOWS_CODE_PAGES))
_MIN_CONFIDENCE = 0.05
_MIN_KOREAN_CONFIDENCE = 0.13  # Chinese names pass for Korean with up to 0.11
_MIN_BYTES = 3  # two can be 猫 from Windows or è in UTF-8


def member_paths(members: list[ZipInfo]) -> list[str]:
    """Each member's path, with / between its parts and UNKNOWN_LETTER where the code page is in doubt."""
    names = [_stored_name(member) for member in members]
    encoding = _sure_encoding([name for name in names if isinstance(name, bytes)])
    return [_normalized(name if isinstance(name, str) else _decoded(name, encoding)) for name in names]


def _stored_name(member: ZipInfo) -> str | bytes:
    """Text if the zip states the encoding, and otherwise the bytes."""
    if member.flag_bits & _UTF8_FLAG:
        return member.filename
    start = 0
    while start + 4 <= len(member.extra):
        field, size = struct.unpack_from("<HH", member.extra, start)
        if field == _UNICODE_PATH_FIELD and size > 5:  # a version and a checksum come before the name
            return member.extra[start + 9 : start + 4 + size].decode(errors="replace")
        start += 4 + size
    return member.orig_filename.encode("cp437")


def _sure_encoding(names: list[bytes]) -> str | None:
    words = {word for name in names for word in re.split(rb"[/.\d]", name) if not word.isascii()}
    sample = b" ".join(sorted(words))
    encoding, confidence = likely_encoding(sample, _ENCODINGS)
    least = _MIN_KOREAN_CONFIDENCE if encoding == "CP949" else _MIN_CONFIDENCE
    return encoding if confidence >= least and len(sample) >= _MIN_BYTES else None


def _decoded(name: bytes, encoding: str | None) -> str:
    if encoding:
        return name.decode(encoding, "replace")
    # The numbers keep different names apart. A backslash can be the second byte of a letter.
    unknown = rb"[\x80-\xff]\\?" if b"/" in name else rb"[\x80-\xff]"
    return re.sub(unknown, lambda letter: f"{UNKNOWN_LETTER}{letter[0].hex()}".encode(), name).decode()


def _normalized(path: str) -> str:
    parts = unicodedata.normalize("NFC", path).replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", ".", ".."))
