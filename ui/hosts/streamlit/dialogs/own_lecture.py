"""Choosing a scene, and arranging scenes into one's own lecture."""

from dataclasses import dataclass, field
from uuid import UUID, uuid4

import streamlit as st

from ui.hosts.streamlit.dialogs import refresh_page_behind
from ui.hosts.streamlit.dialogs.uploads import refusals_shown, say, take
from ui.runtime.session import Session
from ui.scenes.format import MAX_FILE_BYTES, MAX_NAME, MAX_PROSE, Scene, read_scenes, write_scenes
from ui.scenes.lecture import Lecture, built_in_scenes
from ui.scenes.pages import LESSONS


def lecture(session: Session) -> None:
    scenes, editing = st.columns([3, 2], gap="medium")
    with scenes, refusals_shown():
        st.caption("Page Down and Page Up move through the scenes. P starts presenter mode.")
        _scene_list(session)
    adding, files = editing.tabs(["Add a scene", "Save and open"])
    with adding, refusals_shown():
        _add_scene(session)
    with files, refusals_shown():
        _save_and_open(session)


@dataclass
class Row:
    """A removed scene keeps its row, so a double click cannot hit the next one, and it can be put back."""

    scene: Scene
    removed: bool = False
    key: UUID = field(
        default_factory=uuid4
    )  # so a click on a list that another tab has outdated hits nothing


def _scene_list(session: Session) -> None:
    lecture = session.workspace.lecture
    rows: list[Row] = st.session_state.get("rows", [])
    if _scenes_of(rows) != lecture.scenes:
        rows = st.session_state.rows = [Row(scene) for scene in lecture.scenes]
    listing = st.container(height=430, gap="xxsmall")
    for at, row in enumerate(rows):
        line = listing.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall")
        name = row.scene.title or row.scene.question or LESSONS[row.scene.page].title
        if row.removed:
            row.removed = not line.button("Put back", f"back-{row.key}")
            line.text(f"Removed: {name}", width="stretch")
            continue
        position = len(_scenes_of(rows[:at]))
        line.text(f"{position + 1}. {name}", width="stretch")
        if line.button(
            "Show", f"show-{row.key}", type="primary" if row.scene is lecture.scene else "secondary"
        ):
            session.workspace.show_scene(position)
            st.rerun()
        for label, others in (("Up", range(at - 1, -1, -1)), ("Down", range(at + 1, len(rows)))):
            to = next((other for other in others if not rows[other].removed), at)
            if line.button(label, f"{label}-{row.key}", disabled=to == at, type="tertiary"):
                rows[at], rows[to] = rows[to], rows[at]
                _rearrange(lecture, rows)
        row.removed = line.button(
            "Remove", f"remove-{row.key}", disabled=len(lecture.scenes) == 1, type="tertiary"
        )
    if _scenes_of(rows) != lecture.scenes:
        _rearrange(lecture, rows)


def _scenes_of(rows: list[Row]) -> tuple[Scene, ...]:
    return tuple(row.scene for row in rows if not row.removed)


def _rearrange(lecture: Lecture, rows: list[Row]) -> None:
    lecture.use(_scenes_of(rows))
    refresh_page_behind("lecture")


def _add_scene(session: Session) -> None:
    lecture, view = session.workspace.lecture, session.scene()
    with st.form("new-scene", border=False):
        words = {
            "title": st.text_input("Title", max_chars=MAX_NAME),
            "question": st.text_input("Question for the room", max_chars=MAX_PROSE),
            "answer": st.text_input("Answer", max_chars=MAX_PROSE),
        }
        if st.form_submit_button("Add this view as a scene", type="primary", width="stretch"):
            lecture.insert(view.model_copy(update=words))
            st.rerun()
        if lecture.scene and lecture.scene.page == view.page:
            help = "Page Down will then make the same change. Words typed above replace the scene’s."
            if st.form_submit_button("Make this view the scene’s reveal", help=help, width="stretch"):
                lecture.reveal_with(view, **{name: typed for name, typed in words.items() if typed})
                st.rerun()


def _save_and_open(session: Session) -> None:
    workspace, lecture = session.workspace, session.workspace.lecture
    text = write_scenes(lecture.scenes)
    st.download_button("Save this lecture", text, "lecture.json", on_click="ignore", width="stretch")
    with st.popover("Start over", width="stretch"):
        say("This discards the list of scenes. Save it first if you want to keep it.")
        if st.button("With this view alone"):
            lecture.use([session.scene()])
            workspace.show_scene(0)
            st.rerun()
        if st.button("With the built-in lecture"):
            _rearrange(lecture, [Row(scene) for scene in built_in_scenes()])
    help = "A lecture takes the place of the built-in one, or is added to the end of your own"
    raw = take(
        st.file_uploader("Open a scene or a lecture", max_upload_size=MAX_FILE_BYTES // 10**6, help=help)
    )
    if raw is not None:
        workspace.open_file(read_scenes(raw))
        st.rerun()
