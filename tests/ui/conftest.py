import pytest

from harness.server import free_port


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
