"""The one custom component: it carries a stage to the browser, and the browser's events back."""

from pathlib import Path

import streamlit as st
from markupsafe import Markup

from ui.board import points_payload
from ui.markup import html, tag
from ui.scenes import write_scenes
from ui.stage import Stage
from ui.top_bar import top_bar

KEY = "stage"
STATIC = Path(__file__).parents[1] / "static"

# Streamlit resends a component's script with every frame, so this one only loads the real scripts.
_LOADER = (
    (STATIC / "loader.js")
    .read_text()
    .replace("SCRIPTS", str(sorted(path.name for path in STATIC.glob("*.js"))))
)


def incoming_message() -> object:
    return st.session_state.get(KEY, {}).get("message")


def mount(stage: Stage, heading: Markup) -> None:
    component = st.components.v2.component("classifier_lab", js=_LOADER, isolate_styles=False)
    component(key=KEY, data=_payload(stage, heading), on_message_change=lambda: None)


def _payload(stage: Stage, heading: Markup) -> dict[str, object]:
    workspace, chart = stage.workspace, stage.shown_chart
    editable_as = stage.points_in_view if stage.editable else None
    return {
        "session": workspace.session,
        "answers": workspace.message.number,
        "acknowledged": workspace.acknowledged,
        "page": stage.page,
        "poll": None if stage.poll_ms is None else max(stage.poll_ms, workspace.pause_ms),
        "values": stage.values,
        "layout": {"wide": stage.wide, "chart": chart and chart.place, "share": chart and chart.share},
        "top": top_bar(stage, heading),
        "figure": stage.shown_figure,
        "panel": html(stage.panel),
        "takeaway": html(
            tag("p", stage.sentence), tag("p.notes", " ".join(stage.notes)) if stage.notes else None
        ),
        "boards": [board.payload() for board in stage.boards],
        "points": points_payload(stage.boards[0].points, editable_as) if stage.boards else None,
        "keep": None if workspace.message.dragging else _to_keep(stage),
    }


def _to_keep(stage: Stage) -> dict[str, object]:
    """What the browser stores, so that a refresh or a server restart loses no work."""
    workspace, lecture = stage.workspace, stage.workspace.lecture
    scene = workspace.scene(stage.page)
    replaced = stage.state.replaced_drawing  # comes back as a step of undo
    scenes = [workspace.scene(stage.page, replaced), scene] if replaced else [scene]
    kept: dict[str, object] = {"page": scene.page, "scene": write_scenes(scenes), "step": lecture.step}
    if lecture.revision != workspace.message.kept_lecture:
        kept["lecture"] = {
            "revision": lecture.revision,
            "text": lecture.revision and write_scenes(lecture.scenes),
        }
    return kept
