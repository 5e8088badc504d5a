import base64
import io
import re

import numpy as np
import pytest
from PIL import Image

from harness.offered_controls import offered_views
from harness.visitor import Visitor, text_of
from sources import Photo
from tests.ui.helpers import exported_rows, own_set, printed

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
    assert printed == [f"{distance:,.0f}" for distance in distances]
    assert text_of(visitor.set(measured=False).frame["figure"]).count("L2 = ?") == 3


def test_a_new_background_brings_new_neighbors(either_images):
    visitor = Visitor(PAGE, "backgrounds").settle()
    assert re.search("replaces [78] of 8 neighbors", visitor.takeaway)
    assert re.search(
        "In [4-8] of 8 neighbors the background is similar", visitor.set(backdrop="own").takeaway
    )


def test_costs_has_two_lines_in_each_of_two_panels_up_to_the_chosen_size(without_cifar):
    visitor = Visitor(PAGE).settle()
    traces = visitor.set(largest=1000).shown.chart["figure"]["data"]
    lines = [trace for trace in traces if "lines" in trace["mode"]]
    assert [line["x"] for line in lines] == [[100, 300, 1000]] * 4
    kept = [float(row[-1]) for row in exported_rows(visitor, "costs.csv") if row[0] == "k-NN"]
    assert kept == [307_300, 921_900, 3_073_000]
    assert visitor.shown.poll_ms is None  # the slider measures nothing again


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


def test_only_neighbors_that_look_like_the_paint_are_said_to(with_cifar, cifar):
    """This car keeps much of its rim, so its neighbors on grass are mostly gray."""
    visitor = Visitor(PAGE, "backgrounds").set(image=9).settle()
    rows = [int(row[1]) for row in exported_rows(visitor, "backgrounds.csv") if row[0] == "On grass"]
    pixels = cifar.train_images[rows].astype(float)
    rims = (pixels.sum(axis=(1, 2)) - pixels[:, 4:28, 4:28].sum(axis=(1, 2))) / (32**2 - 24**2)
    assert np.sum(np.linalg.norm(rims - (85, 125, 55), axis=1) <= 40) == 3
    assert "like the paint: 0 before, 3 now" in visitor.takeaway
    assert "3 with a background like the paint" in text_of(visitor.frame["figure"])


def test_distances_are_called_about_equal_only_from_80_percent(without_cifar):
    visitor, shares = Visitor(PAGE, "closing-in").settle(), []
    for dimensions in (24, 48, 96, 192, 384):
        shares.append(int(re.search(r"(\d+)%", visitor.set(dimensions=dimensions).takeaway)[1]))
        assert ("about equally far" in visitor.takeaway) == (shares[-1] >= 80)
    assert any(50 <= share < 80 for share in shares)


def test_the_size_slider_ends_where_the_images_do(cifar_sample):
    visitor = Visitor(PAGE).set(largest=10_000).settle()
    assert visitor.shown.values["largest"] == len(cifar_sample.train_labels)
    assert f"With {len(cifar_sample.train_labels):,} images" in visitor.takeaway
    visitor.set(largest=100)
    stored = [f"{float(row[-1]):.0f}" for row in exported_rows(visitor, "costs.csv")]
    assert re.findall(r"stored_numbers=(\d+)", printed(visitor)) == stored


@pytest.mark.parametrize("settings", [{}, {"image": 3, "distance": 700}])
def test_the_program_prints_the_three_distances(cifar_sample, settings):
    visitor = Visitor(PAGE, "same-distance").set(settings).settle()
    distances = [f"{float(line.split()[-1]):,.0f}" for line in printed(visitor).splitlines()]
    assert distances == re.findall(r"L2 = ([\d,.]+)", text_of(visitor.frame["figure"]))


@pytest.mark.parametrize(
    "settings", [{}, {"image": 5, "metric": "l1", "backdrop": "sky"}, {"backdrop": "own"}]
)
def test_the_program_prints_the_backgrounds_counts_and_survey(cifar_sample, settings):
    visitor = Visitor(PAGE, "backgrounds").set(settings).settle()
    lines = [line.split(": ") for line in printed(visitor).splitlines() if line]
    said = dict(lines)
    assert f"nearest: {said['similar background']} with a similar" in text_of(visitor.frame["figure"])
    if settings.get("backdrop") == "own":
        assert f"In {said['and another class']} of 8" in visitor.takeaway
    else:
        assert f"replaces {said['replaced']} of 8" in visitor.takeaway
        assert "{} before, {} now".format(*said["like the paint"].split()) in visitor.takeaway
    shares = [100 * float(share) for _, both in lines[-2:] for share in both.split()]
    on_page = list(map(int, re.findall(r"<td>(\d+)%", visitor.frame["panel"])))
    assert on_page == pytest.approx(shares, abs=0.51)


@pytest.mark.parametrize("settings", [{}, {"dimensions": 12, "metric": "l1", "per-axis": 3}])
def test_the_programs_print_what_the_pages_on_dimensions_show(cifar_sample, settings):
    visitor = Visitor(PAGE, "closing-in").set(settings).settle()
    shares = [f"{float(line.split()[-1]):.0%}" for line in printed(visitor).splitlines()]
    assert shares == re.findall(r">(\d+%)<", visitor.frame["panel"])
    needed, covered = re.findall(r"\d+", printed(visitor.set(view="covering")))
    assert f">{int(needed):,}<" in visitor.frame["figure"].replace("\N{ZERO WIDTH SPACE}", "")
    assert f"{covered}dimensions of 3,072" in text_of(visitor.frame["panel"])
