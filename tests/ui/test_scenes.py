import base64
import json
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.visitor import Visitor, text_of
from ui.scenes.format import (
    LINK_PREFIX,
    Scene,
    SceneError,
    StoredPoints,
    read_link,
    read_scenes,
    write_link,
    write_scenes,
)
from ui.scenes.pages import LESSONS
from ui.scenes.point_set import PointSet, fitting_bounds

STORED = Path(__file__).with_name("stored")  # as released: never regenerate these

numbers = st.floats(-1e30, 1e30)
values = (
    st.booleans() | st.integers(-999, 999) | numbers | st.text(max_size=9) | st.lists(numbers, max_size=4)
)
any_json = st.recursive(
    st.none() | values | st.floats() | st.integers(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
)


@st.composite
def scenes(draw):
    xy = np.array(draw(st.lists(st.tuples(numbers, numbers), min_size=1, max_size=9)))
    names = tuple(draw(st.lists(st.text(max_size=9), min_size=1, max_size=10)))
    points = PointSet(xy, np.arange(len(xy)) % len(names), names, bounds=fitting_bounds(xy))
    return Scene(
        page=draw(st.sampled_from(list(LESSONS))),
        settings=draw(st.dictionaries(st.text(max_size=9), values, max_size=5)),
        boards={"main": StoredPoints.of(points)},
        question=draw(st.text(max_size=20)),
    )


def link_to(document):
    return LINK_PREFIX + base64.urlsafe_b64encode(zlib.compress(document.encode())).decode()


@given(scenes())
def test_links_and_files_give_back_exactly_what_went_in(scene):
    assert read_link(write_link(scene)) == scene
    assert read_scenes(write_scenes([scene, scene])) == [scene, scene]


@given(scenes(), st.data())
def test_a_cut_or_mistyped_link_never_opens_as_something_else(scene, data):
    link = write_link(scene)
    at = data.draw(st.integers(0, len(link) - 1))
    with pytest.raises(SceneError):
        read_link(link[:at])
    with suppress(SceneError):
        assert read_link(link[:at] + data.draw(st.characters()) + link[at + 1 :]) == scene


@given(
    scenes(),
    st.sampled_from(["page", "settings", "boards", "reveal", "points", "bounds", "class_names"]),
    any_json,
)
def test_any_value_in_any_field_gives_a_usable_scene_or_a_message(scene, field, value):
    document = json.loads(write_scenes([scene]))
    stored = document["scenes"][0]
    (stored["boards"]["main"] if field in StoredPoints.model_fields else stored)[field] = value
    with suppress(SceneError):
        (opened,) = read_scenes(json.dumps(document))
        assert all(np.isfinite(board.point_set().xy).all() for board in opened.boards.values())


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "not valid JSON"),
        (b"\xff\xfe\xfd", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b'{"a": 1}', "no Classifier Lab scenes"),
        (b'{"format": "classifier-lab", "version": 4, "new": 1}', "newer Classifier Lab"),
        (b'{"format": "classifier-lab", "version": 1, "scenes": [{"page": "x"}]}', "scenes › 1 › page"),
        (b" " * 6_000_000, "limit of 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refused_file_is_told_why(raw, cause):
    with pytest.raises(SceneError, match=cause):
        read_scenes(raw)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_opens_the_same(encoding):
    text = (STORED / "lecture-1.json").read_text("utf-8")
    assert read_scenes(text.replace("\n", "\r\n").encode(encoding)) == read_scenes(text)


def test_a_version_1_lecture_opens_whole():
    visitor = Visitor()
    visitor.workspace.open_file(read_scenes((STORED / "lecture-1.json").read_bytes()))
    visitor.open("nearest-neighbors").send("next")
    points = visitor.shown.boards[0].points
    assert points.xy.tolist() == [[1.5, 20], [2.5, 21], [3, 22.5]]
    assert [points.class_names[label] for label in points.labels] == ["Adélie", "Gentoo", "Gentoo"]
    assert (visitor.shown.values["k"], visitor.shown.values["metric"]) == (3, "l1")


@pytest.mark.parametrize("name", ["first-built-in-lecture-1.json", "lecture-2.json", "lecture-3.json"])
def test_every_step_of_a_stored_lecture_plays_with_its_words_and_settings(name):
    stored = json.loads((STORED / name).read_bytes())["scenes"]
    scenes = read_scenes((STORED / name).read_bytes())
    assert json.loads(write_scenes(scenes))["scenes"] == stored
    visitor = Visitor()
    visitor.workspace.lecture.use(scenes)
    for step in visitor.workspace.lecture.steps:
        scene = scenes[step // 2]
        visitor.send("start" if step == 0 else "next")
        assert (scene.answer if step % 2 else scene.question) in text_of(visitor.frame["guide"])
        assert (visitor.shown.page, visitor.workspace.notice) == (scene.page, "")


def test_a_version_1_link_opens_whole():
    visitor = Visitor("l1-vs-l2").send("link", fragment=(STORED / "link-1.txt").read_text("utf-8").strip())
    assert visitor.shown.page == "nearest-neighbors"
    assert visitor.shown.boards[0].points.xy.tolist() == [[0, 1], [0, -1], [2.25, -3]]
    assert "2 red, 1 blue: red" in visitor.takeaway


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (LINK_PREFIX + "eJzLSM3J", "damaged"),
        (link_to('{"format": "classifier-lab", "version": 99}'), "newer"),
        (link_to(" " * 50_000_000), "limit of 5 MB"),
    ],
    ids=["cut", "newer", "huge"],
)
def test_a_bad_link_leaves_the_work_alone(link, cause):
    visitor = Visitor("nearest-neighbors").send("add", board="main", at=[(1, 1)]).send("link", fragment=link)
    assert cause in text_of(visitor.frame["top"])
    assert len(visitor.shown.boards[0].points) == 61


