"""A link to what is on screen, and the same as files."""

import json

import streamlit as st

from ui.runtime.html import tag
from ui.runtime.image_library import OWN
from ui.runtime.session import Session
from ui.runtime.shown import Export
from ui.runtime.workspace import OWN_PHOTO
from ui.scenes.format import MAX_LINK_POINTS, write_link, write_scenes


def share(session: Session) -> None:
    scene = session.scene()
    count = sum(len(board.points) for board in scene.boards.values())
    if count > MAX_LINK_POINTS:
        st.write(
            f"A link holds up to {MAX_LINK_POINTS} points, and this board has {count:,}. "
            "Share the scene file instead: it opens under **Lecture**."
        )
    else:
        st.write("This link opens the page with these settings" + (" and points." if count else "."))
        st.container(key="link").code(f"{st.context.url}{write_link(scene)}", language=None)
    if session.shown.values.get("images") == OWN or session.shown.values.get("image") == OWN_PHOTO:
        st.caption("Your own images stay with you: links and scene files do not contain them.")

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
