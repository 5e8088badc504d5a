import re

import numpy as np
import pytest

from harness.visitor import Visitor, text_of
from tests.ui.helpers import noise_images, own_set, printed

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


def test_all_six_challenges_are_named_and_no_classifier_is(without_cifar):
    visitor = Visitor(PAGE, "challenges").settle()
    names = re.findall(r"<b>(\w+)</b>", visitor.frame["figure"])
    assert names == ["Viewpoint", "Illumination", "Deformation", "Occlusion", "Clutter", "Variation"]
    assert not re.search("NN|inear", text_of(visitor.frame["figure"]) + visitor.takeaway)


def test_one_challenge_alone_counts_the_numbers_that_it_changes(without_cifar):
    visitor = with_tiny_set(view="challenges", challenge="occlusion", occlusion=0)
    assert "No number has changed" in visitor.takeaway
    hidden = np.count_nonzero(PIXELS[2 + visitor.shown.values["image"], 8:24, 8:24])
    assert f"{hidden} of 3,072 numbers changed" in text_of(visitor.set(occlusion=50).frame["figure"])


def test_each_class_shows_its_own_images_and_others_on_request(cifar_sample):
    visitor = Visitor(PAGE, "classes").settle()
    pages = [visitor.frame["figure"], visitor.press("more-examples").frame["figure"]]
    shown = [set(re.findall(r'alt="(\w+) image (\d+): (\w+)"', page)) for page in pages]
    labels = {"Training": cifar_sample.train_labels, "Test": cifar_sample.test_labels}
    assert shown[0] != shown[1]
    assert len({name for *_, name in shown[0]}) == 10
    for part, row, name in shown[0] | shown[1]:
        assert cifar_sample.class_names[labels[part][int(row)]] == name
    counts = np.array([line.split()[1:] for line in printed(visitor).splitlines()], int).sum(axis=0)
    assert "{:,} training images and {:,} test images".format(*counts) in visitor.takeaway


def test_generated_classes_are_not_passed_off_as_cifar(without_cifar):
    visitor = Visitor(PAGE, "classes").settle()
    assert "CIFAR" not in text_of(visitor.frame["figure"])
    assert "generated drawings, not CIFAR-10" in visitor.takeaway


def test_the_farthest_pair_is_measured_and_a_lone_image_is_explained(without_cifar):
    visitor = with_tiny_set(view="variation")
    assert f"{np.linalg.norm(PIXELS[0].astype(int) - PIXELS[2]):,.0f} apart" in visitor.takeaway
    assert "fewer than two training images" in visitor.set({"class": 1}).takeaway


def test_learning_beats_the_tuned_rule(either_images):
    visitor = Visitor(PAGE).set(view="rule", tuned=True).settle()
    assert "beats it" in visitor.takeaway


@pytest.mark.parametrize("view", ["numbers", "classes", "challenges", "variation", "rule"])
def test_a_tiny_set_with_awkward_names_is_enough(without_cifar, view):
    visitor = with_tiny_set(view=view)
    assert "<i>x" not in visitor.frame["figure"] + visitor.frame["takeaway"]
    assert "<i>x</i>" in text_of(visitor.frame["figure"])
    assert all(export.make() for export in visitor.shown.exports)


def test_nobody_is_told_to_move_a_slider_that_they_have_moved(without_cifar):
    visitor = Visitor(PAGE)
    visitor.workspace.own_images = own_set(0 * PIXELS)
    visitor.set(images="own", view="challenges", challenge="viewpoint").settle()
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
def test_the_program_prints_how_many_numbers_change(cifar_sample, settings):
    visitor = Visitor(PAGE, "challenges").set(settings).settle()
    counts = [int(line.split()[1]) for line in printed(visitor).splitlines()]
    assert len(counts) == 5
    assert f"between {min(counts):,} and {max(counts):,} of the 3,072" in visitor.takeaway


@pytest.mark.parametrize("settings", [{}, {"class": 8}])
def test_the_program_prints_the_variation(cifar_sample, settings):
    visitor = Visitor(PAGE, "variation").set(settings).settle()
    apart, nearer = printed(visitor).strip().replace("100.0%", "100%").split("; ")
    assert f"can be {apart}" in visitor.takeaway
    assert f", {nearer}" in visitor.takeaway


@pytest.mark.parametrize(
    "settings", [{}, {"on-training": True}, {"target": 6, "color": "green", "region": "top", "tuned": True}]
)
def test_the_program_prints_both_accuracies(cifar_sample, settings):
    visitor = Visitor(PAGE, "rule").set(settings).settle()
    on_page = re.findall(r"([\d.]+)%", visitor.takeaway)[:2]
    assert [*map(float, re.findall(r"([\d.]+)%", printed(visitor)))] == [*map(float, on_page)]


@pytest.mark.parametrize("view", ["numbers", "challenges"])
def test_a_set_with_no_test_image_of_the_opening_class(without_cifar, view):
    visitor = Visitor("the-problem")
    visitor.workspace.own_images = own_set(noise_images(4), test=np.s_[:1], names=("cat", "horse"))
    assert visitor.set(images="own", view=view).settle().shown.values["image"] == 0
