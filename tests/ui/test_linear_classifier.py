import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from engine.regions import pixel_centers
from harness.visitor import Visitor, text_of
from tests.ui.helpers import exported_rows, noise_images, own_set, run_python
from tests.ui.lecture_claims.weights import point_the_arrows
from tests.ui.printed_numbers import assert_page_shows_printed_numbers
from ui.scenes.format import write_link
from ui.scenes.point_set import PointSet, fitting_bounds

PAGE = "linear-classifier"
BOARD_VIEWS = [
    ("lines", "lines", {}),
    ("lines", "lines", {"beside-knn": True}),
    ("bias", "bias", {}),
    ("hard-cases", "hard", {}),
    ("hard-cases", "hard", {"hidden": True, "training-step": 600}),
]


def shown(visitor, part):
    return text_of(visitor.frame[part])


def regions(visitor):
    return visitor.shown.boards[0].regions


def handle(visitor, name):
    return next(handle.at for handle in visitor.shown.boards[0].handles if handle.name == name)


def weights(visitor):
    return np.reshape(visitor.shown.values["weights"], (-1, 3))


def with_table(visitor, board):
    """Large numbers on one axis, tiny ones on the other, and classes that skip a number."""
    labels = np.arange(40) % 2 * 2
    xy = np.random.default_rng(0).normal([1e6, 0], [300, 1e-3], (40, 2)) + labels[:, None] * [900, 0]
    visitor.workspace.tables["table"] = PointSet(
        xy, labels, ("<b>x</b>", "-", "$x$"), ("a", "b"), fitting_bounds(xy)
    )
    return visitor.set({f"{board}.dataset": "table"})


def test_the_four_pixels_open_on_the_lectures_numbers():
    visitor = Visitor(PAGE)
    for score in ("−96.8", "437.9", "60.75"):
        assert score in shown(visitor, "figure")
    assert "the answer is dog, but the true class is cat" in visitor.takeaway
    assert "loss" not in visitor.frame["panel"] + visitor.frame["figure"]
    assert run_python(visitor)["scores"] == pytest.approx([-96.8, 437.9, 60.75])
    assert "x = [56, 231, 24, 2]" in visitor.set({"worked-step": 1}).takeaway
    assert "Wx = [−97.9, 434.7, 61.95]" in visitor.set({"worked-step": 2}).takeaway


def test_a_pixel_a_weight_or_a_bias_changes_the_answer():
    visitor = Visitor(PAGE)
    assert "is 461.7, so the answer is cat, which is right" in visitor.set(x1=0, x3=255, b0=-61.9).takeaway
    assert "is 437.9" in visitor.press("restore").takeaway
    assert "is 465, so the answer is ship" in visitor.set(w21=2).takeaway
    assert "shared by dog and ship" in visitor.set(b2=-28.3).takeaway


@pytest.mark.parametrize(
    "scores, true, words",
    [
        ([-2.85, 0.86, 0.28], 2, "hinge loss is 1.58. Softmax gives it 35.3%, a loss of 1.04"),
        ([3.2, 5.1, -1.7], 0, "hinge loss is 2.9."),
        ([1.3, 4.9, 2.0], 1, "leads by 2.9, so the hinge loss is 0"),
        ([2.2, 2.5, -3.1], 2, "hinge loss is 12.9."),
    ],
)
def test_the_losses_are_the_lectures(scores, true, words):
    sliders = {f"score{label}": score for label, score in enumerate(scores)}
    assert words in Visitor(PAGE, "losses").set(sliders, answer=true).takeaway


@pytest.mark.parametrize(
    "changes, met",
    [
        ({"w01": 2}, ["cat-by-weights"]),
        ({"w01": 2, "b0": 0}, []),
        ({"b0": 999}, []),
        ({"b2": 375.95}, []),  # a tie
        ({"b2": 376}, ["ship-by-bias"]),
        ({"truth": 1}, []),
        ({"x0": 0, "x1": 0, "x2": 0}, []),  # nearly black, and cat wins by its bias and a hair
    ],
)
def test_a_challenge_on_four_pixels_allows_one_kind_of_change(changes, met):
    shown = Visitor(PAGE).set(changes).shown
    assert list(filter(shown.meets, shown.goals)) == met