def test_a_link_full_of_invented_names_still_gives_a_working_page():
    boards = {f"board {n}": StoredPoints(points=[]) for n in range(8)}
    scene = Scene(page="nearest-neighbors", settings={f"name {n}": n for n in range(256)}, boards=boards)
    assert len(Visitor(scene.page).send("link", fragment=write_link(scene)).shown.boards[0].points) == 60


def test_settings_typed_by_hand_mean_what_they_say():
    scene = Scene(page="l1-vs-l2", settings={"metric": " L1", "k": "3", "standardize": "True"})
    assert scene.settings == {"metric": "l1", "k": 3, "standardize": True}


def file_with(**fields):
    return json.dumps({"format": "classifier-lab", "version": 1, "scenes": [{"page": "l1-vs-l2", **fields}]})


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"title": "x" * 201}, "over a limit at scenes › 1 › title: 201 characters, where 200 fit."),
        ({"boards": {"main": {"points": [[0, 0, 0]] * 2001}}}, "points: 2,001 entries, where 2,000 fit."),
        ({"settings": {"a": [0] * 65}}, "over a limit at scenes › 1 › settings › a: 65 entries"),
        ({"boards": {"main": {"points": [[0, 0, 10]]}}}, "points › 1 › 3: it must be below 10."),
        ({"boards": {"main": {"points": [[9, 0, 0]]}}}, "main: the point (9, 0) lies outside the bounds."),
        ({"qestion": "?"}, "has an unknown field at scenes › 1 › qestion."),
        ({"settings": {"k": None}}, "has the wrong kind of value at scenes › 1 › settings › k."),
    ],
)
def test_a_refusal_gives_the_true_cause_in_plain_words(fields, cause):
    with pytest.raises(SceneError) as refusal:
        read_scenes(file_with(**fields))
    assert cause in str(refusal.value)
    assert "damaged" not in str(refusal.value)


@pytest.mark.parametrize(
    ("fields", "notice"),
    [
        ({"settings": {"angel": 45}}, "unknown setting, “angel”, which does nothing. Is it “angle”?"),
        ({"reveal": {"settings": {"K": 3}}}, "unknown setting, “K”, which does nothing. Is it “k”?"),
        ({"boards": {"mian": {"points": []}}}, "unknown board, “mian”"),
        ({"settings": {"view": "units", "metric": 1}}, "“metric” cannot be “1”, so it is “l2”."),
        ({"settings": {"view": "rotaton"}}, "“view” cannot be “rotaton”, so it is “two-points”."),
        ({"settings": {"view": "rotation", "k": "three"}}, "“k” cannot be “three”, so it is “1”."),
    ],
)
def test_a_misspelling_in_a_scene_file_is_named(fields, notice):
    visitor = Visitor()
    visitor.workspace.open_file(read_scenes(file_with(**fields)))
    assert notice in text_of(visitor.open("l1-vs-l2").frame["top"])


def test_seats_travel_in_a_link():
    visitor = Visitor("choosing-k").send("erase", board="main", rows=[0, 5])
    link = write_link(visitor.send("add", board="main", at=[(0, 0)]).session.scene())
    seats = Visitor().send("link", fragment=link).shown.boards[0].points.seats
    assert seats.tolist() == [1, 2, 3, 4, *range(6, 200), 0]
