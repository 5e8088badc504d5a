"""A link to what is on screen, and the same as files."""

import json

import streamlit as st

from ui.hosts.streamlit.dialogs import refresh_page_behind
from ui.hosts.streamlit.dialogs.uploads import refusals_shown
from ui.runtime.html import tag
from ui.runtime.session import Session
from ui.runtime.shown import Export
from ui.scenes.format import write_scenes
from ui.widgets.sharing import sharing_html, site_address

SITE = "site-address"


def share(session: Session) -> None:
    scene = session.scene()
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

    exports = [
        *session.shown.exports,
        Export("Scene file (JSON)", "scene.json", lambda: write_scenes([scene]).encode()),
    ]
    with st.container(horizontal=True):
        if session.shown.boards:
            st.html(tag("button", "Board (PNG)", data_command="export"), width="content")
        if slide := session.shown.slide and session.shown.slide():
            button = tag("button", str(slide["label"]), data_command="slide", data_slide=json.dumps(slide))
            st.html(button, width="content")
        for export in exports:
            st.download_button(export.label, export.make, export.file_name, on_click="ignore")
    if session.shown.python:
        with st.expander("The same in Python"):
            st.code(session.shown.python())