def test_lines_that_descent_has_placed_are_not_placed_by_hand():
    visitor = Visitor(PAGE, "lines").press("run").settle()
    assert "98.3%" in visitor.set(line0=handle(visitor, "line0").tolist()).takeaway
    assert not visitor.shown.meets("lines-by-hand")
    point_the_arrows(visitor.press("reset-weights"))
    assert visitor.shown.meets("lines-by-hand")
    assert not visitor.send("add", board="lines", at=[[-4, 0]], label=0).shown.meets("lines-by-hand")


def test_a_real_images_numbers_add_up_to_the_models_scores(either_images):
    visitor = Visitor(PAGE, "real-image").set(image=7).settle()
    assert_page_shows_printed_numbers(visitor, 10)
    ran, rows = run_python(visitor), exported_rows(visitor, "scores.csv")
    products, biases, scores = np.array([row[1:] for row in rows], float).T
    assert products + biases == pytest.approx(scores)
    assert scores == pytest.approx(ran["linear"].scores([ran["image"]])[0], abs=0.005)
    assert "10 × 3,072" in shown(visitor, "figure")


@pytest.mark.parametrize("step", [1, 2, 3, 4])
def test_a_real_image_of_ones_own_set_keeps_its_class_names_as_text(without_cifar, step):
    visitor = Visitor(PAGE)
    visitor.workspace.own_images = own_set(noise_images(2))
    visitor.set({"view": "real-image", "images": "own", "image-step": step}).settle()
    assert "<i>" not in visitor.frame["figure"] + visitor.frame["takeaway"]
    assert ("2 × 3,072" in shown(visitor, "figure")) == (step > 1)


def test_the_losses_survive_the_four_pixels_large_scores():
    visitor = Visitor(PAGE, "losses").set({"scores-from": "pixels"}, w11=99, answer=0)
    assert "under 0.1%, a loss of 23103.4" in visitor.takeaway
    assert run_python(visitor)["softmax"] == pytest.approx([23103.4])


def test_dragging_a_line_changes_only_its_bias_and_dragging_an_arrow_turns_it():
    visitor = Visitor(PAGE, "lines")
    first, picture = weights(visitor), regions(visitor)
    slid = weights(visitor.set(line1=[2, 1]))
    assert np.argwhere(slid != first).tolist() == [[1, 2]]
    assert slid[1] @ [2, 1, 1] == pytest.approx(0, abs=1e-4)
    w1, w2, b = weights(visitor.set(arrow1=[2, 3]))[1]
    assert (w1, b) == pytest.approx((0, -w2), abs=1e-4)
    assert handle(visitor, "arrow1") == pytest.approx([2, 3], abs=1e-3)
    assert np.array_equal(regions(visitor.send("undo").send("undo")), picture)


def test_descent_steps_runs_pauses_and_resets():
    visitor = Visitor(PAGE, "lines")
    first = weights(visitor)
    foreseen = run_python(visitor)["W"]
    assert "In 1 step the loss" in visitor.press("one-step").takeaway
    assert weights(visitor)[:3, :2] == pytest.approx(foreseen, abs=1e-5)
    assert visitor.press("run").shown.poll_ms is not None
    assert visitor.press("run").shown.poll_ms is None
    assert np.array_equal(weights(visitor.press("reset-weights")), first)


def test_descent_arrives_where_scikit_learn_does_and_a_link_keeps_it():
    visitor = Visitor(PAGE, "lines").set({"step-size": 1.0, "regularization": 0.1}, until=60).settle()
    points = visitor.shown.boards[0].points
    peer = LogisticRegression(C=1 / (0.1 * len(points))).fit(points.xy, points.labels)
    assert weights(visitor)[:3, :2] == pytest.approx(peer.coef_, abs=0.03)
    other = Visitor(PAGE).send("link", fragment=write_link(visitor.session.scene()))
    assert np.array_equal(regions(other), regions(visitor))
    assert other.takeaway == visitor.takeaway


