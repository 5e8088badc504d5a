"""Dialogs, made of Streamlit's own widgets. A button on the stage opens one by name."""

import streamlit as st

from ui.runtime.session import Session


def open_dialog(name: str, session: Session) -> None:
    # Imported here, so that the first page does not wait for the file readers.
    from ui.hosts.streamlit.dialogs import own_data, share

    dialogs = {
        "data": ("Your data", own_data.any_data),
        "photo": ("Your photo", own_data.photo),
        "share": ("Share", share.share),
    }
    if name in dialogs:
        st.session_state.uploads = {}
        title, content = dialogs[name]
        st.dialog(title, width="medium", on_dismiss="rerun")(content)(session)


def refresh_page_behind(dialog: str) -> None:
    """After a change that must be kept: only the stage can hand it to the browser."""
    st.session_state.dialog = dialog
    st.rerun()
