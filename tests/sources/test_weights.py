import io
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

from engine import LinearClassifier, LinearModel
from sources.weights import SHIPPED_WEIGHTS, SavedWeights, read_weights, shipped_weights, write_weights

VERSION_1 = Path(__file__).with_name("weights_version_1.npz")


def version_1_with(**changes):
    contents = dict(np.load(VERSION_1)) | changes
    buffer = io.BytesIO()
    np.savez_compressed(buffer, **{name: array for name, array in contents.items() if array is not None})
    return buffer.getvalue()


@pytest.mark.parametrize("labels", [[3, 8], ["b", "a"], np.array(["b", "a"], object)])
def test_weights_survive_a_file(labels):
    points = [[0, 0], [1, 2]]
    model = LinearClassifier().train(points, labels).model
    saved = read_weights(write_weights(SavedWeights(model.to_arrays(), ("é", "<b>"), {"test_count": 7})))
    restored = LinearModel.from_arrays(saved.arrays)
    assert np.array_equal(restored.scores(points), model.scores(points))
    assert restored.predict(points).tolist() == list(labels)
    assert (saved.class_names, saved.figures) == (("é", "<b>"), {"test_count": 7})


def test_a_version_1_file_keeps_opening():
    saved = read_weights(VERSION_1.read_bytes())
    assert saved.class_names == ("left", "right")
    assert LinearModel.from_arrays(saved.arrays).scores([[3, 5]]).tolist() == [[-1.5, 7.5]]


def test_the_documented_line_of_numpy_gives_the_scores():
    image = np.random.default_rng(0).integers(256, size=(32, 32, 3), dtype=np.uint8)
    with np.load(SHIPPED_WEIGHTS) as f:
        scores = f["weights"] @ (image - f["mean"]).ravel() + f["bias"]
    assert scores == pytest.approx(LinearModel.from_arrays(shipped_weights().arrays).scores([image])[0])


def test_the_shipped_file_is_small():
    assert SHIPPED_WEIGHTS.stat().st_size < 300_000


def test_the_shipped_weights_reproduce_their_stated_accuracy(cifar):
    saved = shipped_weights()
    model, held_out = LinearModel.from_arrays(saved.arrays), slice(saved.figures["train_count"], None)
    for split, images, labels in (
        ("validation", cifar.train_images[held_out], cifar.train_labels[held_out]),
        ("test", cifar.test_images, cifar.test_labels),
    ):
        assert saved.figures[f"{split}_count"] == len(images)
        assert saved.figures[f"{split}_accuracy"] == np.mean(model.predict(images) == labels)
    assert saved.figures["test_accuracy"] >= 0.40
    assert saved.class_names == cifar.class_names


@pytest.mark.parametrize("raw", [b"", b"<html>", VERSION_1.read_bytes()[:400]], ids=["empty", "page", "half"])
def test_other_bytes_are_refused(raw):
    with pytest.raises(ValueError, match="not a readable"):
        read_weights(raw)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format_version": 2}, "version 2"),
        ({"format_version": None}, "lacks format_version"),
        ({"bias": None}, "lacks bias"),
        ({"class_names": ["one"]}, "2 classes but 1"),
        ({"class_names": np.array([{}, {}])}, "plain arrays"),
        ({"test_accuracy": "high"}, "single number"),
        ({"weights": np.zeros(3_000_000)}, "limit"),
    ],
)
def test_faulty_files_are_explained(changes, message):
    with pytest.raises(ValueError, match=message):
        read_weights(version_1_with(**changes))


def test_a_lack_of_memory_is_not_called_damage(monkeypatch):
    monkeypatch.setattr(np, "load", Mock(side_effect=MemoryError))
    with pytest.raises(ValueError, match="not enough free memory"):
        shipped_weights()
