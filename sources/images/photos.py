"""Photos as phones and editors save them, turned into the 32x32 pictures that the classifiers take."""

import io
import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache

import numpy as np
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from . import jpeg
from .image_set import IMAGE_SIDE, MAX_PHOTO_BYTES, Photo

MAX_PIXELS = 110_000_000
MAX_SIDE = 65_535
# Their decoders take up to twice the memory of the others. With these limits, none takes much over 1 GB.
MAX_WEBP_OR_AVIF_PIXELS = 65_000_000
PREVIEW_SIDE = 512
PHOTO_EXTENSIONS = ("jpg", "jpeg", "jfif", "png", "webp", "gif", "heic", "heif", "avif", "bmp")
NO_MEMORY = "There is not enough free memory to read this. Try again, or use a smaller file."

_DECODERS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF", "BMP")
_BAND_PIXELS = 1_000_000
_DECODER_BYTES_PER_PIXEL = 16  # the most that any of them takes, with its copies
_TOO_MANY_PIXELS = (
    f"The limit is {MAX_PIXELS // 10**6} megapixels and {MAX_SIDE:,} pixels a side: save a smaller copy."
)
_one_at_a_time = threading.Lock()  # so that the memory is that of one photo, however many threads read

register_heif_opener()
Image.MAX_IMAGE_PIXELS = MAX_PIXELS  # Pillow's own alarm would go off for a phone's 108 megapixels
Image.core.set_block_size(64 * 2**20)  # blocks this large go back to the system as soon as they are freed


class PhotoError(ValueError):
    """A file cannot be used as a photo, and the text says why."""


def read_photo(raw: bytes) -> np.ndarray:
    """(32, 32, 3) uint8: upright, center-cropped, with transparency on white."""
    with _decoded(raw) as photo:
        return _center_square(photo)


def read_photo_with_preview(raw: bytes) -> Photo:
    with _decoded(raw) as photo:
        preview_size = _scaled(photo, PREVIEW_SIDE / max(photo.size))
        return Photo(_center_square(photo), _render(photo, (0, 0, *photo.size), preview_size))


def count_pixels(raw: bytes) -> int:
    """A photo's width times its height, from its header alone."""
    with _opened(raw) as photo:
        return photo.width * photo.height


def check_photo_bytes(size: int) -> None:
    if size > MAX_PHOTO_BYTES:
        raise PhotoError(f"This file is over the limit of {MAX_PHOTO_BYTES >> 20} MB: save a smaller copy.")


@contextmanager
def _opened(raw: bytes) -> Iterator[Image.Image]:
    check_photo_bytes(len(raw))
    # WebP's decoder takes its memory before it tells the size.
    is_whole_webp = raw[8:12] == b"WEBP" and int.from_bytes(raw[4:8], "little") + 8 <= len(raw)
    pixels = MAX_PIXELS if is_whole_webp else 0
    try:
        with _one_at_a_time, Image.open(io.BytesIO(raw), formats=_DECODERS) as photo:
            pixels = photo.width * photo.height
            _check_size(photo)
            yield photo
    except PhotoError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise PhotoError(f"This photo is too large. {_TOO_MANY_PIXELS}") from error
    except UnidentifiedImageError as error:
        raise PhotoError("This file is not a JPEG, PNG, WebP, GIF, HEIC, AVIF or BMP image.") from error
    except Exception as error:  # each decoder has its own ways to fail on a broken file
        if isinstance(error, MemoryError) or not _has_memory_for(pixels):
            raise ValueError(NO_MEMORY) from error  # no PhotoError, as a zip must not go on without it
        raise PhotoError("This image is damaged or cut short: save or copy it again.") from error


def _check_size(photo: Image.Image) -> None:
    size, pixels = f"This photo is {photo.width:,} × {photo.height:,}.", photo.width * photo.height
    if photo.format in ("WEBP", "AVIF") and pixels > MAX_WEBP_OR_AVIF_PIXELS:
        limit = f"{MAX_WEBP_OR_AVIF_PIXELS // 10**6} megapixels"
        raise PhotoError(f"{size} The limit for WebP and AVIF is {limit}: save a smaller copy.")
    if pixels > MAX_PIXELS or max(photo.size) > MAX_SIDE:
        raise PhotoError(f"{size} {_TOO_MANY_PIXELS}")


