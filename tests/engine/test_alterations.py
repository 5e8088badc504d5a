import numpy as np
import pytest
from PIL import Image

from engine import alterations
from engine.alterations import (
    box,
    clutter,
    collage,
    grayscale,
    light,
    recolor,
    shift,
    tint,
    tint_middle,
    turn,
    warp,
)

IMAGES = np.random.default_rng(0).integers(0, 256, (3, 32, 32, 3), np.uint8)
IMAGES.flags.writeable = False
IMAGE = IMAGES[0]


def cluttered(image, amount):
    return clutter(image, amount, collage(IMAGES))


every_alteration = pytest.mark.parametrize(
    "alter", [shift, turn, warp, tint, tint_middle, recolor, light, grayscale, box, cluttered]
)


@every_alteration
def test_nothing_changes_at_zero_and_a_stack_is_altered_image_by_image(alter):
    assert np.array_equal(alter(IMAGE, 0), IMAGE)
    assert np.array_equal(alter(IMAGES, 0.4), [alter(image, 0.4) for image in IMAGES])
    assert alter(IMAGE, 1).dtype == np.uint8


@every_alteration
def test_no_number_jumps_as_the_amount_grows(alter):
    frames = np.array([alter(IMAGE, amount) for amount in np.linspace(0, 1, 401)], int)
    assert np.abs(np.diff(frames, axis=0)).max() <= 22
    assert np.mean(frames[-1] != frames[0]) > 0.5


@pytest.mark.parametrize("amount", [0.3, 0.7, 1])
def test_a_turn_keeps_the_subject_in_the_frame_and_shrinks_its_far_side(amount):
    subject = np.zeros((32, 32, 3), np.uint8)
    subject[3:29, 3:16, 0] = subject[3:29, 16:29, 1] = 255
    turned = turn(subject, amount).astype(int)
    assert not turned[[0, -1]].any()
    assert not turned[:, [0, -1]].any()
    near, far, _ = turned.sum(axis=(0, 1))
    assert 0.3 * near < far < 0.9 * near


def test_whole_pixel_shifts_and_boxes_are_exact():
    assert np.array_equal(shift(IMAGE, 3 / 16)[:, 3:], IMAGE[:, :-3])
    expected = IMAGE.copy()
    expected[12:20, 12:20] = alterations.BLACK
    assert np.array_equal(box(IMAGE, 1 / 4), expected)


def test_gray_and_tint_agree_with_pillow():
    photo = Image.fromarray(IMAGE)
    mixed = Image.blend(photo, Image.new("RGB", photo.size, alterations.GREEN), 0.3)
    assert np.allclose(grayscale(IMAGE), np.asarray(photo.convert("L").convert("RGB"), int), atol=1)
    assert np.allclose(tint(IMAGE, 0.3), np.asarray(mixed, int), atol=1)


def test_recoloring_changes_only_the_hue():
    before, after = (
        np.asarray(Image.fromarray(each).convert("HSV"), int) for each in (IMAGE, recolor(IMAGE, 1))
    )
    assert np.array_equal(before[..., 1:], after[..., 1:])
    colorful = np.ptp(IMAGE, axis=-1) > 20  # rounding shifts the hue of a near gray
    assert np.allclose(after[colorful, 0], 93 / 360 * 255, atol=4)
    assert np.array_equal(recolor(grayscale(IMAGE), 1), grayscale(IMAGE))


def test_clutter_spares_the_middle_and_its_tint_spares_the_corners():
    assert np.array_equal(cluttered(IMAGE, 1)[11:21, 11:21], IMAGE[11:21, 11:21])
    assert np.array_equal(tint_middle(IMAGE, 1)[:4, :4], IMAGE[:4, :4])
