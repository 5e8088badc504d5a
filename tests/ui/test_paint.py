import base64
import io
import re

import numpy as np
import pytest
from PIL import Image
from sklearn.neighbors import NearestNeighbors

from harness.visitor import Visitor, text_of
from sources import ImageSet, Photo
from tests.ui.helpers import exported, exported_rows, noise_images, own_set, printed
from ui.scenes.format import write_link
from ui.widgets.image_sets import linear_on

PAGE = "class-templates"
RED, BLUE = (255, 0, 0), (0, 0, 255)

pytestmark = pytest.mark.usefixtures("without_cifar")


def visit(images, under="blank"):
    visitor = Visitor()
    visitor.workspace.own_images = images
    visitor.workspace.set(PAGE, {"view": "paint", "images": "own", "paint-on": under})
    return visitor.open(PAGE).settle()


def stroke(visitor, rows, color, **more):
    layer = np.zeros((32, 32, 4), np.uint8)
    layer[rows] = *color, 255
    return visitor.send("paint", name="painting", paint=base64.b64encode(layer.tobytes()).decode(), **more)


def painting(visitor):
    return np.asarray(Image.open(io.BytesIO(exported(visitor, "painting.png"))))


def scores(visitor):
    return re.findall(r"[+-]\d+\.\d\d", text_of(visitor.frame["figure"]).replace("−", "-"))


def nearest(visitor):
    return re.findall(r'alt="Neighbor \d: ([^"]+)"', visitor.frame["figure"])


def test_scores_and_neighbors_are_those_of_the_painting_in_the_middle_of_a_stroke():
    pixels, names = noise_images(30), tuple("abcdefghij")
    images = ImageSet("Mine", names, pixels, np.arange(30) % 10, pixels[:1], np.arange(1))
    visitor, model = visit(images, "image"), linear_on(images)
    search = NearestNeighbors(metric="l1").fit(pixels.reshape(30, -1).astype(float))
    for rows in (4, 20):
        stroke(visitor, slice(rows), RED, gesture="one", dragging=True)
        expected = pixels[0].copy()
        expected[:rows] = RED
        assert np.array_equal(painting(visitor), expected) and visitor.frame["poll"] is None
        by_hand = model.weights @ (expected - model.mean).ravel() + model.bias
        assert scores(visitor) == [f"{score:+z.2f}" for score in by_hand]
        assert [float(row[2]) for row in exported_rows(visitor, "scores.csv")] == pytest.approx(by_hand)
        (found,) = search.kneighbors(expected.reshape(1, -1).astype(float), return_distance=False)
        assert nearest(visitor) == [names[row % 10] for row in found]


def test_the_sentence_says_what_the_paint_did():
    flat = np.array([RED, BLUE], np.uint8)[:, None, None] + np.zeros((32, 32, 3), np.uint8)
    visitor = visit(own_set(flat, names=("red", "blue")), "image")
    assert visitor.takeaway.startswith("On test image 0, the template for red scores highest.")
    assert re.match("Your paint helps blue most.*red still leads", stroke(visitor, slice(4), BLUE).takeaway)
    flipped = stroke(visitor, slice(28), BLUE).takeaway
    assert re.match(
        "Your paint takes blue from −.* to [+].*in place of red. The nearest image says blue", flipped
    )
    assert "helps" not in stroke(visitor, slice(28), RED).takeaway  # red on red changes nothing


def test_templates_that_learned_nothing_have_no_winner():
    visitor = stroke(visit(own_set(np.zeros((2, 32, 32, 3), np.uint8))), slice(9), RED)
    assert visitor.takeaway.startswith("No template wins") and len(nearest(visitor)) == 2


def test_the_program_prints_the_pages_scores_and_neighbors():
    visitor = Visitor(PAGE, "paint").set({"paint-on": "image"}).settle()
    *lines, last = printed(stroke(visitor, np.s_[20:, 3:17], BLUE)).splitlines()
    assert [line.split()[1] for line in lines] == scores(visitor) and len(lines) == 10
    assert last.split()[1:] == nearest(visitor)


def test_on_cifar_it_opens_on_a_sketch_that_passes_for_a_horse(with_cifar):
    visitor = Visitor(PAGE, "paint").settle()
    assert "the template for horse scores highest. The nearest image says horse" in visitor.takeaway
    assert re.findall(r"[+-]\d+\.\d\d", printed(visitor)) == scores(visitor)


def test_painting_over_the_horse_is_not_a_new_background(without_cifar):
    visitor = stroke(Visitor(PAGE, "paint").settle(), slice(32), RED)
    assert "now leads" in visitor.takeaway and not visitor.shown.meets("new-background")


def test_a_link_holds_the_painting_and_undo_takes_back_clearing_it():
    visitor = stroke(Visitor(PAGE, "paint").settle(), slice(9), RED)
    painted = painting(visitor)
    opened = Visitor().send("link", fragment=write_link(visitor.session.scene())).settle()
    assert np.array_equal(painting(opened), painted) and not opened.workspace.notice
    assert not np.array_equal(painting(visitor.press("clear-paint")), painted)
    assert np.array_equal(painting(visitor.send("undo")), painted)


def test_a_photo_can_be_painted_on():
    visitor, (photo,) = visit(own_set(noise_images(4)[1:]), "image"), noise_images(1)
    visitor.workspace.use_photo(Photo(photo, photo), visitor.shown)
    assert visitor.open(PAGE).takeaway.startswith("On your photo")
    assert np.array_equal(painting(stroke(visitor, slice(9), RED))[9:], photo[9:])
