"""Choosing a scene, and arranging scenes into one's own lecture."""

import streamlit as st

from ui.hosts.streamlit.dialogs.uploads import refusals_shown, say, take
from ui.runtime.session import Session
from ui.scenes.format import MAX_FILE_BYTES, read_scenes, write_scenes
from ui.scenes.lecture import built_in_scenes
from ui.scenes.pages import LESSONS


def lecture(session: Session) -> None:
    scenes, editing = st.columns([3, 2], gap="medium")
    with scenes:
        st.caption("Page Down and Page Up move through the scenes. P starts presenter mode.")
        _scene_list(session)
    adding, files = editing.tabs(["Add a scene", "Save and open"])
    with adding, refusals_shown():
        _add_scene(session)
    with files, refusals_shown():
        _save_and_open(session)


def _scene_list(session: Session) -> None:
    lecture = session.workspace.lecture
    last = len(lecture.scenes) - 1
    listing = st.container(height=430, gap="xxsmall")
    for at, scene in enumerate(lecture.scenes):
        row = listing.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall")
        row.text(f"{at + 1}. {scene.title or scene.question or LESSONS[scene.page].title}", width="stretch")
        if row.button("Show", f"show-{at}", type="primary" if scene is lecture.scene else "secondary"):
            session.workspace.go_to_step(2 * at)
            st.rerun()
        row.button("Up", f"up-{at}", on_click=lecture.swap, args=(at - 1,), disabled=at == 0, type="tertiary")
        row.button(
            "Down", f"down-{at}", on_click=lecture.swap, args=(at,), disabled=at == last, type="tertiary"
        )
        row.button(
            "Remove", f"remove-{at}", on_click=lecture.remove, args=(at,), disabled=not last, type="tertiary"
        )


def _add_scene(session: Session) -> None:
    lecture, view = session.workspace.lecture, session.scene()
    with st.form("new-scene", border=False):
        words = {
            "title": st.text_input("Title", max_chars=200),
            "question": st.text_input("Question for the room", max_chars=500),
            "answer": st.text_input("Answer", max_chars=500),
        }
        if st.form_submit_button("Add this view as a scene", type="primary", width="stretch"):
            lecture.insert(view.model_copy(update=words))
            st.rerun()
    if lecture.scene and lecture.scene.page == view.page:
        help = "Change the page first. Page Down will then make the same change."
        if st.button("Make this view the scene’s reveal", help=help, width="stretch"):
            lecture.reveal_with(view)
            st.rerun()


def _save_and_open(session: Session) -> None:
    workspace, lecture = session.workspace, session.workspace.lecture
    text = write_scenes(lecture.scenes)
    st.download_button("Save this lecture", text, "lecture.json", on_click="ignore", width="stretch")
    with st.popover("Start over", width="stretch"):
        say("This discards the list of scenes. Save it first if you want to keep it.")
        if st.button("With this view alone"):
            lecture.use([session.scene()])
            workspace.go_to_step(0)
            st.rerun()
        if st.button("With the built-in lecture"):
            lecture.use(built_in_scenes())
            st.rerun(scope="fragment")
    help = "A lecture takes the place of the built-in one, or is added to the end of your own"
    raw = take(
        st.file_uploader("Open a scene or a lecture", max_upload_size=MAX_FILE_BYTES // 10**6, help=help)
    )
    if raw is not None:
        workspace.open_file(read_scenes(raw))
        st.rerun()
