import io
import struct
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from sources import read_image_zip
from sources.images import folders


def picture(red, green=0):
    file = io.BytesIO()
    Image.new("RGB", (40, 30), (red, green, 0)).save(file, "PNG")
    return file.getvalue()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content, method)
    return file.getvalue()


def pets(pattern="{name}/{n}.png", numbers=range(10), names=("cat", "dog")):
    """Red tells an image's class and green its number."""
    return {
        pattern.format(name=name, n=n): picture(red, n) for red, name in enumerate(names) for n in numbers
    }


def with_last_entry_changed(raw, offset, value):
    position = raw.rindex(b"PK\x01\x02") + offset
    return raw[:position] + value + raw[position + len(value) :]


@pytest.mark.parametrize(
    "pattern",
    [
        "{name}/{n}.png",
        "my/pets/{name}/{n}.PNG",
        "train/{name}/{n}.png",
        "test/{name}/{n}.png",
        "{name}\\{n}.png",
        "{name}/day {n}/1.png",
        "./{name}/{n}.png",
    ],
)
def test_each_class_is_split_and_mixed_the_same_way_every_time(pattern):
    litter = {"__MACOSX/cat/._1.png": b"x", "cat/.DS_Store": b"x", "README.txt": b"x", "docs/": b""}
    reports = []
    data, left_out = read_image_zip(zipped(pets(pattern) | litter), "Pets", lambda *r: reports.append(r))
    assert (data.name, data.class_names, left_out, reports[-1]) == ("Pets", ("cat", "dog"), [], (20, 20))
    assert np.bincount(data.train_labels).tolist() == [8, 8]
    assert np.bincount(data.test_labels).tolist() == [2, 2]
    assert set(data.train_labels[:2]) == {0, 1}
    images = np.concatenate([data.train_images, data.test_images])
    assert images[:, 0, 0, 0].tolist() == [*data.train_labels, *data.test_labels]
    assert len(np.unique(images, axis=0)) == 20
    np.testing.assert_array_equal(data.train_images, read_image_zip(zipped(pets()), "")[0].train_images)


@pytest.mark.parametrize(
    ("train", "test"),
    [("train", "test"), ("a/Training", "a/val"), ("seg_train/seg_train", "seg_test/seg_test")],
)
def test_a_given_split_is_kept(train, test):
    files = pets(train + "/{name}/{n}.png", range(3)) | pets(test + "/{name}/{n}.png", [7, 8], ("Cat", "Dog"))
    data, _ = read_image_zip(zipped(files), "")
    assert data.class_names == ("cat", "dog")
    assert sorted(data.train_images[:, 0, 0, 1]) == [0, 0, 1, 1, 2, 2]
    assert sorted(data.test_images[:, 0, 0, 1]) == [7, 7, 8, 8]


def test_a_class_may_be_called_train():
    assert read_image_zip(zipped(pets(names=("car", "train"))), "")[0].class_names == ("car", "train")


def test_names_from_macos_keep_their_accents():
    raw = zipped(pets(names=("cafe##", "tea"))).replace(b"cafe##", "cafe\u0301".encode())
    assert read_image_zip(raw, "")[0].class_names == ("café", "tea")


def test_unreadable_and_stray_images_are_listed():
    files = pets() | {"cat/bad.jpg": b"text", "cover.png": picture(9), "dog/big.png": bytes(26 * 2**20)}
    data, left_out = read_image_zip(zipped(files), "")
    assert len(data.train_images) + len(data.test_images) == 20
    assert [path for path, _ in left_out] == ["cat/bad.jpg", "cover.png", "dog/big.png"]
    for (_, reason), cause in zip(left_out, ["not a JPEG", "class folder", "25 MB"], strict=True):
        assert cause in reason


def test_a_file_larger_than_its_header_says_is_left_out():
    raw = zipped(pets() | {"dog/big.png": picture(1) + bytes(10**7)})
    _, left_out = read_image_zip(with_last_entry_changed(raw, 24, struct.pack("<I", 500)), "")
    assert left_out == [("dog/big.png", "This file is damaged inside the zip: pack it again.")]


def test_refusals_name_the_cause():
    good = zipped(pets())
    for raw, message in [
        (good[: len(good) // 2], "cut short"),
        (zipped({}), "It has 0"),
        (zipped(pets(names=["cat"])), r"It has 1 \(cat\)"),
        (zipped(pets(names="abcdefghijk", numbers=[1, 2])), "It has 11"),
        (zipped(pets(numbers=[1])), '"cat" has no readable training image'),
        (zipped(pets("train/{name}/{n}.png") | {"test/cat/1.png": picture(0)}), '"dog" has no readable test'),
        (zipped(pets(), zipfile.ZIP_BZIP2), "default settings"),
        (zipped({f"{n % 2}/{n}.png": b"" for n in range(10_001)}, zipfile.ZIP_STORED), "10,001 images"),
        (b"PK\x01\x02" * 50_001, "over 50,000 files"),
        (bytes(200 * 2**20 + 1), "200 MB"),
        (with_last_entry_changed(good, 24, struct.pack("<I", 2**30)), "1 GB"),
        (with_last_entry_changed(good, 20, struct.pack("<I", 2**30)), "overlap"),
        (with_last_entry_changed(good, 8, b"\x01"), "password"),
        (zipped(pets("a/" * 30 + "{name}/{n}.png")), "deep"),
    ]:
        with pytest.raises(ValueError, match=message):
            read_image_zip(raw, "")


def test_too_many_pixels_are_refused_before_any_is_decoded(monkeypatch):
    monkeypatch.setattr(folders, "MAX_TOTAL_PIXELS", 20 * 40 * 30 - 1)
    with pytest.raises(ValueError, match="megapixels"):
        read_image_zip(zipped(pets()), "", lambda *_: pytest.fail("an image was decoded"))


SMALL_ZIP = zipped(pets(numbers=range(3)))


@given(st.integers(0, len(SMALL_ZIP)), st.binary(min_size=1, max_size=4))
def test_a_damaged_zip_gives_a_set_or_a_value_error(position, damage):
    with suppress(ValueError):
        data, _ = read_image_zip(SMALL_ZIP[:position] + damage + SMALL_ZIP[position + len(damage) :], "")
        assert set(data.train_labels) == set(data.test_labels) == set(range(len(data.class_names)))
