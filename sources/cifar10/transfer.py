"""Fetching the CIFAR-10 archive from one address, over a connection that may break."""

import gzip
import re
import zlib
from http import HTTPStatus
from io import BufferedRandom
from itertools import chain
from pathlib import Path

import requests

from ..progress import OnProgress

ARCHIVE_BYTES = 170_498_071
MAX_BYTES = 200_000_000  # leaves room for an archive that was repacked with less compression
CHUNK_BYTES = 64 * 1024
STALL_SECONDS = 20.0
GZIP_SIGNATURE = b"\x1f\x8b"


class TransferError(Exception):
    """An address failed. Visitors read the text, so it names the host and no password or token."""

    def __init__(self, address: str, fault: str) -> None:
        host = re.sub(r"^\w+://([^/]*@)?|[/?].*", "", address)
        super().__init__(f"{host or 'The address'} {fault}")


def size_of(partial: Path) -> int:
    try:
        return partial.stat().st_size
    except FileNotFoundError:
        return 0


def fetch_archive(address: str, partial: Path, on_progress: OnProgress) -> None:
    """Complete the partial file, reconnecting for as long as each connection gets further than the last."""
    while True:
        before = size_of(partial)
        try:
            if _fetch_from(before, address, partial, on_progress):
                return
            fault = "cut the download off"
        except requests.RequestException as error:
            fault = _describe(error)
        if size_of(partial) <= before:
            raise TransferError(address, fault)


def _fetch_from(start: int, address: str, partial: Path, on_progress: OnProgress) -> bool:
    """Make one request, and say whether the file has come to its end."""
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    with requests.get(address, headers=headers, stream=True, timeout=STALL_SECONDS) as response:
        if start and response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            # If the file here is unfinished, the server's is shorter or another one. Comparing tells which.
            return not _is_cut_short(partial) or _fetch_from(0, address, partial, on_progress)
        if not response.ok:
            raise TransferError(address, f"answered with HTTP error {response.status_code}")
        done, total = _position_and_total(response, start)
        if done > start:
            raise TransferError(address, "sent the wrong part of the file")
        too_large = TransferError(address, "sent a file that is too large to be CIFAR-10")
        if total > MAX_BYTES:
            raise too_large

        # Looking before opening the file keeps a sign-in or error page from replacing good bytes.
        chunks = response.iter_content(CHUNK_BYTES)
        first = next(chunks, b"")
        if not done and not first.startswith(GZIP_SIGNATURE):
            raise TransferError(address, "sent something other than the archive, such as an error page")
        partial.touch()
        with partial.open("r+b") as file:
            for chunk in chain([first], chunks):
                if done + len(chunk) > MAX_BYTES:
                    raise too_large
                _write_at(done, chunk, file)
                done += len(chunk)
                on_progress(done, max(done, total or ARCHIVE_BYTES))
    return done >= total and not _is_cut_short(partial)


def _position_and_total(response: requests.Response, start: int) -> tuple[int, int]:
    """Where in the file the body begins, and the file's size, or 0 if the server does not state it."""
    if response.status_code != HTTPStatus.PARTIAL_CONTENT:
        start = 0
    elif stated := re.fullmatch(r"bytes (\d+)-\d+/(\d*)\*?", response.headers.get("Content-Range", "")):
        return int(stated[1]), int(stated[2] or 0)
    length = response.headers.get("Content-Length", "")
    return start, start + int(length) if length.isdecimal() else 0


def _write_at(position: int, chunk: bytes, file: BufferedRandom) -> None:
    """Bytes from an earlier try stay for as long as the server sends the same ones."""
    file.seek(position)
    earlier = file.read(len(chunk))
    file.seek(position)
    file.write(chunk)
    if not chunk.startswith(earlier):
        file.truncate()


def _is_cut_short(partial: Path) -> bool:
    """A response may end early with no error, so only the archive itself can tell."""
    try:
        with gzip.open(partial) as archive:
            archive.seek(MAX_BYTES)  # past the end of the real one, unpacked
    except EOFError:
        return True
    except (gzip.BadGzipFile, zlib.error):
        pass  # wrong, not short: checking its files will say so
    return False


def _describe(error: requests.RequestException) -> str:
    if isinstance(error, requests.TooManyRedirects):
        return "redirects in a circle"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "cut the download off"
    if isinstance(error, requests.exceptions.SSLError):
        return "has no secure connection that this computer trusts"
    if isinstance(error, ValueError):
        return "is not a valid http or https address"
    # A timeout in the middle of the body arrives as a ConnectionError.
    return "stopped answering" if "timed out" in str(error) else "could not be reached"
