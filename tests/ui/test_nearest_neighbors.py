import re

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from harness.visitor import Visitor, text_of
from tests.ui.helpers import run_python
from ui.scenes.point_set import MAX_POINTS
from ui.widgets.markup import percent

VIEWS = ["regions", "compare", "query"]


def points_of(visitor):
    return visitor.shown.boards[0].points


def draw(visitor, *points):
    visitor.press("clear")
    for x, y, label in points:
        visitor.send("add", board="main", at=[(x, y)], label=label)
    return visitor


def test_the_perfect_training_score_stands_beside_the_honest_one():
    visitor = Visitor("nearest-neighbors").set(k=1)
    points = points_of(visitor)
    honest = cross_val_score(KNeighborsClassifier(1), points.xy, points.labels, cv=LeaveOneOut()).mean()
    assert "100% proves nothing" in visitor.takeaway
    assert f"it gets {honest:.1%}" in visitor.takeaway


def test_the_query_is_tallied_in_words():
    greens = [(x, 0.5, 2) for x in (-1, -0.5, 0.5, 1)]
    visitor = draw(Visitor("nearest-neighbors", "query"), *greens, (0, 0.1, 1), (5, 4, 1)).set(query=[0, 0])
    assert "4 green, 1 red: green" in visitor.takeaway
    assert "1 red, 1 green: a tie, broken in favor of red" in visitor.set(k=2).takeaway


def test_the_query_opens_on_a_clear_vote_that_can_be_hidden():
    visitor = Visitor("nearest-neighbors", "query")
    assert "4 red, 1 blue: red" in visitor.takeaway
    (board,) = visitor.set(vote=False).shown.boards
    assert (board.regions, board.looks, board.shapes) == (None, None, ())


@pytest.mark.parametrize("view", VIEWS)
def test_boards_with_little_on_them_get_a_plain_sentence(view):
    visitor = Visitor("nearest-neighbors", view)
    assert "The board is empty" in draw(visitor).takeaway
    assert "With only 3 points, k = 3 is used instead of 4" in (
        draw(visitor, (0, 0, 0), (1, 1, 1), (2, 0, 1)).set(k=4).takeaway
    )
    assert "1 point lies exactly on another" in draw(visitor, (1, 1, 0), (1, 1, 1)).takeaway
    assert "red" in draw(visitor, (0, 0, 1)).takeaway
    assert np.all(visitor.shown.boards[-1].regions == 1)


def test_undo_and_redo_cover_edits_settings_data_sets_and_clear():
    visitor = Visitor("nearest-neighbors")

    def state():
        points = points_of(visitor)
        return points.xy.tolist(), points.labels.tolist(), visitor.shown.values["k"]

    states = [state()]
    for change in (
        lambda: visitor.send("add", board="main", at=[(1, 2)], label=9),
        lambda: visitor.send("move", board="main", rows=[0], at=[(3, 3)]),
        lambda: visitor.send("relabel", board="main", rows=[1, 2], label=5),
        lambda: visitor.send("erase", board="main", rows=[3]),
        lambda: visitor.set(k=9),
        lambda: visitor.set({"main.dataset": "spiral"}),
        lambda: visitor.press("new-sample"),
        lambda: visitor.press("clear"),
        lambda: visitor.send("reset"),
    ):
        change()
        assert state() != states[-1]
        states.append(state())
    for earlier in reversed(states[:-1]):
        visitor.send("undo")
        assert state() == earlier
    for later in states[1:]:
        visitor.send("redo")
        assert state() == later


def test_a_drag_is_one_step_of_undo():
    visitor = Visitor("nearest-neighbors")
    before = points_of(visitor)
    for x in range(4):
        visitor.send("move", board="main", rows=[0], at=[(x, 0)], gesture="drag")
    assert points_of(visitor.send("undo")) is before


def test_points_follow_from_the_home_page_and_survive_other_pages():
    visitor = Visitor().send("add", board="main", at=[(1, 2)], label=4)
    assert points_of(visitor.open("l1-vs-l2").open("nearest-neighbors")).xy[-1].tolist() == [1, 2]


def test_the_board_stops_at_its_limit_and_at_its_edge():
    visitor = Visitor("nearest-neighbors").send("add", board="main", at=[(1e9, -1e9)] * MAX_POINTS)
    assert len(points_of(visitor)) == MAX_POINTS
    assert points_of(visitor).xy[-1].tolist() == [6, -4.5]
    assert "full at 2,000" in visitor.takeaway


@pytest.mark.parametrize("settings", [{}, {"k": 4, "metric": "l1", "main.dataset": "spiral"}])
@pytest.mark.parametrize("view", ["regions", "compare"])
def test_the_program_draws_the_boards_and_prints_their_numbers(view, settings, capsys):
    visitor = Visitor("nearest-neighbors", view).set(settings)
    assert np.array_equal(run_python(visitor)["pictures"], [board.regions for board in visitor.shown.boards])
    printed = [percent(float(number)) for number in re.findall(r"\d\.\d+", capsys.readouterr().out)]
    titles = "".join(board["title"] for board in visitor.frame["boards"])
    assert printed == re.findall(r"[\d.]+%", text_of(titles + visitor.frame["panel"]) + visitor.takeaway)


def test_the_home_pages_program_draws_its_board():
    visitor = Visitor().set(k=2)
    assert np.array_equal(run_python(visitor)["pictures"], [visitor.shown.boards[0].regions])


@pytest.mark.parametrize("settings", [{}, {"k": 8, "metric": "l1", "query": [1, -1]}])
def test_the_querys_program_prints_the_votes_the_answer_and_the_radius(settings, capsys):
    visitor = Visitor("nearest-neighbors", "query").set(settings)
    run_python(visitor)
    _, *votes, _, answer, _, radius = capsys.readouterr().out.split()
    assert all(f"{votes.count(name)} {name}" in visitor.takeaway for name in votes)
    assert f"{answer}the prediction at ?{float(radius):.3g}" in text_of(visitor.frame["panel"])


def test_a_wholly_tied_board_claims_no_training_accuracy():
    visitor = draw(Visitor("nearest-neighbors"), (-1, 0, 0), (1, 0, 1)).set(k=2)
    assert "100%" not in text_of(visitor.frame["panel"])
    assert "tied at every spot" in visitor.takeaway
    assert "k = 2: every vote tied" in text_of(visitor.set(view="compare").frame["boards"][1]["title"])


def test_the_training_accuracy_says_how_many_of_its_votes_were_tied():
    visitor = Visitor("nearest-neighbors").set(k=2)
    points = points_of(visitor)
    votes = KNeighborsClassifier(2).fit(points.xy, points.labels).predict_proba(points.xy)
    assert f"60 points, {np.sum(votes.max(axis=1) == 0.5)} with a tied vote" in text_of(
        visitor.frame["panel"]
    )


def test_a_point_under_another_is_not_called_its_own_nearest_neighbor():
    visitor = draw(Visitor("nearest-neighbors"), (0, 0, 0), (0, 0, 1), (3, 3, 1)).set(k=1)
    assert "its own nearest" not in visitor.takeaway
    assert "region of its own" not in visitor.set(view="compare", k=3).takeaway


def test_the_panel_counts_what_each_accuracy_is_measured_on():
    assert "training accuracy on 60 points" in text_of(Visitor("nearest-neighbors").frame["panel"])
