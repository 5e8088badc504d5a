"""The regions of k-NN, with its training and leave-one-out accuracy."""

import numpy as np

from engine.voting import TIED
from ui.lessons.nearest_neighbors.classifier import Classifier, accuracies, choose_classifier, explain
from ui.runtime.html import bold, html
from ui.runtime.stage import Stage
from ui.widgets.knn_board import too_little_to_classify
from ui.widgets.markup import counted, percent, stat, stats


def regions(stage: Stage) -> None:
    knn = choose_classifier(stage)
    board = knn.board(stage)
    stage.show(board)
    explain(stage, knn)
    if board.regions is None:
        return stage.takeaway(too_little_to_classify(knn.points))
    training, left_out = _report_accuracies(stage, knn)
    if sentence := too_little_to_classify(knn.points):
        stage.takeaway(sentence)
    elif knn.k == 1 and left_out is not None and left_out < training:
        stage.takeaway(
            "At k = 1 each point is its own nearest neighbor, so ", bold(percent(training)),
            " proves nothing. Asked about a point it has not seen, it gets ", bold(percent(left_out)), ".",
        )  # fmt: skip
    else:
        tied = np.count_nonzero(board.regions == TIED) / board.regions.size
        rule = "the class of its nearest point" if knn.k == 1 else f"the vote of its {knn.k} nearest points"
        hatching = html(" Votes are tied on the hatched ", bold(percent(tied)), ".") if tied else None
        stage.takeaway(f"Every spot takes {rule}.", hatching)


def _report_accuracies(stage: Stage, knn: Classifier) -> tuple[float, float | None]:
    training, left_out = accuracies(knn)
    stage.readout(
        stats(
            stat(percent(training), f"training accuracy on {counted(len(knn.points), 'point')}"),
            stat(
                "–" if left_out is None else percent(left_out),
                "leave-one-out: each point, judged by the rest",
            ),
        )
    )
    return training, left_out
