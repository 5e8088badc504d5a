"""Fetching the CIFAR-10 archive from one address, over a connection that may break."""

import re
from http import HTTPStatus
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
            return _fetch_rest(address, partial, on_progress)
        except requests.RequestException as error:
            if size_of(partial) <= before:
                raise TransferError(address, _describe(error)) from error


def _fetch_rest(address: str, partial: Path, on_progress: OnProgress) -> None:
    done = size_of(partial)
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={done}-"} if done else {})
    with requests.get(address, headers=headers, stream=True, timeout=STALL_SECONDS) as response:
        if done and response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            return  # nothing lies beyond the bytes that are here
        if not response.ok:
            raise TransferError(address, f"answered with HTTP error {response.status_code}")
        if response.status_code != HTTPStatus.PARTIAL_CONTENT:
            done = 0
        length = response.headers.get("Content-Length", "")
        total = done + int(length) if length.isdecimal() else ARCHIVE_BYTES
        too_large = TransferError(address, "sent a file that is too large to be CIFAR-10")
        if total > MAX_BYTES:
            raise too_large

        # Looking before opening the file keeps a sign-in or error page from replacing good bytes.
        chunks = response.iter_content(CHUNK_BYTES)
        first = next(chunks, b"")
        if not done and not first.startswith(GZIP_SIGNATURE):
            raise TransferError(address, "sent something other than the archive, such as an error page")
        with partial.open("ab" if done else "wb") as file:
            for chunk in chain([first], chunks):
                if done + len(chunk) > MAX_BYTES:
                    raise too_large
                done += file.write(chunk)
                on_progress(done, max(done, total))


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
