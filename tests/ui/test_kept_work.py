"""What a browser is given to keep, and what a new session makes of it."""

import json
from pathlib import Path

import numpy as np
import pytest

from harness.visitor import Visitor, text_of
from sources import Photo
from tests.ui.helpers import noise_images, own_set
from ui.scenes.format import read_scenes, write_link
from ui.scenes.point_set import PointSet, fitting_bounds

PAGE = "nearest-neighbors"


def offered(visitor, **fields):
    message = {"session": visitor.workspace.session, "size": visitor.size, **fields}
    return visitor.session.respond(message, visitor.shown.page)["keep"]


def kept(*visitors):
    items = {}
    for visitor in visitors:
        for name, (_, text) in offered(visitor, missed=True).items():
            items.setdefault(name, []).append(text)
    return items


def reloaded(*visitors):
    return Visitor(visitors[0].shown.page).send("restore", items=kept(*visitors))


def points_of(visitor):
    return visitor.shown.boards[0].points


def drawing(count):
    visitor = Visitor(PAGE).press("clear")
    for x in range(count):
        visitor.send("add", board="main", at=[(x - 4, 0)], label=x % 2)
    return visitor


def table(*names):
    xy = np.random.default_rng(len(names)).normal(size=(30, 2))
    return PointSet(xy, np.arange(30) % len(names), names, ("a", "b"), fitting_bounds(xy))


def upload(visitor, points):
    visitor.workspace.use_table(points, visitor.shown)
    return visitor.set()


IRIS, PENGUINS = table("setosa", "versicolor", "virginica"), table("Adélie", "Gentoo")


def test_undo_after_a_reload_brings_back_the_drawing_that_was_cleared():
    visitor = drawing(6).send("erase", board="main", rows=[0, 1, 2]).send("undo").press("clear")
    again = reloaded(visitor)
    assert len(points_of(again)) == 0
    assert len(points_of(again.send("undo"))) == 6


def test_an_edit_on_its_way_during_a_restart_finds_its_point():
    visitor = drawing(3).send("move", board="main", rows=[1], at=[(2, 2)])
    again = reloaded(visitor).send("erase", board="main", ids=[int(points_of(visitor).ids[1])])
    assert points_of(again).xy.tolist() == [[-4, 0], [-2, 0]]


def test_of_two_tabs_the_last_drawing_is_shown_and_the_other_is_one_undo_away():
    first, second, only_looking = drawing(3), drawing(5), Visitor(PAGE).set(k=9)
    again = reloaded(second, first, only_looking)
    assert len(points_of(again)) == 5
    assert len(points_of(again.send("undo"))) == 3


def test_a_tab_that_only_looks_writes_nothing():
    assert Visitor(PAGE).frame["keep"] == {}
    assert reloaded(upload(drawing(3), IRIS)).frame["keep"] == {}


def test_unreadable_work_is_named_is_not_overwritten_and_spares_the_rest():
    items = kept(drawing(3)) | {"lecture": ['{"format": "classifier-lab", "version": 99}'], "photo": ["{"]}
    again = Visitor(PAGE).send("restore", items=items)
    assert "cannot be read" in text_of(again.frame["top"])
    assert (len(points_of(again)), again.frame["keep"]) == (3, {})


def test_a_second_table_replaces_the_first_on_every_lesson_and_after_a_reload():
    visitor = upload(Visitor("choosing-k"), IRIS)
    upload(visitor.open(PAGE), PENGUINS)
    for each in (reloaded(visitor), visitor):
        assert points_of(each.open("choosing-k")).class_names == PENGUINS.class_names
        assert "An earlier table" not in each.frame["panel"]
        each.open("linear-classifier").set(view="lines").set({"lines.dataset": "table"})
        assert points_of(each).class_names == PENGUINS.class_names
    assert "An earlier table" in visitor.open("choosing-k").send("undo").frame["panel"]


@pytest.mark.parametrize(("own", "offered_as"), [(None, "table"), (PENGUINS, "shared-table")])
def test_a_table_from_a_link_is_offered_on_other_lessons_and_spares_ones_own(own, offered_as):
    link = write_link(upload(Visitor(PAGE), IRIS).session.scene())
    student = upload(Visitor(PAGE), own) if own else Visitor(PAGE)
    student.send("link", fragment=link).open("choosing-k")
    assert points_of(student.set({"main.dataset": offered_as})).class_names == IRIS.class_names
    assert points_of(student.set({"main.dataset": "table"})).class_names == (own or IRIS).class_names


def test_the_small_photo_is_kept_and_an_image_set_is_said_not_to_be():
    visitor, (small, large) = Visitor(PAGE), noise_images(2)
    visitor.workspace.photo = Photo(small, large)
    visitor.workspace.own_images = own_set(noise_images(4))
    again = reloaded(visitor.set(images="own"))
    assert np.array_equal(again.workspace.photo.image, small)
    assert "Image sets are not kept" in text_of(again.frame["top"])


def test_version_1_of_kept_work_opens_whole():
    items = json.loads(Path(__file__).with_name("stored").joinpath("kept-1.json").read_text("utf-8"))
    again = Visitor(PAGE).send("restore", items=items)
    workspace = again.workspace
    assert points_of(again).class_names == PENGUINS.class_names == workspace.tables["table"].class_names
    assert again.shown.values["k"] == 3
    assert points_of(again.send("undo")).xy.tolist() == [[-4, 0], [-2, 0]]
    assert points_of(again).seats.tolist() == [0, 2]
    assert workspace.photo.image[0, 0].tolist() == [7, 7, 7]
    assert (workspace.lecture.scene.title, workspace.records["browser"]) == ("Mine", {"a": {"b": [1]}})


def test_a_long_text_is_sent_once_unless_the_browser_missed_it():
    visitor = Visitor(PAGE)
    visitor.workspace.lecture.use([visitor.set({"main.size": 2000}).session.scene()] * 5)
    serial, text = offered(visitor)["lecture"]
    assert len(read_scenes(text)) == 5
    assert offered(visitor)["lecture"] == (serial, None)
    assert offered(visitor, missed=True)["lecture"] == (serial, text)
    assert "lecture" not in offered(visitor, stored=serial)
