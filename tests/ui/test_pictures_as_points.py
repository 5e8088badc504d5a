import base64
import json
import re

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from engine.regions import pixel_centers
from harness.visitor import Visitor, text_of
from sources import ImageSet, Photo
from tests.ui.helpers import exported_rows, noise_images, own_set, printed
from ui.lessons.cifar_predictions.points import AXES
from ui.scenes.format import SceneError, read_scenes, write_link
from ui.widgets import markup
from ui.widgets.board import Look

PAGE = "cifar-predictions"
PHOTO = Photo(*[np.full((32, 32, 3), (0, 0, 255), np.uint8)] * 2)

pytestmark = pytest.mark.usefixtures("without_cifar")


def visit(images, **settings):
    visitor = Visitor()
    visitor.workspace.own_images, visitor.workspace.photo = images, PHOTO
    visitor.workspace.set(PAGE, {"images": "own", **settings})
    return visitor.open(PAGE).settle()


def blueness_and_brightness(images):
    return np.column_stack([(images @ [-0.5, -0.5, 1]).mean(axis=(1, 2)), images.mean(axis=(1, 2, 3))])


def test_the_pictures_voters_regions_and_accuracy_are_scikit_learns():
    images = own_set(noise_images(90), slice(50), slice(50, None))
    visitor = visit(images, image=7, k=3)
    train, labels = images.train_images[:30], images.train_labels[:30]
    reference = make_pipeline(StandardScaler(), KNeighborsClassifier(3))
    reference.fit(blueness_and_brightness(train), labels)
    tests, (board,) = blueness_and_brightness(images.test_images), visitor.shown.boards

    assert base64.b64decode(visitor.frame["points"]["pictures"]) == train.tobytes()
    assert board.points.xy * board.axis_factors == pytest.approx(blueness_and_brightness(train), abs=1e-5)
    assert base64.b64decode(board.shapes[-1]["picture"]) == images.test_images[7].tobytes()
    assert np.multiply(board.shapes[-1]["at"], board.axis_factors) == pytest.approx(tests[7], abs=1e-5)
    (voters,) = reference[1].kneighbors(reference[0].transform(tests[7:8]), return_distance=False)
    assert list(map(int, re.findall(r"Training image (\d+)", visitor.frame["panel"]))) == voters.tolist()
    assert set(np.flatnonzero(board.looks == Look.RINGED)) == set(voters)
    spots = pixel_centers(board.points.bounds, visitor.size)[::9, ::9].reshape(-1, 2) * board.axis_factors
    assert np.array_equal(board.regions[::9, ::9].ravel(), reference.predict(spots))
    assert f"gets {reference.score(tests, images.test_labels):.1%} of 40 test images" in visitor.takeaway
    assert len(exported_rows(visitor, "measurements.csv")) == 30


def test_the_unrolled_numbers_are_the_images():
    images = own_set(noise_images(8))
    panel = text_of(visit(images, image=5).frame["panel"])
    first, second, *_, last = (", ".join(map(str, pixel)) for pixel in images.test_images[5].reshape(-1, 3))
    assert f"{first}{second}… 3,063 more …{last}" in panel


@pytest.mark.parametrize(
    ("images", "settings"),
    [
        ("with_cifar", {}),
        ("without_cifar", {"across": "component-1", "third-class": 2, "k": 8, "per-class": 30, "image": 11}),
    ],
)
def test_the_program_prints_what_the_page_says(request, images, settings):
    request.getfixturevalue(images)
    visitor = Visitor(PAGE).set(settings).settle()
    said = dict(line.split(" ", 1) for line in printed(visitor).splitlines())
    panel = text_of(visitor.frame["panel"]).replace("−", "-")
    assert all(f": {float(value):,.1f}" in panel for value in said["measurements"].split())
    assert re.findall(r'Training image \d+: (\w+)"', visitor.frame["panel"]) == said["votes"].split()
    assert re.search(rf"(: |favor of ){said['prediction']}[,.]", visitor.takeaway)
    assert f"gets {float(said['accuracy']):.1%} of" in visitor.takeaway
    assert settings or "which is right" in visitor.takeaway


