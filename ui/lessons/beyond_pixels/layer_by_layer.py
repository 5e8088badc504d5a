"""What each layer of a convolutional network answers to, shown by the patches that excite a unit most."""

from typing import NamedTuple

import numpy as np

from engine.feature_pictures import grid_picture
from engine.images import BATCH_SIZE
from engine.losses import softmax
from engine.networks.convnet import LAYERS, ConvNet
from engine.networks.layers import convolve, pool
from engine.networks.patches import Field, Peaks, peaks, receptive_field
from sources import ImageSet, shipped_convnet_weights
from sources.images.image_set import IMAGE_SIDE
from ui.lessons.beyond_pixels.pieces import convnet, example_of, in_turn, training_note, unknown
from ui.lessons.class_templates.color_tint import CARS
from ui.runtime.html import Content, bold, progress_bar, sentence, tag
from ui.runtime.image_library import CIFAR
from ui.runtime.jobs import Job, Steps
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.image_choice import ChosenImage, choose_image, image_in_python
from ui.widgets.image_sets import choose_images, program_on_images
from ui.widgets.markup import class_bars, counted, percent, picture

SEARCHED = 2500  # training images
PATCHES = 12
RANKS = 10


class Favorites(NamedTuple):
    """The images that excite each unit of a layer most, and where. Every array is (patches, units)."""

    rows: np.ndarray
    peaks: Peaks


def layer_by_layer(stage: Stage) -> None:
    images = choose_images(stage)
    image = choose_image(stage, images, example_of(images, 6, *CARS))
    help = "Each layer’s units, in the order of how much this image excites them"
    rank = stage.slider("unit", "Unit", 1, RANKS, 1, show=_ranked, help=help)
    depth = stage.slider("depth", "Layers shown", 1, LAYERS, LAYERS, help="Fewer: guess what comes next")

    count = min(SEARCHED, len(images.train_labels))
    maps, chances = stage.cached("forward", image.pixels.tobytes(), lambda: _forward(image.pixels))
    jobs = in_turn(stage.job(find_favorites, images, layer, count) for layer in range(depth))
    columns = [_layer(images, image, layer, maps[layer], job, rank) for layer, job in enumerate(jobs)]
    columns += [tag(".layer", _heading(layer), unknown()) for layer in range(len(jobs), LAYERS)]
    source = tag("span.detail", f", from {counted(count, 'training image')}")
    footnote = tag(".footnote.muted", "Under each unit: the patches that excite it most", source)
    if stage.brief:
        stage.widen()
    stage.figure(tag(".layers", columns), footnote, width=60, height=24.5 if stage.brief else 33)

    saved = shipped_convnet_weights()
    tested = f"{saved.figures['test_count']:,} {saved.trained_on} test images"
    stage.readout(
        bold(
            "The network’s answer"
            if images.origin == CIFAR
            else f"It knows only {saved.trained_on}’s classes"
        ),
        class_bars(chances, saved.class_names, lambda share: f"{share:.0%}", int(chances.argmax()), reach=1),
        tag(".muted", f"It gets {percent(saved.figures['test_accuracy'])} of {tested} right."),
    )
    stage.takeaway(_verdict(depth))
    stage.note(training_note(images))
    stage.program(_in_python, images, image, depth, count, rank)
    stage.explain(
        """A unit of a *convolutional* layer is a small template, matched at every place of the image. Its map
        is bright where it matches. *Pooling* then keeps the best match of each 2×2 block, and the next layer
        matches its templates on those maps, so it sees more of the image. Nobody told a unit what to look
        for. Units are ranked by their strongest answer here, as a share of their strongest in the training
        images. The yellow box is what the unit sees where it answers most. Patches are cut to squares.""",
        r"h_{l} = \max(0,\, W_l * \operatorname{pool}(h_{l-1}) + b_l)",
        r" \to ".join(r"{0}^2 \times {2}".format(*each.shape) for each in maps),
        source=(ConvNet.activations, convolve, pool),
    )


def find_favorites(images: ImageSet, layer: int, count: int) -> Steps[Favorites | None]:
    found = []
    for start in range(0, count, BATCH_SIZE):
        found.append(peaks(convnet(), images.train_images[start : min(start + BATCH_SIZE, count)], layer))
        yield start / count, None
    every = Peaks(*map(np.concatenate, zip(*found, strict=True)))
    rows = np.argsort(-every.strengths, axis=0, kind="stable")[:PATCHES].copy()
    yield 1.0, Favorites(rows, Peaks(*(np.take_along_axis(each, rows, axis=0) for each in every)))