def released_descent():
    """Version 0.1.0 made this link after Run, on 15 points."""
    link = (Path(__file__).with_name("stored") / "link-1-descent.txt").read_text(encoding="utf-8")
    return Visitor(PAGE).send("link", fragment=link.strip())


def test_a_released_link_opens_with_its_curve_and_sentence():
    visitor = released_descent()
    assert visitor.takeaway.startswith("In 60 steps the loss went from 1.142 to 0.191, and 100% of the 15 ")
    assert 'points="0.0,2.0 1.7,7.7 3.3,11.7 ' in visitor.frame["panel"]
    assert ' 96.7,31.9 98.3,31.9 100.0,32.0"' in visitor.frame["panel"]
    assert "curve" not in visitor.session.scene().settings


@pytest.mark.parametrize("change", [{"lines.dataset": "rings"}, {"loss": "svm"}, {"regularization": 0.3}])
@pytest.mark.parametrize("start", [released_descent, lambda: Visitor(PAGE, "lines").press("run").settle()])
def test_a_history_belongs_to_one_set_of_points_and_one_loss(start, change):
    visitor = start()
    before, learned = visitor.takeaway, weights(visitor)
    assert "the loss went" not in visitor.set(change).takeaway
    assert np.array_equal(weights(visitor), learned)
    loss = re.search(r"([\d.]+)loss at step 0", shown(visitor, "panel"))[1]
    assert f"In 1 step the loss went from {loss} " in visitor.press("one-step").takeaway
    assert visitor.send("undo").send("undo").takeaway == before


def test_a_new_point_ends_the_history_but_a_new_step_size_does_not():
    visitor = Visitor(PAGE, "lines").set(until=3).settle()
    assert "In 3 steps" in visitor.set({"step-size": 1.0}).takeaway
    assert "the loss went" not in visitor.send("add", board="lines", at=[[1, 1]], label=0).takeaway


def test_a_smaller_step_size_is_advised_only_if_there_is_one():
    visitor = Visitor(PAGE, "lines").set({"step-size": 10.0, "regularization": 0.3}, until=20).settle()
    assert "try a smaller step size" in visitor.takeaway
    assert visitor.set({"step-size": 0.003}).takeaway.endswith("of them.")


def test_a_tied_vote_is_neither_right_nor_a_disagreement():
    visitor = Visitor(PAGE, "lines").set({"beside-knn": True}, k=60)
    assert "differ on 0% of the board; 100% is tied" in visitor.takeaway
    assert ": 0% of the 60" in text_of(visitor.shown.boards[1].title)


def test_exported_weights_are_in_a_tables_own_units():
    visitor = with_table(Visitor(PAGE, "lines"), "lines").set(until=5).settle()
    export = next(export for export in visitor.shown.exports if export.file_name == "weights.csv")
    rows = np.array([line.split(",")[1:] for line in export.make().decode().splitlines()[1:]], float)
    pixels = pixel_centers(visitor.shown.boards[0].points.bounds, visitor.size)
    assert np.array_equal(2 * (pixels @ rows[:, :2].T + rows[:, 2]).argmax(axis=2), regions(visitor))


def test_a_rare_class_loses_ground_until_its_old_bias_is_put_back():
    visitor = Visitor(PAGE, "bias")
    areas = [regions(visitor.set(kept=kept)).mean() for kept in (100, 30, 10)]
    assert areas[0] > areas[1] > areas[2]
    assert f"{run_python(visitor)['after'].bias[1]:.2f}".replace("-", "−") in visitor.takeaway
    assert regions(visitor.set({"old-bias": True})).mean() == pytest.approx(areas[0], abs=0.02)


def test_on_xor_the_balanced_fit_splits_the_board_and_the_rare_class_loses_it():
    takeaway = Visitor(PAGE, "bias").set({"bias.dataset": "xor"}).takeaway
    assert "from +0.00 to −1.23 and its area from 50% to 2%. The bias is a bet" in takeaway


