"""Taking in a file, and saying what is wrong with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from ui.runtime.html import tag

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


@contextmanager
def refusal_kept(kind: str) -> Iterator[None]:
    """Around the reading of an upload, for was_refused()."""
    st.session_state.refusals.pop(kind, None)
    try:
        yield
    except ValueError as error:
        st.session_state.refusals[kind] = str(error)


def was_refused(kind: str) -> bool:
    """If so, this says why. Show nothing else then, or an earlier upload would pass for the refused one."""
    if reason := st.session_state.refusals.get(kind):
        _refuse(reason)
    return bool(reason)


def _refuse(reason: str) -> None:
    st.html(tag("p.refusal", reason, role="alert"))


def shortened(name: str) -> str:
    return name if len(name) <= MAX_NAME_LENGTH else f"{name[: MAX_NAME_LENGTH - 1]}…"
