"""Choosing the pictures that an image lesson runs on, and the classifiers trained on them."""

import threading
from collections.abc import Callable, Hashable, Iterable
from functools import cache
from pathlib import Path
from typing import TypeVar, cast
from weakref import WeakKeyDictionary

from cachetools import LRUCache, cached

from engine import KNearestNeighbors, LinearClassifier, LinearModel
from sources import ImageSet, cifar10_dir_problem, find_cifar10, generated_images, shipped_weights
from ui.cifar_copy import download, is_cifar, loaded_copy, start_download
from ui.jobs import Steps
from ui.markup import progress_bar
from ui.programs import program
from ui.stage import Stage
from ui.workspace import OWN

T = TypeVar("T")

CIFAR, GENERATED = "cifar", "generated"
DOWNLOAD_POLL_MS = 500

_drawn: LRUCache[Hashable, ImageSet] = LRUCache(maxsize=1)
_generated = cached(_drawn, condition=threading.Condition())(generated_images)
_damaged: dict[Path, str] = {}  # copies that failed to load, and why
_models: WeakKeyDictionary[ImageSet, dict[Hashable, object]] = WeakKeyDictionary()  # they go with their set
_training = threading.Lock()


def choose_images(stage: Stage) -> ImageSet:
    """Draw the choice of pictures and return them. Without CIFAR-10, offer its download."""
    return cast(ImageSet, choose_images_or_weights(stage, weights_suffice=False))


def choose_images_or_weights(
    stage: Stage, weights_suffice: bool = True, load: bool = True
) -> ImageSet | None:
    """As choose_images, but None stands for CIFAR-10's shipped weights: it is absent, or not to be loaded."""
    if stage.pressed("download"):
        start_download()
        _damaged.clear()
    path = None if download.running else find_cifar10()
    present = path is not None and path not in _damaged
    own = stage.workspace.own_images
    options = {CIFAR: "CIFAR-10"} if present or weights_suffice else {}
    options |= {GENERATED: "Generated pictures"} | ({OWN: own.name} if own else {})
    chosen = stage.select("images", "Images", options, help="The labeled pictures to learn from")
    if not present:
        _offer_download(stage, _damaged.get(path) if path else cifar10_dir_problem())
    if stage.stored("images") in {CIFAR, OWN} - options.keys():
        missing = (
            "CIFAR-10 is not on this server"
            if stage.stored("images") == CIFAR
            else "Uploaded images are not kept"
        )
        stage.note(f"{missing}, so this shows {options[chosen]}.")

    if chosen == OWN:
        return own
    if chosen == GENERATED:
        stage.note("These pictures are generated drawings, not CIFAR-10.")
        return stage.result("Drawing the generated pictures", _call, _generated)
    if path is None or not present or not load:
        return None
    try:
        return stage.result("Loading CIFAR-10", _call, loaded_copy, path)
    except ValueError as error:
        _damaged[path] = str(error)
        stage.panel.pop()
        return choose_images_or_weights(stage, weights_suffice)


def _offer_download(stage: Stage, problem: str | None) -> None:
    if download.running:
        stage.readout(progress_bar(download.fraction, "Downloading CIFAR-10. The app stays usable."))
        stage.again(DOWNLOAD_POLL_MS)
        return
    label = "Try the download again" if download.failure else "Download CIFAR-10 (170 MB)"
    stage.button("download", label, help="Fetch the 60,000 photos once, for every visitor of this server")
    if reason := download.failure or problem:
        stage.note(reason)


def sizes_up_to(available: int, sizes: Iterable[int]) -> tuple[int, ...]:
    """The sizes that fit a set of images, and last the whole set."""
    return (*(size for size in sizes if size < available), available)


def images_in_python(images: ImageSet) -> str:
    """A line that puts these images in `data`, after `from classifier_lab import sources`."""
    if is_cifar(images):
        return "data = sources.load_cifar10(sources.find_cifar10())"
    if images in list(_drawn.values()):
        return "data = sources.generated_images()"
    return 'data, left_out = sources.read_image_zip(open("images.zip", "rb").read(), "Yours")'


def linear_in_python(images: ImageSet | None) -> str:
    """A line that puts linear_on(images) in `linear`."""
    if images is None or is_cifar(images):
        return "linear = engine.LinearModel.from_arrays(sources.shipped_weights().arrays)"
    return "linear = engine.LinearClassifier().train(data.train_images, data.train_labels).model"


def program_on_images(images: ImageSet | None, *lines: str) -> str:
    """Those lines as a whole program, with the images in `data`."""
    data = [images_in_python(images)] if images else []
    return program("from classifier_lab import engine, sources", *data, *lines)


@cache
def shipped_model() -> LinearModel:
    return LinearModel.from_arrays(shipped_weights().arrays)


def knn_on(images: ImageSet, metric: str) -> KNearestNeighbors:
    """The shared search over all training images. This may take seconds, so call it inside a job."""
    return _kept(
        images, metric, lambda: KNearestNeighbors(1, metric).train(images.train_images, images.train_labels)
    )


def linear_on(images: ImageSet) -> LinearModel:
    """The default linear classifier. This may take a second, so call it inside a job."""
    if is_cifar(images):
        return shipped_model()
    return _kept(
        images, "linear", lambda: LinearClassifier().train(images.train_images, images.train_labels).model
    )


def ready_knn(stage: Stage, images: ImageSet, metric: str) -> KNearestNeighbors:
    label = f"Indexing {len(images.train_labels):,} images for the {metric.upper()} distance"
    return stage.result(label, _call, knn_on, images, metric)


def ready_linear(stage: Stage, images: ImageSet) -> LinearModel:
    return stage.result("Training the linear classifier", _call, linear_on, images)


def _kept(images: ImageSet, name: Hashable, make: Callable[[], T]) -> T:
    if name not in _models.get(images, {}):
        with _training:  # one at a time, which also bounds the memory that building takes
            models = _models.setdefault(images, {})
            if name not in models:
                models[name] = make()
    return cast(T, _models[images][name])


def _call(function: Callable[..., T], *arguments: Hashable) -> Steps[T]:
    yield 1.0, function(*arguments)
