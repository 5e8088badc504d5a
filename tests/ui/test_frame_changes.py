import json

from harness.socket_visitor import with_changes
from harness.visitor import Visitor
from ui.hosts.streamlit.changes import changes


def sent(old, new):
    return json.loads(json.dumps(changes(old, new)))


def test_changes_turn_each_frame_into_the_next():
    visitor = Visitor("nearest-neighbors")
    steps = [
        lambda: visitor.send("move", board="main", rows=[3], at=[[1, 1]], dragging=True),
        lambda: visitor.send("erase", board="main", rows=[5]),
        lambda: visitor.set({"main.seed": 2}),
        lambda: visitor.set(view="query"),
        lambda: visitor.set(view="compare"),
        lambda: visitor.press("clear"),
        lambda: visitor.open("the-problem"),
    ]
    for step in steps:
        old, new = visitor.frame, step().frame
        assert with_changes(old, sent(old, new)) == new != old


def test_a_step_of_a_drag_sends_one_point_of_two_thousand():
    visitor = Visitor("nearest-neighbors").set({"main.size": 2000})
    old, new = (
        visitor.send("move", board="main", rows=[7], at=[[x, 1]], dragging=True).frame for x in (1, 2)
    )
    assert sent(old, new)["points"] == {"xy": {"7": {"0": [2.0]}}}
    assert "top" not in sent(old, new)


def test_a_message_that_a_later_one_has_overtaken_is_left_out():
    visitor = Visitor("nearest-neighbors")
    for number, dragging in [(9, False), (8, True)]:
        message = {"session": visitor.workspace.session, "number": number, "dragging": dragging}
        frame = visitor.session.respond(message, "nearest-neighbors")
    assert (frame["answers"], frame["dragging"]) == (9, False)
