import base64
import io
import re

import numpy as np
import pytest
from PIL import Image

from engine import LinearModel
from harness.visitor import LIBRARY, Visitor, text_of
from sources.weights import read_weights
from tests.ui.helpers import exported, noise_images, own_set, run_python
from ui.widgets import image_sets

PAGE = "class-templates"


def test_it_opens_on_the_cifar_templates_without_loading_any_images(either_images, monkeypatch):
    monkeypatch.setattr(LIBRARY, "load_cifar", None)
    visitor = Visitor(PAGE)
    assert visitor.frame["figure"].count("<img") == 10
    assert "automobile" in visitor.frame["figure"]
    assert "of 10,000 test images" in visitor.takeaway
    assert "automobile" not in visitor.set(names=False).frame["figure"]


def test_the_exports_hold_the_shipped_templates_and_weights(without_cifar):
    visitor, shipped = Visitor(PAGE), image_sets.shipped_model()
    assert np.array_equal(read_weights(exported(visitor, "weights.npz")).arrays["weights"], shipped.weights)
    first = Image.open(io.BytesIO(base64.b64decode(visitor.shown.slide()["pictures"][0].split(",")[1])))
    assert np.array_equal(first, shipped.templates()[0])


def test_class_means_without_cifar_are_named_as_generated(without_cifar):
    visitor = Visitor(PAGE).set(means=True).settle()
    assert "generated drawings, not CIFAR-10" in visitor.takeaway
    assert "automobile" not in visitor.frame["figure"]


def test_training_plays_from_gray_and_can_be_scrubbed(without_cifar):
    visitor = Visitor(PAGE).set({"view": "training", "train-size": 500}).settle()
    end = visitor.frame["figure"]
    assert "every weight is 0" in visitor.set(moment=0).takeaway
    assert visitor.set(moment=35).frame["figure"] != end
    assert visitor.settle().frame["figure"] == end
    saved = LinearModel.from_arrays(read_weights(exported(visitor, "weights.npz")).arrays)
    assert np.array_equal(saved.templates(), run_python(visitor)["templates"])


def test_a_diverging_run_is_stopped_and_explained(without_cifar):
    visitor = Visitor(PAGE).set({"view": "training", "step-size": 1000}).settle()
    assert "Training diverged" in visitor.takeaway
    assert "weights.npz" not in [export.file_name for export in visitor.shown.exports]


def test_the_default_run_passes_forty_percent_on_cifar(with_cifar):
    visitor = Visitor(PAGE).set(view="training", test=True, moment=0).settle()
    assert read_weights(exported(visitor, "weights.npz")).figures["test_accuracy"] >= 0.4


def test_the_map_and_the_bias_add_up_to_the_score(without_cifar):
    visitor = Visitor(PAGE).set(view="one-score", image=3, template=2).settle()
    total, bias, score = map(float, re.findall(r"[+-][\d.]+\d", visitor.takeaway.replace("−", "-"))[:3])
    ran = run_python(visitor)
    assert total + bias == pytest.approx(score)
    assert score == pytest.approx(ran["linear"].scores([ran["image"]])[0, 2], abs=0.005)


def test_the_second_head_and_cifars_horse_wait_for_both_facings(without_cifar):
    visitor = Visitor(PAGE).set(view="two-heads", facing="left").settle()
    assert "but only" in visitor.takeaway
    assert "CIFAR-10’s template" not in visitor.frame["figure"]
    assert "a horse with two heads" in visitor.set(facing="both").takeaway
    assert "CIFAR-10’s template for horse" in visitor.frame["figure"]


def test_color_makes_a_frog_of_a_car_and_its_loss_costs_accuracy(either_images):
    visitor = Visitor(PAGE, "color").settle()
    assert re.search(r"flips from (car|automobile) to frog", visitor.takeaway)
    assert "falls from" in visitor.set(part="gray").settle().takeaway


@pytest.mark.parametrize(
    "settings",
    [{"means": True}, {"view": "training", "test": True}, {"view": "one-score"}]
    + [{"view": "color", "part": part} for part in ("tint", "confusions", "gray")],
)
def test_two_images_with_awkward_names_are_enough(without_cifar, settings):
    visitor = Visitor(PAGE)
    visitor.workspace.own_images = own_set(noise_images(2), test=np.s_[::-1])
    visitor.set(settings, images="own").settle()
    assert "<i>" not in visitor.frame["figure"]
    assert "<i>x</i>" in text_of(visitor.frame["figure"]) or "No confusions" in visitor.frame["figure"]
    assert all(export.make() for export in visitor.shown.exports)
