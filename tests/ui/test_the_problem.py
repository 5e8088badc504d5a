import re

import numpy as np
import pytest

from harness.visitor import Visitor, text_of
from tests.ui.helpers import noise_images, own_set, printed, run_python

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
    assert "fewer than two training images" in visitor.set({"class": 1}).takeaway


def test_learning_beats_the_tuned_rule(either_images):
    visitor = Visitor(PAGE).set(view="rule", tuned=True).settle()
    assert "beats it" in visitor.takeaway


@pytest.mark.parametrize("view", ["numbers", "challenges", "variation", "rule"])
def test_a_tiny_set_with_awkward_names_is_enough(without_cifar, view):
    visitor = with_tiny_set(view=view)
    assert "<i>x" not in visitor.frame["figure"] + visitor.frame["takeaway"]
    assert "<i>x</i>" in text_of(visitor.frame["figure"])
    assert all(export.make() for export in visitor.shown.exports)


@pytest.mark.parametrize("hidden", [{"occlusion": 100}, {"illumination": 100}, {"viewpoint": 100}])
def test_the_subject_is_called_the_same_only_while_it_can_be_seen(without_cifar, hidden):
    visitor = Visitor(PAGE, "challenges").settle()
    assert "The subject is the same" in visitor.takeaway
    assert re.match(r"[\d,]+ of 3,072 numbers changed", visitor.set(hidden).settle().takeaway)


def test_a_flip_to_the_true_label_is_marked_right(without_cifar):
    """The test image is nearest to the other class, until it is dimmed."""
    shades = np.uint8([20, 200, 190, 210])[:, None, None, None] * np.ones((32, 32, 3), np.uint8)
    visitor = Visitor(PAGE)
    visitor.workspace.own_images = own_set(shades, np.s_[:2], np.s_[2:], names=("dark", "bright"))
    visitor.set(images="own", view="challenges", image=0, illumination=100).settle()
    assert "Test image 0: dark" in text_of(visitor.frame["figure"])
    assert re.findall(r'data-mark="(\w+)"', visitor.frame["figure"]) == ["wrong", "wrong", "right", "right"]
    assert "1-NN flips from bright to dark" in visitor.takeaway


def test_nobody_is_told_to_move_a_slider_that_they_have_moved(without_cifar):
    visitor = Visitor(PAGE)
    visitor.workspace.own_images = own_set(0 * PIXELS)
    visitor.set(images="own", view="challenges", viewpoint=50).settle()
    assert visitor.takeaway.startswith("No number of this image has changed")


def test_a_gap_that_is_small_for_so_few_images_names_no_winner(cifar_sample):
    few = len(cifar_sample.train_labels) == 100
    count, verdict = (26, "a gap that could be chance") if few else (212, "beats it")
    assert re.search(f"of {count} test images.*{verdict}", Visitor(PAGE, "rule").settle().takeaway)


def test_a_class_without_test_images_is_explained(without_cifar):
    visitor = Visitor(PAGE)
    visitor.workspace.own_images = own_set(PIXELS, test=np.s_[:1])
    assert "This needs training and test images" in visitor.set(images="own", view="rule").settle().takeaway


@pytest.mark.parametrize("channel", ["all", "red", "green", "blue"])
def test_every_number_can_be_read_on_its_pixel(without_cifar, channel):
    figure = with_tiny_set(channel=channel).frame["figure"]
    cells = re.findall(r"background:#(\w{6});color:#(\w{3})", figure)
    assert len(cells) == 64
    for background, ink in cells:
        values = np.array(list(bytes.fromhex(background))) / 255
        linear = np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)
        light = linear @ [0.2126, 0.7152, 0.0722] + 0.05
        assert (light / 0.05 if ink == "000" else 1.05 / light) >= 4.5


@pytest.mark.parametrize("settings", [{}, {"image": 7, "zoom": 8, "channel": "green", "row": 30}])
def test_the_program_prints_the_window(cifar_sample, settings):
    visitor = Visitor(PAGE).set(settings).settle()
    on_page = " ".join(re.findall(r">([\d\n]+)</span>", visitor.frame["figure"])).split()
    assert on_page
    assert re.findall(r"\d+", printed(visitor)) == on_page


@pytest.mark.parametrize("settings", [{}, {"image": 1, "clutter": 60, "deformation": 35, "occlusion": 20}])
def test_the_program_prints_the_flips(cifar_sample, settings):
    visitor = Visitor(PAGE, "challenges").set(settings).settle()
    count, *answers = printed(visitor).splitlines()
    assert f"{int(count.split()[0]):,} of 3,072" in visitor.takeaway
    for who, (_, was, _, now) in zip(["1-NN", "classifier"], map(str.split, answers), strict=True):
        said = f"still says {now}" if was == now else f"flips from {was} to {now}"
        assert f"{who} {said}" in visitor.takeaway


@pytest.mark.parametrize("settings", [{}, {"class": 8}])
def test_the_program_prints_the_variation(cifar_sample, settings):
    visitor = Visitor(PAGE, "variation").set(settings).settle()
    apart, nearer = printed(visitor).strip().replace("100.0%", "100%").split("; ")
    assert f"can be {apart}" in visitor.takeaway
    assert f", {nearer}" in visitor.takeaway


@pytest.mark.parametrize("settings", [{}, {"target": 6, "color": "green", "region": "top", "tuned": True}])
def test_the_program_prints_both_accuracies(cifar_sample, settings):
    visitor = Visitor(PAGE, "rule").set(settings).settle()
    assert re.findall(r"[\d.]+%", printed(visitor)) == re.findall(r"\d+\.\d%", visitor.takeaway)


@pytest.mark.parametrize("view", ["numbers", "challenges"])
def test_a_set_with_no_test_image_of_the_opening_class(without_cifar, view):
    visitor = Visitor("the-problem")
    visitor.workspace.own_images = own_set(noise_images(4), test=np.s_[:1], names=("cat", "horse"))
    assert visitor.set(images="own", view=view).settle().shown.values["image"] == 0
