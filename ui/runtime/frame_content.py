"""What an experiment has shown, arranged for exploring, for study, for the hall or for an embedded figure."""

from typing import Any

from ui.runtime.guide import guide
from ui.runtime.html import bold, html, tag
from ui.runtime.shown import Shown
from ui.runtime.top_bar import top_bar
from ui.runtime.view import Experiments, View
from ui.runtime.workspace import Workspace


def controls_kept(workspace: Workspace, page: str, name: str, view: View) -> tuple[str, ...] | None:
    """None stands for all of them."""
    message, scene = workspace.message, workspace.lecture.scene_in(page, name)
    if message.embedded:
        return view.main_controls
    if workspace.all_controls:
        return None
    if scene and scene.controls is not None:
        return scene.controls
    return view.main_controls if message.presenting or (scene and scene.keeps_few_controls) else None


def frame_content(workspace: Workspace, shown: Shown, experiments: Experiments, view: str) -> dict[str, Any]:
    presenting, brief = workspace.message.presenting, shown.kept is not None
    scene, chart = workspace.lecture.scene_in(shown.page, view), shown.chart or {}
    panel = shown.panel if shown.kept is None else [shown.controls.get(name) for name in shown.kept]
    small_print = shown.disclosures + ([] if presenting and brief else shown.notes)
    try_this = "" if scene or brief else experiments[view].try_this
    editable_as = shown.board_name if shown.editable else None
    return {
        "poll": None if shown.poll_ms is None else max(shown.poll_ms, workspace.pause_ms),
        "values": shown.values,
        "layout": {
            "wide": shown.wide or (brief and not presenting),
            "brief": brief,
            "guide": ("hall" if presenting else "study") if scene else "none",
            "chart": chart.get("place"),
            "share": chart.get("share"),
        },
        "top": top_bar(workspace, shown, {key: tab.title for key, tab in experiments.items()}, view),
        "figure": shown.figure,
        "panel": html(panel),
        "takeaway": html(
            tag("p", shown.sentence), tag("p.notes", " ".join(small_print)) if small_print else None
        ),
        "try": html(bold("Try this: "), try_this) if try_this else "",
        "guide": guide(workspace, scene, shown) if scene else "",
        "boards": [board.payload() for board in shown.boards],
        "points": {**shown.boards[0].points_payload(), "board": editable_as} if shown.boards else None,
        "chart": shown.chart,
        "explanation": shown.explanation,
        "handout": None,
    }
