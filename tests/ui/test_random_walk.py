"""Every control in any order, extremes included. Visitor fails on any fault."""

import random
import re

import numpy as np
import pytest

from harness.offered_controls import offered_controls, offered_views
from harness.visitor import Visitor, text_of
from sources import ImageSet, Photo
from ui.scenes.names import SETTINGS, unknown_names
from ui.scenes.pages import LESSONS
from ui.scenes.point_set import PointSet, fitting_bounds

STEPS_PER_VIEW = 30
AWKWARD_NAMES = ("<i>x</i>", "$x$", "=1+1")
VALUES_FROM_A_LINK = [-1, 0, 10**9, -1e100, 1e-300, 0.5, True, "", "../x", [], [1e100, -1e100], [0.0] * 64]


def tiny_images(rng):
    images = rng.integers(0, 256, (7, 32, 32, 3), dtype=np.uint8)
    images[0] = 255
    return ImageSet(AWKWARD_NAMES[0], AWKWARD_NAMES, images[:4], np.arange(4) % 3, images[4:], np.arange(3))


def lopsided_table(rng):
    xy = rng.normal([1e6, 0], [300, 1e-3], (24, 2))
    return PointSet(xy, np.arange(24) % 3, AWKWARD_NAMES, AWKWARD_NAMES[:2], fitting_bounds(xy))


def random_event(frame, chance):
    board, kind = frame["points"] and frame["points"]["board"], chance.random()
    if kind < 0.08:
        return {"type": chance.choice(["undo", "redo"])}
    if kind < 0.2:
        name = chance.choice(sorted(frame["values"].keys() - {"view", "images"}) or ["tool"])
        return {"type": "set", "values": {name: chance.choice(VALUES_FROM_A_LINK)}}
    if kind < 0.4 and board:
        spots = [
            [chance.choice([0, 1, chance.uniform(-7, 7)]) for _ in "xy"] for _ in range(chance.randint(1, 3))
        ]
        rows = list(range(chance.choice([0, 1, 3]), len(frame["points"]["xy"])))
        edit = chance.choice(["add", "add", "move", "erase", "relabel"])
        return {"type": edit, "board": board, "at": spots, "rows": rows, "label": chance.randrange(10)}
    controls = offered_controls(frame)
    controls.pop("images", None)
    events = chance.choice(list(controls.values()) or [[{"type": "undo"}]])
    return chance.choice([events[0], events[-1], chance.choice(events)])


def check(visitor):
    frame, stage = visitor.frame, visitor.shown
    shown = "".join(
        [frame["panel"], frame["figure"], frame["takeaway"], *(b["title"] for b in frame["boards"])]
    )
    assert AWKWARD_NAMES[0] not in shown
    assert not re.search(r"\b(nan|inf|None)\b", text_of(shown.replace("<", " <")))
    assert visitor.takeaway or stage.poll_ms is not None
    scene = visitor.session.scene()
    assert (scene.page, unknown_names([scene])) == (stage.page, "")


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("images", ["generated", "own", "cifar"])
@pytest.mark.parametrize("page", LESSONS)
def test_no_order_of_controls_raises(request, page, images):
    request.getfixturevalue("with_cifar" if images == "cifar" else "without_cifar")
    seed = f"{page} {images} {request.config.getoption('walk_seed')}"
    chance = random.Random(seed)
    rng = np.random.default_rng(chance.getrandbits(32))
    visitor = Visitor(page)
    if images == "own":
        pixels = rng.integers(0, 256, (32, 32, 3), dtype=np.uint8)
        workspace = visitor.workspace
        workspace.own_images, workspace.tables["table"] = tiny_images(rng), lopsided_table(rng)
        workspace.photo = Photo(pixels, pixels)
        visitor.set({"image": -1} if "image" in SETTINGS[page] else {})
    visitor.set(images=images)
    for view in offered_views(visitor.frame):
        visitor.set(view=view).settle()
        if images == "own" and visitor.shown.dataset_setting:
            visitor.set({visitor.shown.dataset_setting: "table"})
        for _ in range(STEPS_PER_VIEW):
            # Like a person, move on when something takes long.
            check(visitor.send(**random_event(visitor.frame, chance)).wait(0.3))
        for export in visitor.shown.exports:
            assert export.make()
        if visitor.shown.python:
            compile(visitor.shown.python(), view, "exec")
