"""Choosing the one image that an experiment looks at: a test image, or the visitor's own photo."""

from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from engine import LinearModel
from engine.losses import softmax
from sources import ImageSet, Photo
from ui.runtime.html import setter, tag
from ui.runtime.stage import Stage
from ui.runtime.workspace import OWN_PHOTO
from ui.widgets.markup import picture


@dataclass(frozen=True, eq=False)
class ChosenImage:
    pixels: np.ndarray
    number: int  # its place in the test set, or OWN_PHOTO
    label: int | None  # unknown for a photo
    photo: Photo | None = None

    @property
    def title(self) -> str:
        return "Your photo" if self.photo else f"Test image {self.number}"


def choose_image(
    stage: Stage, images: ImageSet, default: int = 0, among: np.ndarray | None = None
) -> ChosenImage:
    """By number, at random (from `among`, if given) or by upload. A thumbnail sets "image" too."""
    count, photo = len(images.test_labels), stage.photo
    if stage.pressed("random-image"):
        pool = among if among is not None and len(among) else count
        stage.set("image", int(np.random.default_rng().choice(pool)))
    wants_photo = stage.stored("image") == OWN_PHOTO
    with stage.row():
        if photo and wants_photo:
            stage.number("image", OWN_PHOTO, OWN_PHOTO, OWN_PHOTO)  # read, so that it is in links
            stage.control(setter(".action", {"image": default}, "Test images", title="Leave your photo"))
        else:
            number = stage.number_box(
                "image", "Image", 0, count - 1, default, help="A test image, by its number"
            )
        stage.button("random-image", "Random", help="Another test image")
        stage.dialog_button("photo", "Your photo", help="Upload a photo, or take one")
    if photo and wants_photo:
        return ChosenImage(photo.image, OWN_PHOTO, None, photo)
    if wants_photo:
        stage.note("Photos are not kept in links, so this shows a test image.")
    return ChosenImage(images.test_images[number], number, int(images.test_labels[number]))


def photo_preview(photo: Photo) -> Markup:
    height, width = photo.preview.shape[:2]
    original = picture(photo.preview, "Your photo", 12 * min(width / height, 2))
    shrunk = picture(photo.image, "Its middle, at 32 by 32 pixels", 12)
    before = tag(".column", original, "Original") if photo.preview is not photo.image else None
    return tag(".row", before, tag(".column", shrunk, "32 × 32"))


def class_called(images: ImageSet, *names: str) -> int:
    """The class with one of these names, or else the first."""
    return next((label for label, name in enumerate(images.class_names) if name in names), 0)


def opening_candidates(images: ImageSet, label: int, count: int = 20) -> np.ndarray:
    """The first test images of a class, among which a view picks the one to open on. Or else of any class."""
    members = images.test_labels == label
    return np.flatnonzero(members | ~members.any())[:count]


def telling_example(images: ImageSet, model: LinearModel, *names: str) -> int:
    """A good image to open on: of the first test images of that class, the one with the clearest lead."""
    label = class_called(images, *names)
    numbers = opening_candidates(images, label)
    return int(numbers[softmax(model.scores(images.test_images[numbers]))[:, label].argmax()])


def image_in_python(image: ChosenImage) -> str:
    """A line that puts it in `image`, after that of images_in_python."""
    if image.photo:
        return 'image = sources.read_photo(open("photo.jpg", "rb").read())'
    return f"image = data.test_images[{image.number}]"
