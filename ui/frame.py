"""The frame around every page: navigation, the stage, its depth, and the dialogs."""

import inspect
import logging
import textwrap
from collections.abc import Mapping
from typing import cast

import streamlit as st

from ui import component
from ui.dialogs import open_dialog
from ui.lessons import HOME, HOME_SCRIPT, LESSONS
from ui.markup import tag
from ui.stage import Experiment, NotReady, Stage
from ui.top_bar import tabs
from ui.turns import pause_ms, turn
from ui.workspace import Workspace

Experiments = Mapping[str, tuple[str, Experiment]]

_STYLES = "".join(path.read_text() for path in sorted(component.STATIC.glob("*.css")))


def show_lesson(page: str, experiments: Experiments) -> None:
    """experiments maps the name that links store to a tab's title and its experiment."""
    title = "Classifier Lab" if page == HOME else f"{LESSONS[page].title} · Classifier Lab"
    st.set_page_config(title, page_icon=str(component.STATIC / "icon.svg"), layout="wide")
    st.html(f"<style>{_STYLES}</style>")
    if "workspace" not in st.session_state:
        st.session_state.workspace = Workspace()
    _navigation(page)
    _live_stage(st.session_state.workspace, page, experiments)
    if dialog := st.session_state.pop("dialog", None):
        open_dialog(dialog, st.session_state.last_stage)


def _navigation(page: str) -> None:
    with st.container(key="navigation", horizontal=True, wrap=False, gap=None, vertical_alignment="center"):
        with st.container(key="brand", width="content"):
            st.page_link(HOME_SCRIPT, label="Classifier Lab")
        for key, lesson in LESSONS.items():
            with st.container(key="current-lesson" if key == page else None, width="content"):
                st.page_link(lesson.script, label=lesson.title)


@st.fragment
def _live_stage(workspace: Workspace, page: str, experiments: Experiments) -> None:
    """Runs for every event, so for every frame of a drag. Each element here costs frames."""
    workspace.receive(component.incoming_message(), page)
    destination, workspace.destination = workspace.destination, None
    if destination not in (None, page):
        st.switch_page(LESSONS[cast(str, destination)].script)
    if workspace.dialog:  # opened by the whole page, or the next frame would close it
        st.session_state.dialog, workspace.dialog = workspace.dialog, None
        st.rerun()

    stage = st.session_state.last_stage = Stage(workspace, page)
    view = next(iter(experiments))
    if len(experiments) > 1:
        view = stage.option("view", list(experiments), view)
    with turn:
        _perform(experiments[view][1], stage)
        workspace.pause_ms = 0 if stage.poll_ms is None else pause_ms(workspace.session)
    if "dialog" in st.session_state:  # stand still behind it, so that a link shows what the screen does
        stage.poll_ms = None
    with st.container(key="stage-grid"):
        component.mount(stage, tabs({key: title for key, (title, _) in experiments.items()}, view))
        _chart(stage)
    _depth(stage)


def _perform(experiment: Experiment, stage: Stage) -> None:
    try:
        experiment(stage)
    except NotReady:
        stage.depth("")  # an open expander would close if it went missing meanwhile
    except Exception as error:  # never a traceback in front of a class
        logging.getLogger(__name__).exception("An experiment failed on %s", stage.page)
        cause = str(error) if isinstance(error, ValueError) else "This experiment ran into a fault."
        stage.boards, stage.shown_chart, stage.poll_ms = [], None, None
        stage.figure(tag(".waiting.fault", cause, role="alert"))
        stage.takeaway("Press Z to undo the last change, or R to reset this page.")


def _chart(stage: Stage) -> None:
    chart = stage.shown_chart
    if chart is None:
        st.session_state.pop("last_chart", None)
        return
    if not (stage.boards and stage.workspace.message.dragging and "last_chart" in st.session_state):
        st.session_state.last_chart = chart.build()
    config = {"staticPlot": True, "responsive": True}
    st.plotly_chart(st.session_state.last_chart, key="chart", height="stretch", config=config, alt=chart.alt)


def _depth(stage: Stage) -> None:
    depth = stage.shown_depth
    if depth is None:
        return
    expander = st.expander("How it works", key="depth", type="compact", on_change="rerun")
    if not expander.open:
        return
    explanation, code = expander.columns([2, 3], gap="medium")
    explanation.markdown(inspect.cleandoc(depth.prose))
    for formula in depth.formulas:
        explanation.latex(formula)
    if depth.source:
        sources = (textwrap.dedent(inspect.getsource(function)) for function in depth.source)
        code.code("\n".join(sources), wrap_lines=True)
