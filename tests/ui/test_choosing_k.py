import json
import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from engine.splits import deal, folds_beside_the_test_set, three_way_split
from harness.visitor import Visitor, text_of
from sources import read_points
from tests.ui.helpers import exported, exported_rows, noise_images, own_set, run_python
from ui.lessons.choosing_k.seal import LOOKS_KEPT, Looks
from ui.scenes.format import Scene, write_link
from ui.scenes.point_set import PointSet, fitting_bounds
from ui.widgets.board import Look
from ui.widgets.markup import percent

PAGE = "choosing-k"


def peeks(visitor):
    return int(text_of(visitor.frame["panel"]).split("Peeks at the test set: ")[1])


def looks_by_id(visitor):
    return [
        dict(zip(board.points.ids.tolist(), board.looks.tolist(), strict=True))
        for board in visitor.shown.boards
    ]


def rows_with(visitor, *looks):
    return np.flatnonzero(np.isin(visitor.shown.boards[0].looks, looks)).tolist()


def erase(visitor, rows):
    return visitor.send("erase", board=visitor.shown.board_name, rows=list(rows))


def opened(link):
    return Visitor(PAGE).send("link", fragment=link)


def printed_numbers(visitor, capsys):
    run_python(visitor)
    return [float(number) for number in re.findall(r"\d+\.\d*(?:e-\d+)?", capsys.readouterr().out)]


@pytest.mark.parametrize("kept", [200, 1])
@pytest.mark.parametrize("view", ["splits", "folds", "drift"])
def test_nothing_shown_or_exported_depends_on_the_sealed_labels(view, kept):
    def everything_shown(label):
        shown = visitor.send("relabel", board=visitor.shown.board_name, rows=sealed, label=label).shown
        results = [export.make() for export in shown.exports], shown.python and shown.python()
        drawn = json.dumps([shown.boards[0].payload(), shown.chart])
        return drawn, visitor.frame["panel"], shown.sentence, shown.explanation, results

    visitor = Visitor(PAGE, view).set(k=5)
    erase(visitor, rows_with(visitor, Look.SOLID, Look.HOLLOW)[kept:])
    sealed = rows_with(visitor, Look.SEALED)
    assert len(sealed) == 40
    assert everything_shown(0) == everything_shown(1)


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
    changes = [
        {"type": "set", "values": {"k": 7}},
        {"type": "set", "values": {"metric": "l1"}},
        {"type": "move", "board": "main", "rows": [0], "at": [[0, 0]]},
    ]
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
    assert "add 4 more points." in visitor.send("add", board="main", at=[[0, 1]]).takeaway
    assert "With one class" in visitor.send("add", board="main", at=[[n, 0] for n in range(4)]).takeaway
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
    assert "assignment" not in visitor.takeaway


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


def test_data_sorted_by_class_comes_first_and_shuffling_cures_it():
    visitor = Visitor(PAGE, "drift")
    assert "the last quarter is all yellow, which training never saw: 0%" in visitor.takeaway
    _, shuffled, future = map(float, re.findall(r"([\d.]+)%", visitor.set(later=True).takeaway))
    assert min(shuffled, future) > 85
    assert opened(write_link(visitor.session.scene())).takeaway == visitor.takeaway
    assert "never saw" not in visitor.send("relabel", board="sorted", rows=[0], label=3).takeaway


@pytest.mark.parametrize("settings", [{"drift": 100}, {"future": False}])
def test_a_link_from_before_the_sorted_case_still_shows_drift(settings):
    link = write_link(Scene(page=PAGE, settings={"view": "drift", **settings}))
    assert opened(link).shown.board_name == "drifting"


def test_the_future_sides_with_the_ordered_split_only_under_drift():
    visitor = Visitor(PAGE, "drift").set(case="drift")
    assert "future points" not in visitor.takeaway
    assert "shuffling hid the drift" in visitor.set(future=True).takeaway
    assert "neither split" in visitor.set(drift=0).takeaway
    assert "Too few" in visitor.send("erase", board="drifting", rows=list(range(150))).takeaway


def test_undo_does_not_take_back_a_look():
    visitor = Visitor(PAGE, "splits").press("commit").send("undo").set(k=13).press("commit")
    assert peeks(visitor) == 2
    assert "the only look" not in visitor.takeaway


