"""Choosing the pictures that an image lesson runs on, and the classifiers trained on them."""

import threading
from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import TypeVar, cast
from weakref import WeakKeyDictionary

from engine import KNearestNeighbors, LinearClassifier, LinearModel
from sources import ImageSet, shipped_weights
from ui.runtime.html import progress_bar
from ui.runtime.image_library import CIFAR, GENERATED, OWN
from ui.runtime.jobs import in_one_step
from ui.runtime.programs import Lines
from ui.runtime.records import Record
from ui.runtime.stage import Stage
from ui.runtime.teaching import SKETCH, generated_note

T = TypeVar("T")

DOWNLOAD_POLL_MS = 500

_models: WeakKeyDictionary[ImageSet, dict[Hashable, object]] = WeakKeyDictionary()  # they go with their set
_training = threading.Lock()


class MissedCifar(Record):
    name = "missed-cifar"
    lasts = "session"
    missed: bool = False
    asked: bool = False  # by pressing Download


def choose_images(stage: Stage) -> ImageSet:
    """Draw the choice of pictures and return them. Without CIFAR-10, offer its download."""
    return cast(ImageSet, choose_images_or_weights(stage, weights_suffice=False))


def choose_images_or_weights(
    stage: Stage, weights_suffice: bool = True, load: bool = True
) -> ImageSet | None:
    """As choose_images, but None stands for CIFAR-10's shipped weights: it is absent, or not to be loaded."""
    library, own = stage.library, stage.own_images
    if stage.pressed("download") and library.can_download:
        library.start_download()
    path = library.find_cifar()
    missed = stage.recall(MissedCifar)
    if path and missed.missed:
        _tell_of_arrival(stage, missed)
    options = {CIFAR: library.title(CIFAR)} if path or weights_suffice else {}
    options |= {GENERATED: library.title(GENERATED)} | ({OWN: own.name} if own else {})
    chosen = stage.select("images", "Images", options, help="The labeled pictures to learn from")
    if not path and library.can_download:
        _offer_download(stage)
        asked = missed.asked or stage.pressed("download")
        stage.remember(MissedCifar(missed=asked or chosen == GENERATED, asked=asked))
    if stage.stored("images") not in (None, CIFAR, GENERATED, OWN):
        stage.note(f"No images are called “{stage.stored('images')}”, so this shows {options[chosen]}.")
    elif stage.stored("images") in {CIFAR, OWN} - options.keys():
        missing = (
            "A taught class has too few examples" if stage.taught_source else "Uploaded images are not kept"
        )
        if stage.stored("images") == CIFAR:
            missing = "CIFAR-10 is not on this server"
        stage.note(f"{missing}, so this shows {options[chosen]}.")

    if chosen == OWN:
        sketches = stage.teaching.collection(SKETCH)
        if own is sketches.image_set and (note := generated_note(sketches)):
            stage.disclose(note)
        return own
    if chosen == GENERATED:
        stage.disclose("These pictures are generated drawings, not CIFAR-10.")
        return stage.result("Drawing the generated pictures", library.load_generated)
    if path is None or not load:
        return None
    try:
        return stage.result("Loading CIFAR-10", library.load_cifar, path)
    except ValueError:
        if library.find_cifar() == path:
            raise
        stage.wait("Loading CIFAR-10")  # the next frame does without this copy, and says why


def _tell_of_arrival(stage: Stage, missed: MissedCifar) -> None:
    """The pictures never change under a click, nor against a visitor's choice, nor without a word."""
    stage.remember(MissedCifar())
    choice = stage.stored("images")
    clicked = stage.just_set - {"view"}
    if not clicked and (missed.asked or choice in (None, CIFAR)):
        stage.set("images", CIFAR)
        stage.announce("CIFAR-10 has arrived, and the lessons now use it.")
    elif choice != CIFAR or "images" not in clicked:
        stage.set("images", OWN if choice == OWN else GENERATED)
        stage.announce("CIFAR-10 has arrived. Choose it under Images.")


def _offer_download(stage: Stage) -> None:
    library = stage.library
    if library.downloading:
        stage.readout(progress_bar(library.download_fraction, "Downloading CIFAR-10. The app stays usable."))
        stage.again(DOWNLOAD_POLL_MS)
        return
    label = "Try the download again" if library.download_failure else "Download CIFAR-10 (170 MB)"
    stage.button("download", label, help="Fetch the 60,000 photos once, for every visitor of this server")
    if reason := library.why_no_cifar():
        stage.note(reason)


def sizes_up_to(available: int, sizes: Iterable[int]) -> tuple[int, ...]:
    """The sizes that fit a set of images, and last the whole set."""
    return (*(size for size in sizes if size < available), available)


def linear_in_python(images: ImageSet | None) -> str:
    """A line that puts linear_on(images) in `linear`."""
    if images is None or images.origin == CIFAR:
        return "linear = engine.LinearModel.from_arrays(sources.shipped_weights().arrays)"
    return "linear = engine.LinearClassifier().train(data.train_images, data.train_labels).model"


def program_on_images(images: ImageSet | None, *lines: Lines) -> Lines:
    """Those lines, after some that import `engine` and `sources` and put the images in `data`."""
    loading = {
        CIFAR: "data = sources.load_cifar10(sources.find_cifar10())",
        GENERATED: "data = sources.generated_images()",
        OWN: 'data, left_out = sources.read_image_zip(open("images.zip", "rb").read(), "Yours")',
    }
    load = loading[images.origin] if images else ""
    if images and images.is_part:
        load += f".first({len(images.train_labels)}, {len(images.test_labels)})"
    return ["from classifier_lab import engine, sources", load, *lines]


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
    if images.origin == CIFAR:
        return shipped_model()
    return _kept(
        images, "linear", lambda: LinearClassifier().train(images.train_images, images.train_labels).model
    )


def keep_linear(images: ImageSet, model: LinearModel) -> None:
    """What linear_on(images) gave on a quicker computer."""
    _kept(images, "linear", lambda: model)


def ready_linear(stage: Stage, images: ImageSet) -> LinearModel:
    return stage.result("Training the linear classifier", in_one_step, linear_on, images)


def _kept(images: ImageSet, name: Hashable, make: Callable[[], T]) -> T:
    if name not in _models.get(images, {}):
        with _training:  # one at a time, which also bounds the memory that building takes
            models = _models.setdefault(images, {})
            if name not in models:
                models[name] = make()
    return cast(T, _models[images][name])
