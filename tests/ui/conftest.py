import pytest

import sources
from harness.server import free_port
from harness.visitor import LIBRARY
from sources import ImageSet


@pytest.fixture
def without_cifar(monkeypatch, tmp_path):
    monkeypatch.setenv("CIFAR10_DIR", "")
    monkeypatch.setenv("CIFAR10_URL", f"http://127.0.0.1:{free_port()}/no-archive-here")
    monkeypatch.setenv("CLASSIFIER_LAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def with_cifar(monkeypatch, cifar_dir):
    monkeypatch.setenv("CIFAR10_DIR", str(cifar_dir))


@pytest.fixture(params=["without_cifar", "with_cifar"])
def either_images(request):
    request.getfixturevalue(request.param)
    return request.param


@pytest.fixture(params=[(5000, 1000), (100, 100)], ids=["5000", "100"])
def cifar_sample(request, with_cifar, cifar, monkeypatch):
    """The app has only the first so many training and test images of CIFAR-10."""
    train, test = request.param
    splits = (
        cifar.train_images[:train],
        cifar.train_labels[:train],
        cifar.test_images[:test],
        cifar.test_labels[:test],
    )
    sample = ImageSet(cifar.name, cifar.class_names, *splits, origin=cifar.origin)
    monkeypatch.setattr(LIBRARY, "load_cifar", lambda path: iter([(1.0, sample)]))
    monkeypatch.setattr(sources, "load_cifar10", lambda path: sample)
    return sample
