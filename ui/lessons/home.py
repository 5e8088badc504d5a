"""The home page: a board to touch at once, and the lessons in order."""

from markupsafe import Markup

from ui.lessons.nearest_neighbors.classifier import choose_classifier
from ui.runtime.html import bold, event_button, tag
from ui.runtime.stage import Stage
from ui.scenes.pages import LESSONS
from ui.widgets.board_controls import choose_k, choose_pen
from ui.widgets.knn_board import too_little_to_classify


def home(stage: Stage) -> None:
    with stage.hidden():
        knn = choose_classifier(stage)
    choose_k(stage)
    choose_pen(stage, knn.points)
    stage.option("tool", ["add"], "add")  # no tool is offered here, so none chosen elsewhere applies
    stage.show(knn.board(stage))
    stage.readout(tag("nav.lesson-list", _lesson_buttons(), aria_label="Lessons"))
    stage.control(event_button(".action.primary", {"type": "next"}, "Start the lecture", title="Page Down"))
    stage.takeaway(
        too_little_to_classify(knn.points)
        or [
            bold("Drag a point, or click to add one."),
            " Every spot takes the class that its nearest points vote for.",
        ]
    )


def _lesson_buttons() -> list[Markup]:
    return [
        event_button(
            "", {"type": "go", "name": page},
            tag("span.muted", number), bold(lesson.title), tag("span.muted", lesson.summary),
        )
        for number, (page, lesson) in enumerate(LESSONS.items(), start=1)
    ]  # fmt: skip
