"""What release 0.1.0 told people to import, in its manual and in the programs that it exported."""

from importlib import import_module

import pytest

RELEASED = {
    "engine": "DivergedError KNearestNeighbors LinearClassifier LinearModel cross_validate knn_regions",
    "engine.alterations": "box clutter collage grayscale light shift tint_middle warp",
    "engine.backgrounds": "same_background",
    "engine.checkpoints": "train_with_checkpoints",
    "engine.class_means": "class_means",
    "engine.color_reliance": "color_mistakes",
    "engine.costs": "CLASSIFIERS measure",
    "engine.cross_validation": "fold_by_fold",
    "engine.datasets": "make_points",
    "engine.descent": "descend",
    "engine.dimensions": "points_to_cover relative_distances",
    "engine.distances": "l1_distance l2_distance",
    "engine.drift": "split_the_past",
    "engine.evaluation": "accuracy_by_k confusion_matrix",
    "engine.flattery": "keep_the_best try_every_k",
    "engine.geometry": "ball",
    "engine.hand_rules": "balanced_rows percent_of_color",
    "engine.hidden_layer": "train_network",
    "engine.imbalance": "fit_around thinned",
    "engine.losses": "LOSSES hinge_loss linear_scores softmax_loss",
    "engine.pixel_distance": "absolute_difference",
    "engine.plain": "plain_neighbors",
    "engine.plain_descent": "step_downhill",
    "engine.same_distance": "at_the_same_distance",
    "engine.scaling": "center_and_scale",
    "engine.score_lines": "zero_line",
    "engine.score_regions": "linear_regions",
    "engine.splits": "folds_beside_the_test_set three_way_split",
    "engine.variation": "distance_table most_unlike",
    "engine.voting": "count_votes vote",
}


@pytest.mark.parametrize(("path", "names"), RELEASED.items())
def test_released_names_are_where_they_were(path, names):
    module = import_module(path)
    assert [name for name in names.split() if not hasattr(module, name)] == []
