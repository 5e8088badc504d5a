"""The generated pictures must bear out every claim that a lesson makes with them."""

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from engine import LinearClassifier
from sources import facing_images, generated_images
from sources.generated import CLASS_NAMES

CAR, FROG, HORSE, SHIP = (CLASS_NAMES.index(name) for name in ("car", "frog", "horse", "ship"))


@pytest.fixture(scope="module")
def data():
    return generated_images()


@pytest.fixture(scope="module")
def linear(data):
    return LinearClassifier().train(data.train_images, data.train_labels)


def backdrop_color(images):
    return images[:, :, [0, -1]].mean(axis=(1, 2))


def test_the_set_is_named_balanced_and_without_repeats(data):
    assert (data.name, len(set(data.class_names))) == ("Generated pictures", 10)
    assert (data.train_images.shape, data.test_images.shape) == ((10_000, 32, 32, 3), (2000, 32, 32, 3))
    assert data.train_images.dtype == np.uint8
    assert np.bincount(data.train_labels[:500]).tolist() == [50] * 10
    assert len({image.tobytes() for image in (*data.train_images, *data.test_images)}) == 12_000


def test_the_same_call_gives_the_same_pictures():
    assert np.array_equal(facing_images("both", 53).train_images, facing_images("both", 53).train_images)


def test_the_linear_classifier_is_often_wrong_and_leans_on_color(data, linear):
    def accuracy(classifier, images):
        return np.mean(classifier.predict(images) == data.test_labels)

    train, test = (
        (images.sum(axis=-1, keepdims=True, dtype=np.uint16) // 3).astype(np.uint8)
        for images in (data.train_images, data.test_images)
    )
    in_color = accuracy(linear, data.test_images)
    assert 0.5 < in_color < 0.75
    assert accuracy(linear, test.repeat(3, axis=-1)) < in_color - 0.15
    assert accuracy(LinearClassifier().train(train, data.train_labels), test) < in_color - 0.1


def test_wrong_nearest_neighbors_share_the_backdrop(data):
    queries, labels = data.test_images[:400], data.test_labels[:400]
    train, test = (
        images.reshape(len(images), -1).astype(np.float32) for images in (data.train_images, queries)
    )
    nearest = KNeighborsClassifier(1).fit(train, data.train_labels).kneighbors(test)[1][:, 0]
    wrong = data.train_labels[nearest] != labels
    assert 0.22 < wrong.mean() < 0.5
    theirs, ours = backdrop_color(data.train_images[nearest[wrong]]), backdrop_color(queries[wrong])
    assert np.abs(theirs - ours).mean() < np.abs(theirs - ours[::-1]).mean() / 3


def test_ships_are_mostly_on_blue_but_most_blue_pictures_are_no_ships(data):
    red, _, blue = backdrop_color(data.test_images).T
    on_blue, is_ship = blue > red + 40, data.test_labels == SHIP
    assert on_blue[is_ship].mean() > 0.6
    assert 0.15 < is_ship[on_blue].mean() < 0.5


def test_tinting_a_car_green_raises_its_frog_score(data, linear):
    cars = data.test_images[data.test_labels == CAR]
    tinted = (cars + np.array([60, 170, 60])) / 2
    assert np.all(linear.scores(tinted)[:, FROG] > linear.scores(cars)[:, FROG])
    assert np.mean(linear.predict(tinted) == FROG) > 0.5


@pytest.mark.parametrize(
    ("facing", "heads"), [("left", [True, False]), ("right", [False, True]), ("both", [True, True])]
)
def test_the_horse_template_has_a_head_for_each_facing(facing, heads):
    data = facing_images(facing, 2000)
    horse = LinearClassifier().train(data.train_images, data.train_labels).templates()[HORSE]
    left, between, right = (horse[5:12, columns].mean() for columns in np.s_[6:12, 15:17, 20:26])
    assert [left < 105, right < 105] == heads  # horses are dark
    assert between > 120


@pytest.mark.parametrize(("facing", "count"), [("up", 100), ("left", 0), ("left", 20.5), ("left", 10**7)])
def test_bad_requests_are_refused(facing, count):
    with pytest.raises(ValueError, match="must be"):
        facing_images(facing, count)
