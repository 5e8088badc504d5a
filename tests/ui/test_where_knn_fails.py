import base64
import io
import re

import numpy as np
import pytest
from PIL import Image

from harness.offered_controls import offered_views
from harness.visitor import Visitor, text_of
from sources import Photo
from tests.ui.helpers import own_set

PAGE = "where-knn-fails"


def pictures(visitor):
    encoded = re.findall(r"base64,([^\"]+)", visitor.frame["figure"])
    return [np.asarray(Image.open(io.BytesIO(base64.b64decode(each)))).astype(int) for each in encoded]


def test_the_printed_distances_are_those_of_the_pictures_on_screen(either_images):
    visitor = Visitor(PAGE, "same-distance").settle()
    original, *others = pictures(visitor)
    distances = [np.linalg.norm(altered - original) for altered in others[::2]]
    assert distances == pytest.approx([1500] * 3, rel=0.01)
    printed = re.findall(r"L2 = ([\d,.]+)", text_of(visitor.frame["figure"]))
    assert printed == [f"{distance:,.1f}" for distance in distances]
    assert text_of(visitor.set(measured=False).frame["figure"]).count("L2 = ?") == 3


def test_a_new_background_brings_new_neighbors(either_images):
    visitor = Visitor(PAGE, "backgrounds").settle()
    assert re.search("replaces [78] of 8 neighbors", visitor.takeaway)
    assert re.search("In [4-8] of 8 neighbors the background matches", visitor.set(backdrop="own").takeaway)


def test_costs_has_three_lines_in_each_of_three_panels_up_to_the_chosen_size(without_cifar):
    visitor = Visitor(PAGE).settle()
    traces = visitor.set(largest=1000).shown.chart["figure"]["data"]
    lines = [trace for trace in traces if "lines" in trace["mode"]]
    assert [line["x"] for line in lines] == [[100, 300, 1000]] * 9
    assert lines[6]["y"] == [307_300, 921_900, 3_073_000]
    assert visitor.shown.poll_ms is None  # the slider measures nothing again
    assert "prunes" in visitor.takeaway


def test_every_digit_of_the_covering_number_is_written_out(without_cifar):
    visitor = Visitor(PAGE, "covering").settle()
    assert f"{2**6144:,}" in visitor.frame["figure"].replace("\N{ZERO WIDTH SPACE}", "")
    assert "atoms" in visitor.takeaway
    assert "takes 64 points" in visitor.set(dimensions=3).takeaway


def test_distances_close_in_as_dimensions_grow(without_cifar):
    visitor = Visitor(PAGE, "closing-in").settle()
    assert re.search(r"is 9\d% as far away", visitor.takeaway)
    assert "still means something" in visitor.set(dimensions=2).takeaway


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("count", [1, 5])
def test_a_tiny_set_of_blank_images_and_a_photo_get_a_sentence_everywhere(without_cifar, count):
    blank = np.zeros((count, 32, 32, 3), np.uint8)
    visitor = Visitor(PAGE)
    visitor.workspace.own_images = own_set(blank, test=np.s_[:1], names=("<b>x</b>", "$y$"))
    visitor.workspace.photo = Photo(blank[0], blank[0])
    for view in offered_views(visitor.set(images="own").frame):
        for image in (0, -1):
            assert text_of(visitor.set(view=view, image=image).settle().shown.sentence)
            assert "<b>x</b>" not in visitor.frame["figure"]
            assert all(export.make() for export in visitor.shown.exports)
