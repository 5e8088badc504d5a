import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest

from sources import cifar10_dir_problem, find_cifar10, load_cifar10

FOLDER = "cifar-10-batches-py"


def write_folder(folder, files):
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder


def test_the_real_data_has_its_published_shape(cifar):
    assert cifar.name == "CIFAR-10"
    assert cifar.train_images.shape == (50_000, 32, 32, 3)
    assert cifar.test_images.shape == (10_000, 32, 32, 3)
    assert np.bincount(cifar.train_labels).tolist() == [5_000] * 10
    assert np.bincount(cifar.test_labels).tolist() == [1_000] * 10
    assert [cifar.class_names[label] for label in cifar.train_labels[:4]] == [
        "frog",
        "truck",
        "truck",
        "deer",
    ]
    assert cifar.train_images[0, 0, :2].tolist() == [[59, 62, 63], [43, 46, 45]]
    for images in (cifar.train_images, cifar.test_images):
        assert images.dtype == np.uint8
        assert images.flags.c_contiguous
        assert not images.flags.writeable


@pytest.mark.parametrize("given", [f"a/{FOLDER}", "a", "b/cifar-10-python.tar.gz", "b"])
def test_a_folder_an_archive_and_their_parents_all_load(given, cache, tiny_files, pack, monkeypatch):
    write_folder(Path("a", FOLDER), tiny_files)
    write_folder(Path("b"), {"cifar-10-python.tar.gz": pack(dict(reversed(tiny_files.items())))})
    monkeypatch.setenv("CIFAR10_DIR", given)
    planes = np.concatenate([pickle.loads(content)[b"data"] for content in tiny_files.values()])
    expected = planes.reshape(-1, 3, 32, 32).transpose(0, 2, 3, 1)
    for data in (load_cifar10(given), load_cifar10(find_cifar10())):
        np.testing.assert_array_equal(data.train_images, expected[:200])
        np.testing.assert_array_equal(data.test_images, expected[200:])
    assert cifar10_dir_problem() is None


@pytest.mark.parametrize(
    "place", ["cache", "data", "home/.keras/datasets", f"home/.keras/datasets/{FOLDER}-target"]
)
def test_usual_places_are_searched_unless_cifar10_dir_is_set(place, cache, tiny_files, monkeypatch):
    assert find_cifar10() is None
    assert cifar10_dir_problem() is None
    folder = write_folder(cache.parent / place / FOLDER, tiny_files)
    assert find_cifar10() == folder
    monkeypatch.setenv("CIFAR10_DIR", "elsewhere")
    assert find_cifar10() is None
    assert "elsewhere does not exist" in cifar10_dir_problem()


def test_a_changed_file_is_never_unpickled(cache, tiny_files):
    folder = write_folder(Path(FOLDER), tiny_files | {"data_batch_3": b"not even a pickle"})
    with pytest.raises(ValueError, match="data_batch_3 differs from the official file"):
        load_cifar10(folder)


def test_incomplete_copies_are_refused(cache, tiny_files, pack):
    whole = pack(tiny_files)
    del tiny_files["test_batch"]
    for content, fault in [
        (whole[: len(whole) // 2], "not a complete"),
        (pack(tiny_files), "test_batch is missing"),
        (b"<html>Not found</html>", "is not CIFAR-10"),
    ]:
        Path("copy.tar.gz").write_bytes(content)
        with pytest.raises(ValueError, match=fault):
            load_cifar10("copy.tar.gz")


@pytest.mark.parametrize("place", ["datasets", f"datasets/{FOLDER}-target"])
def test_keras_home_is_searched(place, cache, tiny_files, monkeypatch):
    folder = write_folder(cache.parent / "keras" / place / FOLDER, tiny_files)
    monkeypatch.setenv("KERAS_HOME", str(cache.parent / "keras"))
    assert find_cifar10() == folder


def test_cut_copies_are_passed_over_for_a_good_one(cache, tiny_files, pack):
    whole, archive = pack(tiny_files), Path("data/cifar-10-python.tar.gz").absolute()
    write_folder(Path("data", FOLDER), tiny_files | {"test_batch": tiny_files["test_batch"][:100]})
    archive.write_bytes(whole[: len(whole) // 2])
    good = write_folder(cache.parent / "home/.keras/datasets" / FOLDER, tiny_files)
    assert find_cifar10() == good
    archive.write_bytes(whole)
    assert find_cifar10() == archive
    assert len(load_cifar10("data").test_images) == 40


@pytest.mark.parametrize("given", ["a", "a/{}", "b", "b/packed.tar.gz"])
@pytest.mark.parametrize(
    ("folder", "file", "version"),
    [
        ("cifar-10-batches-bin", "data_batch_1.bin", "the binary version of CIFAR-10"),
        ("cifar-10-batches-mat", "data_batch_1.mat", "the Matlab version of CIFAR-10"),
    ],
)
def test_other_versions_are_called_what_they_are(given, folder, file, version, cache, monkeypatch):
    write_folder(Path("a", folder), {file: b"pixels"})
    shutil.make_archive("b/packed", "gztar", "a", folder)
    shutil.copy("b/packed.tar.gz", f"b/{folder}.tar.gz")
    monkeypatch.setenv("CIFAR10_DIR", given.format(folder))
    assert version in cifar10_dir_problem()
    with pytest.raises(ValueError, match=f"holds {version}.*Python version"):
        load_cifar10(given.format(folder))


def test_an_exported_program_without_the_data_says_how_to_get_it(cache, monkeypatch):
    with pytest.raises(ValueError, match=r"not found.*download_cifar10\(\).*CIFAR10_DIR"):
        load_cifar10(find_cifar10())
    monkeypatch.setenv("CIFAR10_DIR", "elsewhere")
    with pytest.raises(ValueError, match=r"elsewhere does not exist.*classifier-lab download"):
        load_cifar10(find_cifar10())
