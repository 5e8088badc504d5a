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
from ui.widgets.board_controls import generated_points
from ui.widgets.knn_board import only_added_to, too_little_to_classify
from ui.widgets.markup import counted, percent

TWO_CLOUDS = generated_points("blobs", 20, 0.0, 2, 1)  # the board of the challenge


def compare(stage: Stage) -> None:
    knn = choose_classifier(stage)
    sides = [replace(knn, k=min(1, knn.k)), knn]
    left, right = (side.board(stage, _title(side, stage.brief)) for side in sides)
    stage.show(left, right)
    explain(stage, *sides)
    stage.goal("one-stray-point", lambda: _one_point_is_outvoted(knn), fair=lambda: _is_fair(knn))
    if advice := too_little_to_classify(knn.points):
        stage.takeaway(advice)
    elif knn.k == 1:
        stage.takeaway("At k = 1 both boards show the same classifier. Raise k to see the vote at work.")
    elif left.regions is not None and right.regions is not None:
        _, share = disagreement(left.regions, right.regions)
        vote = f"A vote of {knn.k} overrules the nearest point, or ties, on *{percent(share)}* of the board."
        has_own_regions = accuracies(sides[0])[0] == 1  # not so where two classes share a spot
        stage.takeaway("1-NN gives every stray point a region of its own. " * has_own_regions, sentence(vote))


def _is_fair(knn: Classifier) -> bool:
    return knn.k == 5 and len(knn.points) <= len(TWO_CLOUDS) + 1 and only_added_to(TWO_CLOUDS, knn.points)


def _one_point_is_outvoted(knn: Classifier) -> bool:
    """The challenge's board has gained one point, at which 1-NN and 5-NN differ."""
    points = knn.points
    if len(points) == len(TWO_CLOUDS):
        return False
    nearest, vote = (replace(knn, k=k).trained().predict(points.xy[-1:]) for k in (1, 5))
    return bool(nearest != vote)


def _title(knn: Classifier, brief: bool) -> Content:
    if not len(knn.points):
        return bold("No points")
    if brief:
        return bold(f"k = {knn.k}")
    training, left_out = accuracies(knn)
    judged = "" if left_out is None else f", leave-one-out *{percent(left_out)}*"
    ties = tied_votes(knn)
    on_itself = f"training *{percent(training)}*" + (f" ({counted(ties, 'tie')})" if ties else "")
    scores = ("every vote tied" if ties == len(knn.points) else on_itself) + judged
    return bold(f"k = {knn.k}"), tag("span.muted", ": ", sentence(scores))
