"""The examples in docs/ run, and give the numbers that they show."""

import doctest
import re
from pathlib import Path

import numpy as np
import pytest

from engine import LinearModel
from sources.weights import SHIPPED_WEIGHTS, shipped_weights
from ui.scenes.format import read_scenes

DOCS = Path(__file__).parents[1] / "docs"
CIFAR_SECTION = re.compile(r"^## On CIFAR-10$.*?(?=^## )", re.MULTILINE | re.DOTALL)


def read(name):
    return (DOCS / name).read_text(encoding="utf-8").replace("classifier_lab.", "")


def blocks(text, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert found
    return found


def check_examples(text):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(text, "pycon")), {}, "engine.md", None, 0)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(examples)
    assert attempted and not failed


def run_blocks(name, **names):
    for block in blocks(read(name), "python"):
        exec(block, names)
    return names


def test_the_engines_examples():
    check_examples(CIFAR_SECTION.sub("", read("engine.md")))


def test_the_engines_example_on_cifar(cifar_dir):
    check_examples(CIFAR_SECTION.search(read("engine.md"))[0])


def test_the_examples_of_data():
    names = run_blocks("data.md")
    assert names["table"].points.tolist() == [[5.1, 3.5], [7.0, 3.2]]
    assert names["pictures"].train_images.shape == (10_000, 32, 32, 3)


def test_the_formula_for_a_weights_file_gives_the_engines_scores(tmp_path, monkeypatch):
    (tmp_path / "weights.npz").write_bytes(SHIPPED_WEIGHTS.read_bytes())
    monkeypatch.chdir(tmp_path)
    image = np.random.default_rng(0).integers(0, 256, (32, 32, 3), np.uint8)
    (expected,) = LinearModel.from_arrays(shipped_weights().arrays).scores([image])
    assert run_blocks("formats.md", np=np, image=image)["scores"] == pytest.approx(expected, abs=1e-4)


def test_the_example_scene_opens():
    (example,) = blocks(read("formats.md"), "json")
    (scene,) = read_scenes(example)
    assert (scene.page, scene.title, scene.settings["k"]) == ("nearest-neighbors", "Outvoted", 1)
