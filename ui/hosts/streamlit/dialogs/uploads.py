"""Taking in a file, and saying what is wrong with it."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, TypeVar, cast

import streamlit as st
from starlette.datastructures import UploadFile
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from sources.images.photos import NO_MEMORY
from sources.tables.text import MAX_TABLE_BYTES
from ui.runtime.html import tag
from ui.scenes.format import MAX_FILE_BYTES

T = TypeVar("T")

MAX_NAME_LENGTH = 60
MAX_SMALL_FILE_BYTES = max(MAX_TABLE_BYTES, MAX_FILE_BYTES)


class _Spooled(bytes):
    """Stands in for an upload's content, which stays in the temporary file that the web server put it in."""

    file: IO[bytes]


async def _leave_spooled(upload: UploadFile, size: int = -1) -> bytes:
    content = _Spooled()
    content.file, upload.file = upload.file, io.BytesIO()  # Streamlit closes the one that it finds
    return content


# Streamlit reads each upload into memory as it arrives, and copies it in every run. For ten large zips that
# is 4 GB before any of the app's code is asked, and it has no option that prevents it.
UploadFile.read = _leave_spooled  # type: ignore[method-assign, assignment]


def take_file(upload: UploadedFile | None) -> IO[bytes] | None:
    """A new upload, once. The caller closes it, which deletes it."""
    context = get_script_run_ctx()
    if upload is None or context is None:
        return None
    files = cast(MemoryUploadedFileManager, context.uploaded_file_mgr)
    records = files.get_files(context.session_id, [upload.file_id])
    files.remove_file(context.session_id, upload.file_id)
    return cast(_Spooled, records[0].data).file if records else None


def take(upload: UploadedFile | None) -> bytes | None:
    """A new table or lecture, once. Of one that is too large, just enough for its reader to refuse it."""
    if (file := take_file(upload)) is None:
        return None
    with file:
        return file.read(MAX_SMALL_FILE_BYTES + 1)


def say(words: str) -> None:
    """Words that may quote a visitor's text, which st.write would read as Markdown."""
    st.html(tag("p", words))


@contextmanager
def refusals_shown() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        _refuse(str(error))
    except MemoryError:
        _refuse(NO_MEMORY)


def read_upload(kind: str, read: Callable[[], object]) -> None:
    """The outcome stays with the open dialog. What is in use changes only when the visitor says so."""
    try:
        st.session_state.uploads[kind] = read()
    except ValueError as error:
        st.session_state.uploads[kind] = str(error)
    except MemoryError:
        st.session_state.uploads[kind] = NO_MEMORY


def latest_upload(kind: str, in_use: T | None) -> T | None:
    """After a refusal this says why and gives nothing, or an earlier upload would pass for the new one."""
    outcome = st.session_state.uploads.get(kind, in_use)
    if isinstance(outcome, str):
        _refuse(outcome)
        return None
    return outcome


def _refuse(reason: str) -> None:
    st.html(tag("p.refusal", reason, role="alert"))


def shortened(name: str) -> str:
    return name if len(name) <= MAX_NAME_LENGTH else f"{name[: MAX_NAME_LENGTH - 1]}…"
