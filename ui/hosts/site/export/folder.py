"""The folder that the site goes into. Only an earlier export is ever replaced, and only by a whole one."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ui.hosts.site.export import ExportError

LISTING = "exported-files.txt"
HOST_FILES = {"CNAME"}  # GitHub Pages keeps a site's domain in it


def check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ExportError(f"{folder} is a file. Name a new or empty folder for the site.")
    listing = folder / LISTING
    exported = {LISTING, *listing.read_text("utf-8").splitlines()} if listing.is_file() else set()
    if other := next((name for name in _files_in(folder) if name not in exported), None):
        raise ExportError(
            f"{folder} holds other files, such as {other}, so nothing was written. "
            "Name a new or empty folder, or one that holds only an earlier export."
        )


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Gives an empty folder, whose content takes the place of the earlier export if all goes well."""
    with tempfile.TemporaryDirectory() as scratch:
        fresh = Path(scratch)
        yield fresh
        (fresh / LISTING).write_text("\n".join(sorted(_files_in(fresh))), "utf-8")
        check_folder(folder)
        folder.mkdir(parents=True, exist_ok=True)
        # Beside the old files first, so that a full disk leaves them whole.
        with tempfile.TemporaryDirectory(prefix=".export-", dir=folder) as nearby:
            shutil.copytree(fresh, nearby, dirs_exist_ok=True)
            for entry in _entries(folder):
                shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
            for entry in _entries(Path(nearby)):
                entry.rename(folder / entry.name)


def _entries(folder: Path) -> list[Path]:
    """Without .git, .DS_Store and the like, which are left alone."""
    return [
        path for path in folder.glob("*") if not path.name.startswith(".") and path.name not in HOST_FILES
    ]


def _files_in(folder: Path) -> Iterator[str]:
    for entry in _entries(folder):
        for path in entry.rglob("*") if entry.is_dir() and not entry.is_symlink() else [entry]:
            if (path.is_symlink() or not path.is_dir()) and path.name != ".DS_Store":
                yield path.relative_to(folder).as_posix()
