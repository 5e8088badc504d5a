import io
import struct
import subprocess
import sys
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageFile, ImageOps

from sources import read_photo, read_photo_with_preview

FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "HEIF", "AVIF", "BMP"]
QUARTERS = np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 0]]], np.uint8)


def saved(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def quarters(width=96, height=64):
    return Image.fromarray(QUARTERS).resize((width, height), Image.Resampling.NEAREST)


def corners(pixels):
    return pixels[np.ix_([4, -5], [4, -5])].astype(int)


def png_that_claims(width, height):
    raw = saved(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + raw[24:29]
    return raw[:12] + header + struct.pack(">I", zlib.crc32(header)) + raw[33:]


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_is_read(format):
    image = read_photo(saved(quarters(), format))
    assert (image.shape, image.dtype) == ((32, 32, 3), np.uint8)
    np.testing.assert_allclose(corners(image), QUARTERS, atol=8)


def test_a_32_pixel_picture_is_unchanged_and_margins_are_cut_off():
    pixels = np.random.default_rng(0).integers(256, size=(32, 52, 3), dtype=np.uint8)
    np.testing.assert_array_equal(read_photo(saved(Image.fromarray(pixels))), pixels[:, 10:42])


@pytest.mark.parametrize("format", ["JPEG", "PNG"])
def test_a_large_photo_agrees_with_a_plain_resize(format):
    coarse = np.random.default_rng(0).integers(256, size=(15, 20, 3), dtype=np.uint8)
    original = Image.fromarray(coarse).resize((2051, 1533))
    raw = saved(original, format, compress_level=1)
    photo = read_photo_with_preview(raw)
    assert np.abs(photo.image - np.array(ImageOps.fit(original, (32, 32), Image.LANCZOS), int)).mean() < 2.5
    assert np.abs(photo.preview - np.array(original.resize((512, 383)), int)).mean() < 2.5
    np.testing.assert_array_equal(photo.image, read_photo(raw))


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"])
@pytest.mark.parametrize(
    ("orientation", "stored"),
    [(2, Image.FLIP_LEFT_RIGHT), (3, Image.ROTATE_180), (6, Image.ROTATE_90), (8, Image.ROTATE_270)],
)
def test_rotated_photos_come_out_upright(format, orientation, stored):
    exif = Image.Exif()
    exif[0x0112] = orientation
    photo = read_photo_with_preview(saved(quarters().transpose(stored), format, exif=exif.tobytes()))
    assert photo.preview.shape == (64, 96, 3)
    np.testing.assert_allclose(corners(photo.image), QUARTERS, atol=8)
    np.testing.assert_allclose(corners(photo.preview), QUARTERS, atol=8)


@pytest.mark.parametrize(
    ("mode", "value", "options", "expected"),
    [
        ("I;16", 0, {}, 0),
        ("I;16", 32896, {}, 128),
        ("I;16", 65535, {}, 255),
        ("I;16", 300, {"transparency": 300}, 255),
        ("L", 77, {}, 77),
        ("1", 1, {}, 255),
        ("LA", (0, 128), {}, 127),
        ("RGBA", (0, 0, 0, 0), {}, 255),
        ("RGB", (1, 2, 3), {"transparency": (1, 2, 3)}, 255),
        ("P", 0, {"format": "GIF", "transparency": 0}, 255),
        ("CMYK", (0, 255, 255, 0), {"format": "JPEG"}, (255, 0, 0)),
        ("RGB", (9, 9, 9), {"icc_profile": b"damaged", "exif": b"Exif\0\0damaged"}, 9),
    ],
)
def test_pixel_formats(mode, value, options, expected):
    assert (read_photo(saved(Image.new(mode, (300, 200), value), **options)) == expected).all()


def test_a_color_profile_is_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    image = read_photo(saved(Image.new("RGB", (8, 8), "red"), icc_profile=swapped))
    np.testing.assert_allclose(image[0, 0], (0, 0, 255), atol=2)


@pytest.mark.parametrize("size", [(1, 1), (1, 5000), (5000, 1)])
def test_extreme_shapes(size):
    photo = read_photo_with_preview(saved(Image.new("RGB", size, "blue")))
    assert (photo.image == (0, 0, 255)).all()
    assert 1 <= min(photo.preview.shape[:2]) <= max(photo.preview.shape[:2]) <= 512


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_refusals_name_the_cause():
    for raw, message in [
        (b"", "not a JPEG"),
        (b"%PDF-1.7", "not a JPEG"),
        (saved(quarters(), "JPEG")[:-100], "cut short"),
        (bytes(25 * 2**20 + 1), "25 MB"),
        (png_that_claims(11_000, 10_001), "110 megapixels"),
        (png_that_claims(60_000, 60_000), "110 megapixels"),
        (png_that_claims(1, 10**8), "65,535 pixels a side"),
    ]:
        with pytest.raises(ValueError, match=message):
            read_photo(raw)


def test_the_formats_that_take_most_memory_have_a_lower_limit(monkeypatch):
    monkeypatch.setattr("sources.images.photos.MAX_WEBP_OR_AVIF_PIXELS", 96 * 64)
    for format in ("WEBP", "AVIF"):
        assert read_photo(saved(quarters(96, 64), format)).shape == (32, 32, 3)
        with pytest.raises(ValueError, match=r"98 × 64\. The limit for WebP and AVIF"):
            read_photo(saved(quarters(98, 64), format))
    assert read_photo(saved(quarters(98, 64), "PNG")).shape == (32, 32, 3)


@pytest.mark.parametrize("format", FORMATS)
def test_a_damaged_file_gives_a_picture_or_a_value_error(format):
    raw = saved(quarters(), format)

    @given(st.integers(0, len(raw)), st.binary(max_size=4))
    def check(position, damage):
        with suppress(ValueError):
            assert read_photo(raw[:position] + damage + raw[position + 2 :]).shape == (32, 32, 3)

    check()


def textured(width, height):
    coarse = np.random.default_rng(0).integers(256, size=(height // 4, width // 4, 3), dtype=np.uint8)
    return Image.fromarray(coarse).resize((width, height))


JPEG_KINDS = [{}, {"progressive": True}, {"restart_marker_rows": 1}, {"optimize": True, "subsampling": 0}]


@pytest.mark.parametrize("options", JPEG_KINDS)
@pytest.mark.parametrize("picture", [textured(96, 64), textured(2200, 600).convert("L"), quarters()])
@pytest.mark.parametrize("ending", [b"", b"\xff", b"data that the phone adds"])
def test_a_jpeg_with_no_end_marker_is_read(options, picture, ending):
    raw = saved(picture, "JPEG", **options)
    np.testing.assert_array_equal(read_photo(raw[:-2] + ending), read_photo(raw))
    assert not ImageFile.LOAD_TRUNCATED_IMAGES


@pytest.mark.parametrize("options", JPEG_KINDS)
def test_a_jpeg_that_is_cut_short_is_refused(options):
    raw = saved(textured(200, 120), "JPEG", **options)
    last_scan = raw.rindex(b"\xff\xda")
    for length in [*range(700, len(raw) - 20, 97), max(700, last_scan), max(700, raw.rindex(b"\xff\xc4"))]:
        with pytest.raises(ValueError, match="cut short"):
            read_photo(raw[:length])


WITH_LITTLE_MEMORY = """
import resource, sys
from pathlib import Path
from sources import read_photo
raw = sys.stdin.buffer.read()
used = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 20 * 2**20,) * 2)
read_photo(raw)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on memory")
@pytest.mark.parametrize(
    ("format", "options"),
    [
        ("PNG", {}),
        ("JPEG", {"progressive": True, "subsampling": 0}),
        ("WEBP", {"method": 0}),
        ("AVIF", {"speed": 10}),
    ],
)
def test_a_lack_of_memory_is_not_called_damage(format, options):
    raw = saved(Image.new("RGB", (3000, 3000)), format, **options)
    command = [sys.executable, "-c", WITH_LITTLE_MEMORY]
    result = subprocess.run(command, input=raw, capture_output=True, cwd=Path(__file__).parents[2])
    assert result.stderr.splitlines()[-1].startswith(b"ValueError: There is not enough free memory")
