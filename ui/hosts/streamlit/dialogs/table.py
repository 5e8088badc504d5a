"""A visitor's own table of points."""

import threading

import streamlit as st

from sources.tables import PointTable, read_points
from ui.hosts.streamlit.dialogs.uploads import refusals_shown, say, shortened, take
from ui.runtime.session import Session
from ui.runtime.workspace import OWN_TABLE
from ui.scenes.format import Setup, StoredPoints
from ui.scenes.pages import FIRST_BOARD
from ui.scenes.point_set import PointSet, fitting_bounds
from ui.widgets.markup import counted

_file_turn = threading.Lock()


def table(session: Session) -> None:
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
            _show_table(session, chosen)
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


def _show_table(session: Session, table: PointTable) -> None:
    x_name, y_name = map(shortened, table.axis_names)
    class_names = tuple(map(shortened, table.class_names))
    points = PointSet(table.points, table.labels, class_names, (x_name, y_name), fitting_bounds(table.points))
    page, board = (
        (session.shown.page, session.shown.board_name)
        if session.shown.dataset_setting
        else (FIRST_BOARD, "main")
    )
    setup = Setup(settings={f"{board}.dataset": OWN_TABLE}, boards={str(board): StoredPoints.of(points)})
    workspace = session.workspace
    workspace.page(page).begin_step()
    workspace.change(page, setup)
    workspace.page(page).drawn = workspace.page(page).now
    workspace.table, workspace.destination = points, page
    if table.missing_rows or table.complete_rows > len(points):
        workspace.notice = _summary(table)
