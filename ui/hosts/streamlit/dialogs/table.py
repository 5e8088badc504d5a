"""A visitor's own table of points."""

import threading
from typing import NamedTuple
from uuid import uuid4

import numpy as np
import streamlit as st

from sources.tables.grid import read_grid
from sources.tables.layout import Layout
from sources.tables.points import PointTable, Table
from sources.tables.text import HOW_TO_SAVE, MAX_TABLE_BYTES
from ui.hosts.streamlit.dialogs.uploads import refusals_shown, say, shortened, take
from ui.runtime.session import Session
from ui.scenes.point_set import PointSet, fitting_bounds
from ui.widgets.markup import counted
from ui.widgets.own_table import color_slots, preview

ROWS_SHOWN = 12  # counted from the header
KEEP_PARSED_SECONDS = 600  # a parsed table is many times the size of its file

_file_turn = threading.Lock()


class Upload(NamedTuple):
    name: str
    raw: bytes
    key: str  # new for each upload, so that choices made for one table never carry over to the next


def table(session: Session) -> None:
    if (upload := _ask_for_table()) is None:
        return
    with refusals_shown():
        layout = _layout(upload.key, upload.raw)
        chosen = _ask_for_columns(upload, layout)
        words = f"{upload.name}: {_summary(chosen)}"
        if code_page := layout.grid.code_page:
            words += f" The letters were read as {code_page}. Do they look wrong? {HOW_TO_SAVE}"
        left, right = st.columns([3, 1])
        with left:
            say(words)
        if right.button("Show on the board", type="primary", width="stretch"):
            _show_table(session, chosen)
            st.rerun()


def _ask_for_table() -> Upload | None:
    help = "A row for each point, with two or more columns of numbers and one of labels (up to 10 classes)"
    left, right = st.columns(2)
    # No max_upload_size: the browser would turn a large file away itself, and the last table would stay.
    label = f"CSV, TSV or ARFF file, up to {MAX_TABLE_BYTES >> 20} MB"
    file = left.file_uploader(label, key="table_file", help=help, on_change=_forget_removed_file)
    if file and (raw := take(file)) is not None:
        st.session_state.table = Upload(shortened(file.name), raw[: MAX_TABLE_BYTES + 1], uuid4().hex)
    right.text_area(
        "Or paste it",
        key="pasted",
        height=94,
        placeholder="x,y,label\n1.5,2.0,cat",
        on_change=_use_pasted_text,
    )
    return st.session_state.get("table")


def _forget_removed_file() -> None:
    if st.session_state.table_file is None:  # a file that `take` has read is a DeletedFile instead
        st.session_state.table = None


def _use_pasted_text() -> None:
    raw = st.session_state.pasted.encode()
    st.session_state.table = Upload("Pasted text", raw, uuid4().hex) if raw else None


def _ask_for_columns(upload: Upload, layout: Layout) -> PointTable:
    """Each picker and the preview are drawn before anything that a different choice could mend is refused."""
    rows = [row for row in layout.grid.first_rows if row.line <= (layout.likely_header or 0)]
    rows = layout.grid.first_rows[: len(rows) + ROWS_SHOWN]
    header, across, up, classes = st.columns(4)
    lines = [None, *(row.line for row in rows)]
    line = header.selectbox(
        "Header row",
        lines,
        lines.index(layout.likely_header),
        lambda line: f"Line {line}" if line else "None",
        key=upload.key,
        help="The line that names the columns. Lines above it are skipped.",
    )
    try:
        columns = _columns(upload.key, line, layout)
    except ValueError:
        st.html(preview(rows, line, (), (), {}))
        raise
    x, y, label = columns.choose()
    features, labels, key = columns.feature_columns, columns.label_columns(label), f"{upload.key} {line}"
    x = across.selectbox("Across", features, features.index(x), key=f"{key} x", help="The x axis")
    y = up.selectbox("Up", features, features.index(y), key=f"{key} y", help="The y axis")
    label = classes.selectbox("Label", labels, labels.index(label), key=f"{key} label", help="The classes")
    roles = {x: "across", y: "up", label: "label"}
    st.html(preview(rows, line, columns.names, columns.lines[: len(rows)], roles))
    return columns.points(x, y, label)


@st.cache_resource(scope="session", max_entries=1, ttl=KEEP_PARSED_SECONDS, show_spinner="Reading the table")
def _layout(key: str, _raw: bytes) -> Layout:
    with _file_turn:
        return Layout(read_grid(_raw))


@st.cache_resource(scope="session", max_entries=1, ttl=KEEP_PARSED_SECONDS, show_spinner="Reading the table")
def _columns(key: str, header_line: int | None, _layout: Layout) -> Table:
    with _file_turn:
        return Table(_layout, header_line)


def _summary(table: PointTable) -> str:
    words = f"{counted(len(table.labels), 'point')} labeled {', '.join(table.class_names)}."
    if table.missing_rows:
        words += f" Left out: {counted(table.missing_rows, 'row')} with missing values."
    if table.complete_rows > len(table.labels):
        words += f" They are a seeded random sample of the {table.complete_rows:,} complete rows."
    return words


def _show_table(session: Session, table: PointTable) -> None:
    x_name, y_name = map(shortened, table.axis_names)
    slots, class_names = color_slots([shortened(name) for name in table.class_names])
    labels = np.take(slots, table.labels)
    points = PointSet(table.points, labels, class_names, (x_name, y_name), fitting_bounds(table.points))
    session.workspace.use_table(points, session.shown)
    if table.missing_rows or table.complete_rows > len(points):
        session.workspace.notice = _summary(table)
