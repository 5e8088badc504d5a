"""The image set, class by class: a few training images of each, and a test image."""

import numpy as np

from sources import ImageSet, write_csv
from ui.runtime.html import Content, bold, sentence, tag
from ui.runtime.stage import Stage
from ui.widgets.image_sets import choose_images, program_on_images
from ui.widgets.markup import counted, percent, picture, share_formula

TRAINING_ROWS = 2
LAST_PAGE = 9999


def classes(stage: Stage) -> None:
    stage.widen()
    images = choose_images(stage)
    page = stage.number("examples", 0, LAST_PAGE, 0)
    if stage.button("more-examples", "Other examples", primary=True, help="The next images of each class"):
        page = (page + 1) % LAST_PAGE
        stage.set("examples", page)
    names, train, test = images.class_names, images.train_labels, images.test_labels
    train_counts, test_counts = (np.bincount(labels, minlength=len(names)) for labels in (train, test))

    training = _gallery(images, "Training", images.train_images, train, page, TRAINING_ROWS)
    testing = _gallery(images, "Test", images.test_images, test, page, 1)
    stage.figure(training, tag(".the-problem-unnamed", testing), width=66, height=25)

    sizes = f"*{counted(len(train), 'training image')}* and *{counted(len(test), 'test image')}*"
    guess = f"Guessing gets *{percent(1 / len(names), 0)}* right."
    stage.takeaway(sentence(f"$name: {sizes} in {len(names)} classes. {guess}", name=images.name))
    rows = list(zip(names, train_counts.tolist(), test_counts.tolist(), strict=True))
    stage.export("Classes (CSV)", "classes.csv", lambda: write_csv(["class", "training", "test"], rows))
    lines = [
        "for label, name in enumerate(data.class_names):",
        "    print(name, (data.train_labels == label).sum(), (data.test_labels == label).sum())",
    ]
    stage.program(program_on_images, images, lines)
    stage.explain(
        """A classifier learns from the **training set**. The **test set** is kept back, to measure it on
        images that it has never seen. Each image has 32 × 32 pixels and one label. Any score should be
        compared with that of a random guess.""",
        rf"\text{{chance of a right guess}} = {share_formula(1, len(names))}",
    )


def _gallery(
    images: ImageSet, part: str, pixels: np.ndarray, labels: np.ndarray, page: int, count: int
) -> Content:
    """A column for each class. After its last images come its first again."""
    columns = []
    for label, name in enumerate(images.class_names):
        members = np.flatnonzero(labels == label)
        rows = np.roll(members, -page * count)[:count]
        shown = [picture(pixels[row], f"{part} image {row}: {name}", 6.2) for row in rows]
        columns.append(tag(".column", tag("b.the-problem-cut", name), shown))
    source = f" ({images.name})" if part == "Training" else ""
    heading = bold(f"{part} set"), f": {counted(len(labels), 'image')}{source}"
    return tag("", tag(".the-problem-part", heading), tag(".the-problem-classes", columns))
