"""Changes to an image that leave what it shows alone.

An alteration takes a uint8 image (height, width, 3), or a stack, and an amount from 0 (untouched) to 1.
The result is uint8 too, and apart from that rounding it changes smoothly with the amount.
"""

import numpy as np

Color = tuple[int, int, int]

GREEN: Color = (60, 170, 60)
LEAF: Color = (115, 255, 0)
BLACK: Color = (0, 0, 0)
LUMA = np.array([0.299, 0.587, 0.114], np.float32)  # how bright red, green and blue look (ITU-R BT.601)


def shift(image: np.ndarray, amount: float) -> np.ndarray:
    """Move the picture right, by up to half its width. The left edge is drawn out to fill the gap."""
    rows, columns = _grid(image)
    return _sample(image, rows, columns - amount * image.shape[-2] / 2)


def turn(image: np.ndarray, amount: float) -> np.ndarray:
    """Walk the camera around the picture, by up to 50 degrees to the side, and tilt it a little.

    The picture stands like a poster, so its far side shrinks. Its edges are drawn out to fill the frame.
    """
    rows, columns = _grid(image)
    middle = complex(columns.mean(), rows.mean())
    angle, distance = np.radians(50 * amount), 1.2 * columns.shape[1]
    stepped_back = distance + 1.1 * np.sin(angle) * middle.real  # so that the near side stays in the frame
    seen = (columns + 1j * rows - middle) * np.exp(-0.25j * angle)
    # Follow the ray through each pixel to where it meets the poster.
    reach = stepped_back / (distance * np.cos(angle) - seen.real * np.sin(angle))
    return _sample(image, middle.imag + reach * seen.imag * np.cos(angle), middle.real + reach * seen.real)


def warp(image: np.ndarray, amount: float) -> np.ndarray:
    """Bend the picture along two waves, each up to an eighth of its side high."""
    rows, columns = _grid(image)
    height, width = rows.shape
    down = amount * height / 8 * np.sin(2 * np.pi * columns / width)
    across = amount * width / 8 * np.sin(2 * np.pi * rows / height)
    return _sample(image, rows + down, columns + across)


def tint(image: np.ndarray, amount: float, color: Color = GREEN) -> np.ndarray:
    """Mix every pixel with one color."""
    return _blend(image, color, amount)


def tint_middle(image: np.ndarray, amount: float, color: Color = GREEN) -> np.ndarray:
    """Tint where the subject usually is, fading out toward the edges."""
    return _blend(image, color, amount * np.clip(3 * (1 - _from_middle(image)), 0, 1))


def recolor(image: np.ndarray, amount: float, hue: Color = LEAF) -> np.ndarray:
    """Give every color one hue. Shading and outlines stay, and so do gray, black and white."""
    darkest, brightest = image.min(axis=-1, keepdims=True), image.max(axis=-1, keepdims=True)
    return _blend(image, darkest + (brightest - darkest) * np.divide(hue, 255), amount)


def light(image: np.ndarray, amount: float) -> np.ndarray:
    """Dim the light, to a tenth at most."""
    return _blend(image, BLACK, 0.9 * amount)


def grayscale(image: np.ndarray, amount: float = 1) -> np.ndarray:
    """Drain the color and keep the brightness."""
    return _blend(image, (image @ LUMA)[..., None], amount)


def box(image: np.ndarray, amount: float, color: Color = BLACK) -> np.ndarray:
    """Cover the middle with a box whose side is that share of the picture's. Its rim covers pixels partly."""
    down, across = (
        np.clip(amount * side / 2 - np.abs(np.arange(side) - (side - 1) / 2) + 0.5, 0, min(1, amount * side))
        for side in image.shape[-3:-1]
    )
    return _blend(image, color, np.outer(down, across)[..., None])


def clutter(image: np.ndarray, amount: float, scenery: np.ndarray) -> np.ndarray:
    """Let another picture close in from the corners. The middle, where the subject usually is, stays."""
    cover = np.clip(6 * (_from_middle(image) - np.sqrt(2) + 0.85 * amount), 0, 1)
    return _blend(image, scenery, cover)


def collage(images: np.ndarray) -> np.ndarray:
    """Busy scenery: four images at half size, in one picture of the same size."""
    return mosaic(images[:, ::2, ::2])


def mosaic(images: np.ndarray) -> np.ndarray:
    """The first four images, two by two. Fewer than four are repeated."""
    four = [images[number % len(images)] for number in range(4)]
    return np.vstack([np.hstack(four[:2]), np.hstack(four[2:])])


def _blend(image: np.ndarray, other: np.ndarray | Color, share: np.ndarray | float) -> np.ndarray:
    difference = np.subtract(other, image, dtype=np.float32)
    return (image + share * difference).round().astype(np.uint8)


def _grid(image: np.ndarray) -> np.ndarray:
    return np.indices(image.shape[-3:-1], dtype=float)


def _from_middle(image: np.ndarray) -> np.ndarray:
    """(height, width, 1): 0 in the middle, 1 halfway along an edge."""
    rows, columns = _grid(image)
    return np.hypot(2 * rows / rows.max() - 1, 2 * columns / columns.max() - 1)[..., None]


def _sample(image: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The colors at places between pixels, each mixed from the four pixels around it."""
    height, width = image.shape[-3:-1]
    rows, columns = rows.clip(0, height - 1), columns.clip(0, width - 1)
    top, left = rows.astype(int), columns.astype(int)
    bottom, right = np.ceil(rows).astype(int), np.ceil(columns).astype(int)
    down, across = (rows - top)[..., None], (columns - left)[..., None]
    upper, lower = (
        image[..., row, left, :] * (1 - across) + image[..., row, right, :] * across for row in (top, bottom)
    )
    return (upper * (1 - down) + lower * down).round().astype(np.uint8)
