"""Putting the site together."""

import gzip
import hashlib
import shutil
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from tqdm import tqdm

import sources
from sources import ImageSet
from ui.hosts.site.export import ExportError
from ui.hosts.site.export.folder import check_folder, replacing
from ui.hosts.site.export.packages import find_program, unpack_packages
from ui.hosts.site.export.pages import write_pages
from ui.hosts.site.export.python_files import python_files
from ui.hosts.site.export.rehearsal import portable_pickle, prepared_results
from ui.hosts.site.images import Listing, pack
from ui.hosts.static_files import STATIC, static_files, styles
from ui.runtime.image_library import CIFAR, GENERATED
from ui.scenes.format import Scene, SceneError, read_scenes
from ui.scenes.lecture import built_in_scenes
from ui.widgets.image_sets import linear_on

FEWEST_IMAGES, MOST_IMAGES = 100, 50_000
FEWEST_TEST_IMAGES = 100  # enough to hold every class


def export_site(folder: Path, image_count: int, lecture_file: Path | None = None) -> str:
    """Returns a few sentences on what was written."""
    if not FEWEST_IMAGES <= image_count <= MOST_IMAGES:
        raise ExportError(f"--images must be from {FEWEST_IMAGES} to {MOST_IMAGES:,}, not {image_count:,}.")
    lecture = _read_lecture(lecture_file) if lecture_file else built_in_scenes()
    try:
        check_folder(folder)
        find_program("npm")
        with replacing(folder) as site, tempfile.TemporaryDirectory() as scratch:
            unpack_packages(Path(scratch, "scripts"), Path(scratch, "packages"))
            images = _image_sets(image_count)
            _write_site(site, Path(scratch), images, lecture)
            size = sum(path.stat().st_size for path in site.rglob("*"))
    except OSError as error:
        raise ExportError(f"The site could not be written: {error}.") from error
    first = next(iter(images.values()))
    counts = f"{len(first.train_labels):,} training and {len(first.test_labels):,} test images"
    kind = "of CIFAR-10" if CIFAR in images else "that are generated, since CIFAR-10 was not found"
    return f"The site is in {folder}: {size / 1e6:.0f} MB, with {counts} {kind}."


def _read_lecture(file: Path) -> Sequence[Scene]:
    try:
        return read_scenes(file.read_bytes(), "lecture")
    except OSError as error:
        raise ExportError(f"The lecture {file} cannot be read: {error.strerror}.") from error
    except SceneError as error:
        raise ExportError(f"{file}: {error}") from error


def _image_sets(count: int) -> dict[str, ImageSet]:
    loaders = {GENERATED: sources.generated_images}
    if (path := sources.find_cifar10()) or sources.cifar10_dir_problem():
        loaders = {CIFAR: lambda: sources.load_cifar10(path)} | loaders
    try:
        return {
            origin: load().first(count, max(count // 5, FEWEST_TEST_IMAGES))
            for origin, load in tqdm(loaders.items(), "Loading images", leave=False, unit="")
        }
    except ValueError as error:
        raise ExportError(str(error)) from error


def _write_site(site: Path, scratch: Path, images: Mapping[str, ImageSet], lecture: Sequence[Scene]) -> None:
    sizes: dict[str, int] = {}

    def store(kind: str, content: bytes) -> str:
        # Compressed here, since hosts do not compress such files. A name with .gz would make some unpack it.
        name = f"data/{kind}-{hashlib.sha256(content).hexdigest()[:12]}.bin"
        (site / "data").mkdir(exist_ok=True)
        sizes[name] = (site / name).write_bytes(gzip.compress(content, 6, mtime=0))
        return name

    prepared = {name: store("result", pickled) for name, pickled in prepared_results(images, lecture).items()}
    with tqdm(desc="Packing", total=1 + len(images), leave=False, unit="") as bar:
        python = {name: store(name, content) for name, content in python_files(scratch, lecture).items()}
        listings = {}
        for origin, image_set in images.items():
            bar.update()
            listings[origin] = _listing(image_set, store)
    scripts = _publish(scratch / "scripts", site)
    app = _publish(_app_files(scratch / "app"), site)
    contents = {
        "scripts": scripts,
        "python": python,
        "images": listings,
        "prepared": prepared,
        "sizes": sizes,
    }
    write_pages(site, app, scripts, contents, images)


def _listing(images: ImageSet, store: Callable[[str, bytes], str]) -> Listing:
    linear = portable_pickle(linear_on(images)) if images.origin != CIFAR else None
    return Listing(
        name=images.name,
        class_names=list(images.class_names),
        train_count=len(images.train_labels),
        test_count=len(images.test_labels),
        is_part=images.is_part,
        files=[store(images.origin, content) for content in pack(images)],
        linear=store("result", linear) if linear else None,
    )


def _app_files(folder: Path) -> Path:
    for name in [*static_files(".js", "site"), "icon.svg"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(STATIC / name, folder / name)
    (folder / "styles.css").write_text(styles("site"), "utf-8")
    return folder


def _publish(folder: Path, site: Path) -> str:
    """Under a name that changes with the content, so that a browser's cache never mixes two exports."""
    digest = hashlib.sha256()
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        digest.update(path.read_bytes())
    return Path(shutil.move(folder, site / f"{folder.name}-{digest.hexdigest()[:12]}")).name
