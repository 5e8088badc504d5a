import subprocess
import sys
from pathlib import Path
from shutil import copytree

import numpy as np
import pytest

from scripts.train_convnet import VALIDATION_COUNT, measure
from sources import shipped_convnet, shipped_convnet_weights
from sources.convnet import CONVNET_FIGURES, SHIPPED_CONVNET


def test_the_file_is_small_and_says_what_it_is():
    assert SHIPPED_CONVNET.stat().st_size < 1_500_000
    with np.load(SHIPPED_CONVNET, allow_pickle=False) as file:
        assert dict(file)["format_version"] == 1
    saved = shipped_convnet_weights()
    assert (saved.trained_on, saved.class_names[1]) == ("CIFAR-10", "automobile")
    assert set(saved.figures) == set(CONVNET_FIGURES)


def test_it_loads_inside_the_installed_package(tmp_path):
    for package in ("engine", "sources"):
        copytree(Path(__file__).parents[2] / package, tmp_path / "classifier_lab" / package)
    program = "from classifier_lab.sources import shipped_convnet; print(type(shipped_convnet()).__module__)"
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path)
    assert printed.split() == [b"classifier_lab.engine.networks.convnet"]


def test_its_figures_are_true_and_reach_the_targets(cifar):
    measured = measure(shipped_convnet(), cifar, len(cifar.train_images) - VALIDATION_COUNT)
    assert measured == pytest.approx(shipped_convnet_weights().figures, abs=0.001)
    assert measured["test_accuracy"] >= 0.80
    assert measured["knn_test_accuracy"] >= 0.79