def test_no_bet_against_a_class_that_gains_area():
    visitor = Visitor(PAGE, "bias").set(
        {"bias.dataset": "rings", "bias.size": 30, "bias.classes": 6}, kept=50
    )
    assert "from +0.01 to −0.52 and its area from 12% to 16%." in visitor.takeaway
    assert "a bet" not in visitor.takeaway


@pytest.mark.parametrize(
    "settings, ending",
    [
        ({"units": 1}, "Try more units or less noise."),
        ({"units": 1, "hard.noise": 0.0}, "Try more units."),
        ({"units": 24, "hard.noise": 1.0, "hard.dataset": "blobs"}, "Try less noise."),
    ],
)
def test_the_network_advises_only_what_can_be_done(settings, ending):
    visitor = Visitor(PAGE, "hard-cases").set({"hidden": True, "training-step": 600, **settings})
    assert visitor.takeaway.endswith(ending)


def test_training_waits_for_the_end_of_a_stroke():
    visitor = Visitor(PAGE, "hard-cases").set({"hidden": True, "training-step": 600})
    before = regions(visitor)
    visitor.send("add", board="hard", at=[[3, 2]] * 50, label=1, dragging=True)
    assert np.array_equal(regions(visitor), before)
    assert not np.array_equal(regions(visitor.set(units=16)), before)


@pytest.mark.parametrize(
    "view, settings, count",
    [
        ("four-pixels", {}, 4),
        ("four-pixels", {"w21": 2, "truth": 1}, 4),
        ("losses", {}, 2),
        ("losses", {"score0": 3.2, "answer": 1}, 2),
        ("lines", {}, 2),
        ("lines", {"until": 9, "loss": "svm", "regularization": 0.3, "lines.classes": 5}, 2),
        ("lines", {"until": 9, "beside-knn": True, "k": 4}, 4),
        ("lines", {"beside-knn": True, "k": 2, "lines.dataset": "table"}, 4),
        ("bias", {}, 4),
        ("bias", {"old-bias": True, "kept": 3, "bias.classes": 4, "rare": 2}, 4),
        ("bias", {"bias.dataset": "table"}, 4),
        ("hard-cases", {}, 1),
        ("hard-cases", {"hidden": True}, 2),
        ("hard-cases", {"hidden": True, "units": 3, "training-step": 9, "watching": False}, 2),
        ("hard-cases", {"hidden": True, "hard.dataset": "table"}, 2),
    ],
)
def test_each_program_prints_numbers_of_its_page(view, settings, count):
    visitor = with_table(Visitor(PAGE, view), "lines").set({"lines.dataset": "blobs", **settings}).settle()
    assert_page_shows_printed_numbers(visitor, count)


@pytest.mark.parametrize("shape", ["xor", "rings", "islands"])
def test_the_hidden_layer_learns_what_a_line_cannot(shape):
    visitor = Visitor(PAGE, "hard-cases").set({"hard.dataset": shape})
    assert "gets only" in visitor.takeaway
    assert "After 1 step" in visitor.set(hidden=True).takeaway
    visitor.set({"training-step": 500}).settle()
    assert "After 600 steps, a layer of 16 hidden units gets 100%" in visitor.takeaway
    assert "After 1 step" in visitor.set(hidden=False).set(hidden=True).takeaway


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("view, board, settings", BOARD_VIEWS)
def test_any_board_gives_a_picture_and_a_sentence(view, board, settings):
    visitor = Visitor(PAGE, view).set(settings).press("clear")
    assert "The board is empty" in visitor.takeaway
    visitor.send("add", board=board, at=[[1, 1]], label=9)
    assert "With one class" in visitor.takeaway
    assert np.unique(regions(visitor)).tolist() == [9]
    visitor.send("add", board=board, at=[[1, 1]], label=4)
    assert set(np.unique(regions(visitor))) <= {4, 9}
    assert "%" in visitor.takeaway
    visitor.set({f"{board}.dataset": "blobs", f"{board}.size": 2000, f"{board}.classes": 10})
    assert len(np.unique(regions(visitor))) > 5
    assert np.unique(regions(with_table(visitor, board))).tolist() == [0, 2]
    assert "<b>x</b>" not in visitor.frame["panel"] + visitor.frame["takeaway"]
