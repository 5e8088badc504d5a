"""The test on recordings that were held out, and the collection as a file and a program."""

import io
import re
import zipfile

import numpy as np

from engine.evaluation import accuracy_by_k
from engine.splits import accuracy_on_part
from sources import ImageSet
from sources.images.collection import Collection
from ui.runtime.html import sentence, tag
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.runtime.teaching import SKETCH, generated_note
from ui.widgets.image_sets import program_on_images
from ui.widgets.markup import percent, png_bytes


def say_test_result(stage: Stage, source: str, k: int, metric: str) -> None:
    collection = stage.teaching.collection(source)
    if note := generated_note(collection):
        stage.note(note)
    if (images := collection.image_set) is None:
        stage.readout(tag(".teach-test", "No test yet"))
        stage.note(_what_is_missing(collection, source))
        return
    k, count = min(k, len(images.train_labels)), len(images.test_labels)
    honest, by_frame = stage.cached(
        "test", (collection, k, metric), lambda: _accuracies(collection, images, k, metric)
    )
    noun = "sketches" if source == SKETCH else "frames"
    stage.readout(tag(".teach-test", sentence(f"Test: *{percent(honest, 0)}* of {count} held-out {noun}")))
    if source != SKETCH:
        words = "The test holds out whole recordings."
        if round(100 * by_frame) > round(100 * honest):
            words += f" Single frames held out at random would flatter it, with {percent(by_frame, 0)}."
        stage.note(words)


def _what_is_missing(collection: Collection, source: str) -> str:
    needs = ", ".join(
        f"{'one more' if taught.recordings else 'two'} of “{taught.name}”"
        for taught in collection.classes
        if not taught.held_out
    )
    if source == SKETCH:
        return f"The test and the lessons need two sketches of each class. Add {needs}."
    return (
        f"The test holds out whole recordings, so it and the lessons need two of each class. Record {needs}."
    )


def _accuracies(collection: Collection, images: ImageSet, k: int, metric: str) -> tuple[float, float]:
    """With whole recordings held out, and with as many single frames."""
    splits = images.train_images, images.train_labels, images.test_images, images.test_labels
    is_test = np.random.default_rng(0).permutation(collection.is_test)
    by_frame = accuracy_on_part(collection.images, collection.labels, ~is_test, is_test, [k], metric)
    return accuracy_by_k(*splits, [k], metric)[0], by_frame[0]


def offer_set(stage: Stage, collection: Collection, k: int, metric: str) -> None:
    if len(collection.labels):
        stage.export("Examples (zip)", "images.zip", lambda: _zip(collection))
    if images := collection.image_set:
        stage.program(_in_python, images, min(k, len(images.train_labels)), metric)


def _zip(collection: Collection) -> bytes:
    """As Your data reads it. A folder's number keeps the classes in order, and apart."""
    names = enumerate(collection.class_names, start=1)
    folders = [re.sub(r"[^\w -]", "_", f"{number} {name}") for number, name in names]
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for row, (label, is_test) in enumerate(zip(collection.labels, collection.is_test, strict=True)):
            path = f"{'test' if is_test else 'train'}/{folders[label]}/{row:03}.png"
            archive.writestr(path, png_bytes(collection.images[row]))
    return file.getvalue()


def _in_python(images: ImageSet, k: int, metric: str) -> Lines:
    return program_on_images(
        images,
        f'knn = engine.KNearestNeighbors({k}, "{metric}").train(data.train_images, data.train_labels)',
        'print("test accuracy", knn.score(data.test_images, data.test_labels))',
    )
