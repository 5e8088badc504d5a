"""A visitor's own table, photo or image set. Each stays in that visitor's workspace."""

from pathlib import PurePath

import streamlit as st

from sources.images.folders import read_image_zip
from sources.images.photos import MAX_PHOTO_BYTES, read_photo_with_preview
from ui.hosts.streamlit.dialogs.table import table
from ui.hosts.streamlit.dialogs.turns import Line
from ui.hosts.streamlit.dialogs.uploads import latest_upload, read_upload, say, shortened, take_file
from ui.runtime.html import tag
from ui.runtime.kept_work import FORGETTING
from ui.runtime.session import Session
from ui.runtime.teaching import INVITATION
from ui.widgets.image_choice import photo_preview
from ui.widgets.markup import counted

MAX_FILES_LISTED = 200

_photos, _zips = Line("photo"), Line("zip")


def any_data(session: Session) -> None:
    first = "Image set" if "images" in session.shown.values else "Table of points"
    tabs = st.tabs(["Table of points", "Photo", "Image set", "Teach it yourself"], default=first)
    for tab, content in zip(tabs, (table, photo, image_set, teaching), strict=True):
        with tab:
            content(session)
    with st.popover("Forget my work", type="tertiary"):
        say(FORGETTING)
        st.html(tag("button", "Forget it all", data_command="forget"))


def photo(session: Session) -> None:
    workspace = session.workspace
    # No max_upload_size: the browser would turn a large file away itself, and the last photo would stay.
    file = st.file_uploader(f"JPEG, PNG, WebP, GIF or HEIC, up to {MAX_PHOTO_BYTES >> 20} MB")
    if st.toggle("Use the camera", help="Browsers allow the camera on localhost and over HTTPS"):
        file = st.camera_input("Camera", label_visibility="collapsed")
    if content := take_file(file):
        with content, _photos.turn():
            read_upload("photo", lambda: read_photo_with_preview(content.read(MAX_PHOTO_BYTES + 1)))
    if (chosen := latest_upload("photo", workspace.photo)) is None:
        return
    st.html(photo_preview(chosen))
    if st.button("Classify this photo", type="primary"):
        workspace.use_photo(chosen, session.shown)
        st.rerun()


def image_set(session: Session) -> None:
    workspace = session.workspace
    help = "2 to 10 classes and up to 10,000 images. Folders named train and test are respected."
    file = st.file_uploader("A zip with a folder of images for each class", help=help)
    if file and (content := take_file(file)):
        name = shortened(f"Yours: {PurePath(file.name).stem}")
        with content, _zips.turn() as show_progress:
            read_upload("zip", lambda: read_image_zip(content.read(), name, show_progress))
    nothing_left_out: list[tuple[str, str]] = []
    in_use = (workspace.own_images, nothing_left_out) if workspace.own_images else None
    if (upload := latest_upload("zip", in_use)) is None:
        return
    images, unreadable = upload
    sizes = f"{len(images.train_labels):,} training and {len(images.test_labels):,} test images"
    say(f"{images.name}. {sizes} of {', '.join(images.class_names)}.")
    if unreadable:
        with st.expander(f"Left out: {counted(len(unreadable), 'file')}", expanded=len(unreadable) < 6):
            st.html(
                tag("ul", [tag("li", path, ": ", reason) for path, reason in unreadable[:MAX_FILES_LISTED]])
            )
    if st.button("Use in the image lessons", type="primary"):
        workspace.use_images(workspace.own_source or images, session.shown)
        st.rerun()


def teaching(session: Session) -> None:
    say(INVITATION)
    if st.button("Start teaching", type="primary"):
        session.workspace.go_to_teaching()
        st.rerun()
