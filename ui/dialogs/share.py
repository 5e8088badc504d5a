"""A link to what is on screen, and the same as files."""

import streamlit as st

from ui.image_choice import OWN_PHOTO
from ui.markup import tag
from ui.scenes import MAX_LINK_POINTS, write_link, write_scenes
from ui.stage import Export, Stage
from ui.workspace import OWN


def share(stage: Stage) -> None:
    scene = stage.scene()
    count = sum(len(board.points) for board in scene.boards.values())
    if count > MAX_LINK_POINTS:
        st.write(
            f"A link holds up to {MAX_LINK_POINTS} points, and this board has {count:,}. "
            "Share the scene file instead: it opens under **Lecture**."
        )
    else:
        st.write("This link opens the page with these settings" + (" and points." if count else "."))
        st.container(key="link").code(f"{st.context.url}{write_link(scene)}", language=None)
    if stage.values.get("images") == OWN or stage.values.get("image") == OWN_PHOTO:
        st.caption("Your own images stay with you: links and scene files do not contain them.")

    exports = [
        *stage.exports,
        Export("Scene file (JSON)", "scene.json", lambda: write_scenes([scene]).encode()),
    ]
    with st.container(horizontal=True):
        if stage.boards:
            st.html(tag("button", "Board (PNG)", data_command="export"), width="content")
        for export in exports:
            st.download_button(export.label, export.make, export.file_name, on_click="ignore")
    if stage.python:
        with st.expander("The same in Python"):
            st.code(stage.python())
