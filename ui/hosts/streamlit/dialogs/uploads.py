"""Taking in a file, and saying what is wrong with it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from ui.runtime.html import tag

T = TypeVar("T")

MAX_NAME_LENGTH = 60


def take(file: UploadedFile | None) -> bytes | None:
    """A new upload's content, once. Streamlit would otherwise hold it until the visitor leaves."""
    context = get_script_run_ctx()
    if file is None or context is None or st.session_state.get("taken") == file.file_id:
        return None
    st.session_state.taken = file.file_id
    cast(MemoryUploadedFileManager, context.uploaded_file_mgr).remove_file(context.session_id, file.file_id)
    return file.getvalue()


def say(words: str) -> None:
    """Words that may quote a visitor's text, which st.write would read as Markdown."""
    st.html(tag("p", words))


@contextmanager
def refusals_shown() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        _refuse(str(error))


def read_upload(kind: str, read: Callable[[], object]) -> None:
    """The outcome stays with the open dialog. What is in use changes only when the visitor says so."""
    try:
        st.session_state.uploads[kind] = read()
    except ValueError as error:
        st.session_state.uploads[kind] = str(error)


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
