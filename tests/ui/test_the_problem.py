import re

import numpy as np
import pytest

from harness.visitor import Visitor, text_of
from tests.ui.helpers import noise_images, own_set, run_python

PAGE = "the-problem"
PIXELS = noise_images(4)


def with_tiny_set(**settings):
    visitor = Visitor(PAGE)
    visitor.workspace.own_images = own_set(PIXELS, train=np.s_[:3], test=np.s_[2:])
    return visitor.set(images="own", **settings).settle()


def test_the_printed_numbers_are_the_pixels_in_the_window(without_cifar):
    figure = with_tiny_set(image=1, zoom=8, row=32, column=10).frame["figure"]
    printed = re.findall(r"\d+", " ".join(re.findall(r">([\d\n]+)</span>", figure)))
    assert list(map(int, printed)) == PIXELS[3, 28:, 8:12].ravel().tolist()


def test_seen_as_a_computer_does_there_is_no_picture_and_no_answer(without_cifar):
    visitor = Visitor(PAGE).set(blind=True).settle()
    assert "<img" not in visitor.frame["figure"]
    assert 'aria-current="true"' not in visitor.frame["figure"]
    assert "horse" not in visitor.takeaway


def test_the_challenges_count_changed_numbers_and_flip_answers(without_cifar):
    visitor = Visitor(PAGE).set(view="challenges", viewpoint=0).settle()
    assert "No number has changed" in visitor.takeaway
    visitor.set(viewpoint=50, clutter=50, occlusion=20)
    ran = run_python(visitor)
    assert f"{np.sum(ran['altered'] != ran['image']):,} of 3,072 numbers changed" in visitor.takeaway
    assert "flips from horse" in visitor.takeaway


def test_the_first_flip_in_the_table_is_where_the_slider_flips(without_cifar):
    visitor = Visitor(PAGE, "challenges").settle()
    row = re.search(r"Viewpoint(.*)Illumination", text_of(visitor.frame["figure"]))[1]
    first = int(re.findall(r"(\d+)%", row)[-1])
    assert "linear classifier still says" in visitor.set(viewpoint=first - 5).takeaway
    assert "linear classifier flips" in visitor.set(viewpoint=first).takeaway


def test_the_farthest_pair_is_measured_and_a_lone_image_is_explained(without_cifar):
    visitor = with_tiny_set(view="variation")
    assert f"{np.linalg.norm(PIXELS[0].astype(int) - PIXELS[2]):,.0f} apart" in visitor.takeaway
    assert "only one training image" in visitor.set({"class": 1}).takeaway


def test_learning_beats_the_tuned_rule(either_images):
    visitor = Visitor(PAGE).set(view="rule", tuned=True).settle()
    assert f"right on {run_python(visitor)['accuracy']:.1%}" in visitor.takeaway
    assert "beats it" in visitor.takeaway


@pytest.mark.parametrize("view", ["numbers", "challenges", "variation", "rule"])
def test_a_tiny_set_with_awkward_names_is_enough(without_cifar, view):
    visitor = with_tiny_set(view=view)
    assert "<i>x" not in visitor.frame["figure"] + visitor.frame["takeaway"]
    assert "<i>x</i>" in text_of(visitor.frame["figure"])
    assert all(export.make() for export in visitor.shown.exports)
