"""The home page: a board to touch at once, and the lessons in order."""

from markupsafe import Markup

from ui.board_controls import choose_k, choose_pen
from ui.experiments.neighbors.classifier import choose_classifier
from ui.knn_board import too_little_to_classify
from ui.lessons import LESSONS
from ui.markup import bold, event_button, tag
from ui.stage import Stage


def welcome(stage: Stage) -> None:
    with stage.hidden():
        knn = choose_classifier(stage)
    choose_k(stage)
    choose_pen(stage, knn.points)
    stage.values["tool"] = "add"  # no tool is offered here, so none chosen elsewhere applies
    stage.show(knn.board(stage))
    stage.readout(tag("nav.lesson-list", _lesson_buttons(), aria_label="Lessons"))
    stage.panel.append(
        event_button(".action.primary", {"type": "next"}, "Start the lecture", title="Page Down")
    )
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
