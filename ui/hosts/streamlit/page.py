"""A page of the app: navigation, the stage, its chart, How it works, and the dialogs."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from ui.hosts.static_files import STATIC, styles
from ui.hosts.streamlit import component
from ui.hosts.streamlit.allocator import share_memory_between_threads
from ui.hosts.streamlit.dialogs import open_dialog
from ui.hosts.streamlit.drag_lane import DragLane
from ui.hosts.streamlit.look_ahead import LookAhead
from ui.hosts.streamlit.scheduler import ThreadScheduler
from ui.runtime.image_library import ImageLibrary
from ui.runtime.session import Session
from ui.runtime.view import Experiments
from ui.scenes.pages import HOME, LESSONS, script_of

# Streamlit names its containers itself, so the shared styles are given its names.
_STYLES = (
    styles("streamlit")
    .replace(".stage-grid", ".st-key-stage-grid")
    .replace(".chart-cell", ".st-key-chart")
    .replace(".chart-plot", ".stPlotlyChart")
)
share_memory_between_threads()  # for a plain `streamlit run`
_scheduler = ThreadScheduler()
_library = ImageLibrary(_scheduler)


def show_page(page: str, experiments_of: Callable[[str], Experiments]) -> None:
    title = "Classifier Lab" if page == HOME else f"{LESSONS[page].title} · Classifier Lab"
    st.set_page_config(title, page_icon=str(STATIC / "icon.svg"), layout="wide")
    st.html(f"<style>{_STYLES}</style>")
    if "session" not in st.session_state:
        st.session_state.session = Session(experiments_of, _scheduler, _library)
        st.session_state.lane = DragLane(st.session_state.session, _scheduler)
        st.session_state.look_ahead = LookAhead(st.session_state.session)
    _navigation(page)
    _rerun_on_reconnection()
    _live_stage(st.session_state.session, st.session_state.lane, page)
    if dialog := st.session_state.pop("dialog", None):
        open_dialog(dialog, st.session_state.session)
    else:
        st.session_state.pop("uploads", None)  # one that was never used can be large


def _navigation(page: str) -> None:
    with st.container(key="navigation", horizontal=True, wrap=False, gap=None, vertical_alignment="center"):
        with st.container(key="brand", width="content"):
            st.page_link(script_of(HOME), label="Classifier Lab")
        for key, lesson in LESSONS.items():
            with st.container(key="current-lesson" if key == page else None, width="content"):
                st.page_link(lesson.script, label=lesson.title)


@st.fragment(run_every="7d")
def _rerun_on_reconnection() -> None:
    """A restarted server knows no fragment. Streamlit runs the page again only if one has a timer."""


@st.fragment
def _live_stage(session: Session, lane: DragLane, page: str) -> None:
    """Runs for every message that does not take the lane. Each element here costs time."""
    with lane.lock:
        if (destination := session.receive(component.incoming_message(), page)) != page:
            st.switch_page(script_of(destination))
        if session.workspace.dialog:  # opened by the whole page, or the next frame would close it
            st.session_state.dialog, session.workspace.dialog = session.workspace.dialog, None
            st.rerun()
        frame = session.frame(page)
        lane.offer(frame, wanted=not st.session_state.get("explanation"))  # its formulas follow a drag
        st.session_state.look_ahead.follow()
    chart, explanation = frame.pop("chart"), frame.pop("explanation")
    if "dialog" in st.session_state:  # stand still behind it, so that a link shows what the screen does
        frame["poll"] = None
    with st.container(key="stage-grid"):
        component.mount(frame)
        if chart:
            _chart(chart["figure"], chart["alt"])
    if explanation:
        _how_it_works(**explanation)


def _chart(figure: dict[str, Any], alt: str) -> None:
    from plotly.graph_objects import Figure

    if st.session_state.get("last_chart", [None])[0] is not figure:  # Plotly is slow to check one
        st.session_state.last_chart = figure, Figure(figure)
    config = {"staticPlot": True, "responsive": True}
    st.plotly_chart(st.session_state.last_chart[1], key="chart", height="stretch", config=config, alt=alt)


def _how_it_works(prose: str, formulas: tuple[str, ...], code: str) -> None:
    expander = st.expander("How it works", key="explanation", type="compact", on_change="rerun")
    if not expander.open:
        return
    words, source = expander.columns([2, 3], gap="medium")
    words.markdown(prose)
    for formula in formulas:
        words.latex(formula)
    if code:
        source.code(code, wrap_lines=True)
