"""The views and settings that links hold. A name that leaves these lists breaks people's links."""

import pytest

from harness.offered_controls import offered_controls
from harness.visitor import Visitor
from ui.hosts import experiments_of
from ui.scenes.lecture import built_in_scenes
from ui.scenes.names import BOARDS, SETTINGS, unknown_names
from ui.scenes.pages import LESSONS

RELEASED = {
    "the-problem": {
        "numbers": "blind channel column image row zoom",
        "classes": "examples",
        "challenges": "challenge clutter deformation illumination image occlusion viewpoint",
        "variation": "class stranger",
        "rule": "color learned on-training region target threshold tuned",
    },
    "nearest-neighbors": {
        "regions": "k main.classes main.dataset main.noise main.seed main.size metric",
        "compare": "k main.classes main.dataset main.noise main.seed main.size metric",
        "query": "k main.classes main.dataset main.noise main.seed main.size metric query vote",
    },
    "l1-vs-l2": {
        "two-points": "a b stairs straight",
        "growing": "centre grown",
        "side-by-side": "k main.classes main.dataset main.noise main.seed main.size",
        "rotation": "angle k main.classes main.dataset main.noise main.seed main.size",
        "units": "height-unit k metric standardize weight-unit",
    },
    "choosing-k": {
        "splits": "k main.dataset main.noise main.seed main.size metric",
        "peeking": "noise peeks shape test-size",
        "folds": "all-folds fold folds k main.dataset main.noise main.seed main.size metric",
        "image-folds": "all-folds count distances fold",
        "drift": "case drift future k later",
    },
    "cifar-predictions": {
        "points": "across first-class image k per-class second-class third-class up",
        "code": "image line",
        "predict": """class gallery image k metric page.1-nn.-1 page.all.-1 page.k-nn.-1 page.linear.-1
            ties train-size""",
        "arithmetic": "channel image metric neighbor patch train-size",
        "evaluate": "cell cell-page classifier k matrix metric test-size ties train-size",
        "teach": "k metric source",
    },
    "where-knn-fails": {
        "costs": "largest log run",
        "same-distance": "distance image measured",
        "backgrounds": "backdrop image metric",
        "covering": "dimensions examples per-axis",
        "closing-in": "dimensions metric",
    },
    "linear-classifier": {
        "four-pixels": """b0 b1 b2 truth w00 w01 w02 w03 w10 w11 w12 w13 w20 w21 w22 w23 worked-step x0 x1 x2
            x3""",
        "real-image": "image image-step",
        "losses": """answer b0 b1 b2 score0 score1 score2 scores-from w00 w01 w02 w03 w10 w11 w12 w13 w20
            w21 w22 w23 x0 x1 x2 x3""",
        "lines": """beside-knn k lines.classes lines.dataset lines.noise lines.seed lines.size loss
            regularization step step-size until weights""",
        "bias": "bias.classes bias.dataset bias.noise bias.seed bias.size kept old-bias rare",
        "hard-cases": """hard.classes hard.dataset hard.noise hard.seed hard.size hidden network-seed
            trained training-step unit-lines units watching""",
    },
    "class-templates": {
        "templates": "means names",
        "training": "epochs loss moment passes regularization runs step-size test train-size",
        "one-score": "image scored template three",
        "two-heads": "facing subject",
        "color": "drained green image part",
        "paint": "brush brush-size image paint-on",
    },
    "beyond-pixels": {
        "many-templates": "class hidden units",
        "features": "image k learned train-size",
        "layers": "depth image unit",
        "tricks": "image network trick",
        "recap": "",
    },
}


def names_in(page, view):
    """Those that the view reads as it opens, and after each of its switches and choices is turned."""
    visitor = Visitor(page, view).settle()
    names = set(visitor.shown.values)
    for name, events in offered_controls(visitor.frame, ("panel",)).items():
        if name != "images" and events[0]["type"] == "set" and len(events) <= 4:
            for event in events[::-1]:
                names |= set(visitor.send(**event).wait(5).shown.values)
            visitor.send("reset")
    assert visitor.shown.board_name in {None, *BOARDS.get(page, ())}
    return names - {"view", "tool", "pen", "images"}


def test_every_view_keeps_its_name():
    assert {page: list(experiments_of(page)) for page in LESSONS} == {
        page: list(views) for page, views in RELEASED.items()
    }


@pytest.mark.parametrize(("page", "view"), [(page, view) for page in RELEASED for view in RELEASED[page]])
def test_every_setting_keeps_its_name_and_is_known_to_the_spelling_check(without_cifar, page, view):
    assert set(RELEASED[page][view].split()) <= names_in(page, view) <= SETTINGS[page]


def test_the_built_in_lecture_has_no_misspelling():
    assert unknown_names(built_in_scenes()) == ""