@pytest.mark.parametrize("undoing", [["reset"], ["undo"] * 6, ["undo", "undo", "reload"]])
def test_the_count_of_peeks_never_falls(undoing):
    visitor = Visitor(PAGE)
    for k in (3, 5, 7):
        visitor.set(k=k).press("commit")
    for step in undoing:
        if step == "reload":
            before, visitor = visitor, Visitor(PAGE)
            visitor.workspace.records["browser"] = json.loads(json.dumps(before.workspace.records["browser"]))
            visitor.send("link", fragment=write_link(before.session.scene()))
        else:
            visitor.send(step)
    assert peeks(visitor) == 3
    assert "this is peek 4" in visitor.set(k=9).press("commit").takeaway
    assert "this is one of 4 peeks" in visitor.set(k=3).press("commit").takeaway


def test_a_rehearsed_look_is_still_the_only_one():
    visitor = Visitor(PAGE).set(k=13, commit=True).send("reset").set(k=13, commit=True)
    assert "the only look" in visitor.takeaway
    assert peeks(visitor) == 1


def test_a_released_link_opens_with_its_score_and_its_count():
    link = (Path(__file__).with_name("stored") / "link-1-open-seal.txt").read_text(encoding="utf-8")
    visitor = opened(link.strip())
    assert "k = 9 gets 81.2% on 16 test points, but this is peek 3:" in visitor.takeaway
    assert "peek 4" in visitor.set(k=11).press("commit").takeaway


def test_each_table_has_its_own_count_and_a_link_carries_it():
    visitor = Visitor(PAGE)
    for seed in range(2):
        xy = np.random.default_rng(seed).normal(size=(30, 2))
        table = PointSet(xy, np.arange(30) % 2, ("cat", f"dog {seed}"), bounds=fitting_bounds(xy))
        visitor.workspace.use_table(table, visitor.shown)
        assert "the only look" in visitor.press("commit").takeaway
    assert opened(write_link(visitor.session.scene())).takeaway == visitor.takeaway


def test_the_record_of_looks_is_bounded_and_goes_on_counting():
    looks = Looks()
    for classifier in range(LOOKS_KEPT + 20):
        looks = looks.including(1, classifier)
    assert (len(looks.seen), looks.latest(1)[2]) == (LOOKS_KEPT, LOOKS_KEPT + 20)


@pytest.mark.parametrize("view", ["splits", "folds", "drift"])
def test_a_point_keeps_its_role_through_erasures_additions_and_links(view):
    visitor = Visitor(PAGE, view)
    before = looks_by_id(visitor)
    erase(visitor, [0, 7, 90]).send("add", board=visitor.shown.board_name, at=[[1, 1]])
    for earlier, now in zip(before, looks_by_id(visitor), strict=True):
        assert len(earlier.items() & now.items()) == 197
    reopened = opened(write_link(visitor.session.scene()))
    assert np.array_equal(reopened.shown.boards[0].looks, visitor.shown.boards[0].looks)


def test_an_untouched_set_is_dealt_by_its_rows():
    parts = [row[3] for row in exported_rows(Visitor(PAGE), "points.csv")]
    assert parts == [("training", "validation", "test")[part] for part in three_way_split(200)]
    folds = np.array([row[3] for row in exported_rows(Visitor(PAGE, "folds").set(folds=7), "points.csv")])
    for number, rows in enumerate(folds_beside_the_test_set(200, 7), start=1):
        assert np.array_equal(np.flatnonzero(folds == str(number)), rows)
    held_out = [row[3] == "validation" for row in exported_rows(Visitor(PAGE, "drift"), "points.csv")]
    assert held_out[:160] == (deal(160, parts=4) == 0).tolist()


def test_the_points_csv_gives_test_labels_only_while_the_seal_is_open():
    visitor = Visitor(PAGE)
    assert {(row[2], row[3]) for row in exported_rows(visitor, "points.csv") if row[3] == "test"} == {
        ("", "test")
    }
    table = read_points(exported(visitor, "points.csv"))
    assert (len(table.points), sorted(table.class_names)) == (160, ["blue", "red"])
    assert all(row[2] for row in exported_rows(visitor.press("commit"), "points.csv"))


@pytest.mark.parametrize(
    ("look", "name"), [(Look.SOLID, "training"), (Look.HOLLOW, "validation"), (Look.SEALED, "test")]
)
def test_an_empty_part_gets_a_sentence_whose_advice_works(look, name):
    visitor = Visitor(PAGE)
    assert f"The {name} set is empty" in erase(visitor, rows_with(visitor, look)).takeaway
    missing = int(re.search(r"add (\d) more", visitor.takeaway)[1])
    assert "k = 1 gets" in visitor.send("add", board="main", at=[[n, 0] for n in range(missing)]).takeaway


