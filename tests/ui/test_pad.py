"""Paint on a pad is part of its page: in undo, links and kept work."""

import base64

import numpy as np
import pytest

from harness import visitor as visitors
from tests.ui.helpers import noise_images
from tests.ui.test_kept_work import reloaded
from ui.runtime.view import View
from ui.scenes.format import read_link, write_link
from ui.widgets.pad import read_pad

UNDER = noise_images(1)[0]


def red_rows(count):
    layer = np.zeros((32, 32, 4), np.uint8)
    layer[:count] = 255, 0, 0, 255
    return base64.b64encode(layer.tobytes()).decode()


@pytest.fixture
def seen(monkeypatch):
    """The pad of each frame, on a page that has nothing else."""
    pads = []

    def experiment(stage):
        if stage.pressed("clear"):
            stage.wipe("sketch")
        pads.append(read_pad(stage, "sketch", UNDER))
        stage.figure(pads[-1].canvas("A pad", 20))

    monkeypatch.setattr(visitors, "experiments_of", lambda page: {"pad": View("Pad", experiment)})
    return pads


def painter(*strokes):
    visitor = visitors.Visitor("class-templates")
    for gesture, rows in strokes:
        visitor.send("paint", name="sketch", paint=red_rows(rows), gesture=gesture)
    return visitor


def test_paint_covers_the_image_and_undo_takes_back_one_whole_stroke(seen):
    visitor = painter(("a", 1), ("a", 2), ("b", 3), ("b", 4))
    assert (seen[-1].pixels[:4] == (255, 0, 0)).all() and (seen[-1].pixels[4:] == UNDER[4:]).all()
    for event, rows in (("clear", 0), ("undo", 4), ("undo", 2), ("undo", 0), ("redo", 2)):
        visitor.press(event) if event == "clear" else visitor.send(event)
        assert seen[-1].painted.sum() == 32 * rows


def test_links_and_kept_work_hold_the_paint_but_not_the_image_under_it(seen):
    visitor = painter(("a", 5))
    link = write_link(visitor.session.scene())
    assert read_link(link).pads == {"sketch": red_rows(5)} and len(link) < 400
    painter().send("link", fragment=link)
    assert seen[-1].painted.sum() == 32 * 5
    reloaded(visitor)
    assert seen[-1].painted.sum() == 32 * 5


@pytest.mark.parametrize("paint", ["", red_rows(1)[4:], "!" + red_rows(1)[1:]], ids=["none", "short", "odd"])
def test_damaged_paint_is_left_out(seen, paint):
    visitor = painter(("a", 2)).send("paint", name="sketch", paint=paint)
    assert "could not read" in visitor.frame["top"] and seen[-1].painted.sum() == 32 * 2