def test_the_sentence_tells_right_from_wrong_from_a_class_that_is_not_there():
    flat = np.array([[0, 0, 250], [9, 0, 0], [90, 90, 90]], np.uint8)[:, None, None] + np.zeros(
        (32, 32, 3), np.uint8
    )
    visitor = visit(ImageSet("Mine", tuple("abc"), flat, np.arange(3), flat[[0, 0, 0]], np.arange(3)), k=1)
    endings = [
        ": a, which is right.",
        ": a. Its label is b.",
        ": a. Its label is c, which is not on the board.",
    ]
    for number, ending in enumerate(endings):
        assert ending in visitor.set(image=number).takeaway
    assert "1 a: a.This board" in visitor.set(image=-1).takeaway


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("pixels", [noise_images(2), np.zeros((2, 32, 32, 3), np.uint8)], ids=["two", "same"])
def test_a_far_photo_stays_on_a_tiny_board_along_every_axis(pixels):
    visitor = visit(own_set(pixels), image=-1)
    assert "the nearest decides" in visitor.takeaway
    visitor.set(k=5)
    for axis in AXES:
        (board,) = visitor.set(across=axis).settle().shown.boards
        at, bounds = np.array(board.shapes[-1]["at"]), board.points.bounds
        assert (bounds[::2] < at).all() and (at < bounds[1::2]).all()
        assert "k = 2 is used" in visitor.takeaway


def test_a_class_cannot_be_on_the_board_twice():
    visitor = Visitor(PAGE).set({"first-class": 3, "second-class": 3, "third-class": 3}).settle()
    assert np.unique(visitor.frame["points"]["labels"], return_counts=True)[1].tolist() == [15, 15]


def test_another_k_encodes_no_picture(monkeypatch):
    visitor = visit(own_set(noise_images(40)))
    (before,), encoded = visitor.shown.boards, []
    monkeypatch.setattr(markup, "png_bytes", lambda pixels: encoded.append(pixels) or b"")
    (after,) = visitor.set(k=9).shown.boards
    assert after.pictures is before.pictures and after.shapes[-1]["picture"] is before.shapes[-1]["picture"]
    assert not encoded


def scenes(version, **fields):
    return read_scenes(
        json.dumps({"format": "classifier-lab", "version": version, "scenes": [{"page": PAGE, **fields}]})
    )


@pytest.mark.parametrize(
    ("version", "fields", "view"),
    [
        (1, {}, "predict"),
        (1, {"settings": {"k": 3}, "reveal": {"settings": {"k": 9}}}, "predict"),
        (1, {"settings": {"view": "arithmetic"}}, "arithmetic"),
        (2, {}, "points"),
    ],
)
def test_scenes_from_before_this_view_open_as_they_did(version, fields, view):
    (scene,) = scenes(version, **fields)
    assert Visitor().send("link", fragment=write_link(scene)).shown.values["view"] == view


def test_damaged_old_settings_are_still_refused_in_words():
    with pytest.raises(SceneError, match="settings"):
        scenes(1, settings=[])


@pytest.mark.parametrize("page", ["nearest-neighbors", PAGE])
def test_a_photo_is_classified_in_predict_and_is_then_on_the_board_too(page):
    visitor = Visitor(page).settle()
    visitor.workspace.use_photo(PHOTO, visitor.shown)
    assert visitor.open(page).settle().shown.values["view"] == "predict"
    assert "For your photo" in visitor.takeaway
    assert "Blueness: 255.0" in text_of(visitor.set(view="points").settle().frame["panel"])


def test_gray_pictures_open_spread_over_both_axes():
    gray = own_set(noise_images(12)[..., :1].repeat(3, axis=3))
    (board,) = visit(gray).shown.boards
    assert board.points.xy.std(axis=0) == pytest.approx([1, 1], abs=1e-4)
    (board,) = visit(gray, across="blueness").shown.boards
    assert board.points.xy.std(axis=0) == pytest.approx([0, 1], abs=1e-4)