def _ranked(rank: int) -> str:
    return "most excited" if rank == 1 else f"number {rank}"


def _forward(pixels: np.ndarray) -> tuple[list[np.ndarray], np.ndarray]:
    """Each layer's maps, and the probability of each class."""
    return [maps[0] for maps in convnet().activations([pixels])], softmax(convnet().scores([pixels]))[0]


def _sight(layer: int) -> str:
    side = receptive_field(convnet(), layer).side
    return "up to the whole image" if side >= IMAGE_SIDE else f"{side}×{side} pixels"


def _heading(layer: int) -> Content:
    return tag(
        ".heading", bold(f"Layer {layer + 1}"), tag(".muted", f"sees {_sight(layer).removeprefix('up to ')}")
    )


def _layer(
    images: ImageSet, image: ChosenImage, layer: int, maps: np.ndarray, job: Job[Favorites | None], rank: int
) -> Content:
    if job.value is None:
        searching = progress_bar(job.fraction, "Searching the images")
        return tag(
            ".layer", _heading(layer), tag(".pair", picture(image.pixels, image.title, 6.8)), searching
        )
    rows, found = job.value
    excitement = maps.max(axis=(0, 1)) / np.where(found.strengths[0] > 0, found.strengths[0], np.inf)
    unit = int(np.argsort(-excitement, kind="stable")[rank - 1])
    answers, side = maps[..., unit], len(maps)
    field = receptive_field(convnet(), layer, *divmod(int(answers.argmax()), side))
    marked = tag(".marked", picture(image.pixels, image.title, 6.8), _box(field) if answers.any() else None)
    where = picture(
        grid_picture(answers.ravel(), side), f"Where unit {unit} of layer {layer + 1} answers", 6.8
    )
    patches = [
        _inside(images.train_images[row], receptive_field(convnet(), layer, *place))
        for row, strength, *place in zip(*(each[:, unit] for each in (rows, *found)), strict=True)
        if strength > 0
    ]
    return tag(
        ".layer",
        _heading(layer),
        tag(".pair", marked, where),
        tag(
            ".caption.muted.detail",
            f"Unit {unit} {'and where it answers' if answers.any() else 'is silent here'}",
        ),
        tag(".patches", [picture(patch, f"A patch that excites unit {unit}", 4.5) for patch in patches]),
    )


def _inside(pixels: np.ndarray, field: Field) -> np.ndarray:
    return pixels[max(0, field.top) : field.top + field.side, max(0, field.left) : field.left + field.side]


def _box(field: Field) -> Content:
    """Around the part of the field that lies inside the image."""
    beyond = IMAGE_SIDE - field.side
    margins = field.top, beyond - field.left, beyond - field.top, field.left
    return tag(".field", style="inset:" + " ".join(f"{max(0, each) / IMAGE_SIDE:.1%}" for each in margins))


def _verdict(depth: int) -> Content:
    words = f"A unit of layer 1 sees only *{_sight(0)}*: room for an edge or a color."
    if depth > 1:
        words += f" Each layer builds on the one before, and layer {depth} sees *{_sight(depth - 1)}*."
    return sentence(words)


def _in_python(images: ImageSet, image: ChosenImage, depth: int, count: int, rank: int) -> Lines:
    return program_on_images(
        images,
        "import numpy as np",
        "from classifier_lab.engine.networks.patches import peaks, strongest_patches",
        image_in_python(image),
        f"network, X, patches = sources.shipped_convnet(), data.train_images[:{count}], []",
        f"for layer in range({depth}):",
        "    found, here = peaks(network, X, layer), peaks(network, [image], layer).strengths[0]",
        "    most = found.strengths.max(axis=0)",
        f'    unit = np.argsort(-here / np.where(most > 0, most, np.inf), kind="stable")[{rank - 1}]',
        f"    patches.append(strongest_patches(network, X, layer, found, unit, {PATCHES}))",
        '    print("unit", unit)',
        'print("answer", sources.shipped_convnet_weights().class_names[network.predict([image])[0]])',
    )
