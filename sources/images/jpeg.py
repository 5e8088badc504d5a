"""JPEGs that lack only their end marker, as some phones' panoramas do.

With the marker simply added, the decoder would also accept half a file, and fill in the rest with gray.
"""

import io
import re
import zlib

from PIL import Image

_END, _PROGRESSIVE_FRAME, _SCAN = b"\xff\xd9", b"\xff\xc2", b"\xff\xda"
_PADDING = b"\xff\x00" * 8  # 64 set bits, which is as far as the decoder reads ahead
_COEFFICIENTS = 64


def open_to_the_end(raw: bytes, progressive: bool) -> Image.Image:
    """The JPEG, ready to load with or without its end marker. One that is cut short still fails to load."""
    if not progressive:
        return _open(raw + _PADDING)
    # A progressive JPEG shows nothing before the marker, so it gets one if it is otherwise whole.
    lacks_marker = raw.rfind(_END) < raw.rfind(_SCAN)
    return _open(raw + _END if lacks_marker and _has_every_scan(raw) and _last_scan_is_whole(raw) else raw)


def _has_every_scan(raw: bytes) -> bool:
    """Whether the scans bring the last bit of each coefficient of each channel."""
    frame = raw[raw.rfind(_PROGRESSIVE_FRAME) :]
    missing = _COEFFICIENTS * frame[9]
    for scan in re.finditer(_SCAN, frame):
        channels = frame[scan.end() + 2]
        start = scan.end() + 3 + 2 * channels
        first, last, bits = frame[start : start + 3]
        if bits % 16 == 0:
            missing -= channels * (last - first + 1)
    return missing == 0


def _last_scan_is_whole(raw: bytes) -> bool:
    """If it is, more data changes no pixel."""
    as_it_is, with_more = (zlib.crc32(_open(raw + more + _END).tobytes()) for more in (b"", bytes(4096)))
    return as_it_is == with_more


def _open(raw: bytes) -> Image.Image:
    return Image.open(io.BytesIO(raw), formats=["JPEG"])
