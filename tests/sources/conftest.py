import hashlib
import io
import pickle
import tarfile

import numpy as np
import pytest

from sources.cifar10 import loading
from sources.cifar10.files import OFFICIAL_FILES


def pack(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=0) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(f"cifar-10-batches-py/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


@pytest.fixture(name="pack")
def pack_fixture():
    return pack


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """The cache folder of a computer with no CIFAR-10 anywhere."""
    monkeypatch.chdir(tmp_path)
    for variable in ("CIFAR10_DIR", "KERAS_HOME"):
        monkeypatch.delenv(variable, raising=False)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    monkeypatch.setenv("CLASSIFIER_LAB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def tiny_files(monkeypatch):
    """Six batches of 40 images that pass for the official ones."""
    random = np.random.default_rng(0)
    monkeypatch.setattr(loading, "IMAGES_PER_FILE", 40)
    files = {}
    for name in OFFICIAL_FILES:
        batch = {b"data": random.integers(256, size=(40, 3072), dtype=np.uint8), b"labels": [*range(10)] * 4}
        content = files[name] = pickle.dumps(batch, protocol=4)
        official = (len(content), hashlib.sha256(content).hexdigest())
        monkeypatch.setitem(OFFICIAL_FILES, name, official)
    return files
