"""A visitor's own table of points."""

from dataclasses import dataclass, field
from functools import partial
from typing import Literal
from uuid import uuid4

import numpy as np
import streamlit as st
from cachetools import LRUCache

from sources.tables.points import PointTable
from sources.tables.reading import Reading, read_table
from sources.tables.text import HOW_TO_SAVE, MAX_TABLE_BYTES
from ui.hosts.streamlit.dialogs.turns import Line
from ui.hosts.streamlit.dialogs.uploads import refusals_shown, say, shortened, take
from ui.hosts.streamlit.other_process import in_other_process
from ui.runtime.session import Session
from ui.scenes.point_set import PointSet, fitting_bounds
from ui.widgets.markup import counted
from ui.widgets.own_table import color_slots, preview

QUICK_BYTES = 100_000  # these are read sooner than another process could start
READINGS_KEPT = 8

_large_tables = Line("table")


@dataclass(frozen=True)
class Upload:
    name: str
    raw: bytes
    # New for each upload, so that choices made for one table never carry over to the next.
    key: str = field(default_factory=lambda: uuid4().hex)
    readings: LRUCache[object, Reading | str] = field(default_factory=lambda: LRUCache(READINGS_KEPT))

    def read(self, header_line: int | Literal["guess"] | None, *chosen: str) -> Reading:
        """A parsed table is 30 times the size of its file, so only what came of each choice is kept."""
        if (choice := (header_line, chosen)) not in self.readings:
            try:
                self.readings[choice] = self._run(partial(read_table, self.raw, header_line, *chosen))
            except ValueError as error:
                self.readings[choice] = str(error)
        if isinstance(reading := self.readings[choice], str):
            raise ValueError(reading)
        return reading

    def _run(self, read: partial[Reading]) -> Reading:
        if len(self.raw) <= QUICK_BYTES:
            return read()
        with _large_tables.turn():
            return in_other_process(read)


def table(session: Session) -> None:
    if (upload := _ask_for_table()) is None:
        return
    with refusals_shown():
        reading = _ask_for_columns(upload)
        if (chosen := reading.points) is None:
            raise ValueError(reading.fault)
        words = f"{upload.name}: {_summary(chosen)}"
        if code_page := reading.code_page:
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
        st.session_state.table = Upload(shortened(file.name), raw)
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
    st.session_state.table = Upload("Pasted text", raw) if raw else None


def _ask_for_columns(upload: Upload) -> Reading:
    """Each picker and the preview are drawn before anything that a different choice could mend is refused."""
    pickers, first_rows = st.container(), st.container()  # above a progress bar, which must not move them
    reading = upload.read("guess")
    header, across, up, classes = pickers.columns(4)
    lines = [None, *(row.line for row in reading.first_rows)]
    line = header.selectbox(
        "Header row",
        lines,
        lines.index(reading.header_line),
        lambda line: f"Line {line}" if line else "None",
        key=upload.key,
        help="The line that names the columns. Lines above it are skipped.",
    )
    if line != reading.header_line:
        reading = upload.read(line)
    if not reading.chosen:
        first_rows.html(preview(reading.first_rows, line, (), (), {}))
        return reading
    x, y, label = reading.chosen
    features, labels, key = reading.feature_columns, reading.label_columns, f"{upload.key} {line}"
    x = across.selectbox("Across", features, features.index(x), key=f"{key} x", help="The x axis")
    y = up.selectbox("Up", features, features.index(y), key=f"{key} y", help="The y axis")
    label = classes.selectbox("Label", labels, labels.index(label), key=f"{key} label", help="The classes")
    roles = {x: "across", y: "up", label: "label"}
    first_rows.html(preview(reading.first_rows, line, reading.names, reading.data_lines, roles))
    return reading if (x, y, label) == reading.chosen else upload.read(line, x, y, label)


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
