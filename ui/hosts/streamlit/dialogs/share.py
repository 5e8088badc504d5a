"""A link to what is on screen, and the same as files."""

import streamlit as st

from ui.hosts.streamlit.dialogs import refresh_page_behind
from ui.hosts.streamlit.dialogs.uploads import refusals_shown
from ui.runtime.session import Session
from ui.widgets.exports import drawing_buttons, exports_of
from ui.widgets.sharing import sharing_html, site_address

SITE = "site-address"


def share(session: Session) -> None:
    remembered = session.workspace.records["browser"]
    site = str(remembered.get(SITE, ""))
    st.html(sharing_html(session, site or st.context.url or ""))
    with refusals_shown():
        help = "`classifier-lab export FOLDER` writes a site that needs no server. Put it on any web host."
        typed = st.text_input(
            "Make links point to your exported site",
            site,
            max_chars=200,
            placeholder="https://example.edu/lab/",
            help=help,
        )
        if site_address(typed) != site:
            remembered[SITE] = site_address(typed)
            refresh_page_behind("share")

    with st.container(horizontal=True):
        for button in drawing_buttons(session.shown):
            st.html(button, width="content")
        for export in exports_of(session):
            st.download_button(export.label, export.make, export.file_name, on_click="ignore")
    if session.shown.python:
        with st.expander("The same in Python"):
            st.code(session.shown.python())
