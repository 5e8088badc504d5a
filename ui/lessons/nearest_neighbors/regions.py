"""The regions of k-NN, with its training and leave-one-out accuracy."""

import numpy as np

from engine.voting import TIED
from ui.lessons.nearest_neighbors.classifier import accuracies, choose_classifier, explain, tied_votes
from ui.runtime.html import sentence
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
    training, left_out = accuracies(knn)
    tied = np.count_nonzero(board.regions == TIED) / board.regions.size

    ties, label = tied_votes(knn), f"training accuracy on {counted(len(knn.points), 'point')}"
    if ties == len(knn.points):
        on_itself = stat("–", "no training accuracy: every point’s vote is tied")
    else:
        on_itself = stat(percent(training), f"{label}, {ties:,} with a tied vote" if ties else label)
    judged = "–" if left_out is None else percent(left_out)
    on_the_rest = stat(judged, "leave-one-out: each point, judged by the rest")
    stage.readout(on_itself if stage.brief else stats(on_itself, on_the_rest))
    if tied == 1:
        verdict = f"The vote of the {knn.k} nearest points is tied at every spot, so all is hatched. Lower k."
    elif knn.k == 1 and left_out is not None and left_out < training == 1:
        verdict = f"At k = 1 each point is its own nearest neighbor, so *{percent(training)}* proves nothing."
        verdict += f" Asked about a point it has not seen, it gets *{judged}*."
    else:
        rule = "the class of its nearest point" if knn.k == 1 else f"the vote of its {knn.k} nearest points"
        verdict = f"Every spot takes {rule}."
        verdict += f" Votes are tied on the hatched *{percent(tied)}*." if tied else ""
    stage.takeaway(too_little_to_classify(knn.points) or sentence(verdict))
