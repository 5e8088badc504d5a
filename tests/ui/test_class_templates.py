import base64
import io
import pickle
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from engine import LinearModel
from harness.visitor import LIBRARY, Visitor, text_of
from sources import read_image_zip, read_photo_with_preview
from sources.weights import read_weights
from tests.ui.helpers import exported, exported_rows, noise_images, own_set, run_python
from tests.ui.printed_numbers import assert_page_shows_printed_numbers
from ui.widgets import image_sets
from ui.widgets.markup import png_address, png_bytes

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


@pytest.mark.parametrize("moment, step", [(10, 14), (35, 200)])
def test_exports_are_those_of_the_step_on_screen(without_cifar, moment, step):
    visitor = Visitor(PAGE).set({"view": "training", "train-size": 500, "test": True}).settle()
    assert f"After {step} steps" in visitor.set(moment=moment).settle().takeaway
    saved, ran = read_weights(exported(visitor, "weights.npz")), run_python(visitor)
    now, data = ran["now"], ran["data"]
    assert now.step == step
    assert saved.arrays["weights"] == pytest.approx(now.model.weights, rel=1e-6)
    assert saved.figures["validation_accuracy"] == now.validation_accuracy
    assert saved.figures["test_accuracy"] == now.model.accuracy(data.test_images, data.test_labels)
    assert exported_rows(visitor, "training.csv")[-1][0] == str(step)
    assert png_address(LinearModel.from_arrays(saved.arrays).templates()[0]) in visitor.frame["figure"]
    assert visitor.shown.slide()["pictures"][0] in visitor.frame["figure"]


@pytest.mark.parametrize("regularization", [0.0, 0.1])
@pytest.mark.parametrize("loss", ["softmax", "svm"])
def test_a_diverging_run_names_a_step_size_that_works(either_images, capsys, loss, regularization):
    settings = {"step-size": 1000, "train-size": 200, "loss": loss, "regularization": regularization}
    visitor = Visitor(PAGE).set(settings, view="training").settle()
    run_python(visitor)
    assert "Training diverged" in (printed := capsys.readouterr().out.strip())
    assert printed in visitor.takeaway
    (advised,) = re.findall(r"\d+(?:\.\d+)?", visitor.takeaway.split("Try a smaller")[1].split("These")[0])
    assert "After 200 steps" in visitor.set({"step-size": float(advised)}).settle().takeaway


def test_templates_memorize_only_what_they_get_right(with_cifar):
    visitor = Visitor(PAGE).set({"view": "training", "train-size": 50}).settle()
    assert "100% of 50 training images right, but only" in visitor.takeaway
    assert "they are memorizing" in visitor.takeaway
    assert "34.0% of 50 training images" in visitor.set(moment=3).takeaway
    assert "memorizing" not in visitor.takeaway


def test_one_validation_image_shows_no_memorizing(without_cifar):
    visitor, pixels = Visitor(PAGE), noise_images(4)
    pixels[3] = pixels[0]  # held out, with the other label
    visitor.workspace.own_images = own_set(pixels)
    takeaway = visitor.set(view="training", runs="one", images="own").settle().takeaway
    assert takeaway.endswith("100% of 3 training images right and 0% of 1 validation image.")


def test_the_default_run_passes_forty_percent_on_cifar(with_cifar):
    visitor = Visitor(PAGE).set(view="training", test=True).settle()
    assert read_weights(exported(visitor, "weights.npz")).figures["test_accuracy"] >= 0.4


def test_the_middle_regularization_is_best_on_validation_and_its_result_is_small(with_cifar):
    visitor = Visitor(PAGE, "training").settle()
    weak, good, strong = np.array(exported_rows(visitor, "regularization.csv")[-3:], float)[:, 2:]
    assert weak[0] > good[0] > strong[0] and weak[1] < good[1] > strong[1]
    assert "Good" in visitor.frame["figure"] and "overfits" in visitor.takeaway
    assert len(pickle.dumps(visitor.workspace.jobs[-1].value)) < 300_000
    assert "overfits" not in visitor.set(passes=1).takeaway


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


