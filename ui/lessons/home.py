"""The home page: a board to touch at once, and the lessons in order."""

from itertools import count

from ui.lessons.nearest_neighbors.classifier import choose_classifier, in_python
from ui.runtime.html import Content, bold, event_button, sentence, tag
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
    stage.readout(tag("nav.lesson-list", map(_lesson_button, count(1), LESSONS), aria_label="Lessons"))
    stage.control(event_button(".action.primary", {"type": "next"}, "Start the lecture", title="Page Down"))
    rule = "Every spot takes the class that its nearest points vote for."
    stage.takeaway(
        too_little_to_classify(knn.points) or sentence(f"*Drag a point, or click to add one.* {rule}")
    )
    if len(knn.points):
        stage.program(in_python, (knn,), stage.board_size)


def _lesson_button(number: int, page: str) -> Content:
    words = tag("span.muted", number), bold(LESSONS[page].title), tag("span.muted", LESSONS[page].summary)
    return event_button("", {"type": "go", "name": page}, words)
