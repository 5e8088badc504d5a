"""Shapes on a 100x100 sheet (y runs down), and the stencil that a list of them makes."""

from collections.abc import Callable, Sequence

from PIL import Image, ImageDraw

STENCIL_SIDE = 48
ZOOM = 3.84  # drawn at 8 times the stencil's side and then reduced, for smooth edges

# A stencil holds no colors. Its four channels say how much of each paint covers a pixel;
# CMYK is merely Pillow's mode for four independent channels.
Paint = tuple[int, int, int, int]
COAT, TRIM, DARK, WHITE = (255, 0, 0, 0), (0, 255, 0, 0), (0, 0, 255, 0), (0, 0, 0, 255)

Shape = Callable[[ImageDraw.ImageDraw], None]
Point = tuple[float, float]


def oval(paint: Paint, x: float, y: float, half_width: float, half_height: float) -> Shape:
    corners = (x - half_width, y - half_height), (x + half_width, y + half_height)
    return lambda pen: pen.ellipse(_zoomed(corners), paint)


def dot(paint: Paint, x: float, y: float, radius: float) -> Shape:
    return oval(paint, x, y, radius, radius)


def box(paint: Paint, top_left: Point, bottom_right: Point, rounding: float = 1) -> Shape:
    return lambda pen: pen.rounded_rectangle(_zoomed([top_left, bottom_right]), rounding * ZOOM, paint)


def polygon(paint: Paint, *corners: Point) -> Shape:
    return lambda pen: pen.polygon(_zoomed(corners), paint)


def stroke(paint: Paint, width: float, *path: Point) -> Shape:
    def draw(pen: ImageDraw.ImageDraw) -> None:
        pen.line(_zoomed(path), paint, round(width * ZOOM))
        for x, y in path:
            dot(paint, x, y, width / 2)(pen)

    return draw


def make_stencil(shapes: Sequence[Shape]) -> Image.Image:
    """Later shapes cover earlier ones."""
    sheet = Image.new("CMYK", (round(100 * ZOOM),) * 2)
    pen = ImageDraw.Draw(sheet)
    for shape in shapes:
        shape(pen)
    return sheet.reduce(sheet.width // STENCIL_SIDE)


def _zoomed(points: Sequence[Point]) -> list[Point]:
    return [(x * ZOOM, y * ZOOM) for x, y in points]