def test_a_frog_looks_the_same_from_both_sides(without_cifar):
    visitor = Visitor(PAGE).set(view="two-heads", subject="frog", facing="left").settle()
    left, right = re.search(r"(\d+)% of 60 frog .* facing left and (\d+)%", visitor.takeaway).groups()
    assert int(left) > 70 and abs(int(left) - int(right)) <= 5
    assert "they were much alike" in visitor.set(facing="both").takeaway


@pytest.mark.parametrize(
    "settings, count",
    [
        ({}, 1),
        ({"images": "generated"}, 1),
        ({"means": True}, 2),
        ({"view": "training"}, 6),
        ({"view": "training", "runs": "one"}, 2),
        ({"view": "one-score", "three": True}, 3),
        ({"view": "training", "loss": "svm", "train-size": 200, "moment": 5, "test": True}, 3),
        ({"view": "one-score"}, 2),
        ({"view": "one-score", "image": 7, "template": 4}, 2),
        ({"view": "two-heads"}, 1),
        ({"view": "two-heads", "facing": "right", "subject": "cat"}, 2),
        ({"view": "color"}, 2),
        ({"view": "color", "green": 15, "image": 7}, 2),
        ({"view": "color", "part": "gray", "drained": 40}, 3),
    ],
)
def test_each_program_prints_numbers_of_its_page(without_cifar, settings, count):
    assert_page_shows_printed_numbers(Visitor(PAGE).set(settings).settle(), count)


def test_the_programs_run_on_ones_own_zip_and_photo(without_cifar):
    with zipfile.ZipFile("images.zip", "w") as archive:
        for number, pixels in enumerate(noise_images(30)):
            archive.writestr(f"{'ab'[number % 2]}/{number}.png", png_bytes(pixels))
    Image.fromarray(pixels).save("photo.jpg")
    visitor = Visitor(PAGE)
    visitor.workspace.own_images, _ = read_image_zip(Path("images.zip").read_bytes(), "Mine")
    visitor.workspace.photo = read_photo_with_preview(Path("photo.jpg").read_bytes())
    visitor.set(images="own", image=-1, means=True)
    visitor.set(runs="one")
    for view in ("templates", "training", "one-score", "color"):
        assert_page_shows_printed_numbers(visitor.set(view=view).settle(), 2)


def test_the_confusions_program_prints_the_pages_counts(either_images, capsys):
    visitor = Visitor(PAGE).set(view="color", part="confusions").settle()
    run_python(visitor)
    totals, first = (line.split() for line in capsys.readouterr().out.splitlines()[:2])
    label, _, answer, count, by_color = first
    assert f"{label} is taken for {answer} {count} times. In {by_color} of" in visitor.takeaway
    assert f"of {int(totals[1]):,} mistakes" in visitor.frame["panel"]


def test_color_makes_a_frog_of_a_car_and_its_loss_costs_accuracy(either_images):
    visitor = Visitor(PAGE, "color").settle()
    assert re.search(r"flips from (car|automobile) to frog", visitor.takeaway)
    assert "falls from" in visitor.set(part="gray").settle().takeaway


@pytest.mark.parametrize(
    "settings",
    [{"means": True}, {"view": "training", "test": True}, {"view": "training"}, {"view": "one-score"}]
    + [{"view": "one-score", "three": True}]
    + [{"view": "color", "part": part} for part in ("tint", "confusions", "gray")],
)
def test_two_images_with_awkward_names_are_enough(without_cifar, settings):
    visitor = Visitor(PAGE)
    visitor.workspace.own_images = own_set(noise_images(2), test=np.s_[::-1])
    visitor.set(settings, images="own").settle()
    assert "<i>" not in visitor.frame["figure"]
    assert "<i>x</i>" in text_of(visitor.frame["figure"]) or "No confusions" in visitor.frame["figure"]
    assert all(export.make() for export in visitor.shown.exports)
