import io
import struct
import zipfile
import zlib
from contextlib import suppress
from unittest.mock import Mock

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


def zipped_on_windows(files, code_page, with_unicode_field=False):
    class Entry(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(code_page), self.flag_bits

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for path, content in files.items():
            entry = Entry(path)
            if with_unicode_field:
                header = (0x7075, 5 + len(path.encode()), 1, zlib.crc32(path.encode(code_page)))
                entry.extra = struct.pack("<HHBI", *header) + path.encode()
            archive.writestr(entry, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("code_page", "names"),
    [
        ("cp866", ("кошки", "собаки")),
        ("cp850", ("cão", "gato")),
        ("cp932", ("いぬ", "ねこ")),
        ("cp949", ("개", "고양이")),
        ("cp737", ("γάτα", "σκύλος")),
        ("utf-8", ("狗", "猫")),
    ],
)
def test_names_in_other_code_pages_are_read(code_page, names):
    assert read_image_zip(zipped_on_windows(pets(names=names), code_page), "")[0].class_names == names


@pytest.mark.parametrize(
    ("code_page", "names"),
    [("gbk", ("狗", "猫")), ("gbk", ("dog", "猫")), ("cp932", ("犬", "猫")), ("big5", ("魚", "鳥"))],
)
def test_names_too_short_to_tell_are_refused_unless_the_zip_spells_them_out(code_page, names):
    with pytest.raises(ValueError, match=r"Rename the folders.*UTF-8"):
        read_image_zip(zipped_on_windows(pets(names=names), code_page), "")
    raw = zipped_on_windows(pets(names=names), code_page, with_unicode_field=True)
    assert read_image_zip(raw, "")[0].class_names == names


def test_only_the_names_of_classes_need_to_be_readable():
    # The second byte of 表 is a backslash.
    files = pets("犬/{name}/{n}.png") | {"犬/cat/表.png": picture(0, 50), "犬/cat/猫.png": picture(0, 51)}
    data, left_out = read_image_zip(zipped_on_windows(files, "cp932"), "")
    assert (data.class_names, left_out) == (("cat", "dog"), [])
    assert len(data.train_images) + len(data.test_images) == 22


def under(folder, numbers=range(10)):
    return pets(folder + "/{name}/{n}.png", numbers)


def unlabeled(folder):
    return {f"{folder}/{n}.png": picture(9, n) for n in range(3)}


def pictures_in(images):
    return sorted(map(tuple, images[:, 0, 0, :2].tolist()))


@pytest.mark.parametrize(
    ("kept", "others"),
    [
        (pets(), under("backup")),
        (pets(), under("a/b", range(5))),
        (pets(), under("resized", range(20, 30))),
        (pets(), pets("{name} - Copy/{n}.png")),
        (pets(), pets("{name}/{n} (2).png")),
        (under("pets"), under("pets - Copy")),
        (under("pets"), under("old", [1, 2, 3, 40])),
        (under("pets"), under("pets/pets")),
        (under("train"), unlabeled("test/unknown")),
        (under("train"), unlabeled("test1/test1")),
        (under("pets"), unlabeled("pets-test-set/unknown")),
        (pets(), unlabeled("test/unknown")),
        (pets(), unlabeled("test")),
    ],
)
def test_copies_and_unlabeled_folders_are_listed_and_change_nothing(kept, others):
    data, left_out = read_image_zip(zipped(kept | others), "")
    clean, _ = read_image_zip(zipped(pets()), "")
    assert data.class_names == ("cat", "dog")
    assert [path for path, _ in left_out] == sorted(others)
    np.testing.assert_array_equal(data.train_images, clean.train_images)
    np.testing.assert_array_equal(data.test_images, clean.test_images)


@pytest.mark.parametrize(
    "files",
    [
        under("rps", range(3)) | under("rps-test-set", [7, 8]),
        under("rps/rps", range(3)) | under("rps-test-set/rps-test-set", [7, 8]) | unlabeled("rps-validation"),
        pets(numbers=range(3)) | under("test", [7, 8]),
        under("val", range(3)) | under("test", [7, 8]),
        under("train", range(3)) | under("val", [7, 8]) | unlabeled("test/unknown"),
        under("train", range(3)) | under("test", [7, 8]) | unlabeled("test/unknown"),
        under("train", [0, 1, 2, 7]) | under("test", [7, 8]),
        under("train", [0, 1]) | under("val", [2, 8]) | under("test", [7, 8]),
        under("train", range(3))
        | under("test", [7, 8])
        | under("x/train", range(3))
        | under("x/test", [7, 8]),
        under("a/train", range(3))
        | under("a/test", [7, 8])
        | under("b/train", range(3))
        | under("b/test", [7]),
        pets("{name}/train/{n}.png", range(3)) | pets("{name}/test/{n}.png", [7, 8]),
    ],
)
def test_a_given_test_set_is_found_and_shares_no_image_with_training(files):
    data, _ = read_image_zip(zipped(files), "")
    assert data.class_names == ("cat", "dog")
    assert pictures_in(data.train_images) == [(red, n) for red in (0, 1) for n in range(3)]
    assert pictures_in(data.test_images) == [(red, n) for red in (0, 1) for n in (7, 8)]
    assert data.test_labels.tolist() == data.test_images[:, 0, 0, 0].tolist()


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("{name}/{n}.png", ("control", "test")),
        ("{name}/{n}.png", ("blood test", "scan", "x-ray")),
        ("{name}/batch {n}/1.png", ("invalid", "valid")),
        ("{name}/{n}/1.png", ("0", "1")),
    ],
)
def test_classes_that_look_like_splits_or_copies_stay_classes(pattern, names):
    data, left_out = read_image_zip(zipped(pets(pattern, names=names)), "")
    assert (data.class_names, left_out) == (names, [])


def test_an_image_in_two_classes_is_in_neither():
    data, left_out = read_image_zip(zipped(pets() | {"dog/cat.png": picture(0, 3)}), "")
    assert [path for path, _ in left_out] == ["cat/3.png", "dog/cat.png"]
    assert (0, 3) not in pictures_in(data.train_images) + pictures_in(data.test_images)


@pytest.mark.parametrize("step", ["zipfile.ZipExtFile.read", "PIL.ImageFile.ImageFile.load"])
def test_a_lack_of_memory_stops_the_zip_and_is_not_called_damage(step, monkeypatch):
    raw = zipped(pets())
    monkeypatch.setattr(step, Mock(side_effect=MemoryError))
    with pytest.raises(ValueError, match=r"^There is not enough free memory"):
        read_image_zip(raw, "")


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
        (zipped(under("train") | under("test")), "no readable training image.*same image as test/cat/0.png"),
        (zipped(unlabeled("train") | {"test/1.png": picture(0)}), r"It has 1 \(train\)"),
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
