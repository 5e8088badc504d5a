import gc
import re
import weakref

import pytest

from harness.visitor import Visitor
from ui.runtime.workspace import Workspace
from ui.scenes.format import MAX_SETTINGS, Scene
from ui.scenes.lecture import built_in_scenes
from ui.scenes.point_set import PointSet

PAGE = "nearest-neighbors"


@pytest.fixture
def session():
    session = Visitor(PAGE).session
    session.workspace.page(PAGE).put("main", PointSet.blank())
    return session


@pytest.fixture
def workspace(session):
    return session.workspace


def deliver(session, /, *events, **fields):
    numbered = [{"seq": seq, "page": PAGE, "ids": [seq], **event} for seq, event in enumerate(events, 1)]
    session.receive({"session": session.workspace.session, "events": numbered, **fields}, PAGE)
    return len(session.workspace.page(PAGE).now.boards["main"])


ADD = {"type": "add", "board": "main", "at": [[0, 0]]}


def test_events_sent_twice_apply_once(session):
    assert deliver(session, ADD, ADD) == 2
    assert deliver(session, ADD, ADD, ADD) == 3


def test_a_click_after_a_button_waits_until_the_page_has_acted_on_the_button(session, workspace):
    events = ADD, {"type": "press", "name": "clear"}, ADD
    assert (deliver(session, *events), workspace.pressed) == (1, "clear")
    assert deliver(session, *events) == 2


@pytest.mark.parametrize(
    "message",
    [
        {"size": [100_000, 100_000]},
        {"size": [0, 0]},
        {"session": "another"},
        {"events": [{"seq": 1, "page": PAGE, **ADD, "at": [[float("nan"), 0]]}]},
        {"events": [{"seq": 1, "page": PAGE, **ADD, "label": 10}]},
        {"events": [{"seq": 1, "page": PAGE, **ADD, "board": "../x"}]},
        {"events": [{"seq": 1, "page": "../x", **ADD}]},
        {"events": [{"seq": seq, "page": PAGE, **ADD} for seq in range(1000)]},
    ],
)
def test_a_message_out_of_bounds_changes_nothing(session, workspace, message):
    assert deliver(session, ADD, **message) == 0
    assert max(workspace.message.size) < 1000


def test_an_unreadable_event_does_not_block_those_behind_it(session, workspace):
    events = {"type": "link", "fragment": 7}, ADD
    assert (deliver(session, *events), deliver(session, *events)) == (0, 1)
    assert workspace.acknowledged == 2


def test_an_erase_sent_just_after_undo_hits_the_point_it_was_aimed_at():
    visitor = Visitor(PAGE)
    first = visitor.shown.boards[0].points
    aimed_at = visitor.send("erase", board="main", rows=[0, 1, 2]).shown.boards[0].points.ids[10]
    visitor.send("undo").send("erase", board="main", ids=[int(aimed_at)])
    assert visitor.shown.boards[0].points.xy.tolist() == first.xy[:13].tolist() + first.xy[14:].tolist()


def test_an_erase_aimed_at_a_data_set_that_has_gone_hits_nothing():
    visitor = Visitor(PAGE).set({"main.dataset": "rings"})
    aimed_at = visitor.shown.boards[0].points.ids.tolist()
    assert len(visitor.send("undo").send("erase", board="main", ids=aimed_at).shown.boards[0].points) == 60


@pytest.mark.parametrize(("change", "called"), [("clear", "Cleared"), ("add", "Blobs, edited")])
def test_choosing_the_same_data_set_again_brings_it_back(change, called):
    visitor = Visitor(PAGE)
    first = visitor.shown.boards[0].points
    visitor.press("clear") if change == "clear" else visitor.send("add", board="main", at=[(0, 4)])
    assert re.findall("<option[^>]* selected[^>]*>([^<]*)", visitor.frame["panel"]) == [called]
    assert visitor.set({"main.dataset": "blobs"}).shown.boards[0].points.xy.tolist() == first.xy.tolist()


def test_a_drawing_outlasts_any_number_of_other_steps():
    visitor = Visitor(PAGE).send("add", board="main", at=[(0, 4)]).set({"main.dataset": "rings"})
    for k in range(150):
        visitor.set(k=1 + k % 9)
    while visitor.workspace.page(PAGE).can_undo:
        visitor.send("undo")
    assert len(visitor.shown.boards[0].points) == 61


def test_invented_settings_do_not_pile_up(workspace):
    for batch in range(9):
        workspace.set(PAGE, {f"{batch} {n}": n for n in range(100)})
    assert len(workspace.scene(PAGE, []).settings) <= MAX_SETTINGS


def test_opening_a_lecture_replaces_the_built_in_one_but_adds_to_ones_own(workspace):
    first, second = (Scene(page=PAGE, title=title) for title in "ab")
    workspace.open_file([first])
    workspace.open_file([second, first])
    assert workspace.lecture.scenes == (first, second, first)
    assert workspace.lecture.scene is second
    assert Workspace().lecture.scenes == built_in_scenes()


def test_undo_holds_a_bounded_number_of_points(workspace):
    state = workspace.page(PAGE)
    state.put("main", PointSet.blank().added([[0, 0]] * 2000, 0, range(2000)))
    for step in range(60):
        state.begin_step()
        state.put("main", state.now.boards["main"].moved(0, [step / 10, 0]))
    while state.can_undo:
        state.undo()
    assert state.now.boards["main"].xy[0, 0] == 3.4  # 25 steps back from 5.9


def test_a_frames_pictures_go_with_the_next_frame_and_do_not_wait_for_the_collector():
    visitor = Visitor("linear-classifier", "lines")
    gc.disable()
    try:
        regions = weakref.ref(visitor.open("linear-classifier").shown.boards[0].regions)
        visitor.open("linear-classifier")
        assert regions() is None
    finally:
        gc.enable()