def test_an_empty_fold_is_left_out_and_the_others_keep_their_numbers():
    visitor = Visitor(PAGE, "folds").set(fold=2)
    erase(visitor, rows_with(visitor, Look.HOLLOW))
    assert "Over 4 folds of 128 points" in visitor.takeaway
    assert "Only 4 of the 5 folds hold points" in visitor.takeaway
    assert {row[2] for row in exported_rows(visitor, "cross_validation.csv")} == {"1", "3", "4", "5"}
    assert "32 in fold 3" in text_of(visitor.set(fold=1).press("next-fold").frame["boards"][0]["title"])


def test_a_shared_lead_is_called_a_tie():
    visitor = Visitor(PAGE, "folds").set({"main.dataset": "blobs", "main.noise": 0})
    assert "k = 1 with L1 ties for the best mean: 100%" in visitor.takeaway
    assert "tied with" in visitor.set({"all-folds": False}).takeaway


def test_no_k_is_said_to_validate_better_only_among_those_tried():
    assert "no k up to 99 validates better" in Visitor(PAGE).set(k=13).takeaway


def test_a_wholly_tied_board_is_not_praised_for_its_training_score():
    visitor = Visitor(PAGE).set({"main.size": 6, "k": 3})
    for label, row in enumerate(rows_with(visitor, Look.SOLID)):
        visitor.send("relabel", board="main", rows=[row], label=label)
    assert visitor.takeaway.startswith("At k = 3 every vote is tied")


def test_no_drift_is_blamed_where_there_is_none():
    visitor = Visitor(PAGE, "drift").set(drift=0, future=True, k=1)
    late = np.flatnonzero(visitor.shown.boards[0].points.xy[:, 0] >= 7.1)
    labels = visitor.shown.boards[0].points.labels[late]
    for label in (0, 1):  # the classes swap places, and the sensor stays true
        visitor.send(
            "relabel",
            board="drifting",
            rows=late[(labels == label) & (late % 16 < 8)].tolist(),
            label=1 - label,
        )
    assert "the ordered split came closer" in visitor.takeaway


@pytest.mark.parametrize("erased", [[], [0, 3, 50, 199]])
@pytest.mark.parametrize(
    ("view", "settings", "count"),
    [
        ("splits", {}, 2),
        ("splits", {"k": 13, "metric": "l1", "commit": True}, 3),
        ("drift", {}, 2),
        ("drift", {"case": "drift", "k": 3, "future": True}, 3),
    ],
)
def test_the_programs_of_the_splits_print_the_scores_on_the_page(view, settings, count, erased, capsys):
    visitor = erase(Visitor(PAGE, view), erased).set(settings)
    worked = re.findall(r"frac\{(\d+)\}\{(\d+)\}", str(visitor.shown.explanation["formulas"]))
    assert len(worked) == count
    assert sorted(printed_numbers(visitor, capsys)) == pytest.approx(
        sorted(int(a) / int(b) for a, b in worked)
    )


@pytest.mark.parametrize(
    ("settings", "erased"),
    [
        ({"view": "folds"}, []),
        ({"view": "folds", "folds": 10, "main.size": 15}, [0, 3]),
        ({"view": "image-folds", "count": 500}, []),
        ({"view": "image-folds", "count": 500, "distances": "both"}, []),
    ],
)
def test_the_programs_of_the_folds_print_every_score_on_the_page(either_images, settings, erased, capsys):
    visitor = Visitor(PAGE).set(settings).settle()
    rows = exported_rows(erase(visitor, erased) if erased else visitor, "cross_validation.csv")
    expected = []
    for metric in sorted({row[0] for row in rows}):
        table = np.array([int(row[3]) / int(row[4]) for row in rows if row[0] == metric])
        expected += [*table, *table.reshape(len({row[1] for row in rows}), -1).mean(axis=1)]
    assert printed_numbers(visitor, capsys) == pytest.approx(expected)


@pytest.mark.parametrize("settings", [{}, {"shape": "rings", "noise": 0.3, "test-size": 10, "peeks": 4}])
def test_the_program_of_peeking_prints_both_means(settings, capsys):
    visitor = Visitor(PAGE).set(settings, view="peeking").settle()
    reported, delivered = map(percent, printed_numbers(visitor, capsys))
    assert re.search(f"{reported}reported.*{delivered}delivered", text_of(visitor.frame["panel"]))


def test_other_noise_or_other_columns_are_the_same_test_set():
    visitor = Visitor(PAGE).press("commit").set({"main.noise": 0.65}).press("commit")
    assert "peek 2" in visitor.takeaway
    for seed in (0, 1):
        xy = np.random.default_rng(seed).normal(size=(30, 2))
        table = PointSet(xy, np.arange(30) % 2, ("a", "b"), ("x", f"column {seed}"), fitting_bounds(xy))
        visitor.workspace.use_table(table, visitor.shown)
        assert ("the only look", "peek 2")[seed] in visitor.set().press("commit").takeaway
