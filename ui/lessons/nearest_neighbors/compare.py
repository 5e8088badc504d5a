"""1-NN beside k-NN, on the same points."""

from dataclasses import replace

from engine.geometry import disagreement
from ui.lessons.nearest_neighbors.classifier import Classifier, accuracies, choose_classifier, explain
from ui.runtime.html import Content, bold, html, tag
from ui.runtime.stage import Stage
from ui.widgets.knn_board import too_little_to_classify
from ui.widgets.markup import percent


def compare(stage: Stage) -> None:
    knn = choose_classifier(stage)
    sides = [replace(knn, k=min(1, knn.k)), knn]
    left, right = boards = [side.board(stage) for side in sides]
    stage.show(*(replace(board, title=_title(side)) for board, side in zip(boards, sides, strict=True)))
    explain(stage, *sides)
    if sentence := too_little_to_classify(knn.points):
        stage.takeaway(sentence)
    elif knn.k == 1:
        stage.takeaway("At k = 1 both boards show the same classifier. Raise k to see the vote at work.")
    elif left.regions is not None and right.regions is not None:
        _, share = disagreement(left.regions, right.regions)
        stage.takeaway(
            "1-NN gives every stray point a region of its own. ",
            f"A vote of {knn.k} overrules the nearest point, or ties, on ",
            bold(percent(share)), " of the board.",
        )  # fmt: skip


def _title(knn: Classifier) -> Content:
    if not len(knn.points):
        return bold("No points")
    training, left_out = accuracies(knn)
    judged = None if left_out is None else html(", leave-one-out ", bold(percent(left_out)))
    return html(bold(f"k = {knn.k}"), tag("span.muted", ": training ", bold(percent(training)), judged))
