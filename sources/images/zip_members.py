"""The image files in a zip, read in memory and within limits that a false header cannot lift."""

import io
import zipfile

from .photos import NO_MEMORY, PHOTO_EXTENSIONS, PhotoError, check_photo_bytes
from .zip_names import member_paths

MAX_ZIP_BYTES = 200 * 2**20
MAX_UNPACKED_BYTES = 2**30
MAX_IMAGES = 10_000
MAX_ENTRIES = 50_000  # macOS adds a hidden entry for each file, and labeling tools another
MAX_DEPTH = 20

# Images that cannot be read are worth listing. Other files, such as a README, are not.
_IMAGE_EXTENSIONS = (*PHOTO_EXTENSIONS, "tif", "tiff", "svg", "psd", "dng", "jxl", "ppm", "pgm")
_ENTRY_SIGNATURE = b"PK\x01\x02"
_ENCRYPTED_FLAG = 0x1


def open_zip(raw: bytes) -> zipfile.ZipFile:
    if len(raw) > MAX_ZIP_BYTES:
        raise ValueError(
            f"This zip is over the limit of {MAX_ZIP_BYTES >> 20} MB. Use fewer or smaller images."
        )
    # Opening lists every entry, whatever number the zip claims to have, and millions would fit.
    if raw.count(_ENTRY_SIGNATURE) > MAX_ENTRIES:
        raise ValueError(f"This zip holds over {MAX_ENTRIES:,} files. The limit is {MAX_IMAGES:,} images.")
    try:
        return zipfile.ZipFile(io.BytesIO(raw))
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError) as error:
        raise ValueError("This file is not a zip, or it is cut short. Pack the folders again.") from error


def image_members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """The entries that are named like images, by path, in order."""
    entries = zip(member_paths(archive.infolist()), archive.infolist(), strict=True)
    members = {path: member for path, member in entries if _is_image(path)}
    if len(members) > MAX_IMAGES:
        raise ValueError(f"This zip holds {len(members):,} images. The limit is {MAX_IMAGES:,}.")
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise ValueError(
            f"This zip unpacks to over the limit of {MAX_UNPACKED_BYTES >> 30} GB. Use smaller images."
        )
    if sum(member.compress_size for member in archive.infolist()) > MAX_ZIP_BYTES:
        raise ValueError("This zip is damaged: its files overlap. Pack the folders again.")
    if any(member.flag_bits & _ENCRYPTED_FLAG for member in members.values()):
        raise ValueError("This zip is protected by a password. Pack it again without one.")
    if any(path.count("/") > MAX_DEPTH for path in members):
        raise ValueError(f"This zip has folders more than {MAX_DEPTH} deep. Pack only the class folders.")
    return dict(sorted(members.items()))


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    check_photo_bytes(member.file_size)
    # zipfile can stop unpacking at a given size only with these two methods, which zip tools default to.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise PhotoError("This file is packed in an unusual way: zip it again with the default settings.")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)
    except MemoryError as error:
        raise ValueError(NO_MEMORY) from error
    except Exception as error:  # a bad header, checksum or stream each raise their own kind
        raise PhotoError("This file is damaged inside the zip: pack it again.") from error


def _is_image(path: str) -> bool:
    hidden = any(part.startswith(".") or part == "__MACOSX" for part in path.split("/"))
    return not hidden and "." in path and path.rpartition(".")[2].lower() in _IMAGE_EXTENSIONS
