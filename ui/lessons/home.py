"""The home page: a board to touch at once, three ways in, and the lessons in order."""

from itertools import count

from ui.lessons.nearest_neighbors.classifier import choose_classifier, in_python
from ui.runtime.html import Content, bold, event_button, sentence, tag
from ui.runtime.progress import Progress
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
    stage.control(_ways_in(stage))
    stage.readout(tag("nav.lesson-list", map(_lesson_button, count(1), LESSONS), aria_label="Lessons"))
    with stage.hidden():  # for presenter mode
        start = event_button(".action.primary", {"type": "start"}, "Start the lecture", title="Page Down")
        stage.control(start, name="start")
    rule = "Every spot takes the class that its nearest points vote for."
    stage.takeaway(
        too_little_to_classify(knn.points) or sentence(f"*Drag a point, or click to add one.* {rule}")
    )
    if len(knn.points):
        stage.program(in_python, (knn,), stage.board_size)


def _ways_in(stage: Stage) -> Content:
    def way(name: str, words: str, event: dict[str, object], **attributes: object) -> Content:
        return event_button("", event, bold(name), tag("span", words), **attributes)

    studying = "Go on where you stopped" if stage.recall(Progress).last else "The lecture at your own pace"
    return tag(
        ".ways-in",
        way("Explore", "Play with any experiment", {"type": "go", "name": next(iter(LESSONS))}),
        way("Study", studying, {"type": "resume"}),
        way("Present", "The lecture on a projector", {"type": "start"}, data_presents=True),
    )


def _lesson_button(number: int, page: str) -> Content:
    words = tag("span.muted", number), bold(LESSONS[page].title), tag("span.muted", LESSONS[page].summary)
    return event_button("", {"type": "go", "name": page}, words)