def _has_memory_for(pixels: int) -> bool:
    """Decoders report a lack of memory in the same words as a broken file, so this tells the two apart."""
    try:
        np.empty((pixels, _DECODER_BYTES_PER_PIXEL), np.uint8)
    except MemoryError:
        return False
    return True


@contextmanager
def _decoded(raw: bytes) -> Iterator[Image.Image]:
    with _opened(raw) as photo:
        if photo.format in ("JPEG", "MPO"):
            photo = jpeg.open_to_the_end(raw, progressive="progressive" in photo.info)
        # A JPEG can be decoded at as little as an eighth of its size, for a fraction of the work.
        scale = max(PREVIEW_SIDE / max(photo.size), 4 * IMAGE_SIDE / min(photo.size))
        photo.draft(None, _scaled(photo, scale))
        photo.load()
        yield photo


def _scaled(photo: Image.Image, scale: float) -> tuple[int, int]:
    width, height = (max(1, round(side * min(scale, 1))) for side in photo.size)
    return width, height


def _center_square(photo: Image.Image) -> np.ndarray:
    side = min(photo.size)
    left, top = (photo.width - side) // 2, (photo.height - side) // 2
    return _render(photo, (left, top, left + side, top + side), (IMAGE_SIDE, IMAGE_SIDE))


def _render(photo: Image.Image, box: tuple[int, int, int, int], size: tuple[int, int]) -> np.ndarray:
    """Shrinking comes first, so that colors are converted and pixels turned on a small picture."""
    small = _to_srgb(_shrink(photo, box, size), photo.info.get("icc_profile"))
    with suppress(Exception):  # damaged metadata is no reason to refuse good pixels
        small.getexif()[ExifTags.Base.Orientation] = photo.getexif().get(ExifTags.Base.Orientation, 1)
        ImageOps.exif_transpose(small, in_place=True)
    return np.array(small)


def _shrink(photo: Image.Image, box: tuple[int, int, int, int], size: tuple[int, int]) -> Image.Image:
    """Average blocks of pixels one band at a time, so a large photo is never copied whole; then resample."""
    left, top, right, bottom = box
    block = max(1, max(right - left, bottom - top) // (3 * max(size)))
    width, height = (right - left) / block, (bottom - top) / block
    coarse = Image.new("CMYK" if photo.mode == "CMYK" else "RGB", (math.ceil(width), math.ceil(height)))
    band_height = block * math.ceil(_BAND_PIXELS / (block * (right - left)))
    for y in range(top, bottom, band_height):
        band = _opaque_8_bit(photo.crop((left, y, right, min(y + band_height, bottom))))
        coarse.paste(band.reduce(block), (0, (y - top) // block))
    return coarse.resize(size, Image.Resampling.LANCZOS, box=(0, 0, width, height))


def _opaque_8_bit(band: Image.Image) -> Image.Image:
    if band.mode.startswith("I"):  # 16-bit gray, which Pillow's convert would clip instead of scaling
        values = np.asarray(band)
        gray = (values >> 8).astype(np.uint8)
        if "transparency" in band.info:
            gray[values == band.info["transparency"]] = 255
        return Image.fromarray(gray)
    if band.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", band.size, "white"), band.convert("RGBA")).convert(
            "RGB"
        )
    return band if band.mode in ("RGB", "CMYK", "L") else band.convert("RGB")


def _to_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        with suppress(ImageCms.PyCMSError):  # a damaged profile, or one for gray
            return _srgb_transform(profile, picture.mode).apply(picture)
    return picture.convert("RGB")


@lru_cache(maxsize=2)  # the photos in a zip mostly share one profile
def _srgb_transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform:
    return ImageCms.buildTransform(io.BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB")
