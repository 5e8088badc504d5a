"""1-NN beside k-NN, on the same points."""

from dataclasses import replace

from engine.geometry import disagreement
from ui.lessons.nearest_neighbors.classifier import (
    Classifier,
    accuracies,
    choose_classifier,
    explain,
    tied_votes,
)
from ui.runtime.html import Content, bold, sentence, tag
from ui.runtime.stage import Stage
from ui.widgets.knn_board import too_little_to_classify
from ui.widgets.markup import counted, percent


def compare(stage: Stage) -> None:
    knn = choose_classifier(stage)
    sides = [replace(knn, k=min(1, knn.k)), knn]
    left, right = (side.board(stage, _title(side)) for side in sides)
    stage.show(left, right)
    explain(stage, *sides)
    if advice := too_little_to_classify(knn.points):
        stage.takeaway(advice)
    elif knn.k == 1:
        stage.takeaway("At k = 1 both boards show the same classifier. Raise k to see the vote at work.")
    elif left.regions is not None and right.regions is not None:
        _, share = disagreement(left.regions, right.regions)
        vote = f"A vote of {knn.k} overrules the nearest point, or ties, on *{percent(share)}* of the board."
        has_own_regions = accuracies(sides[0])[0] == 1  # not so where two classes share a spot
        stage.takeaway("1-NN gives every stray point a region of its own. " * has_own_regions, sentence(vote))


def _title(knn: Classifier) -> Content:
    if not len(knn.points):
        return bold("No points")
    training, left_out = accuracies(knn)
    judged = "" if left_out is None else f", leave-one-out *{percent(left_out)}*"
    ties = tied_votes(knn)
    on_itself = f"training *{percent(training)}*" + (f" ({counted(ties, 'tie')})" if ties else "")
    scores = ("every vote tied" if ties == len(knn.points) else on_itself) + judged
    return bold(f"k = {knn.k}"), tag("span.muted", ": ", sentence(scores))
