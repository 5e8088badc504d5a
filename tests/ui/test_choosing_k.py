import json

import numpy as np
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from harness.visitor import Visitor, text_of
from tests.ui.helpers import exported_rows, noise_images, own_set
from ui.widgets.board import Look

PAGE = "choosing-k"


def peeks(visitor):
    return int(text_of(visitor.frame["panel"]).split("Peeks at the test set: ")[1])


@pytest.mark.parametrize("view", ["splits", "folds"])
def test_nothing_shown_depends_on_the_sealed_labels(view):
    def everything_shown():
        stage = visitor.shown
        results = [export.make() for export in stage.exports if export.file_name != "points.csv"]
        drawn = stage.boards[0].payload(), stage.chart
        return json.dumps(drawn), visitor.frame["panel"], stage.sentence, stage.explanation, results

    visitor = Visitor(PAGE, view).set(k=5)
    before = everything_shown()
    sealed = np.flatnonzero(visitor.shown.boards[0].looks == Look.SEALED).tolist()
    visitor.send("relabel", board="main", rows=sealed, label=7)
    assert len(sealed) == 40
    assert everything_shown() == before
    assert 'print("test"' not in visitor.shown.python()


def test_committing_opens_the_score_that_scikit_learn_finds():
    visitor = Visitor(PAGE).set(k=13).press("commit")
    board = visitor.shown.boards[0]
    X, y, train, test = (
        board.points.xy,
        board.points.labels,
        board.looks == Look.SOLID,
        board.looks == Look.RINGED,
    )
    score = KNeighborsClassifier(13).fit(X[train], y[train]).score(X[test], y[test])
    assert f"k = 13: {score:.1%} on 40 test points" in visitor.takeaway
    opened = [(row[0], row[3]) for row in exported_rows(visitor, "accuracy_by_k.csv") if row[3] != "sealed"]
    assert opened == [("13", str(score))]


def test_every_change_seals_the_score_again_and_every_look_is_counted():
    visitor = Visitor(PAGE).set(k=5, commit=True)
    changes = [{"type": "set", "values": {"k": 7}}, {"type": "set", "values": {"metric": "l1"}},
               {"type": "move", "board": "main", "rows": [0], "at": [[0, 0]]}]  # fmt: skip
    for looks, change in enumerate(changes, start=1):
        assert "test points" in visitor.takeaway
        assert peeks(visitor.press("commit")) == looks
        assert "test points" not in visitor.send(**change).takeaway
        visitor.press("commit")
    assert "peek 4" in visitor.takeaway

    reopened = Visitor(PAGE)
    reopened.workspace.open(visitor.session.scene())
    assert reopened.open(PAGE).takeaway == visitor.takeaway
    assert peeks(visitor.press("new-sample")) == 0


@pytest.mark.parametrize("view", ["splits", "folds", "drift"])
def test_a_point_keeps_its_split_when_others_are_dragged_or_added(view):
    visitor = Visitor(PAGE, view)
    before, name = [board.looks for board in visitor.shown.boards], visitor.shown.board_name
    visitor.send("move", board=name, rows=[0], at=[[11, 2]]).send("add", board=name, at=[[1, 1]] * 7)
    for looks, board in zip(before, visitor.shown.boards, strict=True):
        assert np.array_equal(board.looks[1 : len(looks)], looks[1:])


@pytest.mark.parametrize("view", ["splits", "folds"])
def test_blank_tiny_one_class_and_full_boards_say_something_sensible(view):
    visitor = Visitor(PAGE, view).set(k=50).press("clear")
    assert "empty" in visitor.takeaway
    assert "add 1 more point." in visitor.send("add", board="main", at=[[n, 0] for n in range(4)]).takeaway
    assert "With one class" in visitor.send("add", board="main", at=[[0, 1]]).takeaway
    assert "k = " in str(visitor.send("add", board="main", at=[[0, 2]], label=1).shown.sentence)
    assert "400 test, sealed" in text_of(visitor.set({"main.size": 2000}).frame["boards"][0]["title"])


def test_each_fold_is_held_out_once_and_scores_as_in_scikit_learn():
    visitor = Visitor(PAGE, "folds")
    held_out = np.array([visitor.press("next-fold").shown.boards[0].looks == Look.HOLLOW for _ in range(5)])
    board = visitor.shown.boards[0]
    used = board.looks != Look.SEALED
    assert np.array_equal(held_out.sum(axis=0), used)
    folds = PredefinedSplit((held_out.argmax(axis=0)[used] + 1) % 5)  # the first press showed the second fold
    expected = cross_val_score(
        KNeighborsClassifier(5), board.points.xy[used], board.points.labels[used], cv=folds
    )
    rows = [row for row in exported_rows(visitor, "cross_validation.csv") if row[:2] == ["l2", "5"]]
    assert [int(row[3]) / int(row[4]) for row in rows] == pytest.approx(expected)
    assert "Fold 1 alone" in visitor.set({"all-folds": False}).takeaway


def test_cifar_gives_the_assignments_table(with_cifar):
    visitor = Visitor(PAGE, "image-folds").settle()
    table = " ".join(text_of(visitor.frame["figure"].replace("<", " <")).split())
    for row in ("1 263 257 264 278 266", "5 248 266 280 292 280", "10 265 296 276 284 280 28.02%"):
        assert row in table
    assert "k = 10 with L2 has the best mean: 28.02%" in visitor.takeaway


@pytest.mark.parametrize(("count", "words"), [(1, "at least two"), (2, "Over 2 folds"), (7, "Over 5 folds")])
def test_a_tiny_own_set_is_cut_into_as_many_folds_as_it_allows(without_cifar, count, words):
    visitor = Visitor(PAGE)
    visitor.workspace.own_images = own_set(noise_images(count))
    assert words in visitor.set(images="own", view="image-folds", distances="both").settle().takeaway


def test_peeking_flatters_only_once_there_is_a_choice():
    visitor = Visitor(PAGE, "peeking").settle()
    assert "flatters by" in visitor.takeaway
    assert len(exported_rows(visitor, "peeking.csv")) == 200
    assert "luck runs both ways" in visitor.set(peeks=1).takeaway


def test_the_future_sides_with_the_ordered_split_only_under_drift():
    visitor = Visitor(PAGE, "drift")
    assert "future points" not in visitor.takeaway
    assert "shuffling hid the drift" in visitor.set(future=True).takeaway
    assert "neither split" in visitor.set(drift=0).takeaway
    assert "Too few" in visitor.send("erase", board="drifting", rows=list(range(150))).takeaway


def test_undo_does_not_take_back_a_look():
    visitor = Visitor(PAGE, "splits").press("commit").send("undo").set(k=13).press("commit")
    assert peeks(visitor) == 2
    assert "the only look" not in visitor.takeaway
