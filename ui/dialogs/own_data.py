"""A visitor's own table, photo or image set. Each stays in that visitor's workspace."""

import threading
from pathlib import PurePath

import streamlit as st

from sources.images.folders import read_image_zip
from sources.images.photos import MAX_PHOTO_BYTES, read_photo_with_preview
from sources.tables import PointTable, read_points
from ui.dialogs.uploads import refusals_shown, say, take
from ui.image_choice import OWN_PHOTO
from ui.lessons import FIRST_BOARD
from ui.markup import counted, picture, tag
from ui.point_set import PointSet, fitting_bounds
from ui.scenes import Setup, StoredPoints
from ui.stage import Stage
from ui.workspace import OWN, OWN_TABLE

MAX_NAME_LENGTH = 60
MAX_FILES_LISTED = 200

# Decoding can take hundreds of megabytes, so visitors take turns.
_file_turn, _zip_turn = threading.Lock(), threading.Lock()


def any_data(stage: Stage) -> None:
    first = "Image set" if "images" in stage.values else "Table of points"
    tabs = st.tabs(["Table of points", "Photo", "Image set"], default=first)
    for tab, content in zip(tabs, (table, photo, image_set), strict=True):
        with tab:
            content(stage)


def table(stage: Stage) -> None:
    help = "A row for each point, with two or more columns of numbers and one of labels (up to 10 classes)"
    if (raw := take(st.file_uploader("CSV or TSV file", max_upload_size=5, help=help))) is not None:
        st.session_state.raw_table = raw
    st.text_area(
        "Or paste it", key="pasted", placeholder="x,y,label\n1.5,2.0,cat", on_change=_use_pasted_text
    )
    if (raw := st.session_state.get("raw_table")) is None:
        return
    with refusals_shown():
        usual = _table(raw)
        features, labels = usual.feature_columns, usual.label_columns
        across, up, classes = st.columns(3)
        x = across.selectbox("Across", features, features.index(usual.axis_names[0]))
        y = up.selectbox("Up", features, features.index(usual.axis_names[1]))
        label = classes.selectbox("Label", labels, labels.index(usual.label_name))
        chosen = usual if (x, y, label) == (*usual.axis_names, usual.label_name) else _table(raw, x, y, label)
        say(_summary(chosen))
        if st.button("Show on the board", type="primary"):
            _show_table(stage, chosen)
            st.rerun()


@st.cache_resource(scope="session", max_entries=4, show_spinner="Reading the table")
def _table(raw: bytes, *columns: str) -> PointTable:
    with _file_turn:
        return read_points(raw, *columns)


def _use_pasted_text() -> None:
    st.session_state.raw_table = st.session_state.pasted.encode() or None


def _summary(table: PointTable) -> str:
    words = f"{counted(len(table.labels), 'point')} labeled {', '.join(table.class_names)}."
    if table.missing_rows:
        words += f" Left out: {counted(table.missing_rows, 'row')} with missing values."
    if table.complete_rows > len(table.labels):
        words += f" They are a seeded random sample of the {table.complete_rows:,} complete rows."
    return words


def _show_table(stage: Stage, table: PointTable) -> None:
    x_name, y_name = map(_shortened, table.axis_names)
    class_names = tuple(map(_shortened, table.class_names))
    points = PointSet(table.points, table.labels, class_names, (x_name, y_name), fitting_bounds(table.points))
    page, board = (stage.page, stage.points_in_view) if stage.dataset_setting else (FIRST_BOARD, "main")
    setup = Setup(settings={f"{board}.dataset": OWN_TABLE}, boards={str(board): StoredPoints.of(points)})
    workspace = stage.workspace
    workspace.page(page).begin_step()
    workspace.change(page, setup)
    workspace.page(page).drawn = workspace.page(page).now
    workspace.table, workspace.destination = points, page
    if table.missing_rows or table.complete_rows > len(points):
        workspace.notice = _summary(table)


def _shortened(name: str) -> str:
    return name if len(name) <= MAX_NAME_LENGTH else f"{name[: MAX_NAME_LENGTH - 1]}…"


def photo(stage: Stage) -> None:
    workspace = stage.workspace
    file = st.file_uploader("JPEG, PNG, WebP, GIF or HEIC", max_upload_size=MAX_PHOTO_BYTES >> 20)
    if st.toggle("Use the camera", help="Browsers allow the camera on localhost and over HTTPS"):
        file = st.camera_input("Camera", label_visibility="collapsed")
    if (raw := take(file)) is not None:
        with refusals_shown(), st.spinner("Reading the photo"), _file_turn:
            workspace.photo = read_photo_with_preview(raw)
    if workspace.photo is None:
        return
    preview = workspace.photo.preview
    original = picture(preview, "Your photo", 12 * min(preview.shape[1] / preview.shape[0], 2))
    shrunk = picture(workspace.photo.image, "Its middle, at 32 by 32 pixels", 12)
    st.html(tag(".row", tag(".column", original, "Original"), tag(".column", shrunk, "32 × 32")))
    if st.button("Classify this photo", type="primary"):
        page = stage.page if "image" in stage.values else "cifar-predictions"
        workspace.page(page).begin_step()
        workspace.set(
            page, {"image": OWN_PHOTO} if page == stage.page else {"image": OWN_PHOTO, "view": "predict"}
        )
        workspace.destination = page
        st.rerun()


def image_set(stage: Stage) -> None:
    workspace = stage.workspace
    help = "2 to 10 classes and up to 10,000 images. Folders named train and test are respected."
    file = st.file_uploader("A zip with a folder of images for each class", help=help)
    if file and (raw := take(file)) is not None:
        bar = st.progress(0.0, "Reading the images")

        def show_progress(done: int, total: int) -> None:
            if done % 25 == 0:
                bar.progress(done / total, f"Read {done:,} of {total:,} images")

        with refusals_shown(), _zip_turn:
            name = _shortened(f"Yours: {PurePath(file.name).stem}")
            workspace.own_images, st.session_state.unreadable = read_image_zip(raw, name, show_progress)
        bar.empty()
    if (images := workspace.own_images) is None:
        return
    sizes = f"{len(images.train_labels):,} training and {len(images.test_labels):,} test images"
    say(f"{sizes} of {', '.join(images.class_names)}.")
    if unreadable := st.session_state.get("unreadable"):
        with st.expander(f"Left out: {counted(len(unreadable), 'file')}", expanded=len(unreadable) < 6):
            st.html(
                tag("ul", [tag("li", path, ": ", reason) for path, reason in unreadable[:MAX_FILES_LISTED]])
            )
    if st.button("Use in the image lessons", type="primary"):
        workspace.set(stage.page, {"images": OWN})
        workspace.destination = stage.page if "images" in stage.values else "class-templates"
        st.rerun()
